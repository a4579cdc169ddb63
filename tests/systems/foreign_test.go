package systems_test

import (
	"os"
	"path/filepath"
	"testing"

	"clq.example/clq.git/tests/rig"
)

// enterRoot runs in new user and mount namespaces. Its arguments are the root, the
// directory to show there as /tmp, the file of binfmt.d that describes the
// emulator (or nothing), and the command.
const enterRoot = `set -e
root=$1 shared=$2 emulator=$3
shift 3
if [ -n "$emulator" ]; then
	mount -t binfmt_misc none /proc/sys/fs/binfmt_misc
	cat "$emulator" >/proc/sys/fs/binfmt_misc/register
fi
for directory in dev proc sys; do mount --rbind /$directory "$root/$directory"; done
mount --bind "$shared" "$root/tmp"
exec unshare --root "$root" "$@"`

// A foreignRoot is Debian for another processor, with PoCL. The emulator is
// registered with the kernel, since PoCL starts a linker and clq starts workers.
type foreignRoot struct {
	dir      string
	shared   string // its /tmp
	emulator string
}

func (r foreignRoot) run(t *testing.T, command ...string) rig.Result {
	t.Helper()
	env := []string{"PATH=/usr/bin:/bin", "HOME=/tmp", "CLQ_TEST_HOST=1", "CLQ_TEST_SEEDS=1"}
	args := []string{"--map-root-user", "--mount", "sh", "-c", enterRoot, "sh", r.dir, r.shared, r.emulator}
	return rig.Run(t, env, rig.Tool(t, "unshare"), append(args, command...)...)
}

func TestPoCLComputesOnOtherProcessors(t *testing.T) {
	runsFor(t, everyRelease)
	namespaces(t, "--mount")
	for _, c := range []struct{ arch, debian, emulator, ldflags string }{
		{"arm64", "arm64", "/usr/lib/binfmt.d/qemu-aarch64.conf", ""},
		{"arm", "armhf", "/usr/lib/binfmt.d/qemu-arm.conf", armhfLinker},
		{"386", "i386", "", ""},
	} {
		t.Run(c.arch, func(t *testing.T) {
			t.Parallel()
			r := foreignRoot{shared: t.TempDir()}
			r.dir = rig.File(t, rig.Cache(t, "roots", c.debian), "Debian's PoCL for "+c.debian)
			if c.emulator != "" {
				r.emulator = rig.File(t, c.emulator, "Debian's qemu-user-static")
			}
			env := target("linux/" + c.arch)
			ldflags := "-ldflags=" + c.ldflags
			goTool(t, env, "build", "-trimpath", ldflags, "-o", r.shared+string(os.PathSeparator),
				"./cmd/clq", "./examples/saxpy")
			goTool(t, env, "test", "-c", "-trimpath", "-vet=off", ldflags,
				"-o", filepath.Join(r.shared, "compute.test"), "./compute")

			want(t, r.run(t, "/tmp/clq", "summary"), 0, "PoCL")
			want(t, r.run(t, "/tmp/clq", "doctor", "--timeout", "2m"), 0, "kernel ran on")
			want(t, r.run(t, "/tmp/saxpy"), 0, "10000 results are right")
			const model = "TestRandomCallsAgreeWithAModel/host"
			want(t, r.run(t, "/tmp/compute.test", "-test.v", "-test.run", model), 0, "--- PASS: "+model)
		})
	}
}
