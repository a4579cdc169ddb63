//go:build !(linux || darwin || freebsd || netbsd || windows)

package ffi

// Guard runs fn. No driver loads on this system.
func Guard(fn func()) { fn() }

// DieOnFault does nothing. No driver loads on this system.
func DieOnFault() {}
