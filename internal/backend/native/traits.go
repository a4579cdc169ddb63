package native

import (
	"cmp"
	"math"
	"os"
	"runtime"
	"strings"

	"clq.example/clq.git/icd"
	"clq.example/clq.git/info"
	"clq.example/clq.git/internal/backend"
	"clq.example/clq.git/internal/vendors"
)

// traits adds what only this package needs to know of a driver.
type traits struct {
	backend.Traits

	locking         locking
	startsUnflushed bool // a command begins without clFlush, which would add a fifth to a launch
	statusSuffices  bool // a command that is complete needs no clWaitForEvents, except for its printf
	ownMappable     bool // mapping copies unless the driver allocated the memory itself
	allocatesLate   bool // a buffer takes its memory, or fails to, at its first use
	serial          bool // the driver is not thread-safe
	trustsSizes     bool // it aborts on a buffer that the host cannot hold
	keepsParts      bool // it lets go of a command's sub-buffers just after it reports the end
	doublesLocalMem bool // it counts each of a kernel's local arrays twice
	countsTicks     bool // its profiling times are Mach ticks
}

// A locking is the way to get host memory that the driver knows as page-locked.
type locking int

const (
	noLocking     locking = iota // the CPU copies, so any memory will do
	lockByBuffer                 // make a buffer that uses the memory
	lockByMapping                // and keep that buffer mapped
	lockByUSM                    // ask the driver for it; a buffer would take the card's memory too
)

// drivers is all that is known of particular drivers. A driver is told by its
// platform's name or its library, since several can serve one vendor's card.
var drivers = []struct {
	vendor  vendors.Vendor
	version string // how the driver's version begins
	adjust  func(*traits, *icd.Device)
}{
	{vendor: vendors.NVIDIA, adjust: func(t *traits, _ *icd.Device) {
		t.FailuresSpread = true
		t.PointersFromIntegers = true
		t.LargestEnd = math.MaxInt32 // it keeps offsets and sizes in signed 32 bits, and runs with wrong ones
		t.allocatesLate = true
		t.statusSuffices = true
		t.startsUnflushed = runtime.GOOS == "linux" && !isWSL() // Windows gathers commands in batches
		t.locking = lockByBuffer                                // mapping would wait for the running kernel
	}},
	{vendor: vendors.Intel, adjust: func(t *traits, d *icd.Device) {
		hasUSM := backend.Fact(d, info.DeviceExtensions).Has("cl_intel_unified_shared_memory")
		if t.CopiesAlone && hasUSM {
			t.locking = lockByUSM
		}
	}},
	{vendor: vendors.IntelCPU, adjust: func(t *traits, _ *icd.Device) {
		t.LargestEnd = math.MaxInt32 // its ids have signed 32 bits in a function that is not inlined
	}},
	{vendor: vendors.Mali, adjust: func(t *traits, _ *icd.Device) {
		t.ownMappable = true
	}},
	{vendor: vendors.Apple, adjust: func(t *traits, d *icd.Device) {
		t.Fills = false // they have given zeros and noise
		t.countsTicks = !t.CPU && strings.HasPrefix(backend.Fact(d, info.DeviceName), "Apple M")
	}},
	{vendor: vendors.PoCL, adjust: func(t *traits, _ *icd.Device) {
		t.OnlyPlainSamplers = true
		t.PointersFromIntegers = true
		t.keepsParts = true
	}},
	{vendor: vendors.Rusticl, version: "22.", adjust: func(t *traits, _ *icd.Device) {
		t.OnlyStandardOptions = true
		t.LargestSize = min(t.LargestSize, backend.LimitOf(math.MaxUint32)) // it aborts on more
		t.doublesLocalMem = true
	}},
	{vendor: vendors.Oclgrind, adjust: func(t *traits, _ *icd.Device) {
		t.ChecksBounds = true
		t.serial = true
		t.trustsSizes = true
	}},
}

// traitsOf begins with what the device says of itself, and what is safe on a
// driver that we do not know.
func traitsOf(d *icd.Device) traits {
	var t traits
	t.Platform, _ = info.Get(d.Platform(), info.PlatformName)
	t.PlatformVersion, _ = info.Get(d.Platform(), info.PlatformVersion)
	t.Modern = versionOf(d) >= info.MakeVersion(1, 2, 0)
	t.Fills = t.Modern
	t.CPU = backend.Fact(d, info.DeviceType)&info.DeviceTypeCPU != 0
	t.SharesMemory = backend.Fact(d, info.DeviceHostUnifiedMemory)
	t.CopiesAlone = !t.CPU && !t.SharesMemory
	t.ReleaseWaits = t.CopiesAlone
	t.Capacity = int64(min(backend.Fact(d, info.DeviceGlobalMemSize), math.MaxInt64))
	t.MaxSize = backend.LimitOf(uint64(backend.Fact(d, info.DeviceMaxMemAllocSize)))
	t.Alignment = max(1, int(backend.Fact(d, info.DeviceMemBaseAddrAlign)/8))
	t.LargestSize = backend.LimitOf(1<<backend.Fact(d, info.DeviceAddressBits) - 1)
	t.LargestEnd = t.LargestSize
	if !t.CPU {
		// AMD's and Intel's drivers know memory as page-locked only while it is
		// mapped, and Intel's waits inside a read into any other.
		t.locking = lockByMapping
	}

	vendor := cmp.Or(vendors.OfPlatform(t.Platform), vendors.OfLibrary(d.Source().Driver))
	version := backend.Fact(d, info.DriverVersion)
	for _, driver := range drivers {
		if vendor == driver.vendor && strings.HasPrefix(version, driver.version) {
			driver.adjust(&t, d)
		}
	}
	return t
}

func isWSL() bool {
	_, err := os.Stat("/dev/dxg") // the way to Windows' own drivers
	return err == nil
}

func versionOf(d *icd.Device) info.Version {
	version, _ := info.ParseVersion(backend.Fact(d, info.DeviceVersion))
	return version
}
