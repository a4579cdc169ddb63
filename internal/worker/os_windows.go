package worker

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"

	"clq.example/clq.git/internal/ffi"
)

// newJournalFile returns a file that stays in the cache, and goes when it is closed.
func newJournalFile() (*os.File, error) {
	path := filepath.Join(os.TempDir(), fmt.Sprintf("clq-journal-%x", rand.Uint64()))
	name, err := windows.UTF16PtrFromString(path)
	if err != nil {
		return nil, err
	}
	handle, err := windows.CreateFile(name, windows.GENERIC_READ|windows.GENERIC_WRITE, 0, nil,
		windows.CREATE_NEW, windows.FILE_ATTRIBUTE_TEMPORARY|windows.FILE_FLAG_DELETE_ON_CLOSE, 0)
	if err != nil {
		return nil, &os.PathError{Op: "create", Path: path, Err: err}
	}
	return os.NewFile(uintptr(handle), path), nil
}

// becomeWorker ties this process's life to its parent's, and maps the journal.
func becomeWorker() ([]byte, error) {
	windows.SetErrorMode(windows.SEM_FAILCRITICALERRORS | windows.SEM_NOGPFAULTERRORBOX | windows.SEM_NOOPENFILEERRORBOX)
	if parent, err := windows.OpenProcess(windows.SYNCHRONIZE, false, uint32(os.Getppid())); err == nil {
		go func() {
			_, _ = windows.WaitForSingleObject(parent, windows.INFINITE)
			_ = windows.TerminateProcess(windows.CurrentProcess(), 1)
		}()
	}
	mapping, err := windows.CreateFileMapping(windows.Handle(os.Stdin.Fd()), nil, windows.PAGE_READWRITE, 0, journalSize, nil)
	if err != nil {
		return nil, fmt.Errorf("map the journal, which is a worker's standard input: %w", err)
	}
	address, err := windows.MapViewOfFile(mapping, windows.FILE_MAP_WRITE, 0, 0, journalSize)
	if err != nil {
		return nil, os.NewSyscallError("MapViewOfFile", err)
	}
	return unsafe.Slice((*byte)(ffi.Pointer(address)), journalSize), os.Stdin.Close()
}

func workerAttributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: windows.DETACHED_PROCESS}
}

func killWorker(p *os.Process) {
	_ = p.Kill() // fails only if it is gone
}

func describeExit(state *os.ProcessState) string {
	if code := uint32(state.ExitCode()); state != nil && code>>30 == 3 {
		return fmt.Sprintf("exception %#x", code)
	}
	return state.String()
}
