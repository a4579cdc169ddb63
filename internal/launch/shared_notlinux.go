//go:build !linux

package launch

// Discard does nothing here: the pages stay until they are used again, or go with their file.
func Discard([]byte) {}
