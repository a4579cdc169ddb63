//go:build darwin || freebsd || netbsd

package ffi

import (
	"syscall"
	"unsafe"
)

const (
	saOnStack   = 0x1
	saResetHand = 0x4
)

// swapAction cannot fail for a valid signal, so it reports nothing.
func swapAction(sig syscall.Signal, action, old *sigaction) {
	Call(libc(sigactionSymbol), uintptr(sig), uintptr(unsafe.Pointer(action)), uintptr(unsafe.Pointer(old)))
}
