package ffi

const sigactionSymbol = "sigaction"

type sigaction struct {
	handler uintptr
	flags   int32
	mask    [4]uint32
}
