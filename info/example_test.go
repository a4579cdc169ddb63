package info_test

import (
	"errors"
	"fmt"

	"clq.example/clq.git/info"
)

func ExampleGet() {
	device := newDevice() // an *icd.Device, or a *snapshot.Device

	name, _ := info.Get(device, info.DeviceName)
	units, _ := info.Get(device, info.DeviceMaxComputeUnits)
	extensions, _ := info.Get(device, info.DeviceExtensions)
	fmt.Println(name, units, extensions.Has("cl_khr_fp16"))

	_, err := info.Get(device, info.DevicePCIBusInfoKHR)
	fmt.Println(errors.Is(err, info.ErrInvalidValue))
	// Output:
	// Iris 24 true
	// true
}

func ExampleRead() {
	q := info.Lookup("max-work-item-sizes")
	value, _ := info.Read(newDevice(), q)
	fmt.Printf("%v = %v (%s)\n", q, value, q.Meaning)
	// Output:
	// CL_DEVICE_MAX_WORK_ITEM_SIZES = 256 (Most work-items along each dimension of a work-group)
}
