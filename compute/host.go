package compute

import (
	"fmt"
	"reflect"
	"sync/atomic"
	"unsafe"

	"clq.example/clq.git/compute/internal/ctype"
	"clq.example/clq.git/compute/internal/engine"
)

// A Host is an array in page-locked memory, which a discrete GPU copies to and
// from with no help from the CPU. Only a started read treats it as an ordinary slice.
type Host[T any] struct {
	device *Device
	locked *engine.Memory // nil if the device has no use for that
	values []T
	closed atomic.Bool
}

// NewHost returns n zeros in page-locked memory. That memory is scarce and slow
// to get, so keep a Host for many transfers.
func NewHost[T any](d *Device, n int) (*Host[T], error) {
	element := reflect.TypeFor[T]()
	locked, bytes, err := d.allocateHost(element, n)
	if err != nil {
		return nil, fmt.Errorf("allocate %d values of %v in page-locked memory: %w", n, element, err)
	}
	return &Host[T]{device: d, locked: locked, values: valuesOf[T](bytes)}, nil
}

func (d *Device) allocateHost(element reflect.Type, n int) (*engine.Memory, []byte, error) {
	size, err := ctype.SizeOf(element, n)
	if err != nil {
		return nil, nil, err
	}
	if err := d.checkLimit(size); err != nil {
		return nil, nil, err
	}
	return d.engine.NewHost(size)
}

// Slice returns the values, to fill and to give to a [Buffer]'s methods, or nil
// after Close. A slice that is kept after Close is an ordinary slice.
func (h *Host[T]) Slice() []T {
	if h.closed.Load() || h.device.isClosed() {
		return nil
	}
	return h.values
}

// Close unlocks the memory, once the transfers that were started have ended.
func (h *Host[T]) Close() error {
	if h == nil {
		return nil
	}
	h.closed.Store(true)
	if h.locked != nil {
		h.locked.Close()
	}
	return nil
}

func bytesOf[T any](values []T) []byte {
	var value T
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), len(values)*int(unsafe.Sizeof(value)))
}

// valuesOf needs a T that has passed ctype.CheckPlain, and data that is aligned for it.
func valuesOf[T any](data []byte) []T {
	var value T
	if len(data) == 0 {
		return []T{}
	}
	return unsafe.Slice((*T)(unsafe.Pointer(&data[0])), len(data)/int(unsafe.Sizeof(value)))
}
