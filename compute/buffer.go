package compute

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"unsafe"

	"clq.example/clq.git/icd"
	"clq.example/clq.git/info"
)

// A Buffer is an array in a device's memory. T is a number of a stated size, or
// an array or a struct of those.
type Buffer[T any] struct {
	m *memory // nothing here may depend on T: see isBuffer
}

// memory is a buffer of any type.
type memory struct {
	resource
	raw     icd.Mem
	element reflect.Type
	length  int
}

func (*Buffer[T]) isBuffer() {}

// NewBuffer returns a buffer of n zeros.
func NewBuffer[T any](d *Device, n int) (*Buffer[T], error) {
	m, err := d.allocate(reflect.TypeFor[T](), n, func(size int) (icd.Mem, error) {
		if !d.modern { // which cannot fill
			return d.copyOf(make([]byte, size))
		}
		mem, err := d.context.CreateBuffer(info.MemReadWrite, size, nil)
		if err != nil {
			return mem, err
		}
		zeros := make([]byte, min(size&-size, 16)) // the widest pattern that divides size
		return mem, d.queue.EnqueueFillBuffer(mem, zeros, 0, size, nil, nil)
	})
	if err != nil {
		return nil, err
	}
	return &Buffer[T]{m}, nil
}

// BufferOf returns a buffer that holds a copy of values.
func BufferOf[T any](d *Device, values []T) (*Buffer[T], error) {
	if len(values) == 0 {
		return NewBuffer[T](d, 0)
	}
	m, err := d.allocate(reflect.TypeFor[T](), len(values), func(int) (icd.Mem, error) { return d.copyOf(bytesOf(values)) })
	if err != nil {
		return nil, err
	}
	return &Buffer[T]{m}, nil
}

func (d *Device) copyOf(data []byte) (icd.Mem, error) {
	return d.context.CreateBuffer(info.MemReadWrite|info.MemCopyHostPtr, len(data), unsafe.Pointer(&data[0]))
}

// allocate calls create with mu held. It frees what create returns with an error.
func (d *Device) allocate(element reflect.Type, n int, create func(size int) (icd.Mem, error)) (*memory, error) {
	m := &memory{element: element, length: n}
	err := d.locked(func() error {
		size, err := sizeOf(element, n)
		if err != nil {
			return err
		}
		// OpenCL has no empty buffers.
		if m.raw, err = create(max(size, int(element.Size()))); err == nil {
			d.adopt(&m.resource, m.raw.Release)
			return nil
		}
		if m.raw != (icd.Mem{}) {
			err = errors.Join(err, m.raw.Release())
		}
		if limit := fact(d.raw, info.DeviceMaxMemAllocSize); limit > 0 && info.Bytes(size) > limit {
			err = fmt.Errorf("%w; the device's limit for one buffer is %v", err, limit)
		}
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("allocate %d values of %v: %w", n, element, err)
	}
	return m, nil
}

// Len returns the number of values.
func (b *Buffer[T]) Len() int { return b.m.length }

// Read waits for the commands before it, and then fills dst, which must be as
// long as the buffer. Cancelling ctx ends only the first of those: once Read
// has returned, the device never touches dst.
func (b *Buffer[T]) Read(ctx context.Context, dst []T) error {
	return b.m.await(ctx, transfer{read, bytesOf(dst), 0, len(dst), true})
}

// Write is [Buffer.Read] the other way.
func (b *Buffer[T]) Write(ctx context.Context, src []T) error {
	return b.m.await(ctx, transfer{write, bytesOf(src), 0, len(src), true})
}

// ReadAt is [Buffer.Read] for the part of the buffer that begins at an index.
func (b *Buffer[T]) ReadAt(ctx context.Context, dst []T, index int) error {
	return b.m.await(ctx, transfer{read, bytesOf(dst), index, len(dst), false})
}

// WriteAt is [Buffer.Write] for the part of the buffer that begins at an index.
func (b *Buffer[T]) WriteAt(ctx context.Context, src []T, index int) error {
	return b.m.await(ctx, transfer{write, bytesOf(src), index, len(src), false})
}

// StartRead is [Buffer.Read] without the wait. Leave dst alone until the event is done.
func (b *Buffer[T]) StartRead(dst []T) (*Event, error) {
	return b.m.start(transfer{read, bytesOf(dst), 0, len(dst), true})
}

// StartWrite is [Buffer.Write] without the wait. Leave src alone until the event is done.
func (b *Buffer[T]) StartWrite(src []T) (*Event, error) {
	return b.m.start(transfer{write, bytesOf(src), 0, len(src), true})
}

// Raw returns the buffer's handle, or NULL after Close.
func (b *Buffer[T]) Raw() icd.Mem { return whileOpen(b.m.device, &b.m.closed, b.m.raw) }

// Close frees the buffer, once the commands that use it have ended.
func (b *Buffer[T]) Close() error { return b.m.close() }

func bytesOf[T any](values []T) []byte {
	var value T
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), len(values)*int(unsafe.Sizeof(value)))
}
