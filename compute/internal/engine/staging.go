package engine

import (
	"context"
	"slices"
	"time"

	"clq.example/clq.git/internal/backend"
)

// A piece is the rows of a transfer that one command copies.
type piece struct {
	transfer    *transfer
	chunk       chunk // none for a direct transfer
	first, rows int
	isLast      bool
	undelivered bool // it is a read, whose rows the poller has yet to copy to the slice
}

// moveStaged queues a transfer piece by piece. A write is copied to each chunk
// first, and the poller delivers a read's.
func (s *Stream) moveStaged(ctx context.Context, t *transfer) (*Event, error) {
	size := pieceSize(t.size(), t.Write)
	rowsPerPiece := max(1, size/t.rowSize)
	var underWay backend.FIFO[*Event]
	var last *Event
	for first := 0; first < t.rows; {
		if !t.started && underWay.Len()*size >= windowFor(size) {
			if err := underWay.Pop().await(ctx); err != nil {
				return nil, err
			}
		}
		c, rows := t.command(first, rowsPerPiece)
		p := &piece{transfer: t, first: first, rows: rows, isLast: first+rows == t.rows, undelivered: !t.Write}
		event, err := s.queuePiece(ctx, &c, p)
		if err != nil {
			return nil, err
		}
		event.previous = last
		last = event
		first += rows
		if !p.isLast {
			underWay.Push(event)
		}
	}
	if t.Write && !t.started && !s.awaitsWrites(t.Memory.block) {
		return nil, nil
	}
	return last, nil
}

func (s *Stream) queuePiece(ctx context.Context, c *backend.Command, p *piece) (*Event, error) {
	e := s.engine
	t := p.transfer
	err := s.awaitBacklog(ctx, transferBacklog)
	if err != nil {
		return nil, err
	}
	if p.chunk, err = s.takeChunk(ctx, p.rows*t.rowSize); err != nil {
		return nil, err
	}
	c.Host = backend.HostPlace{Memory: p.chunk.slab.id, Offset: p.chunk.from}
	if t.Write {
		err = e.unlockedErr(p.copy)
	}
	var event *Event
	if err == nil {
		event, err = s.start(c, []Use{t.use()})
	}
	if err != nil {
		e.staging.giveBack(p.chunk)
		return nil, err
	}
	event.piece = p
	return event, nil
}

// copy copies between the chunk and the slice. It is called without the lock.
func (p *piece) copy() error {
	e := p.transfer.Memory.block.engine
	return e.useCallerSlice(func() error {
		e.copier.copy(p.transfer, p.chunk.bytes, p.first, p.rows)
		return nil
	})
}

// deliver copies a read's piece to the slice, if it has one that is still wanted.
// The poller calls it, without the lock.
func (p *piece) deliver(outcome error) error {
	if p == nil || !p.undelivered || outcome != nil {
		return nil
	}
	p.transfer.mu.Lock()
	defer p.transfer.mu.Unlock()
	if p.transfer.cancelled {
		return nil
	}
	return p.copy()
}

// finishPiece lets go of what a piece held.
func (e *Engine) finishPiece(p *piece) {
	if p.chunk.slab != nil {
		e.staging.giveBack(p.chunk)
	}
	if p.isLast && p.transfer.started {
		delete(e.filling, p.transfer)
	}
}

// staging is the page-locked memory that transfers go through. It grows by slabs
// up to maxStaging. Beyond that, only a stream that has no piece under way gets
// more, so that one that is stuck cannot stop the others.
type staging struct {
	slabs []*slab
	size  int // in bytes
}

const (
	maxStaging     = 256 << 20
	minSlab        = 4 << 20 // locking has a fixed cost
	chunkAlignment = 256
)

// A slab is one block of staging memory.
type slab struct {
	id       backend.ID
	bytes    []byte
	free     []span // in order, and none touches the next
	lastUsed time.Time
}

// A chunk is some of a slab.
type chunk struct {
	slab *slab
	span
	bytes []byte
}

func (s *Stream) takeChunk(ctx context.Context, size int) (chunk, error) {
	e := s.engine
	for {
		if err := ctx.Err(); err != nil {
			return chunk{}, err
		}
		if c, ok := e.staging.take(size); ok {
			return c, nil
		}
		e.collect()
		if c, ok := e.staging.take(size); ok {
			return c, nil
		}
		var err error
		if holder := s.oldestPiece(); holder != nil && e.staging.size >= maxStaging {
			err = holder.await(ctx)
		} else {
			err = e.addSlab(ctx, max(backend.RoundUp(size, chunkAlignment), minSlab))
		}
		if err != nil {
			return chunk{}, err
		}
	}
}

// oldestPiece returns an event whose end frees a chunk, and that waits for no
// other stream; or nil.
func (s *Stream) oldestPiece() *Event {
	hasChunk := func(event *Event) bool { return event.piece != nil && event.piece.chunk.slab != nil }
	landing := s.engine.landing.All()
	if i := slices.IndexFunc(landing, hasChunk); i >= 0 {
		return landing[i]
	}
	return s.oldest(hasChunk)
}

func (e *Engine) addSlab(_ context.Context, size int) error {
	added := &slab{free: []span{{0, size}}, lastUsed: time.Now()}
	err := e.unlockedErr(func() (err error) {
		added.id, added.bytes, err = e.device.NewHostMemory(backend.HostSpec{Size: size})
		return err
	})
	if err == nil {
		e.staging.slabs = append(e.staging.slabs, added)
		e.staging.size += size
		e.tidySoon()
	}
	return err
}

// take returns the first room that fits, so that the later slabs go idle.
func (st *staging) take(size int) (chunk, bool) {
	room := backend.RoundUp(size, chunkAlignment)
	for _, sl := range st.slabs {
		for i, free := range sl.free {
			if free.size() < room {
				continue
			}
			sl.free[i].from += room
			if sl.free[i].size() == 0 {
				sl.free = slices.Delete(sl.free, i, i+1)
			}
			sl.lastUsed = time.Time{}
			return chunk{slab: sl, span: span{free.from, free.from + room}, bytes: sl.bytes[free.from:][:size]}, true
		}
	}
	return chunk{}, false
}

func (*staging) giveBack(c chunk) {
	free := c.slab.free
	i, _ := slices.BinarySearchFunc(free, c.from, func(s span, from int) int { return s.from - from })
	joined := c.span
	first, last := i, i
	if i > 0 && free[i-1].to == joined.from {
		first--
		joined.from = free[first].from
	}
	if i < len(free) && free[i].from == joined.to {
		joined.to = free[i].to
		last++
	}
	c.slab.free = slices.Replace(free, first, last, joined)
}

// trimStaging frees the slabs that have not been used for that long.
func (e *Engine) trimStaging(idle time.Duration) {
	e.staging.slabs = slices.DeleteFunc(e.staging.slabs, func(sl *slab) bool {
		if sl.lastUsed.IsZero() {
			sl.lastUsed = time.Now() // near enough, and it spares each transfer a look at the clock
		}
		isEmpty := len(sl.free) == 1 && sl.free[0].size() == len(sl.bytes)
		if !isEmpty || time.Since(sl.lastUsed) < idle {
			return false
		}
		e.staging.size -= len(sl.bytes)
		e.discard(sl.id, len(sl.bytes))
		return true
	})
}
