package ffi

import (
	"reflect"
	"slices"
	"sync"
)

// NewCallback returns a C function of exactly n words that calls fn. A process
// has about 2,000 of these and never gets one back: see [Closures].
func NewCallback(n int, fn func(words []uintptr) uintptr) uintptr {
	switch n { // the sizes of OpenCL's callbacks, which are twice as fast without MakeFunc
	case 1:
		return newCallback(func(a uintptr) uintptr { return fn([]uintptr{a}) })
	case 2:
		return newCallback(func(a, b uintptr) uintptr { return fn([]uintptr{a, b}) })
	case 3:
		return newCallback(func(a, b, c uintptr) uintptr { return fn([]uintptr{a, b, c}) })
	case 4:
		return newCallback(func(a, b, c, d uintptr) uintptr { return fn([]uintptr{a, b, c, d}) })
	}
	word := []reflect.Type{reflect.TypeFor[uintptr]()}
	signature := reflect.FuncOf(slices.Repeat(word, n), word, false)
	return newCallback(reflect.MakeFunc(signature, func(in []reflect.Value) []reflect.Value {
		words := make([]uintptr, n)
		for i := range words {
			words[i] = uintptr(in[i].Uint())
		}
		return []reflect.Value{reflect.ValueOf(fn(words))}
	}).Interface())
}

// Closures lets C call any number of Go functions, from any thread, through a
// few C functions. C is given an id, which it passes back as its user data.
// The zero value is ready to use.
type Closures struct {
	mu          sync.Mutex
	last        uintptr
	byID        map[uintptr]closure
	trampolines [5]uintptr // by number of words
	block       uintptr
}

type closure struct {
	fn   func(words []uintptr)
	once bool
}

// Add returns the id of fn, which is never 0. If once is set, the first call
// removes it.
func (c *Closures) Add(fn func(words []uintptr), once bool) uintptr {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.byID == nil {
		c.byID = map[uintptr]closure{}
	}
	for c.last++; c.last == 0 || c.byID[c.last].fn != nil; { // 32 bits can wrap around
		c.last++
	}
	c.byID[c.last] = closure{fn, once}
	return c.last
}

// Remove forgets id.
func (c *Closures) Remove(id uintptr) {
	c.mu.Lock()
	defer c.mu.Unlock()
	delete(c.byID, id)
}

// run calls the function with that id, unless it has been removed.
func (c *Closures) run(id uintptr, words []uintptr) {
	c.mu.Lock()
	found := c.byID[id]
	if found.once {
		delete(c.byID, id)
	}
	c.mu.Unlock()
	if found.fn != nil {
		found.fn(words)
	}
}

// Trampoline returns the C function of n words, at most 4, that runs the
// function whose id is its last word.
func (c *Closures) Trampoline(n int) uintptr {
	return c.trampoline(&c.trampolines[n], n, func(words []uintptr) uintptr { return words[n-1] })
}

// BlockTrampoline returns the C function that takes the address of a block, and
// runs the function whose id is the block's first word.
func (c *Closures) BlockTrampoline() uintptr {
	return c.trampoline(&c.block, 1, func(words []uintptr) uintptr { return Word(words[0], 0) })
}

func (c *Closures) trampoline(made *uintptr, n int, id func(words []uintptr) uintptr) uintptr {
	c.mu.Lock()
	defer c.mu.Unlock()
	if *made == 0 {
		*made = NewCallback(n, func(words []uintptr) uintptr {
			c.run(id(words), words)
			return 0
		})
	}
	return *made
}
