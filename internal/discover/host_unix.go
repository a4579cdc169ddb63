//go:build unix

package discover

import "syscall"

const (
	hostRoot   = "/"
	openNoWait = syscall.O_NONBLOCK // opening a FIFO would wait for a writer
)

func hostRegistry() func() Registry { return func() Registry { return Registry{} } }
