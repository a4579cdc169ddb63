// Subject has the loops that time clq's library. Given a command, it runs that
// instead and prints its peak memory in KiB, which a large parent cannot learn:
// Linux starts a child's count at its parent's. Given -open and a way, it times Open.
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"os/exec"
	"runtime"
	"sync"
	"syscall"
	"time"
	"unsafe"

	"github.com/ebitengine/purego"

	"clq.example/clq.git/compute"
	"clq.example/clq.git/icd"
	"clq.example/clq.git/info"
	"clq.example/clq.git/loader"
	"clq.example/clq.git/loader/probe"
	"clq.example/clq.git/tests/bench/testdata/serve"
)

func main() {
	probe.Main()
	if len(os.Args) == 3 && os.Args[1] == "-open" {
		timeOpen(os.Args[2] == "isolated")
		return
	}
	if len(os.Args) > 1 {
		cmd := exec.Command(os.Args[1], os.Args[2:]...)
		check(cmd.Run())
		fmt.Println(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)
		return
	}
	device := must(must(loader.Default()).Devices(info.DeviceTypeAll))[0]
	d := must(compute.Open(compute.Use(device)))
	loops := map[string]func(int){}
	addQueries(loops, device)
	addLaunches(loops, d)
	addBareLaunches(loops, d)
	addTransfers(loops, d)
	addJobs(loops, d)
	serve.Loops(loops)
}

// timeOpen prints the nanoseconds of a process's first Open.
func timeOpen(isolated bool) {
	var option compute.Option
	if isolated {
		option = compute.Isolated
	}
	began := time.Now()
	d := must(compute.Open(compute.Best, option))
	fmt.Println(time.Since(began).Nanoseconds())
	check(d.Close())
}

func addQueries(loops map[string]func(int), device *icd.Device) {
	scalar := func(n int) {
		for range n {
			must(info.Get(device, info.DeviceMaxComputeUnits))
		}
	}
	loops["scalar"] = scalar
	loops["parallel"] = func(n int) {
		var group sync.WaitGroup
		for range runtime.NumCPU() {
			group.Go(func() { scalar(n) })
		}
		group.Wait()
	}
	loops["string"] = func(n int) {
		for range n {
			must(info.Get(device, info.DeviceName))
		}
	}
	loops["extension"] = func(n int) {
		for range n {
			if !must(info.Get(device, info.DeviceExtensions)).Has("cl_khr_byte_addressable_store") {
				log.Fatal("a required extension is missing")
			}
		}
	}

	const param, slot = uint32(info.DeviceMaxComputeUnits), 3 // of clGetDeviceInfo
	value := make([]byte, 4)
	size := new(uintptr)
	loops["raw"] = func(n int) {
		for range n {
			must(device.GetInfo(param, value))
		}
	}
	handle := device.Handle()
	function := (**(***[slot + 1]uintptr)(unsafe.Pointer(&handle)))[slot]
	loops["syscall"] = func(n int) {
		for range n {
			code, _, _ := purego.SyscallN(function, handle, uintptr(param), 4,
				uintptr(unsafe.Pointer(&value[0])), uintptr(unsafe.Pointer(size)))
			if int32(code) != 0 {
				log.Fatal(info.Code(code))
			}
		}
	}
}

func addLaunches(loops map[string]func(int), d *compute.Device) {
	kernel := sync.OnceValue(func() *compute.Kernel { return must(must(d.Build(serve.Kernel)).Kernel("k")) })
	x := must(compute.NewBuffer[float32](d, serve.Items))
	y := must(compute.NewBuffer[float32](d, serve.Items))
	for name, step := range map[string]float32{"launch": 0, "launch-changing": 1} {
		loops[name] = func(n int) {
			k := kernel()
			for i := range n {
				check(k.Run(compute.Global(serve.Items), 2+step*float32(i), x, y))
			}
			check(d.Finish(context.Background()))
		}
	}
}

// addBareLaunches makes the same launches with nothing but purego.SyscallN,
// which is the least that a program without cgo can do.
func addBareLaunches(loops map[string]func(int), d *compute.Device) {
	const setArgSlot, launchSlot = 38, 59
	kernel := sync.OnceValue(func() uintptr {
		k := must(must(d.Build(serve.Kernel)).Kernel("k"))
		x := must(compute.NewBuffer[float32](d, serve.Items))
		check(k.Run(compute.Global(serve.Items), float32(2), x, must(compute.NewBuffer[float32](d, serve.Items))))
		return k.Raw().Handle()
	})
	queue := d.RawQueue().Handle()
	table := **(***[launchSlot + 1]uintptr)(unsafe.Pointer(&queue))
	for name, changing := range map[string]bool{"bare-launch": false, "bare-launch-changing": true} {
		loops[name] = func(n int) {
			setArg := []uintptr{kernel(), 0, 4, uintptr(unsafe.Pointer(&scalar))}
			launch := []uintptr{queue, kernel(), 1, 0, uintptr(unsafe.Pointer(&items)), 0, 0, 0, 0}
			for i := range n {
				scalar = float32(i)
				if changing {
					purego.SyscallN(table[setArgSlot], setArg...)
				}
				if code, _, _ := purego.SyscallN(table[launchSlot], launch...); int32(code) != 0 {
					log.Fatal(info.Code(code))
				}
			}
			check(d.Finish(context.Background()))
		}
	}
}

// Package variables never move, so C may be given their addresses.
var (
	scalar float32
	items  uintptr = serve.Items
)

func addTransfers(loops map[string]func(int), d *compute.Device) {
	buffer := sync.OnceValue(func() *compute.Buffer[byte] { return must(compute.NewBuffer[byte](d, serve.TransferSize)) })
	slice := sync.OnceValue(func() []byte { return must(compute.NewHost[byte](d, serve.TransferSize)).Slice() })
	loops["write"] = func(n int) {
		for range n {
			check(buffer().Write(context.Background(), slice()))
		}
	}
	loops["read"] = func(n int) {
		for range n {
			check(buffer().Read(context.Background(), slice()))
		}
	}
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}
