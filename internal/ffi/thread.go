package ffi

import "fmt"

// bigStack is address space, not memory: only the pages touched are ever used.
const bigStack = 64 << 20

var threadBodies Closures

// OnBigStack runs fn on a new thread and waits for it. The C code that fn calls
// gets a stack deep enough for a compiler, where Go's own threads may offer as
// little as 130 KB.
func OnBigStack(fn func()) error {
	done := make(chan struct{})
	id := threadBodies.Add(func([]uintptr) {
		defer close(done)
		fn()
	}, true)
	if err := runThread(threadBodies.Trampoline(1), id); err != nil {
		threadBodies.Remove(id)
		return fmt.Errorf("starting a thread with a %d MiB stack: %w", bigStack>>20, err)
	}
	<-done // orders fn's writes before our return, in Go's memory model
	return nil
}
