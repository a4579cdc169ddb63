package icd

import (
	"errors"
	"slices"

	"clq.example/clq.git/info"
)

// maxItems bounds the lists of platforms, devices, kernels and formats.
const maxItems = 1 << 16

// A lister calls a function that stores up to capacity items, and their number.
type lister func(capacity uint32, items, found uint64) error

// fetch counts a list and then reads it.
func fetch[T any](c *call, list lister) ([]T, error) {
	found := output[uint32](c)
	if err := list(0, 0, address(found)); err != nil || *found == 0 {
		return nil, err
	}
	if *found > maxItems {
		c.refuse(info.ErrOutOfHostMemory, "the driver counts %d items; the limit is %d", *found, maxItems)
		return nil, c.refusal
	}
	items := outputs[T](c, int(*found))
	if err := list(*found, first(items), address(found)); err != nil {
		return nil, err
	}
	return slices.Clone(items[:min(uint32(len(items)), *found)]), nil
}

// fetchHandles leaves out NULLs.
func fetchHandles[T any](c *call, list lister, convert func(*Platform, uintptr) T) ([]T, error) {
	handles, err := fetch[uintptr](c, list)
	var items []T
	for _, handle := range handles {
		if handle != 0 {
			items = append(items, convert(c.platform, handle))
		}
	}
	return items, err
}

func fetchKernels(c *call, list lister) ([]Kernel, error) {
	return fetchHandles(c, list, Wrap[Kernel])
}

func fetchDevices(c *call, list lister) ([]*Device, error) {
	convert := (*Platform).Device
	if c.entry == clGetDeviceIDs {
		convert = (*Platform).rootDevice
	}
	devices, err := fetchHandles(c, list, convert)
	if errors.Is(err, info.ErrDeviceNotFound) {
		return nil, nil
	}
	return devices, err
}

// listPlatforms calls clGetPlatformIDs, or its twin for ICDs.
func (p *Platform) listPlatforms(e entry) ([]uintptr, error) {
	c := begin(p.ref(), e)
	defer c.end()
	return fetch[uintptr](c, func(capacity uint32, items, found uint64) error {
		return c.status(u32(capacity), items, found)
	})
}
