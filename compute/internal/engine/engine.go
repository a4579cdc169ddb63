package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"clq.example/clq.git/internal/backend"
)

// ErrClosed means that an object, or its device, was used after Close.
var ErrClosed = errors.New("use after Close")

var errGivenUp = fmt.Errorf("%w: Shutdown gave it up at its deadline: %w", backend.ErrLost, ErrClosed)

// An Engine runs one device. It is safe for concurrent use.
type Engine struct {
	// These need no lock.
	device       backend.Device
	traits       backend.Traits
	patience     time.Duration
	cores        int
	main         *Stream
	copier       copier
	polling      *role        // the poller has it
	spinning     atomic.Int32 // the goroutines in the first phase of a wait
	callerSlices guard        // surrounds every write to a caller's slice, and every copy from one
	exposed      sync.Map     // from the ID that Expose gave to its *Memory

	closing  atomic.Bool
	stopped  atomic.Pointer[error] // why the backend takes no more calls
	closed   chan struct{}         // closed when Shutdown has finished, or has given up
	endClose func()                // closes it, once

	mu                 sync.Mutex
	calls              int // those between begin and end
	callEnded          sync.Cond
	streams            map[backend.ID]*Stream
	uploads, downloads *Stream // nil until they are needed
	landing            backend.FIFO[*Event]
	filling            map[*transfer]*Event // the started reads that have not ended
	heap               heap
	staging            staging
	hosts              []*Memory
	tidyTimer          *time.Timer // nil while there is nothing to tidy

	command     backend.Command // reused, so that a command allocates nothing
	completions []backend.Completion
}

// New takes over a device, and closes it if that fails.
func New(device backend.Device) (*Engine, error) {
	traits := device.Traits()
	e := &Engine{
		device:   device,
		traits:   traits,
		patience: traits.Patience(),
		cores:    runtime.GOMAXPROCS(0),
		polling:  newRole(),
		closed:   make(chan struct{}),
		streams:  map[backend.ID]*Stream{},
		filling:  map[*transfer]*Event{},
		heap:     newHeap(traits.Capacity),
	}
	e.endClose = sync.OnceFunc(func() { close(e.closed) })
	e.callEnded.L = &e.mu
	e.copier.init(traits.CPU)
	var err error
	if e.main, err = e.NewStream(); err != nil {
		return nil, errors.Join(err, device.Close())
	}
	return e, nil
}

// Main returns the stream that the engine has from the start.
func (e *Engine) Main() *Stream { return e.main }

// Err says why the engine takes no more work, or is nil.
func (e *Engine) Err() error {
	if e.closing.Load() {
		return ErrClosed
	}
	return e.device.Err()
}

// stopErr says why no command will ever end, or is nil. It needs no lock.
func (e *Engine) stopErr() error {
	if err := e.stopped.Load(); err != nil {
		return *err
	}
	return e.device.Err()
}

// begin takes the lock for a call that Shutdown must wait for. If it succeeds,
// the caller must call end.
func (e *Engine) begin() error {
	e.mu.Lock()
	if err := e.Err(); err != nil {
		e.mu.Unlock()
		return err
	}
	e.calls++
	return nil
}

func (e *Engine) end() {
	e.calls--
	e.callEnded.Broadcast()
	e.mu.Unlock()
}

// awaitCalls returns when a count of calls has fallen to 0.
func (e *Engine) awaitCalls(_ context.Context, calls *int) {
	for *calls > 0 {
		e.callEnded.Wait()
	}
}

// unlocked runs slow work without the lock.
func (e *Engine) unlocked(work func()) {
	e.mu.Unlock()
	defer e.mu.Lock()
	work()
}

// unlockedErr is unlocked for work that can fail.
func (e *Engine) unlockedErr(work func() error) (err error) {
	e.unlocked(func() { err = work() })
	return err
}

// Call runs slow work on the backend, such as a build, while the device's other
// work goes on. Shutdown waits for it.
func (e *Engine) Call(work func() error) error {
	if err := e.begin(); err != nil {
		return err
	}
	defer e.end()
	return e.unlockedErr(work)
}

// Finish waits for every command that any stream has been given.
func (e *Engine) Finish(ctx context.Context) error {
	events, err := e.lastEvents(ctx)
	if err != nil {
		return err
	}
	// A failure is consumed only by the wait that returns it.
	if err := waitForAll(ctx, events); err != nil {
		return err
	}
	for _, event := range events {
		err = errors.Join(err, event.Wait(ctx))
	}
	return err
}

func (e *Engine) lastEvents(ctx context.Context) (events []*Event, err error) {
	if err := e.begin(); err != nil {
		return nil, err
	}
	defer e.end()
	for _, s := range slices.Collect(maps.Values(e.streams)) {
		if s.aside { // whoever uses it does the waiting
			continue
		}
		event, err := s.lastEvenIfClosing(ctx)
		if err != nil {
			return nil, err
		}
		events = append(events, event)
	}
	return events, nil
}

func (s *Stream) lastEvenIfClosing(ctx context.Context) (*Event, error) {
	if s.closed {
		return s.signalledEvent(s.queued)
	}
	s.calls++
	defer func() { s.calls-- }()
	return s.last(ctx)
}

// Shutdown waits for the device's commands, and frees it. If ctx ends first, it
// gives the device up, and what can be freed is freed in the background. Only the
// first call reports a failure, but each one waits.
func (e *Engine) Shutdown(ctx context.Context) error {
	outcome := make(chan error, 1)
	if !e.closing.Swap(true) {
		go func() {
			outcome <- e.close()
			e.endClose()
		}()
	}
	select {
	case <-e.closed:
	case <-ctx.Done():
		e.giveUp()
		return fmt.Errorf("the device was given up before its work ended: %w", ctx.Err())
	}
	select {
	case err := <-outcome:
		return err
	default:
		return nil
	}
}

// giveUp takes no lock, which a driver that hangs may be holding.
func (e *Engine) giveUp() {
	e.callerSlices.close()
	e.stopped.CompareAndSwap(nil, &errGivenUp)
	e.device.Kill()
	e.endClose()
}

// close is called without the lock.
func (e *Engine) close() (err error) {
	e.mu.Lock() // a call that begins after this sees that we are closing
	defer e.mu.Unlock()
	ctx := context.Background()
	e.awaitCalls(ctx, &e.calls)
	for _, s := range slices.Collect(maps.Values(e.streams)) {
		err = cmp.Or(err, s.drain(ctx))
	}
	e.stopped.CompareAndSwap(nil, &ErrClosed)
	if e.tidyTimer != nil {
		e.tidyTimer.Stop()
	}
	err = errors.Join(err, e.heap.failure)
	return errors.Join(err, e.unlockedErr(func() error {
		e.callerSlices.close()
		return e.device.Close()
	}))
}

// How long unused memory is kept. Page-locked memory is the slower to get again.
const (
	tidyInterval    = time.Second
	poolIdleTime    = 2 * time.Second
	stagingIdleTime = 30 * time.Second
)

func (e *Engine) tidySoon() {
	if e.tidyTimer == nil {
		e.tidyTimer = time.AfterFunc(tidyInterval, e.tidy)
	}
}

// tidy lets go of what ended commands held, and of idle memory, for a program
// that makes no further call. It is called without the lock.
func (e *Engine) tidy() {
	for e.tryPoll() {
		continue
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.stopErr() != nil {
		return
	}
	e.trimPool(poolIdleTime)
	e.trimStaging(stagingIdleTime)
	for _, s := range e.streams {
		_ = s.signal(s.queued) // the next tidy tries again
	}
	e.tidyTimer = nil
	if !e.idle() || e.landing.Len() > 0 || len(e.heap.pool) > 0 || len(e.staging.slabs) > 0 {
		e.tidySoon()
	}
}

// idle reports whether every command is known to have ended.
func (e *Engine) idle() bool {
	for _, s := range e.streams {
		if s.ended < s.queued {
			return false
		}
	}
	return true
}

// Usage is what an engine holds.
type Usage struct {
	InUse, Pooled, MaxPooled int64 // bytes of the device's memory
	Staging                  int   // bytes of the host's
	Backlog                  int   // commands of the main stream
}

// Usage returns what the engine holds now.
func (e *Engine) Usage() Usage {
	e.mu.Lock()
	defer e.mu.Unlock()
	return Usage{
		InUse: e.heap.inUse, Pooled: e.heap.pooled, MaxPooled: e.heap.maxPooled,
		Staging: e.staging.size, Backlog: int(e.main.queued - e.main.ended),
	}
}

// A guard lets goroutines in until it is closed. It has a lock of its own.
type guard struct {
	mu     sync.Mutex
	closed bool
	inside sync.WaitGroup
}

// enter reports whether the caller may go on, and must then call leave.
func (g *guard) enter() bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	if !g.closed {
		g.inside.Add(1)
	}
	return !g.closed
}

func (g *guard) leave() { g.inside.Done() }

// close returns when nobody is inside.
func (g *guard) close() {
	g.mu.Lock()
	g.closed = true
	g.mu.Unlock()
	g.inside.Wait()
}

// useCallerSlice runs work on a caller's slice, unless the device has been given up. It
// needs no lock.
func (e *Engine) useCallerSlice(work func() error) error {
	if !e.callerSlices.enter() {
		return cmp.Or(e.stopErr(), errGivenUp)
	}
	defer e.callerSlices.leave()
	return work()
}
