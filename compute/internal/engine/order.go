package engine

import (
	"slices"

	"clq.example/clq.git/internal/backend"
)

// A Use is a command's access to some bytes of a [Memory].
type Use struct {
	memory *Memory
	span
	write bool
	arg   int // of a launch, the argument that it is
}

// A span is some bytes of a block.
type span struct{ from, to int }

func (s span) size() int                { return s.to - s.from }
func (s span) overlaps(other span) bool { return s.from < other.to && other.from < s.to }
func (s span) covers(other span) bool   { return s.from <= other.from && other.to <= s.to }

// A mark names a command.
type mark struct {
	stream *Stream
	number backend.Number
}

func (m mark) running() bool { return m.number > m.stream.ended }

// matters reports whether a later command must still wait for this one, or learn
// of its failure.
func (m mark) matters() bool { return m.running() || m.stream.failure.unreportedAt(m.number) }

// An access is a use by a command that has been queued.
type access struct {
	mark
	span
	write bool
}

// replaces reports whether whatever must wait for old can wait for a instead.
func (a access) replaces(old access) bool {
	return a.covers(old.span) && (a.write || !old.write && old.stream == a.stream)
}

// conflicts returns, for each other stream, the newest command that one with
// these uses depends on.
func (s *Stream) conflicts(uses []Use) (newest []mark) {
	for _, u := range uses {
		for _, a := range u.memory.block.accesses {
			if a.stream == s || !u.write && !a.write || !u.overlaps(a.span) || !a.matters() {
				continue
			}
			i := slices.IndexFunc(newest, func(m mark) bool { return m.stream == a.stream })
			if i < 0 {
				newest = append(newest, a.mark)
			} else {
				newest[i].number = max(newest[i].number, a.number)
			}
		}
	}
	return newest
}

// dependencies returns the events of those commands.
func (s *Stream) dependencies(uses []Use) (events []*Event, err error) {
	for _, conflict := range s.conflicts(uses) {
		event, err := conflict.stream.signalledEvent(conflict.number)
		if err != nil {
			return nil, err
		}
		events = append(events, event)
	}
	return events, nil
}

// submit queues a command after those that it depends on.
func (s *Stream) submit(c *backend.Command, uses []Use) error {
	after, err := s.dependencies(uses)
	if err != nil {
		return err
	}
	after = append(after, s.after...)
	for _, event := range after {
		if event.stream != s && event.running() {
			c.After = append(c.After, backend.Mark{Queue: event.stream.queue, Number: event.number})
		}
	}
	for _, u := range uses {
		u.memory.block.noteUser(s)
		c.Signal = c.Signal || u.memory.block.shared
	}
	if err := s.send(c); err != nil {
		return err
	}

	s.after = nil
	if len(after) > 0 {
		s.eventAt(s.queued).after = after
	}
	for _, u := range uses {
		u.memory.block.record(access{mark{s, s.queued}, u.span, u.write})
	}
	return nil
}

// start is submit for a command that somebody may wait for.
func (s *Stream) start(c *backend.Command, uses []Use) (*Event, error) {
	c.Signal = true
	if err := s.submit(c, uses); err != nil {
		return nil, err
	}
	return s.eventAt(s.queued), nil
}

// send numbers a command, and gives it to the backend.
func (s *Stream) send(c *backend.Command) error {
	e := s.engine
	if err := e.stopErr(); err != nil {
		return err
	}
	c.Mark = backend.Mark{Queue: s.queue, Number: s.queued + 1}
	c.Signal = c.Signal || !e.traits.FailuresSpread || c.Number-s.signalled >= signalEvery
	e.command = *c
	if err := e.device.Submit(&e.command); err != nil {
		return err
	}
	s.queued = c.Number
	if c.Signal {
		s.signalled = c.Number
	}
	e.tidySoon()
	return nil
}

// signal makes sure that we will learn when a command has ended. If it takes a
// marker, we learn it only when all that the stream has now has ended too.
func (s *Stream) signal(number backend.Number) error {
	if s.signalled >= number {
		return nil
	}
	return s.send(&backend.Command{Op: backend.Marker, Signal: true})
}

func (s *Stream) signalledEvent(number backend.Number) (*Event, error) {
	if err := s.signal(number); err != nil {
		return nil, err
	}
	if running := s.running.All(); len(running) > 0 && running[len(running)-1].number == number {
		return running[len(running)-1], nil // so that waiting again and again takes no memory
	}
	return s.eventAt(number), nil
}

// noteUser finds out whether several streams use the block.
func (b *block) noteUser(s *Stream) {
	switch {
	case s.aside: // its commands end before anybody else's are queued
	case b.user == nil:
		b.user = s
	case b.user != s:
		b.shared = true
	}
}

func (b *block) record(latest access) {
	b.accesses = slices.DeleteFunc(b.accesses, func(old access) bool {
		return !old.matters() || latest.replaces(old)
	})
	b.accesses = append(b.accesses, latest)
}

// busy returns a command that uses the block and has not ended, if there is one.
func (b *block) busy() (mark, bool) {
	for _, a := range slices.Backward(b.accesses) {
		if a.running() {
			return a.mark, true
		}
	}
	return mark{}, false
}
