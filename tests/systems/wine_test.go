package systems_test

import (
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"clq.example/clq.git/tests/fake"
	"clq.example/clq.git/tests/rig"
)

// Wine 8 lacks this DLL, without which no Go program starts.
const bcryptPrimitives = `#include <windows.h>
BOOLEAN NTAPI SystemFunction036(PVOID, ULONG);
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE data, SIZE_T size) { return SystemFunction036(data, size); }`

// A wine is a Windows installation of a test's own.
type wine struct {
	program, prefix string
	env             []string
}

func newWine(t *testing.T) wine {
	t.Helper()
	w := wine{program: rig.Tool(t, "wine"), prefix: t.TempDir()}
	w.env = append(rig.Env(t), "WINEPREFIX="+w.prefix, "WINEDEBUG=-all", "LC_ALL=C.UTF-8",
		"WINEDLLOVERRIDES=mscoree,mshtml,winemenubuilder.exe=")
	server := rig.Tool(t, "wineserver")
	control := func(flag string) error {
		cmd := exec.Command(server, flag) // WINEPREFIX confines it to our own server
		cmd.Env = w.env
		return cmd.Run()
	}
	rig.Check(t, control("-p"))
	t.Cleanup(func() {
		_ = control("-k")
		_ = control("-w")
	})

	// Wine's services would hold a pipe open, so they start with none.
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
	defer cancel()
	boot := exec.CommandContext(ctx, w.program, "wineboot", "-i")
	boot.Env = w.env
	rig.Check(t, boot.Run())
	// Wine's loader shows the host's drivers and not the registry's, which doctor would report.
	rig.Check(t, os.RemoveAll(w.drive("windows/system32/opencl.dll")))
	fake.Library(t, fake.Mingw, w.drive("windows/system32/bcryptprimitives.dll"), bcryptPrimitives, "-ladvapi32")
	return w
}

// drive returns where a path on C: is.
func (w wine) drive(path string) string { return filepath.Join(w.prefix, "drive_c", path) }

// path returns the Windows name of a file on C:.
func (w wine) path(file string) string {
	return strings.ReplaceAll("C:"+strings.TrimPrefix(file, w.drive("")), "/", `\`)
}

func (w wine) run(t *testing.T, args ...string) rig.Result {
	t.Helper()
	return rig.Run(t, w.env, w.program, args...)
}

func (w wine) with(variables ...string) wine {
	w.env = slices.Concat(w.env, variables)
	return w
}

// register names a DLL in a key of the real registry, until the test ends.
func (w wine) register(t *testing.T, key, dll, dword string) {
	t.Helper()
	key = `HKLM\SOFTWARE\Khronos\OpenCL\` + key
	want(t, w.run(t, "reg", "add", key, "/v", w.path(dll), "/t", "REG_DWORD", "/d", dword, "/f"), 0)
	t.Cleanup(func() {
		remove := exec.Command(w.program, "reg", "delete", key, "/v", w.path(dll), "/f")
		remove.Env = w.env
		rig.Check(t, remove.Run())
	})
}

// install puts a driver in a directory on C:, and registers it.
func (w wine) install(t *testing.T, d *fake.Driver, dir string) {
	t.Helper()
	w.register(t, "Vendors", d.InstallIn(t, w.drive(dir)), "0")
}

func TestWindows(t *testing.T) {
	runsFor(t, everyChange)
	w := newWine(t)
	build := func(verb, pkg string, flags ...string) string {
		program := w.drive(filepath.Base(pkg) + ".exe")
		goTool(t, target("windows/amd64"), slices.Concat([]string{verb, "-trimpath", "-o", program}, flags, []string{pkg})...)
		return program
	}
	clq := build("build", "./cmd/clq")

	t.Run("no driver is a right report", func(t *testing.T) {
		want(t, w.run(t, clq), 0, `HKLM\SOFTWARE\Khronos\OpenCL\Vendors`, "graphics driver")
	})

	healthy := gpu("Healthy GPU", fake.Mingw).On("clCreateContextFromType", fake.Notify("hello"))
	w.install(t, healthy, "Program Files/Café GPU")
	w.register(t, "Vendors", gpu("Disabled GPU", fake.Mingw).InstallIn(t, w.drive("disabled")), "1")

	t.Run("the registry's enabled driver is found", func(t *testing.T) {
		want(t, w.run(t, clq, "-l"), 0, "Healthy GPU", "!Disabled GPU")
		want(t, w.run(t, clq, "-l", "--in-process"), 0, "Healthy GPU", "!Disabled GPU")
		want(t, w.run(t, clq, "--deep"), 0, "Healthy GPU", "Preferred work group size multiple (kernel)")
		want(t, w.run(t, clq, "doctor"), 0, `C:\Program Files\Café GPU\fake.dll`, `C:\disabled\fake.dll`)
	})

	t.Run("a driver's callback arrives", func(t *testing.T) {
		want(t, w.run(t, build("build", "./tests/systems/testdata/callback")), 0, "callback: hello")
	})

	t.Run("bench's clock is finer than a sample", func(t *testing.T) {
		want(t, w.run(t, build("test", "./cmd/clq/internal/bench/measure", "-c"), "-test.run=Stopwatch"), 0, "PASS")
	})

	t.Run("an isolated device computes, and is lost when its driver crashes", func(t *testing.T) {
		echo := build("build", "./tests/systems/testdata/echo")
		want(t, w.run(t, echo), 0, "Healthy GPU gave [1 4 7] and 3000000 bytes")
		faulty := gpu("Faulty GPU", fake.Mingw).On("clEnqueueNDRangeKernel", fake.Print(2, "last words\n"), fake.Crash())
		w.install(t, faulty, "lost")
		want(t, w.run(t, echo, "faulty"), 1, "ErrDeviceLost: true", "access violation", `it last printed "`)
		if left, _ := filepath.Glob(w.drive("users/*/Temp/clq-*")); len(left) > 0 {
			t.Errorf("it left %q", left)
		}
	})

	for name, c := range map[string]struct {
		at     string
		fault  fake.Action
		status int
		says   string
	}{
		"crash":    {"CL_DEVICE_VENDOR", fake.Crash(), 3, "access violation"},
		"abort":    {"CL_DEVICE_VENDOR", fake.Abort(), 3, "last words"},
		"exit":     {"CL_DEVICE_VENDOR", fake.Exit(0), 3, "last words"},
		"hang":     {"CL_DEVICE_VENDOR", fake.Hang(), 3, "CL_DEVICE_VENDOR"},
		"chatter":  {"CL_DEVICE_VENDOR", fake.Flood(1, 256), 0, "Max compute units"},
		"teardown": {fake.Unload, fake.Hang(), 0, "Max compute units"},
	} {
		t.Run("a driver's "+name+" costs no other answer", func(t *testing.T) {
			w.install(t, gpu("Faulty GPU", fake.Mingw).On(c.at, fake.Print(2, "last words\n"), c.fault), name)
			want(t, w.run(t, clq, "--timeout", "5s"), c.status, "Healthy GPU", "Faulty GPU", c.says, "!goroutine")
		})
	}

	t.Run("a driver that takes memory without end is stopped", func(t *testing.T) {
		w.install(t, gpu("Greedy GPU", fake.Mingw).On("CL_DEVICE_VENDOR", fake.Leak(2600), fake.Hang()), "greedy")
		want(t, w.run(t, clq, "--timeout", "2m"), 3, "Greedy GPU", "stopped for taking more than")
	})

	t.Run("a driver in the process cannot spoil the JSON", func(t *testing.T) {
		w.install(t, gpu("Chatty GPU", fake.Mingw).On("CL_DEVICE_VENDOR", fake.Print(1, "chatter\n")), "chatty")
		result := w.run(t, clq, "--json", "--in-process")
		if want(t, result, 0, "Chatty GPU", "chatter"); !json.Valid([]byte(result.Stdout)) {
			t.Error(result)
		}
	})

	t.Run("a hung worker ends when clq is killed", func(t *testing.T) {
		calls := w.drive("calls.log")
		w.install(t, gpu("Hung GPU", fake.Mingw).On("clGetDeviceIDs", fake.Log(w.path(calls)), fake.Hang()), "hung")
		parent := exec.Command(w.program, clq, "--timeout", "10m")
		parent.Env = w.env
		parent.Dir = w.drive("hung") // the worker inherits the directory
		rig.Check(t, parent.Start())
		eventually(t, "the driver is called", func() bool {
			_, err := os.Stat(calls)
			return err == nil && runningIn(parent.Dir) >= 2
		})
		rig.Check(t, parent.Process.Kill())
		_ = parent.Wait() // it reports the kill
		eventually(t, "the worker ends", func() bool { return runningIn(parent.Dir) == 0 })
	})

	t.Run("a crash at load hides no other driver", func(t *testing.T) {
		w.install(t, gpu("Faulty GPU", fake.Mingw).On(fake.Load, fake.Crash()), "load")
		result := w.run(t, clq, "-l")
		if !strings.Contains(result.Stdout, "Healthy GPU") || !strings.Contains(result.Stderr, `C:\load\fake.dll`) {
			t.Error(result)
		}
	})

	t.Run("a DLL for another architecture is no failure", func(t *testing.T) {
		dll := gpu("Foreign GPU", fake.Mingw).InstallIn(t, w.drive("foreign"))
		data, err := os.ReadFile(dll)
		rig.Check(t, err)
		const amd64, arm64 = "PE\x00\x00\x64\x86", "PE\x00\x00\x64\xAA"
		rig.Write(t, dll, strings.Replace(string(data), amd64, arm64, 1))
		w.register(t, "Vendors", dll, "0")
		want(t, w.run(t, clq, "-l"), 0, "Healthy GPU", "not loaded", "!Foreign GPU")
		want(t, w.run(t, clq, "doctor"), 0, "[wrong-architecture]", "is 64-bit Arm")
	})

	t.Run("a dependency is never taken from the working directory", func(t *testing.T) {
		exports := rig.Write(t, w.drive("helper.def"), "LIBRARY helper.dll\nEXPORTS\nhelp\n")
		helper := fake.Library(t, fake.Mingw, w.drive("tools/helper.dll"), "int help(void) { return 1; }", exports)
		needy := gpu("Needy GPU", fake.Mingw)
		needy.Flags = []string{"-Wl,--undefined=help", helper}
		w.install(t, needy, "needy")
		t.Chdir(filepath.Dir(helper))
		want(t, w.with("WINEPATH=.").run(t, clq, "-l"), 3, "a DLL that it needs is missing", "!Needy GPU")
		want(t, w.with(`WINEPATH=C:\tools`).run(t, clq, "-l"), 0, "Needy GPU")
	})

	t.Run("an elevated process takes no library from its environment", func(t *testing.T) {
		// Wine runs everything at high integrity.
		dll := gpu("Named GPU", fake.Mingw).InstallIn(t, w.drive("named"))
		want(t, w.with("OCL_ICD_FILENAMES="+w.path(dll)).run(t, clq, "-l"), 0, "Healthy GPU", "!Named GPU")
	})

	t.Run("a registered layer sees the calls", func(t *testing.T) {
		source, err := os.ReadFile("../../loader/testdata/layer.c")
		rig.Check(t, err)
		w.register(t, "Layers", fake.Library(t, fake.Mingw, w.drive("layer.dll"), "#define MARK '!'\n"+string(source)), "7")
		dotted := gpu("Layered GPU", fake.Mingw)
		dotted.Platforms[0].Set("CL_PLATFORM_NAME", "Layered.")
		w.install(t, dotted, "layered")
		want(t, w.run(t, clq, "-l"), 0, "Layered!")
	})

	t.Run("adapters, devices and packages are read", func(t *testing.T) {
		source, err := os.ReadFile("testdata/windows.c")
		rig.Check(t, err)
		dll := fake.Library(t, fake.Mingw, w.drive("windows.dll"), string(source))
		result := w.with("CLQ_TEST_WINDOWS_DLL="+w.path(dll)).run(t, build("test", "./internal/discover", "-c"), "-test.v")
		want(t, result, 0, "--- PASS: TestWindowsSourcesAreReadFromStandIns")
	})
}

func eventually(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(100 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("waited in vain until %s", what)
		}
	}
}

// runningIn counts the processes that work in a directory.
func runningIn(dir string) (n int) {
	links, _ := filepath.Glob("/proc/[0-9]*/cwd")
	for _, link := range links {
		if target, _ := os.Readlink(link); target == dir {
			n++
		}
	}
	return n
}
