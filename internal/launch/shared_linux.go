package launch

import (
	"os"

	"golang.org/x/sys/unix"
)

func memoryFile(name string) (*os.File, error) {
	fd, err := unix.MemfdCreate(name, unix.MFD_CLOEXEC|unix.MFD_ALLOW_SEALING)
	if err != nil {
		return nil, err
	}
	// If the worker shortened the file, reading it could kill the parent.
	_, _ = unix.FcntlInt(uintptr(fd), unix.F_ADD_SEALS, unix.F_SEAL_SHRINK)
	return os.NewFile(uintptr(fd), name), nil
}

// Discard gives the pages of a mapping back to the system, for every process that maps them.
func Discard(memory []byte) { _ = unix.Madvise(memory, unix.MADV_REMOVE) } // else they go with the file
