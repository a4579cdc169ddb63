package compute

import (
	"context"
	"fmt"

	"clq.example/clq.git/icd"
)

// A transfer is a copy between a slice and a buffer.
type transfer struct {
	direction     direction
	host          []byte
	index, length int  // in values
	whole         bool // it must cover the buffer
}

// A direction is named for messages.
type direction string

const (
	read  direction = "read a buffer"
	write direction = "write a buffer"
)

func (m *memory) await(ctx context.Context, t transfer) error {
	// A copy cannot be called back, so what can be cancelled must come before it.
	if ctx.Done() != nil {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := m.device.Finish(ctx); err != nil {
			return failed(string(t.direction), err)
		}
	}
	e, err := m.enqueue(t)
	if err != nil {
		return err
	}
	return failed(string(t.direction), m.device.complete(e))
}

func (m *memory) start(t transfer) (*Event, error) {
	e, err := m.enqueue(t)
	if err != nil {
		return nil, err
	}
	m.device.inBackground(e)
	return e, nil
}

func (m *memory) enqueue(t transfer) (*Event, error) {
	d, e := m.device, newEvent()
	err := m.locked(func() error {
		switch {
		case t.whole && t.length != m.length:
			return fmt.Errorf("the slice has %d values, but the buffer has %d", t.length, m.length)
		case t.index < 0 || t.index > m.length-t.length:
			return fmt.Errorf("%d values from index %d do not fit in the buffer's %d", t.length, t.index, m.length)
		case t.length == 0:
			return d.begin(e, d.mark)
		}
		e.pinner.Pin(&t.host[0]) // the driver keeps the address, unseen by the garbage collector
		offset := t.index * int(m.element.Size())
		return d.begin(e, func(event *icd.Event) error {
			if t.direction == read {
				return d.queue.EnqueueReadBuffer(m.raw, false, offset, t.host, nil, event)
			}
			return d.queue.EnqueueWriteBuffer(m.raw, false, offset, t.host, nil, event)
		})
	})
	return e, failed(string(t.direction), err)
}
