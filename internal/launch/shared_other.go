//go:build !unix && !windows

package launch

import (
	"errors"
	"os"
	"os/exec"
)

// NewSharedFile fails, since this system has no workers.
func NewSharedFile(string, int64) (*os.File, error) { return nil, errors.ErrUnsupported }

// Map fails likewise.
func Map(*os.File, int64, int) ([]byte, error) { return nil, errors.ErrUnsupported }

// Unmap does nothing.
func Unmap([]byte) {}

// Inherited returns nil.
func Inherited(uintptr) *os.File { return nil }

func inherit(*exec.Cmd, *os.File) (uintptr, error) { return 0, errors.ErrUnsupported }
