package engine

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"sync/atomic"
	"time"
	"weak"

	"clq.example/clq.git/internal/backend"
)

// A block is one allocation of the backend's: a buffer, an image, or page-locked
// memory of the host. It is open while its whole Memory is. Then it is closed, and
// waits for its claim and its commands to end. Then it is idle, and is freed or
// goes to the pool, from where it may be opened again.
type block struct {
	// These never change.
	engine *Engine
	id     backend.ID
	spec   backend.MemorySpec
	bytes  []byte        // of a host block
	turn   chan struct{} // holds a token while a goroutine has, or is about to have, the claim

	whole    *Memory
	contents *contents // what it must be given before its first use
	accesses []access
	user     *Stream // the first to use it
	shared   bool    // another has too
	exposed  bool    // a handle is out, so queues that we do not see may use it
	claimed  bool
	inMap    bool // the claim is that of Stream.Map

	parts       []part    // oldest first
	closedParts int       // since the last releaseParts
	unfit       bool      // for the pool, since the driver may keep some state of it
	idleSince   time.Time // in the pool
}

// A Memory is some bytes of a block: all that was asked for, or a slice of that.
type Memory struct {
	block *block
	span
	parent *Memory
	closed atomic.Bool // written with the lock held

	slices  map[*Memory]struct{} // closed with it
	part    backend.ID           // its sub-buffer, if it has one now
	exposed bool                 // its handle is out, or that of a slice, so only Close frees it
	owned   bool                 // it has been given an owner
	owner   weak.Pointer[Owner]
	cleanup runtime.Cleanup
}

// An Owner keeps a Memory open. When the garbage collector finds that the program
// has dropped the owner, the memory is closed.
type Owner struct {
	parent *Owner    // a slice keeps the whole open
	_      [248]byte // Go searches a list of the cleanups in a page, so few owners should share one
}

// Size returns the number of bytes.
func (m *Memory) Size() int { return m.size() }

// Offset returns where m begins in the buffer that it is a slice of.
func (m *Memory) Offset() int { return m.from }

// Closed reports whether m has been closed, by itself or with its device.
func (m *Memory) Closed() bool { return m.closed.Load() || m.block.engine.closing.Load() }

// Overlaps reports whether the two share a byte.
func (m *Memory) Overlaps(other *Memory) bool {
	return m.block == other.block && m.overlaps(other.span)
}

func (m *Memory) isImage() bool { return m.block.spec.Image.Kind != 0 }

func (m *Memory) use(write bool) Use { return Use{memory: m, span: m.span, write: write} }

// place takes a byte of m, or a pixel.
func (m *Memory) place(origin [3]int) backend.Place {
	origin[0] += m.from
	return backend.Place{Memory: m.block.id, Origin: origin}
}

// extent returns all of m, as a command takes it.
func (m *Memory) extent() [3]int {
	if m.isImage() {
		return m.block.spec.Image.Extent
	}
	return [3]int{m.size()}
}

func (m *Memory) usableBy(s *Stream) error {
	switch {
	case m.block.engine != s.engine:
		return errors.New("the stream belongs to another Device")
	case m.closed.Load():
		return ErrClosed
	}
	return nil
}

func (m *Memory) newOwner(parent *Owner) *Owner {
	owner := &Owner{parent: parent}
	m.owned = true
	m.owner = weak.Make(owner)
	m.cleanup = runtime.AddCleanup(owner, func(m *Memory) {
		m.block.engine.mu.Lock()
		defer m.block.engine.mu.Unlock()
		m.closeDropped()
	}, m)
	return owner
}

func (m *Memory) closeDropped() {
	if !m.exposed {
		m.close()
	}
}

// Slice returns some bytes of m, which owner keeps open.
func (m *Memory) Slice(owner *Owner, offset, size int) (*Memory, *Owner, error) {
	e := m.block.engine
	if err := e.begin(); err != nil {
		return nil, nil, err
	}
	defer e.end()
	if m.closed.Load() {
		return nil, nil, ErrClosed
	}
	slice := &Memory{block: m.block, span: span{m.from + offset, m.from + offset + size}, parent: m}
	if m.slices == nil {
		m.slices = map[*Memory]struct{}{}
	}
	m.slices[slice] = struct{}{}
	return slice, slice.newOwner(owner), nil
}

// Close closes m and its slices. It does not wait, and their commands still run.
func (m *Memory) Close() {
	m.block.engine.mu.Lock()
	defer m.block.engine.mu.Unlock()
	m.close()
}

func (m *Memory) close() {
	if m.closed.Swap(true) {
		return
	}
	b := m.block
	e := b.engine
	m.cleanup.Stop()
	for slice := range m.slices {
		slice.close()
	}
	if m.part != 0 {
		e.exposed.Delete(m.part)
		b.closedParts++
	}
	if m.parent != nil {
		delete(m.parent.slices, m)
		return
	}

	if b.bytes != nil {
		e.hosts = slices.DeleteFunc(e.hosts, func(host *Memory) bool { return host == m })
	} else {
		delete(e.heap.open, m)
		e.heap.inUse -= int64(b.spec.Size)
	}
	if b.exposed {
		e.exposed.Delete(b.id)
		if b.spec.Mappable { // its memory is ours, and commands of the main stream's raw queue may need it
			_ = e.main.submit(&backend.Command{Op: backend.Marker}, []Use{m.use(true)}) // nobody is there to tell
		}
	}
	if !b.claimed {
		e.retire(b)
	}
}

var errInMap = errors.New("the buffer is in use by a call of Map")

// claim waits for room, and for the claims before it. Then it gives a new block
// its contents. If it succeeds, the caller must call unclaim.
func (s *Stream) claim(ctx context.Context, m *Memory) error {
	b := m.block
	if err := s.awaitBacklog(ctx, transferBacklog); err != nil {
		return err
	}
	if err := s.awaitRetained(ctx, b); err != nil {
		return err
	}
	if err := b.awaitTurn(ctx); err != nil {
		return err
	}
	if m.closed.Load() {
		<-b.turn
		return ErrClosed
	}
	b.claimed = true
	if err := s.initialize(ctx, b); err != nil {
		s.engine.unclaim(b)
		return err
	}
	return nil
}

func (b *block) awaitTurn(ctx context.Context) error {
	if b.inMap { // the caller may be Map's own function, which would wait for itself
		return errInMap
	}
	select {
	case b.turn <- struct{}{}:
		return nil
	default:
	}
	return b.engine.unlockedErr(func() error {
		select {
		case b.turn <- struct{}{}:
			return nil
		case <-ctx.Done():
			return ctx.Err()
		}
	})
}

// unclaim passes the turn on. The next in line needs the lock to make its claim,
// so the caller can still queue a command first.
func (e *Engine) unclaim(b *block) {
	b.claimed = false
	b.inMap = false
	<-b.turn
	if b.whole.closed.Load() {
		e.retire(b)
	}
}
