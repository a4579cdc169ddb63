// Package native is the backend that calls a driver in this process, through
// package icd. All that is known of particular drivers is here, in traits.go.
package native

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"

	"clq.example/clq.git/icd"
	"clq.example/clq.git/info"
	"clq.example/clq.git/internal/backend"
)

// A Device is a [backend.Device].
type Device struct {
	raw     *icd.Device
	context icd.Context
	traits  traits
	flags   info.QueueFlags

	// chores runs the blocking commands that make memory ready. It never has a kernel.
	chores func() (icd.Queue, error)

	// mu guards the fields below, and the state of queues and kernels. It is never
	// held for a call that can be slow.
	mu      sync.Mutex
	lastID  backend.ID
	objects map[backend.ID]object
	busy    []*queue    // those with commands that have yet to be polled
	wait    []icd.Event // reused by each command
	event   icd.Event   // the same
	status  [4]byte
	pattern [backend.MaxPattern]byte
}

// An object is something of the driver's that has an ID.
type object interface{ release() error }

// serial is held for every call of a driver that is not thread-safe, on any of
// its devices. Oclgrind runs kernels inside clFlush, so it runs one at a time.
var serial sync.Mutex

// open keeps a device from being collected before Close, since its driver holds
// the addresses of Go memory.
var open sync.Map

// Open makes a context for a device. With profiling, its queues time their commands.
func Open(raw *icd.Device, profiling bool) (*Device, error) {
	d := &Device{raw: raw, traits: traitsOf(raw), objects: map[backend.ID]object{}}
	if profiling {
		d.flags = info.QueueProfilingEnable
	}
	d.chores = sync.OnceValues(func() (icd.Queue, error) {
		raw, err := d.context.CreateCommandQueue(d.raw, 0)
		if err == nil {
			d.add(&queue{raw: raw})
		}
		return raw, err
	})
	d.enter()
	defer d.leave()
	var err error
	if d.context, err = raw.Platform().CreateContext(nil, []*icd.Device{raw}, nil); err != nil {
		return nil, fmt.Errorf("open %q: %w", backend.Fact(raw, info.DeviceName), err)
	}
	open.Store(d, nil)
	return d, nil
}

// enter and leave surround every use of the driver.
func (d *Device) enter() {
	if d.traits.serial {
		serial.Lock()
	}
}

func (d *Device) leave() {
	if d.traits.serial {
		serial.Unlock()
	}
}

func (d *Device) add(o object) backend.ID {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.lastID++
	d.objects[d.lastID] = o
	return d.lastID
}

// find returns the object with an ID. The caller holds mu.
func find[T object](d *Device, id backend.ID) (T, error) {
	o, ok := d.objects[id].(T)
	if !ok {
		return o, fmt.Errorf("the device has no %T with the number %d", o, id)
	}
	return o, nil
}

// get is find for a caller that does not hold mu.
func get[T object](d *Device, id backend.ID) (T, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	return find[T](d, id)
}

// Ask implements [info.Object].
func (d *Device) Ask(r info.Request[info.Device], buf []byte) ([]byte, error) {
	return d.raw.Ask(r, buf)
}

// Source implements [info.Object].
func (d *Device) Source() *info.Source { return d.raw.Source() }

// Traits implements [backend.Device].
func (d *Device) Traits() backend.Traits { return d.traits.Traits }

// Release implements [backend.Device].
func (d *Device) Release(id backend.ID) error {
	d.enter()
	defer d.leave()
	d.mu.Lock()
	o, err := find[object](d, id)
	delete(d.objects, id)
	d.mu.Unlock()
	if err != nil {
		return err
	}
	return o.release()
}

// Err returns nil: a driver that dies here takes the process with it.
func (d *Device) Err() error { return nil }

// Kill does nothing: OpenCL cannot stop a kernel.
func (d *Device) Kill() {}

// Close implements [backend.Device].
func (d *Device) Close() (err error) {
	d.drain()
	// An object can only depend on older ones, except on the queue for chores.
	ids := slices.Sorted(maps.Keys(d.objects))
	for _, id := range slices.Backward(ids) {
		if _, isQueue := d.objects[id].(*queue); !isQueue {
			err = errors.Join(err, d.Release(id))
		}
	}
	for id := range d.objects {
		err = errors.Join(err, d.Release(id))
	}
	d.enter()
	defer d.leave()
	open.Delete(d)
	return errors.Join(err, d.context.Release())
}
