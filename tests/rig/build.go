package rig

import (
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"testing"
)

var moduleFile = sync.OnceValues(func() (string, error) {
	out, err := exec.Command("go", "env", "GOMOD").Output()
	return strings.TrimSpace(string(out)), err
})

var builds sync.Map // output path to func() error

// Clq returns the path of the clq command, built from this checkout.
func Clq(t testing.TB) string {
	t.Helper()
	return Build(t, "./cmd/clq")
}

// Build compiles a main package, given relative to the module, without cgo,
// and returns the path of the program. The variables in env, such as
// GOOS=windows or GOFLAGS=-tags=nodlopen, apply to the go command. Programs
// stay in the cache, so test packages share them; copy one before changing it.
func Build(t testing.TB, pkg string, env ...string) string {
	t.Helper()
	root := Root(t)
	key := sha256.Sum256(fmt.Append(nil, root, " ", pkg, env))
	dir := Cache(t, "programs", fmt.Sprintf("%x", key[:8]))
	program := filepath.Join(dir, path.Base(pkg))
	if strings.Contains(fmt.Sprint(env), "GOOS=windows") {
		program += ".exe"
	}
	build, _ := builds.LoadOrStore(program, sync.OnceValue(func() error {
		if err := os.MkdirAll(dir, 0o755); err != nil {
			return err
		}
		cmd := exec.Command("go", "build", "-buildvcs=false", "-o", program, pkg)
		cmd.Dir = root
		// With its temporary files on the same file system, go replaces the
		// program by a rename, which is safe while another test runs it.
		cmd.Env = append(append(os.Environ(), "CGO_ENABLED=0", "GOTMPDIR="+dir), env...)
		if out, err := cmd.CombinedOutput(); err != nil {
			return fmt.Errorf("go build %s: %w\n%s", pkg, err, out)
		}
		return watchSources(root)
	}))
	Check(t, build.(func() error)())
	return program
}

// Instrumented reports whether the test was built with the race detector or
// with compiler flags such as checkptr, which change what allocates.
func Instrumented() bool {
	build, ok := debug.ReadBuildInfo()
	return ok && slices.ContainsFunc(build.Settings, func(s debug.BuildSetting) bool {
		return s.Key == "-race" || s.Key == "-gcflags"
	})
}
