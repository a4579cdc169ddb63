// Package systems_test builds clq for every target, and runs it under Wine,
// under qemu, in bare roots and from its release archive. That takes minutes, so
// each test belongs to a target of the Makefile, and runs only if
// CLQ_TEST_SYSTEMS names that target.
package systems_test

import (
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"

	"clq.example/clq.git/tests/fake"
	"clq.example/clq.git/tests/rig"
)

// A makeTarget says when a test runs.
type makeTarget string

const (
	everyChange  makeTarget = "test"
	everyRelease makeTarget = "test-release"
)

func runsFor(t *testing.T, target makeTarget) {
	t.Helper()
	if os.Getenv("CLQ_TEST_SYSTEMS") != string(target) {
		t.Skipf("slow: run make %s, or set CLQ_TEST_SYSTEMS=%[1]s", target)
	}
	if runtime.GOOS != "linux" || runtime.GOARCH != "amd64" {
		t.Skip("needs linux/amd64")
	}
}

// goTool runs the go command at the module's root, with no C compiler.
func goTool(t testing.TB, env []string, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), rig.Tool(t, "go"), args...)
	cmd.Dir = rig.Root(t)
	cmd.Env = append(append(os.Environ(), "CGO_ENABLED=0", "CC=false"), env...)
	out, err := cmd.CombinedOutput() // not rig.Run: a cold build outlasts its patience
	if err != nil {
		t.Fatalf("%s %s: %v\n%s", strings.Join(env, " "), cmd, err, out)
	}
	return string(out)
}

func target(name string) []string {
	goos, goarch, _ := strings.Cut(name, "/")
	return []string{"GOOS=" + goos, "GOARCH=" + goarch}
}

// gpu returns a healthy driver with one device of that name.
func gpu(name string, toolchain fake.Toolchain) *fake.Driver {
	d := fake.New(fake.NewPlatform("3.0", fake.NewDevice("3.0").Set("name", name)))
	d.On("CL_KERNEL_NUM_ARGS", fake.Uint32s(1))
	d.Toolchain = toolchain
	return d
}

// want checks an exit status, and that the output holds each part, or lacks one
// that begins with "!".
func want(t *testing.T, result rig.Result, status int, parts ...string) {
	t.Helper()
	if result.Status != status {
		t.Errorf("want exit status %d, got %v", status, result)
	}
	for _, part := range parts {
		text, absent := strings.CutPrefix(part, "!")
		if strings.Contains(result.Stdout+result.Stderr, text) == absent {
			t.Errorf("want %q, got %v", part, result)
		}
	}
}
