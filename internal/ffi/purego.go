//go:build !nodlopen && ((linux && (!android || cgo) && (386 || amd64 || arm || arm64 || loong64 || ppc64le || riscv64)) || darwin || windows || ((freebsd || netbsd) && clqbsd))

package ffi

import "github.com/ebitengine/purego"

// Supported reports whether this build can load libraries.
const Supported = true

func syscallN(fn uintptr, words []uintptr) uintptr {
	result, _, _ := purego.SyscallN(fn, words...)
	return result
}

func newCallback(fn any) uintptr { return purego.NewCallback(fn) }
