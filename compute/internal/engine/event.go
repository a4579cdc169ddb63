package engine

import (
	"cmp"
	"context"
	"sync"
	"sync/atomic"

	"clq.example/clq.git/internal/backend"
)

// An Event stands for the end of a command.
type Event struct {
	mark
	after    []*Event // it fails if one of these does
	previous *Event   // the piece of the same transfer before this one

	// What it holds until it has ended.
	piece *piece
	block *block // closed, and waiting to be idle

	// These need no lock. The outcome is final once ended is set.
	ended    atomic.Bool
	wakeup   atomic.Pointer[chan struct{}] // closed when it has ended
	done     chan struct{}
	makeDone sync.Once
	err      error
	profile  backend.Profile
	untimed  error // why there is no profile
}

// eventAt returns a new event for a command that has been queued.
func (s *Stream) eventAt(number backend.Number) *Event {
	event := &Event{mark: mark{s, number}, untimed: backend.ErrUntimed}
	if number <= s.ended {
		if s.failure.unreportedAt(number) {
			event.err = s.failure.err
		}
		s.engine.landing.Push(event)
		s.engine.land()
		return event
	}
	running := s.running.All()
	place := len(running)
	for place > 0 && running[place-1].number > number {
		place--
	}
	s.running.Insert(place, event)
	return event
}

// collect asks the backend what has ended. It does not wait.
func (e *Engine) collect() {
	if e.stopErr() != nil {
		return
	}
	e.completions = e.device.Poll(e.completions[:0])
	for i := range e.completions {
		c := &e.completions[i]
		e.streams[c.Queue].advance(c)
	}
	if len(e.completions) > 0 {
		e.land()
		e.emptyTrashIfIdle()
	}
}

// advance moves the stream's counter, and gives the events that it passes their outcomes.
func (s *Stream) advance(c *backend.Completion) {
	if c.Err != nil {
		s.failure.add(s.ended+1, c.Number, c.Err)
	}
	s.ended = c.Number
	for s.running.Len() > 0 && s.running.All()[0].number <= s.ended {
		event := s.running.Pop()
		event.settle(c)
		s.engine.landing.Push(event)
	}
}

func (event *Event) settle(c *backend.Completion) {
	failure := &event.stream.failure
	if event.number == c.Number {
		event.profile = c.Profile
		event.untimed = c.Untimed
	}
	if previous := event.previous; previous != nil {
		event.after = append(event.after, previous)
		ended := event.profile.Ended
		event.profile = previous.profile
		event.profile.Ended = ended
		event.untimed = cmp.Or(event.untimed, previous.untimed)
	}
	for _, earlier := range event.after {
		if earlier.err != nil {
			failure.add(event.number, event.number, earlier.err)
		}
	}
	event.after = nil
	event.previous = nil
	event.err = failure.at(event.number)
}

// land ends the landing events, up to one whose data the poller has yet to copy.
func (e *Engine) land() {
	for e.landing.Len() > 0 {
		event := e.landing.All()[0]
		if event.piece != nil && event.piece.undelivered {
			return
		}
		e.landing.Pop()
		event.end()
		if event.piece != nil {
			e.finishPiece(event.piece)
			event.piece = nil
		}
		if b := event.block; b != nil {
			event.block = nil
			event.stream.retained -= int64(b.spec.Size)
			e.retire(b)
		}
	}
}

// end wakes those who wait. It needs no lock, and may be called again.
func (event *Event) end() {
	if event.ended.Swap(true) {
		return
	}
	if wakeup := event.wakeup.Load(); wakeup != nil {
		close(*wakeup)
	}
}

// Wait returns the command's outcome once it has ended, or the context's error.
func (event *Event) Wait(ctx context.Context) error {
	s := event.stream
	if err := event.wait(ctx); err != nil {
		if s.engine.stopErr() != nil {
			s.engine.callerSlices.close() // the poller may be copying for this very event
		}
		return err
	}
	if event.err != nil {
		s.engine.mu.Lock()
		defer s.engine.mu.Unlock()
		s.failure.report(event.number, s.queued)
	}
	return event.err
}

// Done returns a channel that is closed when [Event.Wait] would return at once.
func (event *Event) Done() <-chan struct{} {
	event.makeDone.Do(func() {
		event.done = make(chan struct{})
		if event.ended.Load() {
			close(event.done)
			return
		}
		go func() {
			defer close(event.done)
			if event.wait(context.Background()) != nil {
				event.stream.engine.callerSlices.close()
			}
		}()
	})
	return event.done
}

// Profile waits for the command, and returns its times.
func (event *Event) Profile(ctx context.Context) (backend.Profile, error) {
	if err := event.Wait(ctx); err != nil {
		return backend.Profile{}, err
	}
	return event.profile, event.untimed
}
