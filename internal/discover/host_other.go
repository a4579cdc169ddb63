//go:build !unix && !windows

package discover

const (
	hostRoot   = "/"
	openNoWait = 0
)

func hostRegistry() func() Registry { return func() Registry { return Registry{} } }

func privileged() bool { return false }
