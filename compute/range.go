package compute

import (
	"fmt"
	"slices"
)

// A Range is the work-items of a launch, in one to three dimensions.
type Range struct{ global, local, offset extent }

// Global returns a range with that many items in each dimension. With none in
// some dimension, a launch does nothing.
func Global(sizes ...int) Range { return Range{global: extentOf(sizes)} }

// Local sets the size of a work-group, which the driver chooses otherwise.
func (r Range) Local(sizes ...int) Range {
	r.local = extentOf(sizes)
	return r
}

// Offset sets the first item's global id, which is 0 otherwise.
func (r Range) Offset(ids ...int) Range {
	r.offset = extentOf(ids)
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

func (r *Range) check() error {
	if r.global.dimensions < 1 || r.global.dimensions > len(r.global.sizes) {
		return fmt.Errorf("the range has %d dimensions, want 1 to 3", r.global.dimensions)
	}
	if r.local.dimensions|r.offset.dimensions == 0 && r.global.sizes[0]|r.global.sizes[1]|r.global.sizes[2] >= 0 {
		return nil
	}
	for _, e := range [...]*extent{&r.global, &r.local, &r.offset} {
		switch {
		case e.dimensions != 0 && e.dimensions != r.global.dimensions:
			return fmt.Errorf("%v: the numbers of dimensions differ", *r)
		case min(e.sizes[0], e.sizes[1], e.sizes[2]) < 0:
			return fmt.Errorf("%v: a number is negative", *r)
		}
	}
	if slices.Contains(r.local.slice(), 0) {
		return fmt.Errorf("%v: a work-group cannot be empty", *r)
	}
	return nil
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
