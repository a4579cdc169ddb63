package engine

import (
	"context"
	"unsafe"

	"clq.example/clq.git/internal/backend"
)

// moveDirect gives the driver the caller's own slice, which lies in a host block.
// If the transfer is a started one, it is a write: wayFor stages every started read.
func (s *Stream) moveDirect(ctx context.Context, t *transfer) (*Event, error) {
	if t.started {
		return s.startDirect(t)
	}
	e := s.engine
	uses := e.directUses(t)
	own, err := s.last(ctx)
	if err != nil {
		return nil, err
	}
	others, err := s.dependencies(uses)
	if err != nil {
		return nil, err
	}
	err = e.unlockedErr(func() error {
		if err := waitForAll(ctx, others); err != nil { // the copy inherits their failures
			return err
		}
		return own.Wait(ctx)
	})
	if err != nil {
		return nil, err
	}
	if e.hostHolding(t.Data) == nil { // it was closed meanwhile
		return s.moveStaged(ctx, t)
	}

	// Another goroutine may have queued a kernel on s by now.
	aside, err := e.asideFor(t.Write)
	if err != nil {
		return nil, err
	}
	var copying *Event
	err = e.useCallerSlice(func() error {
		if copying, err = aside.startDirect(t); err != nil {
			return err
		}
		return copying.await(context.WithoutCancel(ctx))
	})
	return copying, err
}

func (s *Stream) startDirect(t *transfer) (*Event, error) {
	uses := s.engine.directUses(t)
	host := uses[1]
	c, _ := t.command(0, t.rows)
	c.Host = backend.HostPlace{Memory: host.memory.block.id, Offset: host.from}
	event, err := s.start(&c, uses)
	if err == nil {
		event.piece = &piece{transfer: t, isLast: true}
	}
	return event, err
}

// directUses returns a transfer's use of its memory, and then that of its host block.
func (e *Engine) directUses(t *transfer) []Use {
	host := e.hostHolding(t.Data)
	u := host.use(!t.Write)
	u.from = int(addressOf(t.Data) - addressOf(host.block.bytes))
	u.to = u.from + t.size()
	return []Use{t.use(), u}
}

// hostHolding returns the open host block that data lies in, or nil.
func (e *Engine) hostHolding(data []byte) *Memory {
	for _, host := range e.hosts {
		if overlap(host.block.bytes, data) { // a slice cannot lie partly in it
			return host
		}
	}
	return nil
}

func addressOf(data []byte) uintptr { return uintptr(unsafe.Pointer(unsafe.SliceData(data))) }

func overlap(a, b []byte) bool {
	return addressOf(a) < addressOf(b)+uintptr(len(b)) && addressOf(b) < addressOf(a)+uintptr(len(a))
}
