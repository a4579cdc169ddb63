// Package simulated has backends for tests: a device that is Go code, and a
// [Meddler] that makes any device refuse, fail or hold back its commands.
//
// The device runs commands as late, and in as odd an order, as OpenCL allows, by
// choices that come from a seed. New memory holds rubbish. It fails the test when
// its caller breaks the contract of [backend.Device], such as by reusing or
// freeing memory that a command has yet to use.
package simulated

import (
	"bytes"
	"encoding/binary"
	"errors"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"clq.example/clq.git/info"
	"clq.example/clq.git/internal/backend"
)

// A Kernel is a Go function in place of OpenCL C. It has one dimension, and
// parameters of the types int, int* and const int*.
type Kernel struct {
	Parameters []string
	Item       func(id int, args [][]int32)
}

// A Device is a [backend.Device].
type Device struct {
	t       testing.TB
	kernels map[string]Kernel
	source  info.Source
	serial  sync.Mutex // held in the calls that must come one at a time

	mu      sync.Mutex
	random  *rand.Rand
	lastID  backend.ID
	objects map[backend.ID]*object
	queues  []*object
	ended   []backend.Completion // those that Poll has yet to give
	closed  bool
}

// An object is any of a device's. Each kind uses some of the fields.
type object struct {
	bytes        []byte // of any kind of memory
	spec         backend.MemorySpec
	parts        []backend.ID // oldest first
	mapping      *mapping
	staging      bool // it is the host's memory, and no caller's slice
	pendingUsers int  // commands that use the memory, and have not run
	kernel       Kernel

	pending                     []*command // of a queue
	queued, signalled, reported backend.Number
}

const (
	alignment = 128
	maxSize   = 1 << 30
	rubbish   = 0xDB
)

// New returns a device whose every program has these kernels.
func New(t testing.TB, seed uint64, kernels map[string]Kernel) *Device {
	return &Device{
		t:       t,
		kernels: kernels,
		source:  info.Source{Driver: "the simulation", ABI: info.Native()},
		random:  rand.New(rand.NewPCG(seed, 0)),
		objects: map[backend.ID]*object{},
	}
}

// Traits implements [backend.Device]. A [Meddler] can change them, since the
// device works in every way that they may ask for.
func (d *Device) Traits() backend.Traits {
	return backend.Traits{
		Platform: "Simulated", Modern: true, Fills: true, Capacity: 8 << 30, MaxSize: maxSize, Alignment: alignment,
		LargestSize: math.MaxInt, LargestEnd: math.MaxInt,
	}
}

// Ask implements [info.Object].
func (d *Device) Ask(r info.Request[info.Device], buf []byte) ([]byte, error) {
	const side = 16384
	number, known := map[uint32]uint64{
		uint32(info.DeviceAddressBits):       64,
		uint32(info.DeviceMemBaseAddrAlign):  8 * alignment,
		uint32(info.DeviceImageSupport):      1,
		uint32(info.DeviceImage2DMaxWidth):   side,
		uint32(info.DeviceImage2DMaxHeight):  side,
		uint32(info.DeviceImage3DMaxWidth):   side,
		uint32(info.DeviceImage3DMaxHeight):  side,
		uint32(info.DeviceImage3DMaxDepth):   side,
		uint32(info.DeviceImageMaxArraySize): side,
	}[r.Param]
	if !known {
		return nil, info.ErrInvalidValue
	}
	return binary.LittleEndian.AppendUint64(buf[:0], number)[:r.Size], nil
}

// Source implements [info.Object].
func (d *Device) Source() *info.Source { return &d.source }

// lock begins every call.
func (d *Device) lock() {
	d.mu.Lock()
	if d.closed {
		d.t.Error("the device was called after Close")
	}
}

func (d *Device) add(o *object) backend.ID {
	d.lock()
	defer d.mu.Unlock()
	return d.addLocked(o)
}

func (d *Device) addLocked(o *object) backend.ID {
	d.lastID++
	d.objects[d.lastID] = o
	return d.lastID
}

func (d *Device) find(id backend.ID) *object {
	o := d.objects[id]
	if o == nil {
		panic("an object was used after its release") // as a driver would crash
	}
	return o
}

// NewQueue implements [backend.Device].
func (d *Device) NewQueue() (backend.ID, error) {
	d.lock()
	defer d.mu.Unlock()
	q := new(object)
	d.queues = append(d.queues, q)
	return d.addLocked(q), nil
}

// NewHostMemory implements [backend.Device].
func (d *Device) NewHostMemory(spec backend.HostSpec) (backend.ID, []byte, error) {
	o := &object{bytes: make([]byte, spec.Size, spec.Size+1), staging: !spec.Lasting}
	return d.add(o), o.bytes, nil
}

// NewMemory implements [backend.Device].
func (d *Device) NewMemory(spec backend.MemorySpec) (backend.ID, error) {
	if spec.Size < 1 || spec.Size > maxSize {
		return 0, info.ErrInvalidBufferSize
	}
	if spec.Parent == 0 {
		return d.add(&object{spec: spec, bytes: bytes.Repeat([]byte{rubbish}, spec.Size)}), nil
	}
	if spec.Offset%alignment != 0 {
		return 0, info.ErrMisalignedSubBufferOffset
	}
	d.lock()
	defer d.mu.Unlock()
	parent := d.find(spec.Parent)
	id := d.addLocked(&object{spec: spec, bytes: parent.bytes[spec.Offset:][:spec.Size:spec.Size]})
	parent.parts = append(parent.parts, id)
	return id, nil
}

// NewSampler implements [backend.Device].
func (d *Device) NewSampler(backend.SamplerSpec) (backend.ID, error) { return d.add(new(object)), nil }

// ImageFormats implements [backend.Device].
func (d *Device) ImageFormats(backend.ImageUse) ([]info.PixelFormat, error) {
	return []info.PixelFormat{{Order: info.OrderR, Type: info.ChannelSignedInt32}}, nil
}

// Build implements [backend.Device].
func (d *Device) Build(backend.Source) (backend.Program, error) {
	return backend.Program{ID: d.add(new(object))}, nil
}

// KernelNames implements [backend.Device].
func (d *Device) KernelNames(backend.ID) ([]string, error) {
	return slices.Collect(maps.Keys(d.kernels)), nil
}

// Binary implements [backend.Device].
func (d *Device) Binary(backend.ID) ([]byte, error) { return nil, errors.ErrUnsupported }

// NewKernel implements [backend.Device].
func (d *Device) NewKernel(_ backend.ID, name string) (backend.Kernel, error) {
	kernel, ok := d.kernels[name]
	if !ok {
		return backend.Kernel{}, info.ErrInvalidKernelName
	}
	k := backend.Kernel{ID: d.add(&object{kernel: kernel}), WorkGroup: 256}
	for _, declared := range kernel.Parameters {
		p := backend.Parameter{Space: info.KernelArgAddressPrivate, HasQualifiers: true}
		var isConst bool
		if p.Type, isConst = strings.CutPrefix(declared, "const "); isConst {
			p.Qualifiers = info.KernelArgTypeConst
		}
		if strings.HasSuffix(declared, "*") {
			p.Space = info.KernelArgAddressGlobal
		}
		k.Parameters = append(k.Parameters, p)
	}
	return k, nil
}

// Release implements [backend.Device].
func (d *Device) Release(id backend.ID) error {
	d.lock()
	defer d.mu.Unlock()
	o := d.find(id)
	switch {
	case o.pendingUsers > 0 || len(o.pending) > 0:
		d.t.Error("memory or a queue was released before its commands had ended")
	case len(o.parts) > 0:
		d.t.Error("a buffer was released before its parts")
	case o.spec.Parent != 0:
		parent := d.find(o.spec.Parent)
		if parent.parts[len(parent.parts)-1] != id {
			d.t.Error("a part was released before a newer one")
		}
		parent.parts = slices.DeleteFunc(parent.parts, func(part backend.ID) bool { return part == id })
	}
	delete(d.objects, id)
	d.queues = slices.DeleteFunc(d.queues, func(q *object) bool { return q == o })
	return nil
}

// Err implements [backend.Device].
func (d *Device) Err() error { return nil }

// Kill implements [backend.Device]. Like a driver, it cannot stop the commands.
func (d *Device) Kill() {}

// Close implements [backend.Device]. It runs every command that is not held.
func (d *Device) Close() error {
	d.lock()
	defer d.mu.Unlock()
	for d.runOne() {
		continue
	}
	d.closed = true
	return nil
}
