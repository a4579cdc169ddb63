// Package backend is the seam between package compute and whatever runs its
// commands: a driver in this process, a driver in a worker, or a simulation.
//
// Everything that crosses the seam is plain data. Objects are named by numbers,
// and the host's memory by the number of a block and an offset in it.
package backend

import (
	"errors"
	"math"

	"clq.example/clq.git/info"
)

// ErrLost means that the device is gone, and will never answer again.
var ErrLost = errors.New("the device is lost")

// An ID names an object of one device. It is never used for another, and 0 is none.
type ID uint64

// A Device is one OpenCL device with a context.
//
// The caller makes one call of Submit, Proceed or Poll at a time. They are quick,
// although a driver may block in Submit until earlier commands have ended. The other
// methods may be slow, and any goroutine may call them.
type Device interface {
	info.Object[info.Device]
	Traits() Traits

	// NewQueue makes a queue whose commands run in order.
	NewQueue() (ID, error)
	// NewHostMemory returns zeros in the host's memory, for commands to copy to and from.
	NewHostMemory(HostSpec) (ID, []byte, error)
	NewMemory(MemorySpec) (ID, error)
	NewSampler(SamplerSpec) (ID, error)
	ImageFormats(ImageUse) ([]info.PixelFormat, error)

	Build(Source) (Program, error)
	KernelNames(program ID) ([]string, error)
	Binary(program ID) ([]byte, error)
	NewKernel(program ID, name string) (Kernel, error)

	// Release frees an object. The commands that use a queue or any kind of memory
	// must have ended, and the parts of a buffer go before it, newest first.
	Release(ID) error

	// Submit queues a command, which then starts without any further call. It
	// keeps no reference to c. After an error, the command is not queued.
	Submit(c *Command) error
	// Proceed lets a command run that was submitted as Held.
	Proceed(Mark) error
	// Poll appends the commands with Signal that have ended since the last call.
	// Each comes after the earlier ones of its queue, and those that it waited for.
	Poll([]Completion) []Completion
	// Mapping returns the bytes of a buffer between its Map and its Unmap.
	Mapping(memory ID) []byte

	// Err returns an error that matches ErrLost once the device is gone.
	Err() error
	// Kill ends the device's work at once, if that is possible. Close must follow.
	Kill()
	// Close waits for any commands that are left, and frees every object.
	Close() error
}

// Traits is all that the code above the seam knows of a device and its driver.
type Traits struct {
	Platform, PlatformVersion string // for messages and for the identity of a binary

	Modern       bool // it has OpenCL 1.2
	CPU          bool // its kernels run on the host's cores
	SharesMemory bool // mapping a buffer copies nothing
	CopiesAlone  bool // it copies page-locked memory by itself, even while a kernel runs
	Fills        bool // Fill works

	// FailuresSpread means that every command after a failed one fails too. Where
	// that is not known, a failure shows only in the command's own Completion.
	FailuresSpread bool
	// ReleaseWaits means that to free memory or a program, the driver waits for the
	// running kernel, and holds up every other call meanwhile.
	ReleaseWaits bool
	// ChecksBounds means that it reports a kernel's access beyond a buffer, so a
	// buffer must be no larger than was asked for.
	ChecksBounds bool

	Capacity  int64 // of its memory, in bytes
	MaxSize   int   // of one buffer, as the driver promises it
	Alignment int   // of a part's offset, in bytes

	LargestSize int // of a range, in one dimension
	LargestEnd  int // its offset plus its size

	OnlyPlainSamplers    bool // it crashes on a sampler behind a typedef
	OnlyStandardOptions  bool // it crashes on a build option that it cannot read
	PointersFromIntegers bool // it takes a constant pointer that is made from an integer, on which some abort
}

// Fact is for answers that only guide a choice: a refusal counts as zero.
func Fact[D info.Object[info.Device], T any](d D, key info.Key[info.Device, T]) T {
	value, _ := info.Get(d, key)
	return value
}

// LimitOf returns a limit that a driver reports, or math.MaxInt if it gives none.
func LimitOf(reported uint64) int {
	if reported == 0 || reported > math.MaxInt {
		return math.MaxInt
	}
	return int(reported)
}

// RoundUp returns the least multiple of step that is at least size.
func RoundUp(size, step int) int { return (size + step - 1) / step * step }

// A HostSpec describes memory of the host.
type HostSpec struct {
	Size int
	// Lasting memory is Go's own, so its slice stays valid after Release. A device
	// that cannot use such memory returns it with the ID 0.
	Lasting bool
}

// A MemorySpec describes a buffer, a part of one, or an image.
type MemorySpec struct {
	Size     int  // in bytes
	ReadOnly bool // for kernels
	Mappable bool

	Parent ID // of a part
	Offset int

	Image ImageSpec // the zero value for a buffer
}

// An ImageSpec is the shape of an image.
type ImageSpec struct {
	Kind      info.MemObjectType
	Format    info.PixelFormat
	Extent    [3]int // in pixels
	PixelSize int    // in bytes; the device refuses the image if it disagrees
}

// An ImageUse is what decides which formats an image can have.
type ImageUse struct {
	Kind     info.MemObjectType
	ReadOnly bool
}

// A SamplerSpec describes a sampler.
type SamplerSpec struct {
	Normalized bool
	Addressing info.AddressingMode
	Filter     info.FilterMode
}
