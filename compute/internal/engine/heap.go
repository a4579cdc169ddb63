package engine

import (
	"cmp"
	"context"
	"errors"
	"math/bits"
	"runtime"
	"slices"
	"time"

	"clq.example/clq.git/info"
	"clq.example/clq.git/internal/backend"
)

// A heap accounts for the device's memory.
//
// A size is rounded up to its class, which wastes at most an eighth. A closed
// block waits for its commands, and counts against their stream. Once it is idle
// it goes to the pool, where any stream can take it. The oldest leave the pool
// when it is full, and any that has been there for a few seconds.
type heap struct {
	open  map[*Memory]struct{} // the whole of each open block
	inUse int64                // their bytes

	// The garbage collector cannot see the device's memory fill up, so we run it
	// whenever the bytes in use have doubled.
	collectAt, minCollectAt int64

	maxRetained int64 // for each stream

	pool              []*block // oldest first
	pooled, maxPooled int64

	trash      []backend.ID // see discard
	trashBytes int64
	failure    error // the first to free something, for Shutdown to report
}

const maxPoolLength = 1024

func newHeap(capacity int64) heap {
	share := min(capacity/4, 2<<30)
	return heap{
		open:         map[*Memory]struct{}{},
		collectAt:    max(share/2, 16<<20),
		minCollectAt: max(share/2, 16<<20),
		maxRetained:  min(share/2, 256<<20),
		maxPooled:    share,
	}
}

// sizeClass rounds up to one of eight sizes between two powers of two, and by no
// more than 16 MiB.
func sizeClass(size int) int {
	const smallest, largestStep = 512, 16 << 20
	step := min(max(1<<bits.Len(uint(size-1))/16, smallest), largestStep)
	return backend.RoundUp(size, step)
}

// specFor returns what to ask the backend for.
func (e *Engine) specFor(spec backend.MemorySpec) backend.MemorySpec {
	spec.Size = max(spec.Size, 1) // OpenCL has no empty buffers
	spec.Mappable = spec.Mappable && e.traits.SharesMemory
	canRound := spec.Image.Kind == 0 && !spec.Mappable && !e.traits.ChecksBounds
	if canRound && int64(spec.Size) <= e.heap.maxPooled && sizeClass(spec.Size) <= e.traits.MaxSize {
		spec.Size = sizeClass(spec.Size)
	}
	return spec
}

// allocate returns an open block that has no contents.
func (e *Engine) allocate(ctx context.Context, wanted backend.MemorySpec) (*Memory, error) {
	spec := e.specFor(wanted)
	b := e.heap.take(spec)
	if b == nil {
		e.collect()
		b = e.heap.take(spec)
	}
	if b == nil {
		id, err := e.create(ctx, spec)
		if err != nil {
			return nil, err
		}
		b = &block{engine: e, id: id, spec: spec, turn: make(chan struct{}, 1)}
	}
	b.whole = &Memory{block: b, span: span{0, wanted.Size}}
	e.heap.open[b.whole] = struct{}{}
	e.heap.inUse += int64(spec.Size)
	return b.whole, nil
}

// create gets memory from the backend. If there is none, it frees all that it can
// and tries once more.
func (e *Engine) create(ctx context.Context, spec backend.MemorySpec) (id backend.ID, err error) {
	if e.heap.inUse > 0 && int64(spec.Size) > e.heap.collectAt-e.heap.inUse {
		e.closeDropped(ctx)
	}
	e.limitTrash()
	try := func() error {
		id, err = e.device.NewMemory(spec)
		return err
	}
	if e.unlockedErr(try) == nil || !isExhaustion(err) {
		return id, err
	}

	e.closeDropped(ctx)
	var holders []*Event
	for _, s := range e.streams {
		if s.retained > 0 {
			holders = append(holders, s.eventAt(s.queued))
		}
	}
	for _, holder := range holders {
		if failure := holder.await(ctx); failure != nil {
			return 0, errors.Join(err, failure)
		}
	}
	e.trimPool(0)
	e.emptyTrash()
	_ = e.unlockedErr(try)
	return id, err
}

func isExhaustion(err error) bool {
	return errors.Is(err, info.ErrMemObjectAllocationFailure) || errors.Is(err, info.ErrOutOfResources) ||
		errors.Is(err, info.ErrOutOfHostMemory)
}

// closeDropped closes the memory that the program has dropped, and empties the pool.
func (e *Engine) closeDropped(context.Context) {
	e.unlocked(runtime.GC)
	for m := range e.heap.open {
		if m.owned && m.owner.Value() == nil { // its cleanup may not have run yet
			m.closeDropped()
		}
	}
	e.heap.collectAt = max(2*e.heap.inUse, e.heap.minCollectAt)
	e.trimPool(0)
}

// take returns a block from the pool, or nil. It still holds its old data.
func (h *heap) take(spec backend.MemorySpec) *block {
	for i, b := range slices.Backward(h.pool) {
		if b.spec.Size == spec.Size && b.spec == spec { // the size is quicker to compare
			h.pool = slices.Delete(h.pool, i, i+1)
			h.pooled -= int64(spec.Size)
			return b
		}
	}
	return nil
}

// retire takes a closed block that is not claimed.
func (e *Engine) retire(b *block) {
	if e.stopErr() != nil { // the backend's Close frees it
		return
	}
	if command, ok := b.busy(); ok {
		command.stream.eventAt(command.number).block = b
		command.stream.retained += int64(b.spec.Size)
		return
	}
	b.releaseParts()
	h := &e.heap
	programMayReach := b.bytes != nil || b.exposed || b.spec.Mappable
	if programMayReach || b.unfit || int64(b.spec.Size) > h.maxPooled {
		e.discard(b.id, b.spec.Size)
		return
	}

	b.contents = nil
	b.accesses = slices.Delete(b.accesses, 0, len(b.accesses))
	b.user = nil
	b.shared = false
	b.idleSince = time.Now()
	h.pool = append(h.pool, b)
	h.pooled += int64(b.spec.Size)
	for h.pooled > h.maxPooled || len(h.pool) > maxPoolLength {
		e.evictOldest()
	}
	e.tidySoon()
}

// awaitRetained comes before a command on b. If that is new, it waits until the
// stream keeps few enough closed blocks alive.
func (s *Stream) awaitRetained(ctx context.Context, b *block) error {
	for s.retainsTooMuchFor(b) {
		holder := s.oldest(func(event *Event) bool { return event.block != nil })
		if holder == nil { // they are landing
			holder = s.eventAt(s.ended)
		}
		if err := holder.await(ctx); err != nil {
			return err
		}
	}
	return nil
}

func (s *Stream) retainsTooMuchFor(b *block) bool {
	return b.user == nil && s.retained > s.engine.heap.maxRetained
}

// trimPool frees the blocks that have been in the pool for that long.
func (e *Engine) trimPool(idle time.Duration) {
	for len(e.heap.pool) > 0 && time.Since(e.heap.pool[0].idleSince) >= idle {
		e.evictOldest()
	}
}

func (e *Engine) evictOldest() {
	b := e.heap.pool[0]
	e.heap.pool = slices.Delete(e.heap.pool, 0, 1)
	e.heap.pooled -= int64(b.spec.Size)
	e.discard(b.id, b.spec.Size)
}

// discard frees an object that no command needs. If that would wait for a running
// kernel, the object stays in the trash until the device is idle, or its bytes are needed.
func (e *Engine) discard(id backend.ID, size int) {
	e.heap.trash = append(e.heap.trash, id)
	e.heap.trashBytes += int64(size)
	e.emptyTrashIfIdle()
}

func (e *Engine) emptyTrashIfIdle() {
	if len(e.heap.trash) > 0 && (!e.traits.ReleaseWaits || e.idle()) {
		e.emptyTrash()
	}
}

// limitTrash comes before an allocation, so that a device that is never idle does not fill up.
func (e *Engine) limitTrash() {
	if e.heap.trashBytes > e.heap.maxPooled || len(e.heap.trash) > 4*maxPoolLength {
		e.emptyTrash()
	}
}

func (e *Engine) emptyTrash() {
	for _, id := range e.heap.trash {
		e.release(id)
	}
	e.heap.trash = e.heap.trash[:0]
	e.heap.trashBytes = 0
}

func (e *Engine) release(id backend.ID) {
	if e.stopErr() == nil {
		e.heap.failure = cmp.Or(e.heap.failure, e.device.Release(id))
	}
}
