package worker

import (
	"math"
	"slices"

	"clq.example/clq.git/icd"
	"clq.example/clq.git/info"
	"clq.example/clq.git/info/snapshot"
)

// The most that one library, and one platform, can be recorded with.
const (
	maxPlatforms = 1024
	maxDevices   = 4096
)

func (s *session) askPlatform(p *platform) {
	// A platform that does not tell its version is asked everything.
	var version info.Version
	version, p.extensions = s.askAll(subject{
		place: p.place.at(platformInfo, 0), kind: info.KindPlatform,
		raw:     func(q *info.Query) ([]byte, error) { return info.Raw(p.Platform, q) },
		version: info.PlatformVersion.Query(), extensions: info.PlatformExtensions.Query(),
		versioned: info.PlatformExtensionsWithVersion.Query(),
	}, math.MaxUint32)

	s.need(p.place.at(deviceList, 0), func() (_ []byte, err error) {
		if p.devices, err = p.Devices(info.DeviceTypeAll); len(p.devices) > maxDevices {
			p.devices, err = nil, info.ErrMalformed
		}
		return asJSON(len(p.devices)), err
	})
	for i, d := range p.devices {
		deviceVersion, _ := s.askAll(subject{
			place: p.place.on(i).at(deviceInfo, 0), kind: info.KindDevice,
			raw:     func(q *info.Query) ([]byte, error) { return p.ask(d, q) },
			version: info.DeviceVersion.Query(), extensions: info.DeviceExtensions.Query(),
			versioned: info.DeviceExtensionsWithVersion.Query(),
		}, version)
		p.versions = append(p.versions, deviceVersion)
	}
}

// A subject is a platform or a device, with the queries that say what else it can answer.
type subject struct {
	place call
	kind  info.Kind
	raw   func(*info.Query) ([]byte, error)

	version, extensions, versioned *info.Query
}

// askAll asks a subject what the plan wants, and returns what it supports. If
// it tells no version, fallback stands in.
func (s *session) askAll(sub subject, fallback info.Version) (info.Version, info.Extensions) {
	version := fallback
	if parsed, err := info.ParseVersion(learn[string](s, sub, sub.version)); err == nil {
		version = max(parsed, info.MakeVersion(1, 0, 0))
	}
	extensions := learn[info.Extensions](s, sub, sub.extensions)
	asked := []*info.Query{sub.version, sub.extensions}
	if sub.versioned.Applies(version, extensions) {
		extensions = extensions.Versioned(learn[info.NameVersions](s, sub, sub.versioned))
		asked = append(asked, sub.versioned)
	}
	for _, q := range info.Queries(sub.kind) {
		wanted := !s.Limited || s.params[q.Param] || q == info.DeviceType.Query()
		unadvertised := q.Since == 0 && q.Extensions == nil
		due := s.Plan.All || q.Applies(version, extensions) || isVectorWidth(q) || unadvertised && s.params[q.Param]
		if wanted && due && !slices.Contains(asked, q) {
			s.try(sub.place.at(sub.place.Stage, q.Param), func() ([]byte, error) { return sub.raw(q) })
		}
	}
	return version, extensions
}

// learn records an answer and returns its value, or zero if there is none.
func learn[T any](s *session, sub subject, q *info.Query) (value T) {
	if raw, ok := s.need(sub.place.at(sub.place.Stage, q.Param), func() ([]byte, error) { return sub.raw(q) }); ok {
		if decoded, err := q.Decode(raw, info.Native()); err == nil {
			value, _ = decoded.Interface().(T)
		}
	}
	return value
}

// isVectorWidth picks out the OpenCL 1.1 queries that clinfo asks of a 1.0 device too.
func isVectorWidth(q *info.Query) bool {
	return q.Param == uint32(info.DevicePreferredVectorWidthHalf) ||
		uint32(info.DeviceNativeVectorWidthChar) <= q.Param && q.Param <= uint32(info.DeviceNativeVectorWidthHalf)
}

// ask returns a device's answer, with references in place of handles.
func (p *platform) ask(d *icd.Device, q *info.Query) ([]byte, error) {
	raw, err := info.Raw(d, q)
	if err != nil || !q.IsHandle() {
		return raw, err
	}
	value, err := q.Decode(raw, info.Native())
	if err != nil {
		return nil, err
	}
	handles, _ := value.Uints()
	for i, handle := range handles {
		handles[i] = p.reference(uintptr(handle))
	}
	if q.IsList() {
		return q.Encode(handles, info.Native())
	}
	return q.Encode(handles[0], info.Native())
}

func (p *platform) reference(handle uintptr) uint64 {
	switch index := p.indexOf(handle); {
	case handle == 0:
		return 0
	case handle == p.Handle():
		return snapshot.OwnPlatform
	case index >= 0:
		return uint64((&snapshot.Device{Index: index}).Handle())
	}
	return snapshot.Foreign
}

func (p *platform) indexOf(handle uintptr) int {
	return slices.IndexFunc(p.devices, func(d *icd.Device) bool { return d.Handle() == handle })
}
