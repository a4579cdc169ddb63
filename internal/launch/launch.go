// Package launch starts this program again as a worker.
//
// An ordinary build runs its own executable. The static release cannot load a
// library, so it carries a dynamically linked worker and runs that.
package launch

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
)

// ErrNoLinker means that the static release found no dynamic linker, as in a
// scratch image. Such a machine has no usable driver.
var ErrNoLinker = errors.New("no driver can load, since this system has no dynamic linker (glibc's or musl's)")

// self returns a command that runs this program's own executable.
func self() (*exec.Cmd, error) {
	file, err := os.Executable()
	if err != nil {
		// Linux needs /proc for that, which a chroot may lack.
		var notFound error
		if file, notFound = exec.LookPath(os.Args[0]); notFound != nil {
			return nil, fmt.Errorf("finding this program, to run it as a worker: %w", err)
		}
	}
	return exec.Command(file), nil
}
