package worker

import (
	"slices"

	"clq.example/clq.git/icd"
	"clq.example/clq.git/info"
)

const contextOfflineDevices = 0x403F // CL_CONTEXT_OFFLINE_DEVICES_AMD

// experiment does what the plan wants that takes a context.
func (s *session) experiment(p *platform) {
	for i, d := range p.devices {
		if s.Plan.Only != nil && !slices.Contains(s.Plan.Only, i) {
			continue
		}
		if s.Plan.Kernel || s.Plan.Trial {
			s.tryKernel(p.place.on(i), d)
		}
		if s.Plan.Formats {
			s.listFormats(p.place.on(i), d, p.versions[i])
		}
	}
	if s.Plan.Contexts {
		s.tryContexts(p)
	}
	if s.Plan.Offline {
		s.askOffline(p)
	}
}

func (s *session) contextOf(d *icd.Device) (ctx icd.Context, err error) {
	if ctx, ok := s.contexts[d]; ok {
		return ctx, nil
	}
	s.step("clCreateContext")
	if ctx, err = d.Platform().CreateContext(nil, []*icd.Device{d}, nil); err == nil {
		s.contexts[d], s.held = ctx, append(s.held, ctx)
	}
	return ctx, err
}

// devicesOf lists the devices of a context that has just been created.
func (s *session) devicesOf(ctx icd.Context, err error) ([]info.Handle[info.Device], error) {
	if err != nil {
		return nil, err
	}
	s.held = append(s.held, ctx)
	s.step("clGetContextInfo")
	return info.Get(ctx, info.ContextDevices)
}

func (s *session) tryContexts(p *platform) {
	if len(p.devices) > 0 {
		s.try(p.place.at(contextTrial, 0), func() ([]byte, error) {
			_, err := s.contextOf(p.devices[0])
			return asJSON([]int{0}), err
		})
	}
	for i := 1; i < len(contextTypes); i++ {
		s.try(p.place.at(contextTrial, uint32(i)), func() ([]byte, error) {
			s.step("clCreateContextFromType")
			handles, err := s.devicesOf(p.CreateDefaultContext(contextTypes[i]))
			var indexes []int
			for _, handle := range handles {
				indexes = append(indexes, p.indexOf(uintptr(handle)))
			}
			return asJSON(indexes), err
		})
	}
}

func (s *session) listFormats(place call, d *icd.Device, version info.Version) {
	answer, _ := s.need(place.at(deviceInfo, uint32(info.DeviceImageSupport)), func() ([]byte, error) {
		return info.Raw(d, info.DeviceImageSupport.Query())
	})
	if supported, err := info.DeviceImageSupport.Query().Decode(answer, info.Native()); err != nil || supported.Interface() != true {
		return
	}
	for i := range formatKinds {
		imageType, access := formatKind(i)
		original := imageType == info.MemObjectImage2D || imageType == info.MemObjectImage3D
		if !original && version < info.MakeVersion(1, 2, 0) || access == info.MemKernelReadAndWrite && version < info.MakeVersion(2, 0, 0) {
			continue
		}
		s.try(place.at(formatList, i), func() ([]byte, error) {
			ctx, err := s.contextOf(d)
			if err != nil {
				return nil, err
			}
			s.step("clGetSupportedImageFormats")
			formats, err := ctx.GetSupportedImageFormats(access, imageType)
			pairs := make([][2]uint32, len(formats))
			for i, f := range formats {
				pairs[i] = [2]uint32{uint32(f.Order), uint32(f.Type)}
			}
			return asJSON(pairs), err
		})
	}
}

func (s *session) askOffline(p *platform) {
	if !p.extensions.Has("cl_amd_offline_devices") {
		return
	}
	var handles []info.Handle[info.Device]
	s.need(p.place.at(offlineList, 0), func() (_ []byte, err error) {
		s.step("clCreateContextFromType")
		handles, err = s.devicesOf(p.CreateContextFromType([]uintptr{contextOfflineDevices, 1}, info.DeviceTypeAll, nil))
		if len(handles) > maxDevices {
			handles, err = nil, info.ErrMalformed
		}
		return asJSON(len(handles)), err
	})
	// Other queries crash AMD's driver on an offline device.
	queries := []*info.Query{
		info.DeviceName.Query(), info.DeviceExtensions.Query(), info.DeviceType.Query(),
		info.DeviceGfxipMajorAMD.Query(), info.DeviceGfxipMinorAMD.Query(), info.DeviceMaxWorkGroupSize.Query(),
	}
	for i, handle := range handles {
		for _, q := range queries {
			s.try(p.place.on(i).at(offlineInfo, q.Param), func() ([]byte, error) {
				return info.Raw(p.Device(uintptr(handle)), q)
			})
		}
	}
}
