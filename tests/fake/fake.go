// Package fake makes OpenCL drivers for tests. A fake is a real shared library,
// compiled from one C file against the Khronos headers, that answers and
// misbehaves as it is told:
//
//	gpu := fake.NewDevice("3.0", "cl_khr_fp64").Set("global_mem_size", "8GiB")
//	gpu.On("CL_DEVICE_VENDOR", fake.Print(2, "last words\n"), fake.Abort())
//	library := fake.New(fake.NewPlatform("3.0", gpu)).Install(t)
//	result := rig.Run(t, rig.Env(t, library), rig.Clq(t))
//
// [Parse] reads the same from text, for scripts.
package fake

import (
	_ "embed" // the driver's source
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"clq.example/clq.git/tests/rig"
)

//go:embed testdata/fake.c
var source string

// Besides these moments, an On method takes the name of an entry point, such
// as "clCreateContext", a query in any spelling, or the number of a platform's
// or device's query, such as "0x4242".
const (
	Load    = "load"    // the library's constructor; for a Driver only
	Unload  = "exit"    // its destructor; for a Driver only
	Listing = "list"    // a platform or device is about to be listed: see Hide
	AnyCall = "*"       // every entry point
	Lookup  = "lookup:" // followed by a function's name: see Hide
)

// A Driver describes one library.
type Driver struct {
	Platforms []*Platform
	File      string    // the library's base name; by default libfake.so or fake.dll
	Exports   []string  // by default only clGetExtensionFunctionAddress
	Withheld  []string  // functions that no lookup by name gives
	Flags     []string  // for the compiler, such as a soname or a library to link
	Toolchain Toolchain // by default the test's own
	// Extend is C source that follows the driver's own. It defines
	//
	//	static void extend_table(cl_icd_dispatch *table)
	//	static void *extend_lookup(const char *name)
	Extend string
	rules  []rule
}

// A Platform answers nothing unless it comes from [NewPlatform] or is told to.
type Platform struct {
	Devices []*Device
	Table   Table
	profile
	rules []rule
}

// A Device answers nothing unless it comes from [NewDevice] or is told to.
type Device struct {
	profile
	rules []rule
}

// A Table shapes a platform's dispatch table, which always ends at a page that
// cannot be read. Slots that the fake does not implement are NULL.
type Table struct {
	Length int   // in slots; by default 150
	Null   []int // slots to leave NULL
	Tagged []int // slots that hold the tag of ICD 2.0
	Empty  bool  // every slot is NULL, but for the tags
	Absent bool  // objects have NULL for their first word
}

// ICD2 is the table of a driver that can be called only by the rules of ICD 2.0.
func ICD2() Table { return Table{Tagged: []int{0, 31}, Empty: true} }

// PlainExports are the exports of a library that is no ICD, and is called by its symbols.
func PlainExports() []string {
	_, list, _ := strings.Cut(source, "#define IN_TABLE(X)")
	list, _, _ = strings.Cut(list, "\n\n")
	return strings.Fields(strings.NewReplacer("X(", "", ")", "", `\`, "").Replace(list))
}

// New returns a driver with these platforms.
func New(platforms ...*Platform) *Driver { return &Driver{Platforms: platforms} }

// Simple returns a healthy driver with one platform and one GPU.
func Simple() *Driver { return New(NewPlatform("3.0", NewDevice("3.0"))) }

// On adds actions to a moment, whichever of the driver's objects it concerns.
func (d *Driver) On(at string, actions ...Action) *Driver {
	d.rules = append(d.rules, rule{at: at, actions: actions})
	return d
}

// On adds actions to a moment that concerns the platform or one of its devices.
func (p *Platform) On(at string, actions ...Action) *Platform {
	p.rules = append(p.rules, rule{at: at, actions: actions})
	return p
}

// On adds actions to a moment that concerns the device, or a context made for
// it, or something in that context.
func (d *Device) On(at string, actions ...Action) *Device {
	d.rules = append(d.rules, rule{at: at, actions: actions})
	return d
}

// Set answers a query with a value, as [Device.Set] does.
func (p *Platform) Set(query, value string) *Platform { return p.On(query, text(value)) }

// Set answers a query with a value, written as its type suggests: a number with
// an optional unit (8GiB, 0x10de), true or false, names of bits or of a constant
// (gpu, "denorm fma"), a version, a list with spaces between its items, an item
// with a version (cl_khr_fp64@1.0.0; \s is a space in its name), a PCI address,
// a UUID, or for handles the indexes that [Peers] takes, or none.
func (d *Device) Set(query, value string) *Device { return d.On(query, text(value)) }

// Formats answers clGetSupportedImageFormats, for exactly these flags and this
// type of image, with pairs of channel order and data type. Zero for both
// stands for every question.
func (d *Device) Formats(flags, imageType uint32, pairs ...uint32) *Device {
	d.rules = append(d.rules, rule{"clGetSupportedImageFormats", flags<<16 | imageType, []Action{Uint32s(pairs...)}})
	return d
}

// Install puts the driver in a new directory, and returns the library's path.
func (d *Driver) Install(t testing.TB) string {
	t.Helper()
	return d.InstallIn(t, t.TempDir())
}

// InstallIn puts the library and its configuration, which is the same name plus
// ".conf", in dir, and returns the library's path. The two must stay together.
func (d *Driver) InstallIn(t testing.TB, dir string) string {
	t.Helper()
	configuration, err := d.configuration()
	rig.Check(t, err)

	exports := d.Exports
	if exports == nil {
		exports = []string{"clGetExtensionFunctionAddress"}
	}
	files := map[string]string{"main.c": source}
	if d.Extend != "" {
		files["main.c"] = "#define EXTENDED\n" + source + d.Extend
	}
	switch {
	case d.Toolchain.windows():
		files[windowsExports] = "EXPORTS\n" + strings.Join(exports, "\n") + "\n"
	case len(exports) == 0:
		files[elfExports] = "{ local: *; };"
	default:
		files[elfExports] = fmt.Sprintf("{ global: %s; local: *; };", strings.Join(exports, "; "))
	}
	library := build(t, d.Toolchain, filepath.Join(dir, d.file()), files, d.Flags)
	rig.Write(t, library+".conf", configuration)
	return library
}

func (d *Driver) file() string {
	switch {
	case d.File != "":
		return d.File
	case d.Toolchain.windows():
		return "fake.dll"
	}
	return "libfake.so"
}
