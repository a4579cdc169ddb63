package doctor

import (
	"cmp"
	"strings"

	"clq.example/clq.git/cmd/clq/internal/doctor/gpu"
	"clq.example/clq.git/cmd/clq/internal/doctor/known"
	"clq.example/clq.git/info/snapshot"
	"clq.example/clq.git/internal/vendors"
)

// A family is a driver whose habits are known. The zero family is any other.
type family vendors.Vendor

const (
	nvidia  = family(vendors.NVIDIA)
	rocm    = family(vendors.AMD)
	neo     = family(vendors.Intel) // with its legacy build
	mali    = family(vendors.Mali)
	adreno  = family(vendors.Adreno)
	rusticl = family(vendors.Rusticl)
	clover  = family(vendors.Clover)
	pocl    = family(vendors.PoCL)
)

// habits is what sets a family apart.
type habits struct {
	family   family
	maker    gpu.Vendor     // whose own driver it is, if anybody's
	software known.Software // its name in the tables

	hiders  []string // the variables with which it shows fewer devices
	optIn   []string // the settings with which some releases take a GPU that they leave out
	verbose []string // the settings with which it prints why; their sources are those of its messages

	// workVariables name the directory without which it builds no kernel. The first
	// that is set counts, or else the last.
	workVariables []string

	// companions are what it opens only after it has loaded, which its file's list of
	// dependencies therefore omits. Any one name of each will do. $VERSION is its own.
	companions [][]string
}

var families = []habits{
	{
		family: nvidia, maker: gpu.NVIDIA, software: known.NVIDIA,
		hiders:     []string{"CUDA_VISIBLE_DEVICES"},
		companions: [][]string{{"libnvidia-ptxjitcompiler.so.1"}, {"libnvidia-nvvm.so.4", "libnvidia-compiler.so.$VERSION"}},
	},
	{
		family: rocm, maker: gpu.AMD, software: known.ROCm,
		hiders:        []string{"ROCR_VISIBLE_DEVICES", "GPU_DEVICE_ORDINAL", "HIP_VISIBLE_DEVICES", "CUDA_VISIBLE_DEVICES"},
		optIn:         []string{"ROC_ENABLE_PRE_VEGA=1"}, // only ROCm 5 and older read it (ROCm/clr, device.hpp)
		verbose:       []string{"AMD_LOG_LEVEL=1", "HSAKMT_DEBUG_LEVEL=3"},
		workVariables: []string{"TMPDIR"},
		companions:    [][]string{{"libamd_comgr.so.3", "libamd_comgr.so.2", "libamd_comgr.so.1", "libamd_comgr.so"}},
	},
	{
		family: neo, maker: gpu.Intel, software: known.Intel,
		hiders: []string{"ZE_AFFINITY_MASK"},
		// Runtimes from before Linux 6.8 reject the address space that it reports:
		// github.com/intel/compute-runtime/issues/710.
		optIn:      []string{"NEOReadDebugKeys=1", "OverrideGpuAddressSpace=48"},
		verbose:    []string{"NEOReadDebugKeys=1", "PrintDebugMessages=1"},
		companions: [][]string{{"libigc.so.2", "libigc.so.1"}, {"libigdfcl.so.2", "libigdfcl.so.1"}},
	},
	{family: mali, maker: gpu.Arm},
	{family: adreno, maker: gpu.Qualcomm},
	{family: rusticl, software: known.Rusticl},
	{family: clover},
	{
		family: pocl, software: known.PoCL,
		hiders:        []string{"POCL_DEVICES"},
		workVariables: []string{"POCL_CACHE_DIR", "XDG_CACHE_HOME"},
	},
}

// habits returns the family's row. A driver that has none may read any family's hiders.
func (f family) habits() habits {
	var other habits
	for _, h := range families {
		if h.family == f {
			return h
		}
		other.hiders = appendNew(other.hiders, h.hiders...)
	}
	return other
}

// familyOf recognises a driver by its first platform or, failing that, by its file.
func familyOf(byFile vendors.Vendor, platforms ...*snapshot.Platform) family {
	vendor := byFile
	if len(platforms) > 0 {
		vendor = cmp.Or(vendors.OfPlatform(platformName(platforms[0])), byFile)
	}
	if vendor == vendors.IntelLegacy {
		return neo
	}
	return family(vendor).habits().family // zero if it has no row
}

// owns reports whether this is the driver that the GPU's vendor offers for it.
func (f family) owns(g gpu.GPU) bool { return g.Vendor != gpu.Unknown && f.habits().maker == g.Vendor }

// drives reports whether the driver is meant for such a GPU.
func (f family) drives(g gpu.GPU) bool {
	return f.owns(g) || f == rusticl && g.Gallium() != "" || f == clover && g.Vendor == gpu.AMD
}

// workVariable is "" if the driver is not known to need a directory.
func (f family) workVariable(v View) (name string) {
	for _, name = range f.habits().workVariables {
		if v.isSet(name) {
			break
		}
	}
	return name
}

// companions returns those of the driver in a file.
func (f family) companions(file string) (all [][]string) {
	version := strings.NewReplacer("$VERSION", fileVersion(file))
	for _, names := range f.habits().companions {
		all = append(all, mapEach(names, version.Replace))
	}
	return all
}

// fileVersion reads the version from a name such as libx.so.580.95.05. The
// single number of a soname is none.
func fileVersion(file string) string {
	_, version, _ := strings.Cut(file, ".so.")
	if !strings.Contains(version, ".") || strings.Trim(version, "0123456789.") != "" {
		return ""
	}
	return version
}
