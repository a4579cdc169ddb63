package snapshot_test

import (
	"fmt"
	"log"
	"os"

	"clq.example/clq.git/info"
	"clq.example/clq.git/info/snapshot"
)

func ExampleLoad() {
	file, err := os.Open("testdata/version1.json")
	if err != nil {
		log.Fatal(err)
	}
	defer file.Close()
	snap, err := snapshot.Load(file)
	if err != nil {
		log.Print(err)
		return
	}
	device := snap.Devices()[0]
	fmt.Println(info.Get(device, info.DeviceGlobalMemSize))
	fmt.Println(info.Get(device, info.DeviceVendor))
	// Output:
	// 2 GiB <nil>
	//  ask CL_DEVICE_VENDOR of "libfake.so": the driver crashed
}
