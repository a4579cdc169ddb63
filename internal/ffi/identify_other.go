//go:build !((linux && !android) || freebsd || netbsd || windows)

package ffi

// identify knows nothing where there is no dlinfo.
func identify(uintptr) (path, soname string) { return "", "" }
