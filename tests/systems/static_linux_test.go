package systems_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"

	"clq.example/clq.git/tests/fake"
	"clq.example/clq.git/tests/rig"
)

// A root is a directory that holds only what a test puts in it: no /proc, no
// /dev and no /tmp.
type root string

func newRoot(t *testing.T, clq string) root {
	t.Helper()
	namespaces(t)
	r := root(t.TempDir())
	r.copy(t, clq, "clq")
	return r
}

func (r root) copy(t *testing.T, file, to string) {
	t.Helper()
	rig.Output(t, nil, "install", "-D", file, filepath.Join(string(r), to))
}

func (r root) register(t *testing.T, driver *fake.Driver) {
	t.Helper()
	library := driver.InstallIn(t, filepath.Join(string(r), "usr/lib"))
	rig.Write(t, filepath.Join(string(r), "etc/OpenCL/vendors/fake.icd"), filepath.Base(library)+"\n")
}

func (r root) run(t *testing.T, args ...string) rig.Result {
	t.Helper()
	args = append([]string{"--map-root-user", "--root", string(r), "/clq"}, args...)
	return rig.Run(t, []string{}, rig.Tool(t, "unshare"), args...)
}

func muslRoot(t *testing.T, clq string) root {
	t.Helper()
	const linker = "/lib/ld-musl-x86_64.so.1"
	r := newRoot(t, clq)
	r.copy(t, rig.File(t, linker, "Debian's musl-tools"), linker)
	r.register(t, gpu("musl GPU", fake.Musl))
	return r
}

func TestStaticRelease(t *testing.T) {
	runsFor(t, everyChange)
	const given = "CLQ_TEST_RELEASE" // spares a child process the build
	release := os.Getenv(given)
	if release == "" {
		release = dist(t, "linux/amd64")
	}
	clq := filepath.Join(unpack(t, release), "clq")
	env := append(rig.Env(t, rig.PoCL.Library(t)), given+"="+release)

	t.Run("installs from its .deb in a clean root, and doctor runs there", func(t *testing.T) {
		testDeb(t, only(t, release, "clq_*.deb"))
	})
	t.Run("is statically linked", func(t *testing.T) {
		want(t, rig.Run(t, nil, rig.Tool(t, "file"), clq), 0, "statically linked")
	})
	t.Run("reports PoCL on glibc", func(t *testing.T) {
		want(t, rig.Run(t, env, clq, "--deep"), 0, pocl, "Preferred work group size multiple (kernel)")
	})
	t.Run("survives a crash", func(t *testing.T) {
		faulty := gpu("Faulty GPU", fake.Toolchain{}).On("CL_DEVICE_VENDOR", fake.Crash())
		want(t, rig.Run(t, rig.Env(t, faulty.Install(t)), clq), 3, "Faulty GPU", "SIGSEGV")
	})
	t.Run("refuses to load in process", func(t *testing.T) {
		want(t, rig.Run(t, env, clq, "--in-process"), 2, "static", "!"+pocl)
	})
	t.Run("reports a driver in a root with only musl", func(t *testing.T) {
		want(t, muslRoot(t, clq).run(t, "--deep"), 0, "musl GPU")
	})
	t.Run("reads recordings in an empty root", func(t *testing.T) {
		r := newRoot(t, clq)
		want(t, r.run(t, "--from", "sample:h100"), 0, "NVIDIA H100")
		want(t, r.run(t), 0, "no driver can load")
		rig.Write(t, filepath.Join(string(r), "etc/OpenCL/vendors/gpu.icd"), "libgpu.so\n")
		want(t, r.run(t), 0, "no driver can load")
	})
	t.Run("is the worker of an importer built with nodlopen", func(t *testing.T) {
		importer := filepath.Join(t.TempDir(), "inventory")
		goTool(t, nil, "build", "-trimpath", "-tags=nodlopen", "-o", importer, "./tests/systems/testdata/inventory")
		want(t, rig.Run(t, nil, rig.Tool(t, "file"), importer), 0, "statically linked")
		want(t, rig.Run(t, rig.Env(t, gpu("Fake GPU", fake.Toolchain{}).Install(t)), importer, clq), 0, "Fake GPU")
	})
	t.Run("works or explains itself where memory cannot be executed", func(t *testing.T) {
		rig.InChild(t, env, func(t *testing.T) {
			r := muslRoot(t, clq)
			scratch := t.TempDir()
			forbidMemfd(t)
			want(t, rig.Run(t, append(os.Environ(), "TMPDIR="+scratch, "POCL_CACHE_DIR="+t.TempDir()), clq, "-l"), 0, pocl)
			if left, _ := os.ReadDir(scratch); len(left) > 0 {
				t.Errorf("it left %v behind", left)
			}
			if result := r.run(t, "-l"); result.Status == 0 || !strings.Contains(result.Stderr, "set TMPDIR") {
				t.Errorf("with nowhere to write: %v", result)
			}
			rig.Check(t, os.Mkdir(filepath.Join(string(r), "tmp"), 0o777))
			want(t, r.run(t, "-l"), 0, "musl GPU")
		})
	})
}

func TestTheStaticReleaseReportsADriverInA32BitRoot(t *testing.T) {
	runsFor(t, everyRelease)
	r := newRoot(t, filepath.Join(unpack(t, dist(t, "linux/386")), "clq"))
	for _, name := range []string{"ld-linux.so.2", "libc.so.6", "libdl.so.2", "libpthread.so.0"} {
		r.copy(t, rig.File(t, i386Libraries+"/"+name, "Debian's gcc-i686-linux-gnu"), "lib/"+name)
	}
	r.register(t, gpu("32-bit GPU", fake.I386))
	want(t, r.run(t, "--deep"), 0, "32-bit GPU")
}

// The example is the same source that an ordinary build runs, and calls no probe.Main.
func TestAStaticProgramRunsKernels(t *testing.T) {
	runsFor(t, everyChange)
	saxpy := filepath.Join(t.TempDir(), "saxpy")
	echo := filepath.Join(t.TempDir(), "echo")
	for program, pkg := range map[string]string{saxpy: "./examples/saxpy", echo: "./tests/systems/testdata/echo"} {
		goTool(t, nil, "run", "./cmd/clq-static", "-trimpath", "-o", program, pkg)
	}
	want(t, rig.Run(t, nil, rig.Tool(t, "file"), saxpy), 0, "statically linked")
	want(t, rig.Run(t, rig.Env(t, rig.PoCL.Library(t)), saxpy), 0, "10000 results are right")
	want(t, muslRoot(t, echo).run(t), 0, "musl GPU gave [1 4 7] and 3000000 bytes")
	want(t, newRoot(t, echo).run(t), 1, "ErrNoDevice: true")
}

func TestAnImporterBuildsAStaticProgramThatCarriesItsWorker(t *testing.T) {
	runsFor(t, everyRelease)
	_, userGo := publish(t)
	dir := t.TempDir()
	rig.Output(t, nil, "cp", "testdata/inventory/main.go", dir)
	userGo(dir, nil, "mod", "init", "agent.example/agent")
	// These are the commands of docs/builds.md.
	userGo(dir, nil, "get", "-tool", "clq.example/clq.git/cmd/clq-static")
	userGo(dir, nil, "mod", "tidy", "-e") // the cache lacks what only our dependencies' tests need
	userGo(dir, nil, "tool", "clq-static", "-o", "agent", ".")
	agent := filepath.Join(dir, "agent")
	want(t, rig.Run(t, nil, rig.Tool(t, "file"), agent), 0, "statically linked")

	t.Run("lists a real device on glibc, and runs its init functions once", func(t *testing.T) {
		log := filepath.Join(t.TempDir(), "log")
		want(t, rig.Run(t, append(rig.Env(t, rig.PoCL.Library(t)), "INIT_LOG="+log), agent), 0, "1 found", pocl)
		if runs := rig.Output(t, nil, "cat", log); runs != "init\n" {
			t.Errorf("the log is %q", runs)
		}
	})
	t.Run("lists a device on musl", func(t *testing.T) {
		want(t, muslRoot(t, agent).run(t), 0, "musl GPU")
	})
	t.Run("finds none in an empty root", func(t *testing.T) {
		r := newRoot(t, agent)
		want(t, r.run(t), 0, "0 found")
		rig.Write(t, filepath.Join(string(r), "etc/OpenCL/vendors/gpu.icd"), "libgpu.so\n")
		want(t, r.run(t), 0, "0 found")
	})
	t.Run("cross-compiles from a vendor directory", func(t *testing.T) {
		userGo(dir, nil, "mod", "vendor", "-e")
		userGo(dir, []string{"GOARCH=386"}, "tool", "clq-static", "-o", "agent32", ".")
		want(t, rig.Run(t, nil, rig.Tool(t, "file"), agent+"32"), 0, "32-bit", "statically linked")
	})
}

func testDeb(t *testing.T, deb string) {
	namespaces(t)
	r := root(t.TempDir())
	inRoot := func(args ...string) rig.Result {
		return rig.Run(t, []string{"PATH=/usr/sbin:/usr/bin:/sbin:/bin"}, rig.Tool(t, "unshare"),
			append([]string{"--map-root-user"}, args...)...)
	}
	dpkg := func(args ...string) rig.Result {
		return inRoot(append([]string{rig.Tool(t, "dpkg"), "--root", string(r), "--log", os.DevNull}, args...)...)
	}
	rig.Write(t, filepath.Join(string(r), "var/lib/dpkg/status"), "")
	want(t, dpkg("--install", deb), 0)
	want(t, dpkg("--listfiles", "clq"), 0, "/usr/bin/clq\n", "/usr/share/man/man1/clq.1.gz",
		"/usr/share/bash-completion/completions/clq", "/usr/share/zsh/vendor-completions/_clq",
		"/usr/share/fish/vendor_completions.d/clq.fish", "/usr/share/doc/clq/copyright")

	const linker = "/lib/ld-musl-x86_64.so.1"
	r.copy(t, rig.File(t, linker, "Debian's musl-tools"), linker)
	r.register(t, gpu("musl GPU", fake.Musl))
	want(t, inRoot("--root", string(r), "/usr/bin/clq", "doctor"), 0, "musl GPU")

	want(t, dpkg("--purge", "clq"), 0)
	if left, _ := filepath.Glob(filepath.Join(string(r), "usr/*/*/clq*")); len(left) > 0 {
		t.Errorf("removing it left %q", left)
	}
}

// forbidMemfd refuses executable memory files to this process and its children,
// as a host with vm.memfd_noexec=2 does.
func forbidMemfd(t *testing.T) {
	t.Helper()
	filter := []unix.SockFilter{
		{Code: unix.BPF_LD | unix.BPF_W | unix.BPF_ABS}, // the call's number
		{Code: unix.BPF_JMP | unix.BPF_JEQ | unix.BPF_K, K: unix.SYS_MEMFD_CREATE, Jf: 3},
		{Code: unix.BPF_LD | unix.BPF_W | unix.BPF_ABS, K: 24}, // its second argument
		{Code: unix.BPF_JMP | unix.BPF_JSET | unix.BPF_K, K: unix.MFD_EXEC, Jf: 1},
		{Code: unix.BPF_RET | unix.BPF_K, K: unix.SECCOMP_RET_ERRNO | uint32(unix.EACCES)},
		{Code: unix.BPF_RET | unix.BPF_K, K: unix.SECCOMP_RET_ALLOW},
	}
	program := unix.SockFprog{Len: uint16(len(filter)), Filter: &filter[0]}
	runtime.LockOSThread() // both calls must come from one thread
	rig.Check(t, unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0))
	_, _, errno := unix.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, unix.SECCOMP_FILTER_FLAG_TSYNC,
		uintptr(unsafe.Pointer(&program)))
	if errno != 0 {
		rig.Missing(t, "seccomp: "+errno.Error())
	}
}

// BenchmarkStaticRelease shows what the embedded worker costs. It runs the two
// builds in alternating pairs, on a driver that takes no time, and gives medians.
func BenchmarkStaticRelease(b *testing.B) {
	programs := []string{rig.Clq(b), filepath.Join(unpack(b, dist(b, "linux/amd64")), "clq")}
	env := rig.Env(b, fake.Simple().Install(b))
	times := make([][]time.Duration, len(programs))
	for b.Loop() {
		for i, program := range programs {
			cmd := exec.Command(program, "-l")
			cmd.Env = env
			start := time.Now()
			rig.Check(b, cmd.Run())
			times[i] = append(times[i], time.Since(start))
		}
	}
	median := func(d []time.Duration) float64 { return slices.Sorted(slices.Values(d))[len(d)/2].Seconds() * 1000 }
	plain := median(times[0])
	static := median(times[1])
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(plain, "plain-ms")
	b.ReportMetric(static, "static-ms")
	b.ReportMetric(static-plain, "extra-ms")
}
