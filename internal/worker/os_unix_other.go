//go:build unix && !linux

package worker

import (
	"errors"
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

const noCore = 0

func memoryFile() (*os.File, error) { return nil, errors.ErrUnsupported }

func workerAttributes() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setsid: true} }

// dieWithParent watches for the process to be orphaned. It sleeps in the
// kernel, since Go's timers need a descriptor that a driver may close.
func dieWithParent() {
	parent := os.Getppid()
	go func() {
		for parent != 1 && os.Getppid() == parent {
			_, _ = unix.Select(0, nil, nil, nil, &unix.Timeval{Usec: 200_000}) // a signal only cuts it short
		}
		_ = unix.Kill(0, unix.SIGKILL) // this process's own group
	}()
}
