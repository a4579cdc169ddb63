package launch

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

// NewSharedFile returns a file for a parent and its worker to share. It stays in
// the cache, grows as it is mapped, and goes when both have closed it.
func NewSharedFile(name string, _ int64) (*os.File, error) {
	path := filepath.Join(os.TempDir(), fmt.Sprintf("%s-%x", name, rand.Uint64()))
	wide, err := windows.UTF16PtrFromString(path)
	if err != nil {
		return nil, err
	}
	handle, err := windows.CreateFile(wide, windows.GENERIC_READ|windows.GENERIC_WRITE, 0, nil,
		windows.CREATE_NEW, windows.FILE_ATTRIBUTE_TEMPORARY|windows.FILE_FLAG_DELETE_ON_CLOSE, 0)
	if err != nil {
		return nil, &os.PathError{Op: "create", Path: path, Err: err}
	}
	return os.NewFile(uintptr(handle), path), nil
}

// Map maps some of a shared file, which grows if it must. The offset is a multiple of 64 KiB.
func Map(file *os.File, offset int64, size int) ([]byte, error) {
	end := offset + int64(size)
	mapping, err := windows.CreateFileMapping(
		windows.Handle(file.Fd()), nil, windows.PAGE_READWRITE, uint32(end>>32), uint32(end), nil)
	if err != nil {
		return nil, os.NewSyscallError("CreateFileMapping", err)
	}
	defer func() { _ = windows.CloseHandle(mapping) }() // the view keeps it
	address, err := windows.MapViewOfFile(mapping, windows.FILE_MAP_WRITE, uint32(offset>>32), uint32(offset), uintptr(size))
	if err != nil {
		return nil, os.NewSyscallError("MapViewOfFile", err)
	}
	return unsafe.Slice(*(**byte)(unsafe.Pointer(&address)), size), nil
}

// Unmap undoes [Map].
func Unmap(memory []byte) {
	_ = windows.UnmapViewOfFile(uintptr(unsafe.Pointer(&memory[0]))) // it fails only for what Map did not give
}

// inherit has a command's process inherit a file, and returns its number there.
func inherit(cmd *exec.Cmd, file *os.File) (uintptr, error) {
	handle := file.Fd()
	cmd.SysProcAttr.AdditionalInheritedHandles = []syscall.Handle{syscall.Handle(handle)}
	err := windows.SetHandleInformation(windows.Handle(handle), windows.HANDLE_FLAG_INHERIT, windows.HANDLE_FLAG_INHERIT)
	return handle, os.NewSyscallError("SetHandleInformation", err)
}

// Inherited returns the file that was given as [Command].Shared, by its number.
func Inherited(number uintptr) *os.File { return os.NewFile(number, "shared") }
