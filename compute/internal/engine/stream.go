package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"clq.example/clq.git/internal/backend"
)

// A Stream is a queue of commands, which run in order.
type Stream struct {
	// These need no lock.
	engine   *Engine
	queue    backend.ID
	aside    bool  // it is uploads or downloads
	watching *role // the goroutine that naps and polls for this stream has it
	release  sync.Once

	calls   int // those between begin and end
	closed  bool
	exposed bool // its handle is out, so it may hold commands that we did not see

	// Numbers of commands. A signal at or after a command is what tells of its end.
	queued    backend.Number // the newest
	signalled backend.Number // the newest with Signal
	ended     backend.Number // the newest that is known to have ended

	running  backend.FIFO[*Event] // by number; the events after ended
	after    []*Event             // what the next command must wait for
	failure  failure
	retained int64 // bytes of closed blocks that wait for this stream
}

// NewStream makes a stream.
func (e *Engine) NewStream() (*Stream, error) {
	if err := e.begin(); err != nil {
		return nil, err
	}
	defer e.end()
	return e.addStream(false)
}

func (e *Engine) addStream(aside bool) (*Stream, error) {
	queue, err := e.device.NewQueue()
	if err != nil {
		return nil, err
	}
	s := &Stream{engine: e, queue: queue, aside: aside, watching: newRole()}
	e.streams[queue] = s
	return s, nil
}

// asideFor returns the stream that copies in one direction, behind no kernel.
func (e *Engine) asideFor(write bool) (s *Stream, err error) {
	aside := &e.downloads
	if write {
		aside = &e.uploads
	}
	if *aside == nil {
		*aside, err = e.addStream(true)
	}
	return *aside, err
}

// begin is [Engine.begin] for a call that the stream's Close must wait for too.
func (s *Stream) begin() error {
	if err := s.engine.begin(); err != nil {
		return err
	}
	if s.closed {
		s.engine.end()
		return fmt.Errorf("the stream: %w", ErrClosed)
	}
	s.calls++
	return nil
}

func (s *Stream) end() {
	s.calls--
	s.engine.end()
}

// After makes the stream's later commands wait for events. It does not wait itself.
func (s *Stream) After(events []*Event) error {
	if err := s.begin(); err != nil {
		return err
	}
	defer s.end()
	for _, event := range events {
		switch {
		case event.stream.engine != s.engine:
			return errors.New("an event belongs to another Device")
		case event.ended.Load() && event.err != nil:
			return event.err
		}
	}
	s.after = append(s.after, events...)
	return nil
}

// AfterRaw is After for handles of the driver's events.
func (s *Stream) AfterRaw(events []uintptr) error {
	if err := s.begin(); err != nil {
		return err
	}
	defer s.end()
	if err := s.awaitBacklog(context.Background(), transferBacklog); err != nil {
		return err
	}
	return s.submit(&backend.Command{Op: backend.Marker, AfterRaw: events, Signal: true}, nil)
}

// Finish waits for every command that the stream has been given.
func (s *Stream) Finish(ctx context.Context) error {
	if err := s.begin(); err != nil {
		return err
	}
	last, err := s.last(ctx)
	s.end()
	if err != nil {
		return err
	}
	return last.Wait(ctx)
}

// last returns an event that ends after all of the stream's commands. It avoids a
// marker, which on NVIDIA waits for the running kernel of any stream.
func (s *Stream) last(ctx context.Context) (*Event, error) {
	if s.exposed || len(s.after) > 0 {
		return s.mark(ctx)
	}
	return s.signalledEvent(s.queued)
}

// mark queues a command that does nothing.
func (s *Stream) mark(ctx context.Context) (*Event, error) {
	if err := s.awaitBacklog(ctx, transferBacklog); err != nil {
		return nil, err
	}
	return s.start(&backend.Command{Op: backend.Marker, Timed: true}, nil)
}

// Expose returns the stream's queue, for commands that the engine will not see.
// It returns 0 after Close.
func (s *Stream) Expose() backend.ID {
	if s.begin() != nil {
		return 0
	}
	defer s.end()
	s.exposed = true
	return s.queue
}

// Close waits for the stream's commands, and then frees it. Only the first call
// reports a failure, but each one waits.
func (s *Stream) Close() (err error) {
	s.release.Do(func() { err = s.close() })
	return err
}

// close is called without the lock.
func (s *Stream) close() error {
	e := s.engine
	if s.begin() != nil {
		if e.closing.Load() {
			<-e.closed
		}
		return nil
	}
	defer e.end()
	s.closed = true
	s.calls--
	ctx := context.Background()
	e.awaitCalls(ctx, &s.calls)
	err := s.drain(ctx)
	if s.ended < s.queued { // the backend's Close will see to it
		return err
	}
	delete(e.streams, s.queue)
	return errors.Join(err, e.unlockedErr(func() error { return e.device.Release(s.queue) }))
}

// drain waits for the commands of a stream that takes no new ones, and returns
// any failure that no wait has.
func (s *Stream) drain(ctx context.Context) error {
	last, refusal := s.last(ctx)
	if refusal != nil { // the events that the caller holds must still end
		last = s.eventAt(s.signalled)
	}
	return cmp.Or(refusal, s.engine.unlockedErr(func() error { return last.Wait(ctx) }))
}

// NVIDIA's queues hold about 1,020 commands. A call that adds one more spins until
// there is room, and it would do so with the lock held. Transfers are given more
// room than launches, so that a stream of launches cannot keep them out.
const (
	launchBacklog   = 768
	transferBacklog = 896
	signalEvery     = 256 // so that we can tell how far the device is
)

// awaitBacklog returns when the stream has fewer commands than that still to run.
func (s *Stream) awaitBacklog(ctx context.Context, backlog backend.Number) error {
	for s.queued-s.ended >= backlog {
		if s.engine.collect(); s.queued-s.ended < backlog {
			break
		}
		// Waiting for many at once spares each later command a wait of its own.
		if err := s.eventAt(s.ended + signalEvery).await(ctx); err != nil {
			return err
		}
	}
	return nil
}

// oldest returns the first running event that matches, or nil.
func (s *Stream) oldest(matches func(*Event) bool) *Event {
	running := s.running.All()
	if i := slices.IndexFunc(running, matches); i >= 0 {
		return running[i]
	}
	return nil
}
