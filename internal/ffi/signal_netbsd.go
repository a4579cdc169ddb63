package ffi

const sigactionSymbol = "__sigaction_siginfo"

type sigaction struct {
	handler uintptr
	mask    [4]uint32
	flags   int32
}
