package engine

import (
	"bytes"
	"context"
	"slices"

	"clq.example/clq.git/internal/backend"
)

// A Request describes a buffer or an image to allocate.
type Request struct {
	Spec backend.MemorySpec

	// It holds Data or, if that is empty, zeros. Uninitialized leaves the zeros out.
	Data          []byte
	Stride        int // of an image, from one row of Data to the next
	Uninitialized bool
}

// contents is what a new block is to hold: data or, if that is nil, zeros.
type contents struct {
	data   []byte
	stride int
}

// maxKept is the most data that a new block keeps for its first use. More goes to
// the device at once, on a stream that has no kernel to wait behind.
const maxKept = 64 << 10

// Allocate makes a buffer or an image. It waits for no stream's commands, unless
// the device is out of memory.
func (e *Engine) Allocate(r Request) (*Memory, *Owner, error) {
	if err := e.begin(); err != nil {
		return nil, nil, err
	}
	defer e.end()
	ctx := context.Background()
	if err := e.awaitFilled(ctx, r.Data); err != nil {
		return nil, nil, err
	}
	m, err := e.allocate(ctx, r.Spec)
	if err != nil {
		return nil, nil, err
	}
	switch {
	case len(r.Data) > maxKept:
		err = e.upload(ctx, Transfer{Memory: m, Write: true, Data: r.Data, Extent: m.extent(), Stride: r.Stride})
	case len(r.Data) > 0:
		m.block.contents = &contents{data: slices.Clone(r.Data), stride: r.Stride}
	case m.size() > 0 && !r.Uninitialized:
		m.block.contents = &contents{}
	}
	if err != nil {
		m.close()
		return nil, nil, err
	}
	return m, m.newOwner(nil), nil
}

// upload writes a block that nobody else has yet.
func (e *Engine) upload(ctx context.Context, t Transfer) error {
	uploads, err := e.asideFor(true)
	if err != nil {
		return err
	}
	return uploads.moveAndWait(ctx, t)
}

// moveAndWait is [Stream.Transfer] for a block that the caller has claimed.
func (s *Stream) moveAndWait(ctx context.Context, given Transfer) error {
	t := newTransfer(given, false)
	last, err := s.move(ctx, t)
	return s.engine.unlockedErr(func() error {
		defer t.cancel()
		if err != nil || last == nil {
			return err
		}
		return last.Wait(ctx)
	})
}

// initialize queues the contents of a claimed block, unless it has them.
func (s *Stream) initialize(ctx context.Context, b *block) error {
	if b.contents == nil {
		return nil
	}
	last, err := s.queueContents(ctx, b)
	if err == nil && s.aside { // or else a wait of somebody else's would consume its failure
		err = s.engine.unlockedErr(func() error { return last.Wait(ctx) })
	}
	if err == nil {
		b.contents = nil
	}
	return err
}

// queueContents returns the event of the end, if [Stream.awaitsWrites].
func (s *Stream) queueContents(ctx context.Context, b *block) (*Event, error) {
	whole := b.whole
	given := Transfer{Memory: whole, Write: true, Data: b.contents.data, Extent: whole.extent(), Stride: b.contents.stride}
	switch {
	case given.Data != nil:
		return s.moveStaged(ctx, newTransfer(given, false))
	case s.engine.traits.Fills && !s.engine.traits.CopiesAlone: // there a fill waits for the kernels of other streams
		return s.start(fillCommand(whole, []byte{0}), []Use{whole.use(true)})
	case whole.isImage():
		given.Data = make([]byte, given.Extent[0]*b.spec.Image.PixelSize) // with no stride, it is every row
		return s.moveStaged(ctx, newTransfer(given, false))
	}
	if err := s.fillByCopying(ctx, whole, []byte{0}); err != nil {
		return nil, err
	}
	return s.signalledEvent(s.queued)
}

func fillCommand(m *Memory, pattern []byte) *backend.Command {
	return &backend.Command{Op: backend.Fill, Target: m.place([3]int{}), Extent: m.extent(), Pattern: pattern}
}

// Fill queues copies of value for all of a buffer.
func (s *Stream) Fill(m *Memory, value []byte) error {
	if err := s.begin(); err != nil {
		return err
	}
	defer s.end()
	if err := m.usableBy(s); err != nil || m.size() == 0 {
		return err
	}
	ctx := context.Background()
	if err := s.claim(ctx, m); err != nil {
		return err
	}
	defer s.engine.unclaim(m.block)

	// OpenCL's pattern is a power of two, and the offset must be a multiple of it.
	for size := 1; s.engine.traits.Fills && size <= backend.MaxPattern && (len(value)|m.from)%size == 0; size *= 2 {
		if bytes.Equal(value[size:], value[:len(value)-size]) { // value repeats its first bytes
			return s.submit(fillCommand(m, value[:size]), []Use{m.use(true)})
		}
	}
	return s.fillByCopying(ctx, m, value)
}

// fillByCopying writes some copies of value to a claimed buffer, and has the
// device double them until they fill it.
func (s *Stream) fillByCopying(ctx context.Context, m *Memory, value []byte) error {
	seed := bytes.Repeat(value, max(1, min(m.size(), maxKept)/len(value)))
	if _, err := s.moveStaged(ctx, newTransfer(Transfer{Memory: m, Write: true, Data: seed}, false)); err != nil {
		return err
	}
	for filled := len(seed); filled < m.size(); {
		size := min(filled, m.size()-filled)
		double := backend.Command{Op: backend.Copy, Source: m.place([3]int{}), Target: m.place([3]int{filled})}
		double.Extent[0] = size
		double.Signal = filled+size == m.size()
		if err := s.submit(&double, []Use{m.use(true)}); err != nil {
			return err
		}
		filled += size
	}
	return nil
}

// NewHost returns zeros in page-locked memory. The Memory is nil if the device
// has no use for that, and only serves to close it.
func (e *Engine) NewHost(size int) (*Memory, []byte, error) {
	if err := e.begin(); err != nil {
		return nil, nil, err
	}
	defer e.end()
	e.limitTrash()
	b := &block{engine: e, spec: backend.MemorySpec{Size: size}}
	err := e.unlockedErr(func() (err error) {
		b.id, b.bytes, err = e.device.NewHostMemory(backend.HostSpec{Size: size, Lasting: true})
		return err
	})
	if err != nil || b.id == 0 {
		return nil, b.bytes, err
	}
	b.whole = &Memory{block: b, span: span{0, size}}
	e.hosts = append(e.hosts, b.whole)
	return b.whole, b.bytes, nil
}
