package ffi

import "golang.org/x/sys/windows"

// Guard runs fn. Windows has no signal handlers for a driver to replace.
func Guard(fn func()) { fn() }

// DieOnFault makes a fault end the process without waiting on a dialog box.
func DieOnFault() {
	windows.SetErrorMode(windows.SEM_FAILCRITICALERRORS | windows.SEM_NOGPFAULTERRORBOX | windows.SEM_NOOPENFILEERRORBOX)
}
