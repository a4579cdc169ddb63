package compute

import (
	"fmt"
	"math"
	"math/bits"
	"slices"

	"clq.example/clq.git/internal/backend"
)

// A Range is the work-items of a launch, in one to three dimensions.
type Range struct {
	global, local, offset extent
	roundUp               bool
}

// Global returns a range with that many items in each dimension. With none in
// some dimension, a launch does nothing.
func Global(sizes ...int) Range { return Range{global: extentOf(sizes)} }

// Local sets the size of a work-group. Otherwise it is the kernel's
// reqd_work_group_size, or the driver's choice.
func (r Range) Local(sizes ...int) Range {
	r.local = extentOf(sizes)
	return r
}

// Offset sets the first item's global id, which is 0 otherwise.
func (r Range) Offset(ids ...int) Range {
	r.offset = extentOf(ids)
	return r
}

// RoundUp enlarges the range to whole work-groups. The kernel must skip the
// items that this adds. Where the driver chooses the work-group, the first
// dimension is rounded up to the kernel's [Limits].Multiple.
func (r Range) RoundUp() Range {
	r.roundUp = true
	return r
}

// String gives the sizes that are set, such as "global [640 480], local [16 16]".
func (r Range) String() string {
	text := fmt.Sprint("global ", r.global.slice())
	if r.local.dimensions > 0 {
		text += fmt.Sprint(", local ", r.local.slice())
	}
	if r.offset.dimensions > 0 {
		text += fmt.Sprint(", offset ", r.offset.slice())
	}
	return text
}

// complete checks the range, and settles its work-group and rounding for a kernel.
func (r *Range) complete(limits *kernelLimits) error {
	if r.global.dimensions < 1 || r.global.dimensions > len(r.global.sizes) {
		return fmt.Errorf("the range has %d dimensions, want 1 to 3", r.global.dimensions)
	}
	for _, e := range [...]*extent{&r.global, &r.local, &r.offset} {
		switch {
		case e.dimensions == 0:
		case e.dimensions != r.global.dimensions:
			return fmt.Errorf("%v: the numbers of dimensions differ", *r)
		case min(e.sizes[0], e.sizes[1], e.sizes[2]) < 0:
			return fmt.Errorf("%v: a number is negative", *r)
		}
	}
	if slices.Contains(r.local.slice(), 0) {
		return fmt.Errorf("%v: a work-group cannot be empty", *r)
	}
	if limits.Required[0] != 0 {
		if err := r.require(limits.Required); err != nil {
			return err
		}
	}
	if !r.local.holdsAtMost(limits.largestGroup) {
		return fmt.Errorf("%v: a work-group of this kernel can hold at most %d items", *r, limits.WorkGroup)
	}
	if r.roundUp && !r.round(limits.Multiple) {
		return fmt.Errorf("%v: the range is too large to round up", *r)
	}
	return r.checkSize(limits)
}

// require gives the range the work-group that the kernel declares.
func (r *Range) require(required [3]int) error {
	if r.local.dimensions == 0 {
		r.local = extentOf(required[:r.global.dimensions])
	}
	given := [3]int{1, 1, 1}
	copy(given[:], r.local.slice())
	if given != required {
		return fmt.Errorf("%v: the kernel declares reqd_work_group_size(%d, %d, %d)",
			*r, required[0], required[1], required[2])
	}
	return nil
}

// round reports false if a size would overflow.
func (r *Range) round(multiple int) bool {
	steps := r.local.slice()
	if len(steps) == 0 {
		steps = []int{multiple}
	}
	for i, step := range steps {
		missing := (step - r.global.sizes[i]%step) % step
		if r.global.sizes[i] > math.MaxInt-missing {
			return false
		}
		r.global.sizes[i] += missing
	}
	return true
}

// checkSize makes sure that the device can count the items, and give each an id.
func (r *Range) checkSize(limits *kernelLimits) error {
	for i, size := range r.global.slice() {
		if size > limits.largestSize {
			return fmt.Errorf("%v: the range is too large: the device takes sizes up to %d", *r, limits.largestSize)
		}
		if r.offset.sizes[i] > limits.largestEnd-size {
			return fmt.Errorf("%v: the range is too large: the device's ids must stay below %d in each dimension; "+
				"use one more dimension, or let each item do more", *r, limits.largestEnd)
		}
	}
	if !r.global.holdsAtMost(math.MaxInt) {
		return fmt.Errorf("%v: the range is too large: the number of its items overflows", *r)
	}
	return nil
}

// toBackend takes a range that is complete.
func (r *Range) toBackend() backend.Range {
	return backend.Range{
		Dimensions: r.global.dimensions, Global: r.global.sizes, Local: r.local.sizes, Offset: r.offset.sizes,
	}
}

// An extent is a list of sizes that needs no allocation.
type extent struct {
	sizes      [3]int
	dimensions int // as given, which may be too many
}

func extentOf(sizes []int) (e extent) {
	for i := 0; i < len(sizes) && i < len(e.sizes); i++ { // cheaper than a call of copy
		e.sizes[i] = sizes[i]
	}
	e.dimensions = len(sizes)
	return e
}

func (e *extent) slice() []int { return e.sizes[:min(e.dimensions, len(e.sizes))] }

// holdsAtMost reports whether the product of the sizes is within a limit.
func (e *extent) holdsAtMost(limit int) bool {
	product := uint(1)
	for _, size := range e.slice() {
		var overflow uint
		overflow, product = bits.Mul(product, uint(size))
		if overflow != 0 {
			return slices.Contains(e.slice(), 0)
		}
	}
	return product <= uint(limit)
}
