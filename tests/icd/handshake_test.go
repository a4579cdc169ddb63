package icd_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"unsafe"

	"clq.example/clq.git/icd"
	"clq.example/clq.git/info"
	"clq.example/clq.git/internal/ffi"
	"clq.example/clq.git/tests/fake"
	"clq.example/clq.git/tests/rig"
)

func withTable(version string, table fake.Table) *fake.Driver {
	p := fake.NewPlatform(version, fake.NewDevice(version)).Set("CL_PLATFORM_NAME", "Fake")
	p.Table = table
	return fake.New(p)
}

func changed(d *fake.Driver, change func(*fake.Driver)) *fake.Driver {
	change(d)
	return d
}

func TestADriverThatACLoaderAcceptsIsRejected(t *testing.T) {
	const getPlatformInfo = 1
	for name, driver := range map[string]*fake.Driver{
		"ICD 2.0":                 withTable("3.0", fake.ICD2()),
		"a tag in slot 31 alone":  withTable("3.0", fake.Table{Tagged: []int{31}}),
		"a table of OpenCL 1.0":   withTable("1.0", fake.Table{Length: 66}),
		"platform info by lookup": withTable("3.0", fake.Table{Null: []int{getPlatformInfo}}),
		"only exports": changed(withTable("3.0", fake.Table{Null: []int{getPlatformInfo}}), func(d *fake.Driver) {
			d.Withheld = []string{"clIcdGetPlatformIDsKHR", "clGetPlatformInfo"}
			d.Exports = append([]string{"clGetExtensionFunctionAddress"}, d.Withheld...)
		}),
		"a driver named like the loader": changed(withTable("3.0", fake.Table{}), func(d *fake.Driver) { d.File = "libOpenCL.so.1" }),
	} {
		t.Run(name, func(t *testing.T) {
			p := firstPlatform(driver.Install(t))
			equal(t, "the platform's name", must(info.Get(p, info.PlatformName)), "Fake")
			equal(t, "the context's platform", must(icd.PlatformOf(newSession(p).ctx.Handle())), p)
		})
	}
}

func TestAnUnusableLibraryHasNoReason(t *testing.T) {
	for _, c := range []struct {
		driver *fake.Driver
		is     error
		says   string
	}{
		{withTable("3.0", fake.Table{Absent: true}), icd.ErrNotDriver, "no dispatch table"},
		{withTable("3.0", fake.Table{Tagged: []int{0}}), icd.ErrNotDriver, "only one of its two slots"},
		{changed(withTable("3.0", fake.ICD2()), func(d *fake.Driver) { d.Withheld = []string{"clIcdSetPlatformDispatchDataKHR"} }), icd.ErrNotDriver, "no clIcdSetPlatformDispatchDataKHR"},
		{changed(fake.Simple(), func(d *fake.Driver) { d.Withheld = []string{"clIcdGetPlatformIDsKHR"} }), icd.ErrNotDriver, "no clIcdGetPlatformIDsKHR"},
		{changed(fake.Simple(), func(d *fake.Driver) { d.Exports = []string{"clGetPlatformInfo"} }), icd.ErrNotDriver, "export clGetExtensionFunctionAddress"},
		{fake.Simple().On("clIcdGetPlatformIDsKHR", fake.Refuse(info.ErrOutOfHostMemory)), info.ErrOutOfHostMemory, "clIcdGetPlatformIDsKHR on /"},
		{fake.Simple().On("clIcdGetPlatformIDsKHR", fake.StateSize(1<<31)), info.ErrOutOfHostMemory, "counts 2147483648 items"},
		{changed(fake.Simple().On(fake.AnyCall, fake.Abort()), func(d *fake.Driver) {
			d.Exports, d.Flags = append(fake.PlainExports(), "clGetExtensionFunctionAddress"), []string{"-Wl,-soname,libOpenCL.so.1"}
		}), icd.ErrLoader, "loader"},
	} {
		t.Run(c.says, func(t *testing.T) {
			_, err := must(icd.Open(c.driver.Install(t))).Platforms()
			wantError(t, "the handshake", err, c.is)
			wantText(t, err, c.says)
		})
	}
}

func wantText(t *testing.T, err error, text string) {
	t.Helper()
	if !strings.Contains(fmt.Sprint(err), text) {
		t.Errorf("the error is %q, without %q", err, text)
	}
}

func TestOpenHangsRepeatsOrHidesTheLinkersMessage(t *testing.T) {
	dir := t.TempDir()
	path, link := fake.Simple().InstallIn(t, dir), filepath.Join(dir, "link.so")
	rig.Check(t, os.Symlink(path, link))
	equal(t, "the library behind a link", must(icd.Open(path)), must(icd.Open(link)))
	equal(t, "its path", must(icd.Open(link)).Path(), path)

	rig.Output(t, nil, rig.Tool(t, "mkfifo"), filepath.Join(dir, "fifo"))
	for name, says := range map[string]string{"": "not the name", "a\x00b": "not the name", dir + "/fifo": "not a regular file", "libabsent.so": "libabsent.so"} {
		_, err := icd.Open(name)
		wantText(t, err, says)
	}

	lazy := must(icd.Open(fake.Library(t, fake.Toolchain{}, filepath.Join(dir, "liblazy.so"), "void absent(void); void f(void) { absent(); }", "-Wl,-z,lazy,-soname,libother.so.3")))
	equal(t, "the symbol in "+lazy.Unresolved(), strings.Contains(lazy.Unresolved(), "absent"), true)
	equal(t, "the soname", lazy.Soname(), "libother.so.3")
}

func TestAMissingFunctionCrashes(t *testing.T) {
	const createBuffer = 14
	s := newSession(firstPlatform(withTable("1.1", fake.Table{Length: 89, Null: []int{createBuffer}}).Install(t)))
	for says, err := range map[string]error{
		"lacks this function of OpenCL 1.0":          second(s.ctx.CreateBuffer(0, 4, nil)),
		"needs OpenCL 1.2, and the platform has 1.1": s.device.Retain(),
		"cl_ext_device_fission":                      s.device.RetainEXT(), // the first slot past the end
		"cl_khr_terminate_context":                   s.ctx.TerminateKHR(),
	} {
		wantError(t, says, err, errors.ErrUnsupported, info.ErrInvalidOperation)
		wantText(t, err, says)
	}
}

func second[T any](_ T, err error) error { return err }

func TestABadArgumentReachesTheDriver(t *testing.T) {
	s := newSession(firstPlatform(fake.Simple().On("clEnqueueNDRangeKernel", fake.Abort()).Install(t)))
	stranger := newSession(firstPlatform(fake.Simple().Install(t)))
	program := s.build(t, addSource)
	kernel := must(program.CreateKernel("add"))
	for _, c := range []struct {
		err, is error
		says    string
	}{
		{icd.Queue{}.Finish(), info.ErrInvalidCommandQueue, "clFinish: the object is NULL"},
		{second((*icd.Platform)(nil).Devices(info.DeviceTypeAll)), info.ErrInvalidPlatform, "NULL"},
		{second(info.Get((*icd.Device)(nil), info.DeviceName)), info.ErrInvalidDevice, "CL_DEVICE_NAME"},
		{second(info.Get(icd.Program{}, info.ProgramBinaries)), info.ErrInvalidProgram, "CL_PROGRAM_BINARIES"},
		{icd.WaitForEvents(), info.ErrInvalidValue, "no events"},
		{s.queue.EnqueueNDRangeKernel(kernel, nil, []int{4, 4}, []int{2}, nil, nil), info.ErrInvalidValue, "local has 1 items, but global has 2"},
		{second(program.CreateKernel("add\x00x")), info.ErrInvalidValue, "NUL at byte 3"},
		{second(s.ctx.CreateCommandQueue(stranger.device, 0)), info.ErrInvalidValue, "another driver"},
	} {
		wantError(t, c.says, c.err, c.is)
		wantText(t, c.err, c.says)
	}
}

func TestICD2BreaksACLoaderInTheSameProcess(t *testing.T) {
	driver := rig.PoCL7.Library(t)
	// The ocl-icd beside this PoCL calls through dispatch data; Debian 12's is too old for that.
	cLoader := rig.File(t, filepath.Join(filepath.Dir(driver), "libOpenCL.so.1"), "conda-forge's ocl-icd")
	for _, first := range []string{"go", "c"} {
		t.Run(first+" first", func(t *testing.T) {
			rig.InChild(t, rig.Env(t, driver), func(t *testing.T) {
				start := map[string]func() session{
					"go": sync.OnceValue(func() session { return newSession(firstPlatform(driver)) }),
					"c":  sync.OnceValue(func() session { return newSession(must(must(icd.Open(cLoader)).Direct())[0]) }),
				}
				data := ffi.Word(start[first]().platform.Handle(), 1)
				ours, theirs := start["go"](), start["c"]()
				if first == "c" {
					equal(t, "the C loader's dispatch data", ffi.Word(ours.platform.Handle(), 1), data)
				}
				equal(t, "the platform of C's queue", must(icd.PlatformOf(theirs.queue.Handle())), ours.platform)
				for _, s := range []session{ours.through(theirs.platform), theirs.through(ours.platform)} {
					s.checkAdd(t, s.build(t, addSource))
				}
			})
		})
	}
}

// through returns the same objects, to be called by way of p.
func (s session) through(p *icd.Platform) session {
	return session{p, p.Device(s.device.Handle()), icd.Wrap[icd.Context](p, s.ctx.Handle()), icd.Wrap[icd.Queue](p, s.queue.Handle())}
}

func TestOurDispatchDataCrashesCOnAMissingFunction(t *testing.T) {
	s := newSession(firstPlatform(withTable("3.0", fake.ICD2()).Install(t)))
	const createUserEvent, enqueueBarrier = 84, 64
	data := ffi.Word(s.ctx.Handle(), 1)
	var code info.Code
	equal(t, "the event", ffi.Call(ffi.Word(data, createUserEvent), s.ctx.Handle(), uintptr(unsafe.Pointer(&code))), 0)
	equal(t, "its errcode_ret", code, info.ErrInvalidOperation)
	equal(t, "a status", info.Code(ffi.Call(ffi.Word(data, enqueueBarrier), s.queue.Handle())), info.ErrInvalidOperation)
}
