//go:build !nodlopen

package ffi

import (
	"fmt"
	"path/filepath"

	"golang.org/x/sys/windows"
)

// open finds a DLL's dependencies beside it, and never in the working
// directory.
func open(name string) (Library, error) {
	path, flags := name, uintptr(windows.LOAD_LIBRARY_SEARCH_DEFAULT_DIRS)
	if filepath.Base(name) != name {
		var err error
		if path, err = filepath.Abs(name); err != nil {
			return Library{}, err
		}
		flags |= windows.LOAD_LIBRARY_SEARCH_DLL_LOAD_DIR
	}
	handle, err := windows.LoadLibraryEx(path, 0, flags)
	if err != nil {
		return Library{}, fmt.Errorf("%s: %w", name, err)
	}
	return Library{Handle: uintptr(handle)}, nil
}

func lookup(handle uintptr, name string) uintptr {
	address, _ := windows.GetProcAddress(windows.Handle(handle), name)
	return address
}

// libc returns the address of a function of the C library, or 0.
func libc(name string) uintptr {
	handle, err := windows.LoadLibraryEx("ucrtbase.dll", 0, windows.LOAD_LIBRARY_SEARCH_SYSTEM32)
	if err != nil {
		return 0
	}
	return lookup(uintptr(handle), name)
}
