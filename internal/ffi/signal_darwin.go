package ffi

const sigactionSymbol = "sigaction"

type sigaction struct {
	handler uintptr
	mask    uint32
	flags   int32
}
