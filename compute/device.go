package compute

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"clq.example/clq.git/compute/internal/engine"
	"clq.example/clq.git/icd"
	"clq.example/clq.git/info"
	"clq.example/clq.git/internal/backend"
	"clq.example/clq.git/internal/backend/native"
)

// ErrClosed means that an object, or its device, was used after Close.
var ErrClosed = engine.ErrClosed

// An Option changes how [Open] sets up a device.
type Option interface{ apply(*settings) }

type settings struct {
	profiling bool
	cacheDir  string
}

// Profiling makes the device time its commands, for [Event.Profile]. It slows
// launches on some drivers.
const Profiling profilingOption = true

type profilingOption bool

func (on profilingOption) apply(s *settings) { s.profiling = bool(on) }

func settingsOf(options []Option) (s settings) {
	for _, option := range options {
		if option != nil {
			option.apply(&s)
		}
	}
	return s
}

// A Device is an OpenCL device with a context and a [Stream] of its own. It is
// an [info.Object], so [info.Get] takes it.
type Device struct {
	backend  backend.Device
	native   *native.Device // the same, if it has raw handles; or nil
	engine   *engine.Engine
	traits   backend.Traits
	settings settings
	stream   *Stream // takes the commands that name no other
	samplers samplers
	objects  sync.Map // from a handle that Raw gave to its backend.ID
	watched  sync.Map // the kernels whose Raw was called
}

// Open prepares the chosen device for work.
func Open(choice Choice, options ...Option) (*Device, error) {
	chosen := settingsOf(options)
	b, err := openBackend(choice, chosen)
	if err != nil {
		return nil, err
	}
	handles, _ := b.(*native.Device)
	return newDevice(b, handles, chosen)
}

func openBackend(choice Choice, chosen settings) (backend.Device, error) {
	if choice == nil {
		return nil, errors.New("open a device: the choice is nil")
	}
	raw, err := choice()
	if err != nil {
		return nil, err
	}
	if raw == nil {
		return nil, fmt.Errorf("%w: the chosen device is nil", ErrNoDevice)
	}
	driver, err := native.Open(raw, chosen.profiling)
	if err != nil {
		return nil, fmt.Errorf("open %q: %w", fact(raw, info.DeviceName), err)
	}
	return driver, nil
}

func newDevice(b backend.Device, handles *native.Device, chosen settings) (*Device, error) {
	d := &Device{backend: b, native: handles, traits: b.Traits(), settings: chosen}
	d.samplers.objects = map[Sampler]backend.ID{}
	name := d.String()
	var err error
	if d.engine, err = engine.New(b); err != nil {
		return nil, fmt.Errorf("open %q: %w", name, err)
	}
	d.stream = &Stream{device: d, inner: d.engine.Main()}
	return d, nil
}

// String gives the device's name.
func (d *Device) String() string { return fact(d, info.DeviceName) }

// Ask implements [info.Object].
func (d *Device) Ask(r info.Request[info.Device], buf []byte) ([]byte, error) {
	return d.backend.Ask(r, buf)
}

// Source implements [info.Object].
func (d *Device) Source() *info.Source { return d.backend.Source() }

func (d *Device) isClosed() bool { return errors.Is(d.engine.Err(), ErrClosed) }

// hasHandles keeps a freed handle from reaching a driver: package icd refuses NULL.
func (d *Device) hasHandles() bool { return d.native != nil && !d.isClosed() }

// Raw returns the device that was chosen.
func (d *Device) Raw() *icd.Device {
	if d.native == nil {
		return nil
	}
	return d.native.Raw()
}

// RawContext returns the context, or NULL after Close.
func (d *Device) RawContext() icd.Context {
	if !d.hasHandles() {
		return icd.Context{}
	}
	return d.native.RawContext()
}

// RawQueue returns the queue of the device's own stream, or NULL after Close.
func (d *Device) RawQueue() icd.Queue { return d.stream.Raw() }

// Finish waits for every command that the device has been given, on any stream.
func (d *Device) Finish(ctx context.Context) error {
	return failedUnlessCancelled(ctx, "finish", d.engine.Finish(ctx))
}

// After is [Stream.After] for the device's own stream.
func (d *Device) After(events ...*Event) error { return d.stream.After(events...) }

// Close waits for the device's commands, and then frees it and everything that
// was made from it. It returns any failure that no wait has reported.
func (d *Device) Close() error { return d.Shutdown(context.Background()) }

// Shutdown is [Device.Close] with a deadline. If ctx ends first, it gives the
// device up and returns the context's error. Every call that is waiting then
// fails, and nothing writes to a slice of the caller's any more.
//
// OpenCL cannot stop a kernel, so the device's memory is freed only if its kernels
// end by themselves.
func (d *Device) Shutdown(ctx context.Context) error {
	if d == nil || d.engine == nil {
		return nil
	}
	for k := range d.watched.Range {
		k.(*Kernel).stopWatching()
	}
	return d.engine.Shutdown(ctx)
}

// failed names what was tried, if it failed.
func failed(what string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", what, err)
}

// failedUnlessCancelled leaves a context's own error as it is.
func failedUnlessCancelled(ctx context.Context, what string, err error) error {
	if err != nil && errors.Is(ctx.Err(), err) {
		return err
	}
	return failed(what, err)
}
