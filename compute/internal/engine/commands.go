package engine

import (
	"context"
	"slices"
	"sync/atomic"

	"clq.example/clq.git/internal/backend"
)

// An Object is a program or a kernel of the backend's.
type Object struct {
	ID     backend.ID
	closed atomic.Bool // written with the lock held
}

// Closed reports whether [Engine.Close] has been called for o.
func (o *Object) Closed() bool { return o.closed.Load() }

// Close frees an object. The commands that are queued still run.
func (e *Engine) Close(o *Object) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if !o.closed.Swap(true) {
		e.discard(o.ID, 0)
	}
}

// A Launch is a run of a kernel.
type Launch struct {
	Kernel *Object
	Range  backend.Range
	Args   []backend.Arg
	Uses   []Use // the engine fills in the Object of these arguments
}

// AsArg returns the use of m as the argument with an index.
func (m *Memory) AsArg(index int, write bool) Use {
	u := m.use(write)
	u.arg = index
	return u
}

// Conflicts reports whether one use reads a memory and the other writes it.
func (u Use) Conflicts(other Use) bool { return u.memory == other.memory && u.write != other.write }

// Launch queues a launch. It returns an event only if one is wanted.
func (s *Stream) Launch(l *Launch, wantEvent bool) (*Event, error) {
	if err := s.begin(); err != nil {
		return nil, err
	}
	defer s.end()
	ctx := context.Background()
	if err := s.prepare(ctx, l.Uses, true); err != nil {
		return nil, err
	}
	isEmpty := slices.Contains(l.Range.Global[:l.Range.Dimensions], 0) // an error before OpenCL 2.1
	switch {
	case l.Kernel.Closed():
		return nil, ErrClosed
	case isEmpty && wantEvent:
		return s.mark(ctx)
	case isEmpty:
		return nil, nil
	}
	for _, u := range l.Uses {
		var err error
		if l.Args[u.arg].Object, err = u.memory.object(); err != nil {
			return nil, err
		}
	}
	c := backend.Command{Op: backend.Launch, Kernel: l.Kernel.ID, Range: l.Range, Args: l.Args, Timed: wantEvent}
	if wantEvent {
		return s.start(&c, l.Uses)
	}
	return nil, s.submit(&c, l.Uses)
}

// prepare returns at a moment when one command with these uses can be queued.
// After any wait it looks at all of them again.
func (s *Stream) prepare(ctx context.Context, uses []Use, needParts bool) error {
	for {
		if err := s.awaitBacklog(ctx, launchBacklog); err != nil {
			return err
		}
		var unready *Memory
		for _, u := range uses {
			m := u.memory
			if err := m.usableBy(s); err != nil {
				return err
			}
			b := m.block
			if b.claimed || b.contents != nil || s.retainsTooMuchFor(b) || needParts && m.hasTooManyParts() {
				unready = m
			}
		}
		if unready == nil {
			return nil
		}
		if err := s.claim(ctx, unready); err != nil {
			return err
		}
		s.engine.unclaim(unready.block)
		if needParts && unready.hasTooManyParts() {
			if err := unready.block.trimParts(ctx); err != nil {
				return err
			}
		}
	}
}

// Copy queues a copy of all of one buffer or image to another of its size.
func (s *Stream) Copy(to, from *Memory) error {
	if err := s.begin(); err != nil {
		return err
	}
	defer s.end()
	uses := []Use{to.use(true), from.use(false)}
	if err := s.prepare(context.Background(), uses, false); err != nil || to.size() == 0 {
		return err
	}
	c := backend.Command{Op: backend.Copy, Target: to.place([3]int{}), Source: from.place([3]int{}), Extent: to.extent()}
	if from.isImage() {
		c.Extent = from.extent()
	}
	return s.submit(&c, uses)
}

// Map waits for the stream's earlier commands, and calls work with a buffer's
// bytes, to read and to change. Unless the buffer can be mapped without a copy,
// they are copied to what newCopy returns, and back.
func (s *Stream) Map(ctx context.Context, m *Memory, newCopy func() []byte, work func([]byte)) error {
	if err := s.begin(); err != nil {
		return err
	}
	defer s.end()
	if err := m.usableBy(s); err != nil {
		return err
	}
	if err := s.claim(ctx, m); err != nil {
		return err
	}
	e := s.engine
	defer e.unclaim(m.block)
	call := func(data []byte) {
		e.mu.Lock()
		m.block.inMap = true
		e.mu.Unlock()
		work(data)
	}

	if m.block.spec.Mappable && m.size() > 0 {
		unmapped, err := s.whileMapped(ctx, m.use(true), func(mapping []byte) error {
			call(mapping)
			return nil
		})
		if unmapped == nil {
			return err
		}
		return e.unlockedErr(func() error { return unmapped.Wait(ctx) })
	}
	t := Transfer{Memory: m}
	e.unlocked(func() { t.Data = newCopy() })
	if err := s.moveAndWait(ctx, t); err != nil {
		return err
	}
	e.unlocked(func() { call(t.Data) })
	t.Write = true
	return s.moveAndWait(context.WithoutCancel(ctx), t)
}
