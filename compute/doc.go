// Package compute runs OpenCL kernels from Go, without cgo and without unsafe.
//
//	device, _ := compute.Open(compute.Best)
//	defer device.Close()
//	program, _ := device.Build(`kernel void saxpy(float a, global const float *x, global float *y) {
//		size_t i = get_global_id(0);
//		y[i] += a * x[i];
//	}`)
//	saxpy, _ := program.Kernel("saxpy")
//	x, _ := compute.BufferOf(device, xs)
//	y, _ := compute.BufferOf(device, ys)
//	saxpy.Run(compute.Global(len(xs)), float32(2), x, y)
//	y.Read(ctx, ys)
//
// # Order and waiting
//
// A [Device] runs its commands in the order in which they were given, and so does
// each further [Stream]. [Kernel.Run] only queues a launch, so a kernel that
// fails while it runs is reported by the stream's next wait. Whatever takes a
// [context.Context] may wait, and the methods that begin with Start return an
// [Event] to wait for later. Cancelling ends a wait, not the work: OpenCL cannot
// stop a kernel. [Device.Shutdown] gives up a device whose kernel does not end.
//
// # Lifetimes
//
// Closing a device closes everything that was made from it. Close an object to
// free it sooner; the garbage collector does that for buffers and images that are
// dropped. Commands that are already queued are not affected. Close can be called
// twice, or on nil, and any other use after it fails with [ErrClosed]. Every
// object is safe for concurrent use.
//
// # Drivers that crash
//
// With [Isolated], the driver runs in a worker process. Its crash is then an error
// that matches [ErrDeviceLost], and a static program can run kernels too.
//
// # The rest of OpenCL
//
// Raw methods give the objects of package icd, for shared virtual memory and
// interoperation. Those stay the property of this package: do not release them.
package compute
