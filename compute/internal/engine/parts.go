package engine

import (
	"context"
	"fmt"
	"slices"

	"clq.example/clq.git/info"
	"clq.example/clq.git/internal/backend"
)

// A part is the sub-buffer of a slice. NVIDIA's driver crashes if one is released
// before a newer one that overlaps it, and PoCL's if one is released while it is
// in use. So parts go newest first, and only while their block is idle. An open
// slice that loses its part gets another when it needs one.
type part struct {
	id    backend.ID
	slice *Memory
}

// maxClosedParts is how many parts of closed slices a block may keep.
const maxClosedParts = 256

// NeedsPart reports whether a kernel, or a raw handle, needs a sub-buffer to see
// m. That must begin at a multiple of the device's alignment.
func (m *Memory) NeedsPart() bool {
	for whole := m.parent; whole != nil; whole = whole.parent {
		if m.size() < whole.size() {
			return m.size() > 0
		}
	}
	return false
}

func (m *Memory) hasTooManyParts() bool {
	return m.block.closedParts > maxClosedParts && m.part == 0 && m.NeedsPart()
}

// object returns the memory object that holds exactly m.
func (m *Memory) object() (id backend.ID, err error) {
	b := m.block
	switch {
	case !m.NeedsPart():
		return b.id, nil
	case m.part != 0:
		return m.part, nil
	case m.from%b.engine.traits.Alignment != 0:
		return 0, fmt.Errorf("the slice begins at byte %d: %w", m.from, info.ErrMisalignedSubBufferOffset)
	}
	m.part, err = b.engine.device.NewMemory(backend.MemorySpec{Parent: b.id, Offset: m.from, Size: m.size()})
	if err == nil {
		b.parts = append(b.parts, part{m.part, m})
		b.unfit = true // PoCL 7 adds sub-buffers of its own
	}
	return m.part, err
}

// trimParts waits for one of the block's commands or, if it is idle, releases its parts.
func (b *block) trimParts(ctx context.Context) error {
	if command, ok := b.busy(); ok {
		return command.stream.eventAt(command.number).await(ctx)
	}
	b.releaseParts()
	return nil
}

// releaseParts stops at a part whose handle is out.
func (b *block) releaseParts() {
	b.closedParts = 0
	for i, p := range slices.Backward(b.parts) {
		if p.slice.exposed && !p.slice.closed.Load() {
			return
		}
		p.slice.part = 0
		b.engine.release(p.id)
		b.parts = slices.Delete(b.parts, i, i+1)
	}
}

// Expose returns m's memory object, for queues that the engine does not see. It
// first waits for the commands that write m, and for no others if it can.
func (m *Memory) Expose() (backend.ID, error) {
	e := m.block.engine
	if err := e.begin(); err != nil {
		return 0, err
	}
	defer e.end()
	ctx := context.Background()
	b := m.block
	if b.contents != nil || m.hasTooManyParts() {
		uploads, err := e.asideFor(true)
		if err != nil {
			return 0, err
		}
		if err := uploads.prepare(ctx, []Use{m.use(false)}, true); err != nil {
			return 0, err
		}
	}
	if m.closed.Load() {
		return 0, ErrClosed
	}
	id, err := m.object()
	if err != nil {
		return 0, err
	}

	b.exposed = true
	for holder := m; holder != nil; holder = holder.parent {
		holder.exposed = true
	}
	if id == b.id {
		e.exposed.Store(id, b.whole)
	} else {
		e.exposed.Store(id, m)
	}

	var writes []*Event
	for _, a := range b.accesses {
		if a.write && a.running() && a.overlaps(m.span) {
			writes = append(writes, a.stream.eventAt(a.number))
		}
	}
	for _, write := range writes {
		if err := write.await(ctx); err != nil {
			return 0, err
		}
	}
	return id, nil
}

// Exposed returns the open memory that Expose gave an ID for, or nil. It needs no lock.
func (e *Engine) Exposed(id backend.ID) *Memory {
	found, _ := e.exposed.Load(id)
	m, _ := found.(*Memory)
	return m
}
