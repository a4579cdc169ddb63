// Package loader finds the OpenCL drivers of this machine and loads them into
// this process. It does the job of libOpenCL, without that library and without
// cgo.
//
//	platforms, err := loader.Platforms()
//	for _, p := range platforms {
//		devices, err := p.Devices(info.DeviceTypeAll)
//		for _, d := range devices {
//			name, err := info.Get(d, info.DeviceName)
//		}
//	}
//
// Drivers are sought where the Khronos loader and ocl-icd seek them, and the
// environment variables of both apply. The file vendor-dirs.md, at the root of
// the module, has the rules.
//
// # Failures
//
// A driver that does not load hides no other, and is no error of [Platforms].
// [Drivers] lists every candidate, with where it was registered and why it gave
// no platform.
//
// # One load for the life of the process
//
// The first call of any function here loads all the drivers, and they are never
// unloaded. To load more than the registered ones, call [Load] before anything
// else.
//
// A driver is C code inside your process: if it crashes or hangs, so do you.
// Some also replace Go's signal handlers while they start. The handlers are put
// back at once, but a signal in between is mishandled, so load early. A program
// that needs only facts about devices avoids all this with package
// [clq.example/clq.git/loader/probe].
//
// # Builds that cannot load
//
// Under the nodlopen build tag, and on targets with no way to call C, the
// errors match [errors.ErrUnsupported].
package loader
