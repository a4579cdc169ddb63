//go:build linux || darwin || freebsd || netbsd

package ffi

import (
	"sync"
	"syscall"
)

const (
	sigDefault = 0
	sigIgnore  = 1
)

// baseline holds the handlers that the program should have.
var baseline struct {
	sync.Mutex
	record  sync.Once
	actions [32]sigaction // drivers leave the real-time signals alone
}

// Guard runs fn, a call into a driver, and then repairs the signal handlers.
// Drivers built on LLVM replace Go's, which breaks recovery from a nil
// dereference and os/signal.
func Guard(fn func()) {
	if !Supported {
		fn()
		return
	}
	baseline.record.Do(func() {
		for sig := syscall.Signal(1); int(sig) < len(baseline.actions); sig++ {
			swapAction(sig, nil, &baseline.actions[sig])
		}
	})
	fn()

	baseline.Lock()
	defer baseline.Unlock()
	for sig := syscall.Signal(1); int(sig) < len(baseline.actions); sig++ {
		repair(sig, &baseline.actions[sig])
	}
}

func repair(sig syscall.Signal, want *sigaction) {
	var now sigaction
	swapAction(sig, nil, &now)
	goHandler := baseline.actions[syscall.SIGURG].handler // the runtime always handles SIGURG
	switch {
	case now == *want:
	case now.handler == sigDefault || now.handler == sigIgnore || now.handler == goHandler && now.flags&saOnStack != 0:
		*want = now // the program's own doing, through os/signal
	case sig == syscall.SIGFPE && now.flags&saResetHand == 0:
		// PoCL needs its handler for kernels that divide by zero. Go never
		// raises SIGFPE, and only asks that handlers use the signal stack.
		now.flags |= saOnStack
		*want = now
		swapAction(sig, want, nil)
	default:
		swapAction(sig, want, nil)
	}
}

// DieOnFault makes a fault or an abort kill the process by its signal, with no
// Go traceback, so that a parent can tell what happened to a driver.
func DieOnFault() {
	if !Supported {
		return
	}
	for _, sig := range []syscall.Signal{syscall.SIGSEGV, syscall.SIGBUS, syscall.SIGILL, syscall.SIGFPE, syscall.SIGTRAP, syscall.SIGABRT} {
		swapAction(sig, &sigaction{handler: sigDefault}, nil)
	}
	Guard(func() {}) // takes these as the baseline
}
