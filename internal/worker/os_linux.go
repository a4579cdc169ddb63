package worker

import (
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

// noCore is too small for a core file. Unlike 0, it also keeps Linux from
// piping a core to a crash reporter.
const noCore = 1

func memoryFile() (*os.File, error) {
	const name = "clq-journal"
	fd, err := unix.MemfdCreate(name, unix.MFD_CLOEXEC)
	if err != nil {
		return nil, err
	}
	return os.NewFile(uintptr(fd), name), nil
}

func workerAttributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setsid: true, Pdeathsig: unix.SIGKILL}
}

// dieWithParent asks again, because executing a setuid file undoes the parent's request.
func dieWithParent() {
	_ = unix.Prctl(unix.PR_SET_PDEATHSIG, uintptr(unix.SIGKILL), 0, 0, 0) // fails only for a bad signal
}
