package systems_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"clq.example/clq.git/tests/rig"
)

const purego = "github.com/ebitengine/purego"

// product is every package that a user may import or install.
var product = []string{"./info/...", "./icd", "./loader/...", "./compute", "./cmd/..."}

func TestEveryTargetBuildsWithoutC(t *testing.T) {
	runsFor(t, everyRelease)
	bsd := []string{"-tags=clqbsd", "-gcflags=" + purego + "/internal/fakecgo=-std"}
	for _, group := range []struct {
		name, targets string
		flags         []string
		live          bool
	}{
		{"live", `linux/amd64 linux/arm64 linux/386 linux/arm linux/riscv64 linux/ppc64le linux/loong64
			windows/amd64 windows/arm64 windows/386 darwin/amd64 darwin/arm64`, nil, true},
		{"clqbsd", "freebsd/amd64 netbsd/amd64", bsd, true},
		{"nodlopen", "linux/amd64 windows/amd64 darwin/arm64", []string{"-tags=nodlopen"}, false},
		{"other", `linux/s390x freebsd/amd64 netbsd/amd64 openbsd/amd64
			android/arm64 solaris/amd64 js/wasm plan9/amd64`, nil, false},
	} {
		for name := range strings.FieldsSeq(group.targets) {
			t.Run(group.name+"/"+name, func(t *testing.T) {
				// With -trimpath, as in a release, so that the two share their cache.
				goTool(t, target(name), slices.Concat([]string{"build", "-trimpath"}, group.flags, product)...)
				imports := goTool(t, target(name), slices.Concat([]string{"list", "-deps"}, group.flags, product)...)
				if live := strings.Contains(imports, purego); live != group.live {
					t.Errorf("it can load drivers: %t, want %t", live, group.live)
				}
			})
		}
	}
}

// Reading a recording must not depend on the host's byte order.
func TestBigEndianHostReadsRecordingsAndRefusesDrivers(t *testing.T) {
	runsFor(t, everyRelease)
	qemu := rig.Tool(t, "qemu-s390x-static")
	clq := filepath.Join(t.TempDir(), "clq")
	goTool(t, target("linux/s390x"), "build", "-trimpath", "-o", clq, "./cmd/clq")
	native := rig.Output(t, nil, rig.Clq(t), "--from", "sample:h100")
	if got := rig.Output(t, nil, qemu, clq, "--from", "sample:h100"); got != native {
		t.Errorf("the report differs (-amd64 +s390x):\n%s", cmp.Diff(native, got))
	}
	want(t, rig.Run(t, rig.Env(t, "libgpu.so"), qemu, clq, "-l"), 2, "unsupported")
}
