package systems_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"clq.example/clq.git/tests/fake"
	"clq.example/clq.git/tests/rig"
)

const (
	armhfLinker   = "-I /lib/ld-linux-armhf.so.3" // the one that Go names is absent there
	i386Libraries = "/usr/i686-linux-gnu/lib"
)

// Package icd's own tests run on fake drivers there. On the 32-bit targets they
// show that a 64-bit argument takes the right pair of words.
func TestDispatchOnOtherArchitectures(t *testing.T) {
	for _, c := range []struct {
		arch      string
		toolchain fake.Toolchain
		emulator  string
		ldflags   string
		when      makeTarget
	}{
		{"arm64", fake.ARM64, "qemu-aarch64-static -L /usr/aarch64-linux-gnu", "", everyRelease},
		{"arm", fake.ARM, "qemu-arm-static -L /usr/arm-linux-gnueabihf", armhfLinker, everyChange},
		// qemu-i386 cannot run Go, and the processor can.
		{"386", fake.I386, i386Libraries + "/ld-linux.so.2 --library-path " + i386Libraries, "", everyRelease},
	} {
		t.Run(c.arch, func(t *testing.T) {
			runsFor(t, c.when)
			emulator := strings.Fields(c.emulator)
			rig.Tool(t, c.toolchain.CC)
			rig.Tool(t, emulator[0])
			tests := filepath.Join(t.TempDir(), "icd.test")
			goTool(t, target("linux/"+c.arch), "test", "-c", "-trimpath", "-vet=off",
				"-ldflags="+c.ldflags, "-o", tests, "./icd")

			t.Chdir("../../icd")
			env := append(os.Environ(), "CLQ_TEST_EXEC="+c.emulator)
			result := rig.Run(t, env, emulator[0], append(emulator[1:], tests, "-test.v")...)
			want(t, result, 0)
			if passed := strings.Count(result.Stdout, "\n--- PASS"); passed < 10 {
				t.Errorf("only %d tests ran: %v", passed, result)
			}
		})
	}
}
