package ffi

import (
	"errors"
	"runtime"
	"sync"
	"unsafe"

	"golang.org/x/sys/unix"
)

// defaultStack guards the C library's default stack size, which is the size of
// every thread that Go creates.
var defaultStack sync.Mutex

// onBigGoThread runs fn on a thread of Go's own that has a big stack. It raises
// the default size, and occupies idle threads until Go has to create one.
func onBigGoThread(fn func()) {
	if libc("pthread_setattr_default_np") == 0 { // Android
		fn()
		return
	}
	done := make(chan struct{})
	run := func() {
		defer close(done)
		fn()
	}
	defaultStack.Lock()
	usual := defaultStackSize()
	setDefaultStackSize(max(usual, bigStack))
	startOnStack(min(defaultStackSize(), bigStack), run) // musl allows only 8 MiB
	setDefaultStackSize(usual)
	defaultStack.Unlock()
	<-done
}

// DeepenNewThreads gives a deep stack to the threads that start before restore is
// called. PoCL keeps a whole work-group's private arrays on one thread's stack, and
// the usual 8 MiB leave only 2 KiB for each of 4,096 items.
func DeepenNewThreads() (restore func()) {
	size := deepStack()
	if size == 0 || libc("pthread_setattr_default_np") == 0 {
		return func() {}
	}
	defaultStack.Lock()
	usual := defaultStackSize()
	setDefaultStackSize(max(usual, size))
	return func() {
		setDefaultStackSize(usual)
		defaultStack.Unlock()
	}
}

// deepStack returns a size that costs nothing until it is used, or 0 where
// address space is scarce or is counted as memory.
func deepStack() uintptr {
	var addressSpace, data unix.Rlimit
	var system unix.Sysinfo_t
	err := errors.Join(
		unix.Getrlimit(unix.RLIMIT_AS, &addressSpace), unix.Getrlimit(unix.RLIMIT_DATA, &data), unix.Sysinfo(&system))
	if err != nil || WordSize < 8 || min(addressSpace.Cur, data.Cur) != unix.RLIM_INFINITY || !overcommits() {
		return 0
	}
	const megabyte = 1 << 20
	memory := uint64(system.Totalram) * uint64(system.Unit) //nolint:unconvert // it has 32 bits on some targets
	return uintptr(min(256, memory/megabyte/8) * megabyte)
}

// overcommits uses no os.File, which would start Go's poller in a worker.
func overcommits() bool {
	fd, err := unix.Open("/proc/sys/vm/overcommit_memory", unix.O_RDONLY|unix.O_CLOEXEC, 0)
	if err != nil {
		return true // as by default
	}
	defer unix.Close(fd)
	mode := make([]byte, 1)
	_, _ = unix.Read(fd, mode)
	return mode[0] != '2'
}

// startOnStack starts fn on a thread whose stack has about size bytes or more.
func startOnStack(size uintptr, fn func()) {
	const maxThreads = 1000 // in case other code keeps changing the default
	started := make(chan bool)
	release := make(chan struct{})
	defer close(release)
	for attempt := 1; ; attempt++ {
		go func() {
			runtime.LockOSThread()
			defer runtime.UnlockOSThread()
			fits := ownStackSize() > size/2 || attempt == maxThreads
			started <- fits
			<-release
			if fits {
				fn()
			}
		}()
		if <-started {
			return
		}
	}
}

func defaultStackSize() uintptr {
	var attr threadAttributes
	Call(libc("pthread_getattr_default_np"), uintptr(unsafe.Pointer(&attr)))
	defer attr.destroy()
	return attr.stackSize()
}

func setDefaultStackSize(size uintptr) {
	var attr threadAttributes
	Call(libc("pthread_getattr_default_np"), uintptr(unsafe.Pointer(&attr)))
	defer attr.destroy()
	attr.setStackSize(size)
	Call(libc("pthread_setattr_default_np"), uintptr(unsafe.Pointer(&attr)))
}

// ownStackSize returns the size of the calling thread's stack, or 0.
func ownStackSize() uintptr {
	var attr threadAttributes
	if int32(Call(libc("pthread_getattr_np"), Call(libc("pthread_self")), uintptr(unsafe.Pointer(&attr)))) != 0 {
		return 0
	}
	defer attr.destroy()
	return attr.stackSize()
}

func (attr *threadAttributes) stackSize() (size uintptr) {
	Call(libc("pthread_attr_getstacksize"), uintptr(unsafe.Pointer(attr)), uintptr(unsafe.Pointer(&size)))
	return size
}
