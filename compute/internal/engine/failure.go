package engine

import "clq.example/clq.git/internal/backend"

// A failure is a stream's newest run of failed commands. It spoils the first of
// them and every later command, up to the last that was queued before a wait
// reported it. The zero value is none.
type failure struct {
	err         error          // of the first
	first, last backend.Number // of the commands that failed
	until       backend.Number // LastNumber while no wait has reported it
}

func (f *failure) unreported() bool { return f.until == backend.LastNumber }

func (f *failure) unreportedAt(n backend.Number) bool { return f.unreported() && f.first <= n }

// at returns the outcome of a command.
func (f *failure) at(n backend.Number) error {
	if f.first <= n && n <= f.until {
		return f.err
	}
	return nil
}

// add notes that a command from first to last has failed.
func (f *failure) add(first, last backend.Number, err error) {
	if f.unreported() {
		f.last = max(f.last, last)
	} else {
		*f = failure{err: err, first: first, last: last, until: backend.LastNumber}
	}
}

// report notes that a wait has returned the outcome of a command. That says
// nothing of the later commands, so their failures stay.
func (f *failure) report(n, queued backend.Number) {
	if f.unreported() && n >= f.last {
		f.until = queued
	}
}
