//go:build !unix && !windows

package discover

const (
	hostRoot   = "/"
	openNoWait = 0
)

func hostRegistry() Registry { return Registry{} }

func privileged() bool { return false }
