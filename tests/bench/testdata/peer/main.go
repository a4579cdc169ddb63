// Peer has the loops that clq is compared with: queries as a cgo binding makes
// them, and launches and transfers in C.
package main

// #cgo LDFLAGS: -l:libOpenCL.so.1
// #include "peer.h"
import "C"

import (
	"log"
	"runtime"
	"strings"
	"sync"
	"unsafe"

	"clq.example/clq.git/tests/bench/testdata/serve"
)

func main() {
	device := C.open_device()
	source := C.CString(serve.Kernel)
	scalar := func(n int) {
		for range n {
			var units C.cl_uint
			check(C.clGetDeviceInfo(device, C.CL_DEVICE_MAX_COMPUTE_UNITS, 4, unsafe.Pointer(&units), nil) == 0)
		}
	}
	loops := map[string]func(int){
		"scalar": scalar,
		"parallel": func(n int) {
			var group sync.WaitGroup
			for range runtime.NumCPU() {
				group.Go(func() { scalar(n) })
			}
			group.Wait()
		},
		"string": func(n int) {
			for range n {
				check(text(device, C.CL_DEVICE_NAME) != "")
			}
		},
		"extension": func(n int) {
			for range n {
				check(strings.Contains(text(device, C.CL_DEVICE_EXTENSIONS), "cl_khr_byte_addressable_store"))
			}
		},
		"launch":          func(n int) { C.launch(source, serve.Items, C.int(n), 0) },
		"launch-changing": func(n int) { C.launch(source, serve.Items, C.int(n), 1) },
		"write":           func(n int) { C.transfer(serve.TransferSize, C.int(n), 0) },
		"read":            func(n int) { C.transfer(serve.TransferSize, C.int(n), 1) },

		"build-jobs":   func(int) { C.build_jobs(C.CString(serve.JobKernels)) },
		"tuned-job":    func(n int) { C.tuned_job(1<<10, C.int(n)) },
		"launch-three": func(n int) { C.launch_three(serve.Items, C.int(n)) },
		"long-wait":    func(int) { C.long_wait(serve.LongRounds) },
	}
	for _, workers := range serve.Workers() {
		loops[serve.Sized("shared", workers)] = func(n int) { C.shared_jobs(C.int(workers), serve.SharedSize, C.int(n)) }
	}
	serve.AddSized(loops, "job", func(size, n int) { C.job(C.size_t(size), C.int(n)) })
	serve.AddSized(loops, "write", func(size, n int) { C.ordinary_write(C.size_t(size), C.int(n)) })
	serve.AddSized(loops, "read", func(size, n int) { C.ordinary_read(C.size_t(size), C.int(n)) })
	serve.AddSized(loops, "fresh", func(size, n int) { C.fresh_job(C.size_t(size), C.int(n)) })
	serve.Loops(loops)
}

func text(device C.cl_device_id, param C.cl_device_info) string {
	var size C.size_t
	check(C.clGetDeviceInfo(device, param, 0, nil, &size) == 0)
	value := make([]byte, size)
	check(C.clGetDeviceInfo(device, param, size, unsafe.Pointer(&value[0]), nil) == 0)
	return string(value[:size-1])
}

func check(ok bool) {
	if !ok {
		log.Fatal("peer: a query failed")
	}
}
