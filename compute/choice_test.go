package compute_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"testing"

	"clq.example/clq.git/compute"
	"clq.example/clq.git/icd"
	"clq.example/clq.git/info"
	"clq.example/clq.git/info/query"
	"clq.example/clq.git/info/snapshot"
	"clq.example/clq.git/loader/probe"
	"clq.example/clq.git/tests/fake"
	"clq.example/clq.git/tests/rig"
)

// onFakes runs body in a process that sees only these drivers.
func onFakes(t *testing.T, body func(*testing.T), specs ...string) {
	t.Helper()
	var libraries []string
	for _, spec := range specs {
		libraries = append(libraries, must(fake.Parse(spec)).Install(t))
	}
	rig.InChild(t, rig.Env(t, libraries...), body)
}

func TestEachChoicePicksItsDevice(t *testing.T) {
	onFakes(t, func(t *testing.T) {
		for want, choice := range map[string]compute.Choice{
			"Card 80 Ti": compute.Best,
			"Integrated": compute.FirstGPU,
			"Card 80":    compute.Named(" card 80 "),
			"Processor":  compute.Named("CESS"),
			"gfx1030":    compute.Named("radeon"),
		} {
			d := must(compute.Open(choice))
			if d.String() != want {
				t.Errorf("got %s, want %s", d, want)
			}
			rig.Check(t, d.Close())
		}
		_, err := compute.Open(compute.Named("h100"))
		wantError(t, err, `is named "h100"`, `"Gone" (unavailable)`, "CL_OUT_OF_HOST_MEMORY")
	}, `device 3.0
		on clGetDeviceIDs refuse -6
		platform 1.2
		on clGetDeviceIDs refuse -6`, `
		device 3.0
			name = Processor
			type = cpu
			max_compute_units = 900
		device 3.0
			name = Gone
			available = false
			max_compute_units = 900
		device 3.0
			name = Integrated
			host_unified_memory = true
			max_compute_units = 900
		device 3.0
			name = Card 80 Ti
			max_compute_units = 80
		device 3.0
			name = Card 80
		device 2.0 cl_amd_device_attribute_query
			name = gfx1030
			board_name_amd = AMD Radeon`)
}

func TestNoDeviceIsExplained(t *testing.T) {
	for name, c := range map[string]struct {
		specs []string
		want  string
	}{
		"no driver":        {nil, "no OpenCL platform"},
		"only a simulator": {[]string{"device 1.2\ntype = cpu gpu"}, `is a GPU: found "Fake GPU"`},
	} {
		t.Run(name, func(t *testing.T) {
			onFakes(t, func(t *testing.T) {
				_, err := compute.Open(compute.FirstGPU)
				wantError(t, err, c.want)
				if !errors.Is(err, compute.ErrNoDevice) {
					t.Errorf("%v is not ErrNoDevice", err)
				}
			}, c.specs...)
		})
	}
}

const twoAlike = `
	device 3.0
		name = Processor
		type = cpu
		global_mem_size = 64GiB
	device 3.0
		name = Gone
		available = false
	device 3.0 cl_khr_pci_bus_info
		name = Twin
		global_mem_size = 8GiB
		pci_bus_info_khr = 0000:01:00.0
	device 3.0 cl_khr_pci_bus_info
		name = Twin
		global_mem_size = 8GiB
		pci_bus_info_khr = 0000:02:00.0`

func TestWhereChoosesTheBestMatchAmongDevices(t *testing.T) {
	onFakes(t, func(t *testing.T) {
		devices := must(compute.Devices())
		if len(devices) != 3 {
			t.Fatalf("got %d devices, want the 3 that are available", len(devices))
		}
		for want, conditions := range [][]string{{"memory>8GiB"}, {"memory>=8GiB"}, {"type=gpu", "pci=0000:02:00.0"}} {
			if must(compute.Open(compute.Where(conditions...))).Raw() != devices[want] {
				t.Errorf("%q does not choose device %d", conditions, want)
			}
		}
		_, err := compute.Open(compute.Where("type=gpu, memory>=16GiB"))
		wantError(t, err, "no OpenCL device meets", `"Twin": `, "8 GiB")
		_, err = compute.Open(compute.Where("memroy>1"))
		if err == nil || errors.Is(err, compute.ErrNoDevice) {
			t.Errorf("a misspelt condition gives %v", err)
		}
	}, twoAlike)
}

func TestDevicesReportsAFailedListingBesideTheOthers(t *testing.T) {
	onFakes(t, func(t *testing.T) {
		devices, err := compute.Devices()
		if len(devices) != 1 || !errors.Is(err, info.ErrOutOfHostMemory) {
			t.Errorf("got %v, %v", devices, err)
		}
	}, "platform 1.2\non clGetDeviceIDs refuse -6", "device 3.0")
}

func TestProbedOpensItsDeviceWithThatDriverAlone(t *testing.T) {
	crashing := must(fake.Parse("platform 3.0\non clGetDeviceIDs crash")).Install(t)
	twins := must(fake.Parse(twoAlike)).Install(t)
	other := must(fake.Parse("device 3.0\nname = Other")).Install(t)
	rig.InChild(t, rig.Env(t, crashing, twins, other), func(t *testing.T) {
		entries, err := probe.Inventory(t.Context(), probe.Options{Worker: rig.Clq(t)})
		if !errors.Is(err, probe.ErrIncomplete) {
			t.Fatalf("got %v, want a driver that crashed", err)
		}
		rig.Check(t, json.Unmarshal(must(json.Marshal(entries)), &entries)) // as from another process
		var opened []string
		for _, entry := range entries {
			if entry.Name == "Gone" {
				wantError(t, second(compute.Open(compute.Probed(entry))), `no OpenCL device is the probed "Gone"`)
				continue
			}
			if entry.Name == "Twin" {
				entry.Drivers[0].DeviceIndex = 2 // as when a card was hidden: its address decides
			}
			d := must(compute.Open(compute.Probed(entry)))
			opened = append(opened, fmt.Sprint(d, " ", snapshot.Identify(d).PCI.Bus))
			rig.Check(t, d.Close())

			entry.Name = "Replaced"
			entry.PCI.Bus += 8
			wantError(t, second(compute.Open(compute.Probed(entry))), "no longer has it")
		}
		slices.Sort(opened)
		expect(t, opened, []string{"Other 0", "Processor 0", "Twin 1", "Twin 2"})
		wantError(t, second(compute.Open(compute.Probed(query.Device{}))), "names no driver")
	})
}

func TestProbedTellsApartTwoPlatformsOfOneName(t *testing.T) {
	const platform = "platform 3.0\nname = Alike\ndevice 3.0\nname = Twin\n"
	driver := must(fake.Parse(platform + platform)).Install(t)
	rig.InChild(t, rig.Env(t, driver), func(t *testing.T) {
		opened := map[*icd.Device]bool{}
		for _, entry := range must(probe.Inventory(t.Context(), probe.Options{Worker: rig.Clq(t)})) {
			opened[must(compute.Open(compute.Probed(entry))).Raw()] = true
		}
		if len(opened) != 2 {
			t.Errorf("got %d devices, want 2", len(opened))
		}
	})
}

func TestProbedDeviceComputes(t *testing.T) {
	onEachDriver(t, func(t *testing.T) {
		entries := must(probe.Inventory(t.Context(), probe.Options{Worker: rig.Clq(t)}))
		d := must(compute.Open(compute.Probed(entries[0]), isolation()))
		defer d.Close()
		wantAnswer(t, d, must(d.Build(answerSource, "-DANSWER=42")), 42)
	})
}
