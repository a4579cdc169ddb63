package backend

import (
	"syscall"
	"time"
)

// Sleep pauses the calling thread. On Linux, [time.Sleep] would take at least a
// millisecond in an idle program.
func Sleep(d time.Duration) {
	length := syscall.NsecToTimespec(d.Nanoseconds())
	_ = syscall.Nanosleep(&length, nil) // a signal may end it early
}

// Yield offers the calling thread's core to any thread that waits for one.
func Yield() { _, _, _ = syscall.RawSyscall(syscall.SYS_SCHED_YIELD, 0, 0, 0) } // it cannot fail
