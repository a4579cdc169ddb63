package choose

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"clq.example/clq.git/icd"
	"clq.example/clq.git/info"
	"clq.example/clq.git/info/query"
	"clq.example/clq.git/info/snapshot"
	"clq.example/clq.git/internal/backend"
	"clq.example/clq.git/loader"
)

// probed loads only the first of the entry's drivers that still has the device.
func probed(entry query.Device) (*icd.Device, error) {
	var failures error
	for _, driver := range entry.Drivers {
		device, err := findProbed(entry, driver)
		if err == nil {
			return device, nil
		}
		failures = errors.Join(failures, err)
	}
	if failures == nil {
		failures = errors.New("the entry names no driver")
	}
	return nil, fmt.Errorf("%w is the probed %q: %w", ErrNoDevice, entry.Name, failures)
}

// Same returns the wish by which another process finds a device of this one.
func Same(device *icd.Device) (Wish, error) {
	platform := device.Platform()
	platforms, platformsErr := platform.Library().Platforms()
	devices, devicesErr := platform.Devices(info.DeviceTypeAll)
	driver := query.Driver{
		Library:              platform.Library().Path(),
		LibraryPlatformIndex: slices.IndexFunc(platforms, func(p *icd.Platform) bool { return p.Handle() == platform.Handle() }),
		DeviceIndex:          slices.Index(devices, device),
	}
	if err := errors.Join(platformsErr, devicesErr); err != nil {
		return Wish{}, err
	}
	if driver.DeviceIndex < 0 {
		return Wish{}, fmt.Errorf("a worker cannot open a sub-device: %w", errors.ErrUnsupported)
	}
	driver.Platform, _ = info.Get(platform, info.PlatformName)
	id := snapshot.Identify(device)
	entry := query.Device{Name: backend.Fact(device, info.DeviceName), PCI: id.PCI, UUID: id.UUID}
	entry.Drivers = []query.Driver{driver}
	return Wish{Kind: Probed, Entry: entry}, nil
}

func findProbed(entry query.Device, driver query.Driver) (*icd.Device, error) {
	if driver.Library == "" {
		return nil, fmt.Errorf("the entry names no library for the platform %q", driver.Platform)
	}
	loaded, err := loader.Open(driver.Library)
	if err != nil {
		return nil, err
	}
	var failures error
	for p, platform := range loaded.Platforms {
		name, _ := info.Get(platform, info.PlatformName)
		if name != driver.Platform {
			continue
		}
		devices, err := platform.Devices(info.DeviceTypeAll)
		failures = errors.Join(failures, err)
		for i, device := range devices {
			sameIndex := p == driver.LibraryPlatformIndex && i == driver.DeviceIndex
			if isEntry(device, entry, sameIndex) && !isUnavailable(device) {
				return device, nil
			}
		}
	}
	return nil, errors.Join(fmt.Errorf("%s no longer has it", driver.Library), failures)
}

// isEntry trusts a device's index only where nothing else tells cards apart,
// since indexes shift when a card is hidden or removed.
func isEntry(device *icd.Device, entry query.Device, sameIndex bool) bool {
	id := snapshot.Identify(device)
	if id.NoDomain {
		id.PCI.Domain = entry.PCI.Domain
	}
	hasUUIDs := id.UUID != info.UUID{} && entry.UUID != info.UUID{}
	hasPCIs := id.HasPCI() && entry.PCI != info.PCIAddress{}
	switch {
	case hasUUIDs && (len(entry.Drivers) == 1 || id.UUID == entry.UUID): // two drivers may give one card two
		return id.UUID == entry.UUID
	case hasPCIs:
		return id.PCI == entry.PCI
	}
	// The entry's name is from its first driver, and another may use its own.
	return sameIndex && (len(entry.Drivers) > 1 || slices.Contains(names(device), strings.ToLower(entry.Name)))
}
