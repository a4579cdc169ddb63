package engine

import (
	"cmp"
	"context"
	"sync"
	"time"

	"clq.example/clq.git/internal/backend"
)

// A Transfer is a copy between a slice and a [Memory].
type Transfer struct {
	Memory *Memory
	Write  bool
	Data   []byte

	Origin [3]int // of a buffer, only the first: a byte of Memory
	Extent [3]int // of an image, in pixels
	Stride int    // of an image, from one row of Data to the next
}

// A transfer is a Transfer under way. It goes in rows, which are never split. The
// rows of a buffer are its bytes.
type transfer struct {
	Transfer
	rows, rowSize int
	started       bool

	// These have a lock of their own, which the poller holds while it delivers.
	mu        sync.Mutex
	cancelled bool
}

func newTransfer(given Transfer, started bool) *transfer {
	t := &transfer{Transfer: given, started: started}
	if t.Memory.isImage() {
		t.rows = t.Extent[1] * t.Extent[2]
		t.rowSize = t.Extent[0] * t.Memory.block.spec.Image.PixelSize
	} else {
		t.rows = len(t.Data)
		t.rowSize = 1
		t.Stride = 1
	}
	return t
}

func (t *transfer) size() int { return t.rows * t.rowSize }

// command returns the command for up to that many rows, and how many it takes.
func (t *transfer) command(first, rows int) (backend.Command, int) {
	c := backend.Command{Op: backend.Read, Target: t.Memory.place(t.Origin), Timed: t.started}
	if t.Write {
		c.Op = backend.Write
	}
	if !t.Memory.isImage() {
		c.Target.Origin[0] += first
		c.Extent[0] = min(rows, t.rows-first)
		return c, c.Extent[0]
	}
	height := t.Extent[1]
	y := first % height
	z := first / height
	c.Target.Origin[1] += y
	c.Target.Origin[2] += z
	c.Extent = [3]int{t.Extent[0], min(rows, height-y), 1}
	if y == 0 && rows >= height { // whole planes
		c.Extent[2] = min(rows/height, t.Extent[2]-z)
	}
	return c, c.Extent[1] * c.Extent[2]
}

// use returns what the transfer does to its memory.
func (t *transfer) use() Use {
	u := t.Memory.use(t.Write)
	if !t.Memory.isImage() {
		u.from += t.Origin[0]
		u.to = u.from + t.rows
	}
	return u
}

// cancel keeps the poller from the slice. It needs no lock.
func (t *transfer) cancel() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.cancelled = true
}

// Transfer copies after the stream's earlier commands. A write may return as soon
// as it has no more need of the slice. Once it has returned, nothing touches the slice.
func (s *Stream) Transfer(ctx context.Context, given Transfer) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	t := newTransfer(given, false)
	defer t.cancel()
	last, err := s.transfer(ctx, t)
	if err != nil || last == nil {
		return err
	}
	return last.Wait(ctx)
}

// Start queues a transfer, and returns the event of its end.
func (s *Stream) Start(given Transfer) (*Event, error) {
	ctx := context.Background()
	t := newTransfer(given, true)
	last, err := s.transfer(ctx, t)
	if err != nil {
		t.cancel()
		return nil, err
	}
	if !t.Write {
		go last.watch(ctx, time.Now()) //nolint:errcheck // so that the data lands while the caller does other work
	}
	return last, nil
}

// transfer is called without the lock. It returns what is left to wait for, if anything.
func (s *Stream) transfer(ctx context.Context, t *transfer) (*Event, error) {
	if err := s.begin(); err != nil {
		return nil, err
	}
	defer s.end()
	if err := t.Memory.usableBy(s); err != nil {
		return nil, err
	}
	switch {
	case t.size() == 0 && t.started:
		return s.mark(ctx)
	case t.size() == 0:
		return s.last(ctx)
	case t.Write:
		if err := s.engine.awaitFilled(ctx, t.Data); err != nil {
			return nil, err
		}
	}
	if err := s.claim(ctx, t.Memory); err != nil {
		return nil, err
	}
	defer s.engine.unclaim(t.Memory.block)
	return s.move(ctx, t)
}

// awaitFilled waits for the started reads that have yet to fill a slice.
func (e *Engine) awaitFilled(ctx context.Context, data []byte) error {
	var reads []*Event
	for t, last := range e.filling {
		if overlap(t.Data, data) {
			reads = append(reads, last)
		}
	}
	for _, read := range reads {
		if err := e.unlockedErr(func() error { return read.Wait(ctx) }); err != nil {
			return err
		}
	}
	return nil
}

// move makes a transfer whose block the caller has claimed.
func (s *Stream) move(ctx context.Context, t *transfer) (last *Event, err error) {
	e := s.engine
	locked := t.Stride == t.rowSize && e.hostHolding(t.Data) != nil
	r := request{size: t.size(), write: t.Write, image: t.Memory.isImage(), locked: locked, started: t.started}
	switch wayFor(&e.traits, r) {
	case staged:
		last, err = s.moveStaged(ctx, t)
	case mapped:
		last, err = s.whileMapped(ctx, t.use(), func(mapping []byte) error {
			return e.useCallerSlice(func() error { return e.copier.copyUntil(ctx, t, mapping) })
		})
	case direct:
		last, err = s.moveDirect(ctx, t)
	}
	if err == nil && t.started && !t.Write {
		e.filling[t] = last
	}
	return last, err
}

// awaitsWrites reports whether a write to the block must not return before its
// end, since another queue could not be ordered after it.
func (s *Stream) awaitsWrites(b *block) bool { return s.aside || b.exposed }

// whileMapped calls work, without the lock, with the bytes of a claimed buffer.
func (s *Stream) whileMapped(ctx context.Context, u Use, work func([]byte) error) (last *Event, err error) {
	e := s.engine
	b := u.memory.block
	c := backend.Command{Op: backend.MapRead, Target: backend.Place{Memory: b.id, Origin: [3]int{u.from}}}
	c.Extent[0] = u.size()
	if u.write {
		c.Op = backend.MapWrite
	}
	mapping, err := s.start(&c, []Use{u})
	if err != nil {
		return nil, err
	}
	defer func() { // also if work panics
		unmapping, refusal := s.start(&backend.Command{Op: backend.Unmap, Target: c.Target}, []Use{u})
		b.unfit = b.unfit || refusal != nil
		if err = cmp.Or(err, refusal); err == nil && s.awaitsWrites(b) {
			last = unmapping
		}
	}()
	return nil, e.unlockedErr(func() error {
		if err := mapping.Wait(ctx); err != nil {
			return err
		}
		return work(e.device.Mapping(b.id))
	})
}
