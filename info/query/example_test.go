package query_test

import (
	"errors"
	"fmt"
	"log"

	"clq.example/clq.git/info"
	"clq.example/clq.git/info/query"
	"clq.example/clq.git/info/snapshot"
)

// machine makes up a record of one GPU that two drivers serve. A program would
// take its own from probe.Run or snapshot.Load.
func machine() *snapshot.Snapshot {
	s := &snapshot.Snapshot{ABI: info.Native()}
	for _, library := range []string{"libamdocl64.so", "libRusticlOpenCL.so.1"} {
		d := s.AddPlatform(&snapshot.Driver{Library: library}).AddDevice()
		if err := errors.Join(
			d.Put(info.DeviceName.Query(), "Radeon RX 6600"),
			d.Put(info.DeviceType.Query(), info.DeviceTypeGPU),
			d.Put(info.DeviceGlobalMemSize.Query(), 8*info.GiB),
			d.Put(info.DevicePCIBusInfoKHR.Query(), info.PCIAddress{Bus: 3}),
		); err != nil {
			log.Fatal(err)
		}
	}
	return s
}

func ExampleConditions_Check() {
	want, err := query.Parse("type=gpu, global_mem_size >= 12 GiB")
	if err != nil {
		log.Fatal(err)
	}
	d := machine().Devices()[0]
	for _, result := range want.Check(d.Platform, d) {
		fmt.Println(result.Met, result)
	}
	// Output:
	// true type is GPU, want = gpu
	// false global_mem_size is 8 GiB (8589934592), want >= 12 GiB
}

func ExampleInventory() {
	for _, d := range query.Inventory(machine()) {
		fmt.Println(d.Name, d.Memory, d.PCI, len(d.Drivers), "drivers")
	}
	// Output: Radeon RX 6600 8 GiB 0000:03:00.0 2 drivers
}
