package compute

import (
	"errors"
	"reflect"
	"unsafe"

	"clq.example/clq.git/icd"
	"clq.example/clq.git/info"
)

// A Host is an array in page-locked host memory. A discrete GPU copies to and
// from it directly, several times faster than with an ordinary slice.
type Host[T any] struct {
	m      *memory
	values []T
}

// NewHost returns n zeros in page-locked memory. That memory is scarce and slow
// to get, so keep a Host for many transfers. NewHost waits for the device's
// earlier commands.
func NewHost[T any](d *Device, n int) (*Host[T], error) {
	var mapped unsafe.Pointer
	e := newEvent()
	m, err := d.allocate(reflect.TypeFor[T](), n, func(size int) (icd.Mem, error) {
		mem, err := d.context.CreateBuffer(info.MemReadWrite|info.MemAllocHostPtr, size, nil)
		if err != nil {
			return mem, err
		}
		return mem, d.begin(e, func(event *icd.Event) (err error) {
			mapped, err = d.queue.EnqueueMapBuffer(mem, false, info.MapRead|info.MapWrite, 0, size, nil, event)
			return err
		})
	})
	if err != nil {
		return nil, err
	}

	h := &Host[T]{m, unsafe.Slice((*T)(mapped), n)}
	if err = d.complete(e); err == nil {
		err = m.locked(func() error {
			clear(h.values)
			m.release = func() error {
				return errors.Join(d.queue.EnqueueUnmapMemObject(m.raw, mapped, nil, nil), m.raw.Release())
			}
			return nil
		})
	}
	if err != nil {
		return nil, failed("map page-locked memory", errors.Join(err, m.close()))
	}
	return h, nil
}

// Slice returns the values, to fill and to give to a [Buffer]'s methods, or nil
// after Close. The memory is the driver's: a slice that is kept must not be
// touched once the Host or its device is closed.
func (h *Host[T]) Slice() []T { return whileOpen(h.m.device, &h.m.closed, h.values) }

// Close frees the memory, once the transfers that were started have ended.
func (h *Host[T]) Close() error { return h.m.close() }
