package compute

import (
	"fmt"

	"clq.example/clq.git/info"
	"clq.example/clq.git/internal/backend"
)

// Limits says how a kernel can be launched on its device.
type Limits struct {
	WorkGroup int    // the most items in a work-group
	Multiple  int    // a work-group runs best when its size is a multiple of this
	Required  [3]int // the kernel's reqd_work_group_size, or zeros
	LocalMem  int    // the bytes that its own local arrays leave for LocalMem arguments
}

// Limits returns the kernel's limits.
func (k *Kernel) Limits() Limits { return k.limits.Limits }

// kernelLimits adds what only the checks of a launch need. A limit of the device
// that the driver does not give is math.MaxInt.
type kernelLimits struct {
	Limits
	largestGroup   int // NVIDIA runs larger groups than the kernel's limit, and AMD than the device's
	deviceLocalMem int
	ownLocalMem    int // the kernel's local arrays
	largestSize    int // of a range, in one dimension
	largestEnd     int // its offset plus its size
}

func (d *Device) limitsOf(k backend.Kernel) kernelLimits {
	l := kernelLimits{
		largestGroup:   max(k.WorkGroup, backend.LimitOf(uint64(backend.Fact(d, info.DeviceMaxWorkGroupSize)))),
		deviceLocalMem: backend.LimitOf(uint64(backend.Fact(d, info.DeviceLocalMemSize))),
		ownLocalMem:    k.LocalMem,
		largestSize:    d.traits.LargestSize,
		largestEnd:     d.traits.LargestEnd,
	}
	l.WorkGroup = max(1, k.WorkGroup)
	l.Multiple = min(max(1, k.Multiple), l.WorkGroup)
	l.Required = k.Required
	const widestAlignment = 128 // of a double16; an argument is aligned after the kernel's own arrays
	l.LocalMem = max(0, l.deviceLocalMem-l.ownLocalMem) / widestAlignment * widestAlignment
	return l
}

// checkLocalMem takes the size of LocalMem arguments. Some drivers abort, rather
// than refuse, when there is not enough.
func (k *Kernel) checkLocalMem(arguments int) error {
	l := &k.limits
	if arguments <= l.deviceLocalMem-l.ownLocalMem {
		return nil
	}
	total := info.Bytes(arguments) + info.Bytes(l.ownLocalMem)
	return fmt.Errorf("%v of local memory is more than the device's %v: "+
		"LocalMem arguments take %d bytes, and the kernel's own arrays %d",
		total, info.Bytes(l.deviceLocalMem), arguments, l.ownLocalMem)
}
