//go:build unix

package launch

import (
	"errors"
	"os"
	"os/exec"

	"golang.org/x/sys/unix"
)

// NewSharedFile returns a sparse file for a parent and its worker to share. It is
// in no directory, and the name only tells what it is for.
func NewSharedFile(name string, size int64) (*os.File, error) {
	file, err := memoryFile(name)
	if err != nil {
		file, err = os.CreateTemp("", name+"-")
		if err != nil {
			return nil, err
		}
		err = os.Remove(file.Name())
	}
	if err = errors.Join(err, file.Truncate(size)); err != nil {
		file.Close()
		return nil, err
	}
	return file, nil
}

// Map maps some of a shared file, which grows if it must. The offset is a multiple of 64 KiB.
func Map(file *os.File, offset int64, size int) ([]byte, error) {
	stat, err := file.Stat()
	if end := offset + int64(size); err == nil && stat.Size() < end {
		err = file.Truncate(end)
	}
	if err != nil {
		return nil, err
	}
	memory, err := unix.Mmap(int(file.Fd()), offset, size, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_SHARED)
	return memory, os.NewSyscallError("mmap", err)
}

// Unmap undoes [Map].
func Unmap(memory []byte) { _ = unix.Munmap(memory) } // it fails only for what Map did not give

// inherit has a command's process inherit a file, and returns its number there.
func inherit(cmd *exec.Cmd, file *os.File) (uintptr, error) {
	cmd.ExtraFiles = []*os.File{file}
	return 3, nil
}

// Inherited returns the file that was given as [Command].Shared, by its number.
// What this process starts will not inherit it.
func Inherited(number uintptr) *os.File {
	unix.CloseOnExec(int(number))
	return os.NewFile(number, "shared")
}
