package compute

import (
	"cmp"
	"errors"
	"fmt"
	"sync"

	"clq.example/clq.git/info"
	"clq.example/clq.git/internal/backend"
)

// A Sampler is the argument for a sampler_t. It says how a kernel reads an image
// between its pixels and beyond its edges. The zero value counts in pixels, takes
// the nearest one, and repeats the edge.
//
// It is a plain value, which works on any device and needs no Close.
type Sampler struct {
	Normalized bool                // coordinates run from 0 to 1
	Addressing info.AddressingMode // by default info.AddressClampToEdge
	Filter     info.FilterMode     // by default info.FilterNearest
}

// samplers are a device's objects for each kind of Sampler. There are few kinds, and
// each stays until the device is closed: PoCL 7 would free one that a queued
// kernel has yet to use.
type samplers struct {
	sync.Mutex
	objects map[Sampler]backend.ID
}

// samplerFor returns the device's object for a sampler.
func (d *Device) samplerFor(s Sampler) (id backend.ID, err error) {
	s.Addressing = cmp.Or(s.Addressing, info.AddressClampToEdge)
	s.Filter = cmp.Or(s.Filter, info.FilterNearest)
	d.samplers.Lock()
	defer d.samplers.Unlock()
	if id, ok := d.samplers.objects[s]; ok {
		return id, nil
	}
	if err := d.orLost(d.checkSampler(s)); err != nil {
		return 0, err
	}
	err = d.engine.Call(func() error {
		id, err = d.backend.NewSampler(backend.SamplerSpec(s))
		return err
	})
	if err == nil {
		d.samplers.objects[s] = id
	}
	return id, err
}

func (d *Device) checkSampler(s Sampler) error {
	repeats := s.Addressing == info.AddressRepeat || s.Addressing == info.AddressMirroredRepeat
	switch {
	case !backend.Fact(d, info.DeviceImageSupport):
		return fmt.Errorf("%q has no images: %w", d, errors.ErrUnsupported)
	case s.Addressing < info.AddressNone || s.Addressing > info.AddressMirroredRepeat:
		return fmt.Errorf("%v is no addressing mode", s.Addressing)
	case s.Filter != info.FilterNearest && s.Filter != info.FilterLinear:
		return fmt.Errorf("%v is no filter", s.Filter)
	case repeats && !s.Normalized: // drivers accept it, and a kernel then reads what they like
		return fmt.Errorf("the addressing mode %v needs Normalized coordinates", s.Addressing)
	}
	return nil
}
