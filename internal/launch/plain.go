//go:build !(linux && clq_static)

package launch

import "os/exec"

// Embedded reports whether this is the static release.
const Embedded = false

// Worker returns a command that runs a worker. The caller adds its arguments,
// its environment and its files.
func Worker() (*exec.Cmd, error) { return self() }

// Become makes this process able to load drivers. A process that finds itself
// started as a worker calls it before it reads or changes anything. The static
// release then replaces itself with its worker, and returns only an error.
func Become() error { return nil }
