package compute

import (
	"context"
	"time"

	"clq.example/clq.git/compute/internal/engine"
)

// An Event is a command that has been started. It needs no Close, and may be
// dropped at any time: if the command fails, the stream's next wait says so.
type Event struct{ inner *engine.Event }

func eventOf(inner *engine.Event, err error) (*Event, error) {
	if err != nil {
		return nil, err
	}
	return &Event{inner}, nil
}

// A Profile is the life of a command, on a clock of the device's.
type Profile struct {
	Queued, Submitted, Started, Ended time.Duration
}

// Duration is how long the command ran.
func (p Profile) Duration() time.Duration { return p.Ended - p.Started }

// Done returns a channel that is closed when the command has ended.
func (e *Event) Done() <-chan struct{} { return e.inner.Done() }

// Wait returns the command's outcome once it has ended, or the context's error.
func (e *Event) Wait(ctx context.Context) error { return e.inner.Wait(ctx) }

// Profile waits for the command and returns its times. The device must have
// been opened with [Profiling].
func (e *Event) Profile(ctx context.Context) (Profile, error) {
	profile, err := e.inner.Profile(ctx)
	return Profile(profile), err
}
