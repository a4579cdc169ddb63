//go:build !linux

package ffi

// onBigGoThread runs fn where it is, since this system has no way to choose the
// stack of a thread that Go creates. Packages are initialised on the main
// thread, whose stack is that of a C program.
func onBigGoThread(fn func()) { fn() }

// DeepenNewThreads does nothing, for the same reason.
func DeepenNewThreads() (restore func()) { return func() {} }
