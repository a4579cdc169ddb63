package compute

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"clq.example/clq.git/icd"
	"clq.example/clq.git/info"
	"clq.example/clq.git/info/query"
	"clq.example/clq.git/loader"
)

// ErrNoDevice means that a [Choice] found nothing. The error around it lists
// the devices that there are, or says why there are none.
var ErrNoDevice = errors.New("no OpenCL device")

// A Choice picks the device for [Open]: [Best], [FirstGPU], [Named], [Where],
// [Probed] or [Use].
type Choice func() (*icd.Device, error)

// Best chooses the most powerful GPU or, if there is none, the most powerful
// other device. A GPU with memory of its own outranks an integrated one; then
// compute units times clock frequency decide.
func Best() (*icd.Device, error) { return choose("is available", best) }

// FirstGPU chooses the first GPU, and never falls back to another device.
func FirstGPU() (*icd.Device, error) {
	return choose("is a GPU", func(devices []*icd.Device) *icd.Device { return first(devices, isGPU) })
}

// Named chooses the device with that name, in any letter case, or else the
// first whose name, board name or platform's name contains it.
func Named(name string) Choice {
	wanted := strings.ToLower(strings.TrimSpace(name))
	hasName := func(d *icd.Device) bool { return slices.Contains(names(d), wanted) }
	hasPart := func(d *icd.Device) bool {
		return slices.ContainsFunc(names(d), func(name string) bool { return strings.Contains(name, wanted) })
	}
	return func() (*icd.Device, error) {
		return choose(fmt.Sprintf("is named %q", name), func(devices []*icd.Device) *icd.Device {
			if wanted == "" {
				return nil
			}
			return cmp.Or(first(devices, hasName), first(devices, hasPart))
		})
	}
}

// Where chooses the [Best] of the devices that meet every condition, such as
// "type=gpu" or "memory>=8GiB". The conditions are those of package query and
// of clq check; "pci=" or "uuid=" tells apart two cards that are alike.
func Where(conditions ...string) Choice {
	return func() (*icd.Device, error) {
		wanted, err := query.Parse(conditions...)
		if err != nil {
			return nil, failed("choose a device", err)
		}
		var misses []string
		device, err := choose(fmt.Sprintf("meets %q", wanted), func(devices []*icd.Device) *icd.Device {
			var matches []*icd.Device
			for _, d := range devices {
				results := wanted.Check(d.Platform(), d)
				miss := slices.IndexFunc(results, func(r query.Result) bool { return !r.Met })
				if miss < 0 {
					matches = append(matches, d)
				} else {
					misses = append(misses, fmt.Sprintf("%q: %q", fact(d, info.DeviceName), results[miss]))
				}
			}
			return best(matches)
		})
		if err != nil && len(misses) > 0 {
			return nil, fmt.Errorf("%w\n%s", err, strings.Join(misses, "\n"))
		}
		return device, err
	}
}

// Use chooses a device that was found elsewhere, such as through [Devices].
func Use(device *icd.Device) Choice {
	return func() (*icd.Device, error) { return device, nil }
}

// Devices returns the available devices of every driver, for [Use]. A machine
// without any gives an empty list. If a driver fails to list its devices, the
// error says so, and the list has those of the other drivers.
func Devices() ([]*icd.Device, error) {
	devices, err := allDevices()
	return slices.DeleteFunc(devices, isUnavailable), err
}

func allDevices() ([]*icd.Device, error) {
	platforms, err := loader.Platforms()
	var all []*icd.Device
	for _, p := range platforms {
		devices, failure := p.Devices(info.DeviceTypeAll)
		all = append(all, devices...)
		err = errors.Join(err, failure)
	}
	return all, err
}

func isUnavailable(d *icd.Device) bool {
	available, err := info.Get(d, info.DeviceAvailable)
	return err == nil && !available
}

// choose lets pick return one of the available devices, or nil.
func choose(wish string, pick func([]*icd.Device) *icd.Device) (*icd.Device, error) {
	if _, err := loader.Platforms(); err != nil {
		return nil, fmt.Errorf("%w: %w", ErrNoDevice, err)
	}
	devices, listErr := allDevices() // one bad driver must not hide the others
	chosen := pick(slices.DeleteFunc(slices.Clone(devices), isUnavailable))
	if chosen != nil {
		return chosen, nil
	}

	_, err := loader.Default()
	if errors.Is(err, info.ErrPlatformNotFoundKHR) { // it says where drivers were sought
		return nil, fmt.Errorf("%w: %w", ErrNoDevice, err)
	}
	var seen []string
	for _, d := range devices {
		label := fmt.Sprintf("%q", fact(d, info.DeviceName))
		if isUnavailable(d) {
			label += " (unavailable)"
		}
		seen = append(seen, label)
	}
	if listErr != nil {
		seen = append(seen, listErr.Error())
	}
	return nil, fmt.Errorf("%w %s: found %s; clq doctor says why a device is missing",
		ErrNoDevice, wish, cmp.Or(strings.Join(seen, ", "), "none"))
}

// first returns the first device that matches, or nil.
func first(devices []*icd.Device, matches func(*icd.Device) bool) *icd.Device {
	i := slices.IndexFunc(devices, matches)
	if i < 0 {
		return nil
	}
	return devices[i]
}

// best returns the device of the highest rank, or nil.
func best(devices []*icd.Device) *icd.Device {
	if len(devices) == 0 {
		return nil
	}
	return slices.MaxFunc(devices, func(a, b *icd.Device) int { return slices.Compare(rank(a), rank(b)) })
}

// fact is for answers that only guide a choice: a refusal counts as zero.
func fact[D info.Object[info.Device], T any](d D, key info.Key[info.Device, T]) T {
	value, _ := info.Get(d, key)
	return value
}

// isGPU leaves out simulators, which claim every type.
func isGPU(d *icd.Device) bool {
	return fact(d, info.DeviceType)&(info.DeviceTypeGPU|info.DeviceTypeCPU) == info.DeviceTypeGPU
}

// rank returns the key that devices are sorted by: the kind of device, and then its speed.
func rank(d *icd.Device) []uint64 {
	var class uint64
	if isGPU(d) {
		class = 2
		if fact(d, info.DeviceHostUnifiedMemory) {
			class = 1
		}
	}
	units := uint64(fact(d, info.DeviceMaxComputeUnits))
	clock := uint64(max(1, fact(d, info.DeviceMaxClockFrequency)))
	return []uint64{class, units * clock}
}

// names returns what a user may call the device, in lower case.
func names(d *icd.Device) []string {
	platform, _ := info.Get(d.Platform(), info.PlatformName)
	all := []string{fact(d, info.DeviceName), platform}
	if fact(d, info.DeviceExtensions).Has("cl_amd_device_attribute_query") {
		all = append(all, fact(d, info.DeviceBoardNameAMD))
	}
	for i := range all {
		all[i] = strings.ToLower(all[i])
	}
	return all
}
