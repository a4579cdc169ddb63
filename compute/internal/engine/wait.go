package engine

import (
	"cmp"
	"context"
	"runtime"
	"sync/atomic"
	"time"

	"clq.example/clq.git/internal/backend"
)

// A wait has two phases. For the first moments it polls without a pause, or parks
// while another goroutine does. After that, one goroutine for each stream naps and
// polls, and the others park. So a long wait takes little CPU time, and many take
// few threads. The functions here are called without the lock, except await.

// await is wait for a caller that holds the lock, and for a command that may have
// no signal. It leaves a failure where it is.
func (event *Event) await(ctx context.Context) error {
	if err := event.stream.signal(event.number); err != nil {
		return err
	}
	return event.stream.engine.unlockedErr(func() error { return event.wait(ctx) })
}

// wait returns nil once the event has ended, whatever its outcome.
func (event *Event) wait(ctx context.Context) error {
	if event.ended.Load() {
		return nil
	}
	began := time.Now()
	event.spin(ctx, began)
	return event.watch(ctx, began)
}

func waitForAll(ctx context.Context, events []*Event) error {
	for _, event := range events {
		if err := event.wait(ctx); err != nil {
			return err
		}
	}
	return nil
}

// spin is the first phase. When as many goroutines wait as there are cores, the
// poller gives its thread to the others after each poll. If it kept the thread, they
// would have to wake another, which takes longer than a small job.
func (event *Event) spin(ctx context.Context, began time.Time) {
	e := event.stream.engine
	e.spinning.Add(1)
	defer e.spinning.Add(-1)
	goesOn := func() bool { return !event.isOver(ctx) && time.Since(began) < e.patience }
	for event.take(ctx, e.polling) {
		e.poll()
		for goesOn() && int(e.spinning.Load()) < e.cores {
			e.poll()
		}
		e.polling.giveUp()
		if !goesOn() {
			return
		}
		runtime.Gosched()
	}
}

func (event *Event) watch(ctx context.Context, began time.Time) error {
	s := event.stream
	if !event.isOver(ctx) && event.take(ctx, s.watching) {
		for copied := s.engine.tryPoll(); !event.isOver(ctx); copied = s.engine.tryPoll() {
			if !copied {
				backend.Nap(time.Since(began))
			}
		}
		s.watching.giveUp()
	}
	if event.ended.Load() { // an outcome that is known outranks a context that is done
		return nil
	}
	return cmp.Or(s.engine.stopErr(), ctx.Err())
}

func (event *Event) isOver(ctx context.Context) bool {
	return event.ended.Load() || ctx.Err() != nil || event.stream.engine.stopErr() != nil
}

// A role is what one goroutine at a time does for others. It is never handed to
// one that is parked, since nobody would do it until that one had woken.
type role struct {
	taken  atomic.Bool
	vacant chan struct{} // tells one who is parked to try again
}

func newRole() *role { return &role{vacant: make(chan struct{}, 1)} }

func (r *role) tryTake() bool { return r.taken.CompareAndSwap(false, true) }

func (r *role) giveUp() {
	r.taken.Store(false)
	select {
	case r.vacant <- struct{}{}:
	default:
	}
}

// take parks until it has the role, and reports true; or until the event has ended
// or ctx is done.
func (event *Event) take(ctx context.Context, r *role) bool {
	for !r.tryTake() {
		fresh := make(chan struct{})
		event.wakeup.CompareAndSwap(nil, &fresh)
		if event.ended.Load() { // perhaps before there was a channel to close
			return false
		}
		select {
		case <-r.vacant:
		case <-*event.wakeup.Load():
			return false
		case <-ctx.Done():
			return false
		}
	}
	return true
}

// tryPoll is poll, unless another goroutine is the poller.
func (e *Engine) tryPoll() (copied bool) {
	if !e.polling.tryTake() {
		return false
	}
	defer e.polling.giveUp()
	return e.poll()
}

// poll collects what has ended, and delivers some of the reads among it. The
// caller is the poller.
func (e *Engine) poll() (copied bool) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.collect()
	if e.landing.Len() == 0 {
		return false
	}

	// The first is undelivered, so nobody else ends these or any behind them.
	batch := make([]*Event, 0, 64)
	size := 0
	for _, event := range e.landing.All() {
		if len(batch) == cap(batch) || size >= maxReadPiece { // the poller has a deadline of its own
			break
		}
		batch = append(batch, event)
		if event.piece != nil {
			size += len(event.piece.chunk.bytes)
		}
	}
	delivered := 0
	e.unlocked(func() {
		for _, event := range batch {
			if event.piece.deliver(event.err) != nil { // the device is being given up
				return
			}
			event.end()
			delivered++
		}
	})
	for _, event := range batch[:delivered] {
		if event.piece != nil {
			event.piece.undelivered = false
		}
	}
	e.land()
	return delivered > 0
}
