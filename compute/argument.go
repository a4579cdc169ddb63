package compute

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"reflect"
	"unsafe"

	"clq.example/clq.git/icd"
	"clq.example/clq.git/info"
)

// Preset is an argument that keeps what was set through [Kernel.Raw], such as a
// pointer to shared virtual memory.
type Preset struct{}

// A LocalArg is an argument that gives each work-group memory of its own.
type LocalArg struct {
	element reflect.Type
	length  int
}

// LocalMem returns the argument for a local pointer to n values.
func LocalMem[T any](n int) LocalArg { return LocalArg{reflect.TypeFor[T](), n} }

// binding is the argument that the driver holds for a parameter.
type binding struct {
	buffer *memory // not its handle, which the driver may use again
	local  LocalArg
	goType reflect.Type // of the buffer or the value, which has passed the checks
	value  []byte
	typeID uintptr // typeOf the argument that set goType
}

// holds reports whether arg is the buffer or the value that the driver has. It
// runs for each argument of each launch, so it leaves reflection to bind.
func (b *binding) holds(arg any) bool {
	if b.goType == nil || typeOf(arg) != b.typeID {
		return false
	}
	if b.buffer != nil {
		buffer := (*Buffer[byte])(dataOf(arg))
		return buffer != nil && buffer.m == b.buffer && !b.buffer.closed
	}
	return bytes.Equal(unsafe.Slice((*byte)(dataOf(arg)), len(b.value)), b.value)
}

// bind checks an argument and gives it to the driver.
//
// Nothing here may keep arg or call a method on it: the compiler would then
// move every caller's scalars to the heap.
func (k *Kernel) bind(p *parameter, arg any) error {
	if k.shared {
		p.binding = binding{}
	}
	t := reflect.TypeOf(arg)
	if p.buffer != nil && t == p.goType || isBuffer(arg) {
		return k.bindBuffer(p, t, arg)
	}
	switch typed := arg.(type) {
	case LocalArg:
		return k.bindLocal(p, typed)
	case Preset:
		if !k.shared {
			return errors.New("got Preset, but nothing was set through Kernel.Raw")
		}
		return nil
	case nil:
		return k.bindMem(p, icd.Mem{})
	case icd.Mem:
		return k.bindMem(p, typed)
	case icd.Sampler:
		if err := p.accepts(takesSampler); err != nil {
			return err
		}
		p.binding = binding{}
		return k.raw.SetArgSampler(p.index, typed)
	}
	return k.bindValue(p, t, arg)
}

// isBuffer accepts a *Buffer[T] of any T. They all have one layout, which a
// type that merely embeds one does not share.
func isBuffer(arg any) bool {
	_, marked := arg.(interface{ isBuffer() })
	t := reflect.TypeOf(arg)
	return marked && t.Kind() == reflect.Pointer && t.Elem().PkgPath() == reflect.TypeFor[memory]().PkgPath()
}

// dataOf returns the second word of an interface: the pointer that it holds, or
// the address of a value that has no pointers.
func dataOf(arg any) unsafe.Pointer { return (*[2]unsafe.Pointer)(unsafe.Pointer(&arg))[1] }

// typeOf returns the first word of an interface, which identifies its type.
func typeOf(arg any) uintptr { return (*[2]uintptr)(unsafe.Pointer(&arg))[0] }

func (k *Kernel) bindBuffer(p *parameter, t reflect.Type, arg any) error {
	b := (*Buffer[byte])(dataOf(arg))
	if b == nil || b.m == nil {
		return errors.New("the buffer is nil")
	}
	m := b.m
	switch {
	case m.device != k.device:
		return errors.New("the buffer belongs to another Device")
	case m.closed:
		return failed("the buffer", ErrClosed)
	}
	if t != p.goType {
		if err := p.acceptsArray(takesBuffer, m.element); err != nil {
			return err
		}
	}
	p.binding = binding{}
	if err := k.raw.SetArgMem(p.index, m.raw); err != nil {
		return err
	}
	p.buffer, p.goType, p.typeID = m, t, typeOf(arg)
	return nil
}

func (k *Kernel) bindMem(p *parameter, mem icd.Mem) error {
	if isImage := p.takes == takesImage && mem != (icd.Mem{}); !isImage {
		if err := p.accepts(takesBuffer); err != nil {
			return err
		}
	}
	p.binding = binding{}
	return k.raw.SetArgMem(p.index, mem)
}

func (k *Kernel) bindLocal(p *parameter, local LocalArg) error {
	if local.length < 1 {
		return fmt.Errorf("local memory for %d values is too little", local.length)
	}
	if p.local == local {
		return nil
	}
	if err := p.acceptsArray(takesLocal, local.element); err != nil {
		return err
	}
	size, err := sizeOf(local.element, local.length)
	if err != nil {
		return err
	}
	// Some drivers abort, rather than refuse, when there is not enough.
	if limit := fact(k.device.raw, info.DeviceLocalMemSize); limit > 0 && info.Bytes(size) > limit {
		return fmt.Errorf("%v of local memory is more than the device's %v", info.Bytes(size), limit)
	}
	p.binding = binding{}
	if err := k.raw.SetArgLocal(p.index, size); err != nil {
		return err
	}
	p.local = local
	return nil
}

func (k *Kernel) bindValue(p *parameter, t reflect.Type, arg any) error {
	if t != p.goType {
		if err := p.acceptsValue(t); err != nil {
			return err
		}
	}
	value := unsafe.Slice((*byte)(dataOf(arg)), t.Size())
	p.binding = binding{value: append(p.value[:0], value...)}
	if err := k.raw.SetArg(p.index, p.value); err != nil {
		return fmt.Errorf("got %v, of %d bytes: %w", t, len(value), err)
	}
	p.goType, p.typeID = t, typeOf(arg)
	return nil
}

// sizeOf is the size of n values, if a device can hold their type.
func sizeOf(t reflect.Type, n int) (int, error) {
	if err := checkPlain(t); err != nil {
		return 0, err
	}
	if n < 0 || n > math.MaxInt/int(t.Size()) {
		return 0, fmt.Errorf("%d is not a possible number of %v values", n, t)
	}
	return n * int(t.Size()), nil
}

// checkPlain accepts the types that mean the same on every host and device.
func checkPlain(t reflect.Type) error {
	switch kind := t.Kind(); {
	case t.Size() == 0:
		return fmt.Errorf("%v has no size", t)
	case kind == reflect.Int || kind == reflect.Uint || kind == reflect.Uintptr:
		return fmt.Errorf("the size of %v depends on the host: use a type such as int32", t)
	case kind == reflect.Array:
		return checkPlain(t.Elem())
	case kind == reflect.Struct:
		for i := range t.NumField() {
			if field := t.Field(i).Type; field.Size() > 0 {
				if err := checkPlain(field); err != nil {
					return fmt.Errorf("in %v: %w", t, err)
				}
			}
		}
	case kind > reflect.Complex128:
		return fmt.Errorf("%v refers to the host's memory, which a device cannot follow: put the data in a Buffer", t)
	}
	return nil
}
