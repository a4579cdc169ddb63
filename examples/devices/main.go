// Devices lists every OpenCL device, and says why a driver did not load.
package main

import (
	"errors"
	"fmt"
	"log"

	"clq.example/clq.git/icd"
	"clq.example/clq.git/info"
	"clq.example/clq.git/loader"
)

func main() {
	log.SetFlags(0)
	platforms, err := loader.Platforms()
	if err != nil {
		log.Fatal(err)
	}
	for _, p := range platforms {
		devices, err := p.Devices(info.DeviceTypeAll)
		for _, d := range devices {
			err = errors.Join(err, describe(d))
		}
		if err != nil {
			log.Print(err)
		}
	}
	for _, driver := range loader.Drivers() {
		if driver.Err != nil {
			log.Printf("%s: %v", driver.Origin, driver.Err)
		}
	}
}

func describe(d *icd.Device) error {
	name, err := info.Get(d, info.DeviceName)
	if err != nil {
		return err
	}
	memory, err := info.Get(d, info.DeviceGlobalMemSize)
	if err != nil {
		return err
	}
	extensions, err := info.Get(d, info.DeviceExtensions)
	if err != nil {
		return err
	}
	fmt.Printf("%q: %v, fp64 %t\n", name, memory, extensions.Has("cl_khr_fp64"))
	return nil
}
