package compute

import (
	"context"
	"errors"
	"runtime"
	"time"

	"clq.example/clq.git/icd"
	"clq.example/clq.git/info"
)

// An Event is a command that has been started. It needs no Close, and may be
// dropped at any time.
type Event struct {
	raw    icd.Event
	pinner runtime.Pinner
	done   chan struct{}

	// These are set before done is closed.
	err        error
	profile    Profile
	profileErr error
}

// A Profile is the life of a command, on a clock of the device's.
type Profile struct {
	Queued, Submitted, Started, Ended time.Duration
}

// Duration is how long the command ran.
func (p Profile) Duration() time.Duration { return p.Ended - p.Started }

// Done returns a channel that is closed when the command has ended.
func (e *Event) Done() <-chan struct{} { return e.done }

// Wait returns the command's outcome once it has ended, or the context's error.
func (e *Event) Wait(ctx context.Context) error {
	select {
	case <-e.done:
		return e.err
	default: // an outcome that is known outranks a context that is done
	}
	select {
	case <-e.done:
		return e.err
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Profile waits for the command and returns its times. The device must have
// been opened with [Profiling].
func (e *Event) Profile(ctx context.Context) (Profile, error) {
	if err := e.Wait(ctx); err != nil {
		return Profile{}, err
	}
	return e.profile, e.profileErr
}

// Finish waits for every command that the device has been given.
func (d *Device) Finish(ctx context.Context) error {
	e := newEvent()
	err := d.locked(func() error { return d.begin(e, d.mark) })
	switch {
	case err != nil:
		return failed("finish", err)
	case ctx.Done() == nil:
		return d.complete(e)
	}
	d.inBackground(e)
	return e.Wait(ctx)
}

func (d *Device) mark(event *icd.Event) (err error) {
	if d.modern {
		return d.queue.EnqueueMarkerWithWaitList(nil, event)
	}
	*event, err = d.queue.EnqueueMarker()
	return err
}

func newEvent() *Event { return &Event{done: make(chan struct{})} }

// begin queues a command. The caller holds mu and, on success, owes e a call of
// complete or of inBackground.
func (d *Device) begin(e *Event, enqueue func(*icd.Event) error) error {
	if err := enqueue(&e.raw); err != nil {
		e.pinner.Unpin()
		return err
	}
	d.busy.Add(1)
	return nil
}

// inBackground has e completed by the device's one watching goroutine. A wait
// occupies a thread, so there must not be one for each event.
func (d *Device) inBackground(e *Event) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.pending = append(d.pending, e); len(d.pending) == 1 {
		go d.watch(e)
	}
}

func (d *Device) watch(e *Event) {
	for e != nil {
		_ = d.complete(e) // e keeps it
		d.mu.Lock()
		d.pending[0], d.pending, e = nil, d.pending[1:], nil
		if len(d.pending) > 0 {
			e = d.pending[0]
		}
		d.mu.Unlock()
	}
}

// complete waits for the command, and then lets go of all that it held.
func (d *Device) complete(e *Event) error {
	defer d.busy.Done()
	defer close(e.done)
	defer e.pinner.Unpin()

	d.mu.Lock()
	err := d.queue.Flush()
	d.mu.Unlock()
	err = errors.Join(err, wait(e.raw))

	d.mu.Lock()
	defer d.mu.Unlock()
	if e.profileErr = errNoProfiling; d.profiling && err == nil {
		e.profile, e.profileErr = profileOf(e.raw)
	}
	e.err = errors.Join(err, e.raw.Release())
	return e.err
}

var errNoProfiling = errors.New("the command was not timed: open the device with compute.Profiling")

// wait reports a failed command by its own code, which clWaitForEvents hides.
func wait(event icd.Event) error {
	err := icd.WaitForEvents(event)
	if err != nil {
		if status, _ := info.Get(event, info.EventCommandExecutionStatus); status < 0 {
			return failed("this command, or one before it, failed on the device", info.Code(status))
		}
	}
	return err
}

func profileOf(event icd.Event) (p Profile, err error) {
	at := func(key info.Key[info.Profiling, uint64]) time.Duration {
		nanoseconds, failure := info.Get(event.Profiling(), key)
		err = errors.Join(err, failure)
		return time.Duration(nanoseconds)
	}
	p = Profile{at(info.ProfilingCommandQueued), at(info.ProfilingCommandSubmit), at(info.ProfilingCommandStart), at(info.ProfilingCommandEnd)}
	return p, err
}
