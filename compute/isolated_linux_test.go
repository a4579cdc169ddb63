package compute_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"clq.example/clq.git/compute"
	"clq.example/clq.git/icd"
	"clq.example/clq.git/info"
	"clq.example/clq.git/loader/probe"
	"clq.example/clq.git/tests/fake"
	"clq.example/clq.git/tests/rig"
)

func openIsolated(t *testing.T) *compute.Device {
	t.Helper()
	d, err := compute.Open(compute.Best, compute.Isolated)
	rig.Check(t, err)
	t.Cleanup(func() { _ = d.Close() })
	return d
}

// childrenOf returns the processes that one has started, and has not yet reaped.
func childrenOf(parent int) (pids []int) {
	for _, file := range must(filepath.Glob("/proc/[0-9]*/stat")) {
		if fields := statOf(file); len(fields) > 1 && fields[1] == strconv.Itoa(parent) {
			pids = append(pids, must(strconv.Atoi(filepath.Base(filepath.Dir(file)))))
		}
	}
	return pids
}

// statOf returns the fields of a stat file from the state on, or none if the process is gone.
func statOf(file string) []string {
	text, _ := os.ReadFile(file)
	return strings.Fields(string(text[strings.LastIndexByte(string(text), ')')+1:]))
}

func theWorker(t *testing.T) int {
	t.Helper()
	workers := childrenOf(os.Getpid())
	if len(workers) != 1 {
		t.Fatalf("the workers are %v", workers)
	}
	return workers[0]
}

func wantLost(t *testing.T, err error, parts ...string) {
	t.Helper()
	wantError(t, err, parts...)
	if !errors.Is(err, compute.ErrDeviceLost) {
		t.Errorf("got %v, want ErrDeviceLost", err)
	}
}

func TestAnIsolatedDeviceLoadsNoDriverHereAndGivesNoHandles(t *testing.T) {
	rig.OnEachDriver(t, func(t *testing.T) {
		before := string(must(os.ReadFile("/proc/self/maps")))
		d := openIsolated(t)
		program := must(d.Build(source))
		saxpy := must(program.Kernel("saxpy"))
		checkSaxpy(t, d, saxpy, 3, 1000)
		if must(info.Get(d, info.DeviceMaxComputeUnits)) == 0 || len(must(info.Get(d, info.DeviceMaxWorkItemSizes))) < 3 {
			t.Error("the device gives no answers")
		}
		if _, err := info.Get(d, info.Key[info.Device, uint32](0x7FFF)); !errors.Is(err, info.ErrInvalidValue) {
			t.Errorf("a query that does not exist gives %v", err)
		}
		hasHandle := d.Raw() != nil || d.RawContext() != icd.Context{} || d.RawQueue() != icd.Queue{} ||
			program.Raw() != icd.Program{} || saxpy.Raw() != icd.Kernel{} ||
			must(compute.NewBuffer[byte](d, 1)).Raw() != icd.Mem{}
		if hasHandle {
			t.Error("it gives a handle")
		}
		if after := string(must(os.ReadFile("/proc/self/maps"))); strings.Count(after, ".so") > strings.Count(before, ".so") {
			t.Errorf("a library was loaded:\n%s", after)
		}
	})
}

func TestEveryChoiceWorksInAWorker(t *testing.T) {
	onFakes(t, func(t *testing.T) {
		entries := must(probe.Inventory(t.Context(), probe.Options{}))
		for i, c := range []struct {
			choice func() compute.Choice
			want   string
		}{
			{func() compute.Choice { return compute.Best }, "Twin 1"},
			{func() compute.Choice { return compute.FirstGPU }, "Twin 1"},
			{func() compute.Choice { return compute.Named("proc") }, "Processor 0"},
			{func() compute.Choice { return compute.Where("pci=0000:02:00.0") }, "Twin 2"},
			{func() compute.Choice { return compute.Probed(entries[len(entries)-1]) }, "Twin 2"},
			{func() compute.Choice { return compute.Use(must(compute.Devices())[2]) }, "Twin 2"},
			{func() compute.Choice { return compute.Use(must(compute.Devices())[0]) }, "Processor 0"},
		} {
			d := must(compute.Open(c.choice(), compute.Isolated))
			address, _ := info.Get(d, info.DevicePCIBusInfoKHR)
			if got := fmt.Sprint(d, " ", address.Bus); got != c.want {
				t.Errorf("choice %d gives %s, want %s", i, got, c.want)
			}
			rig.Check(t, d.Close())
		}
		_, err := compute.Open(compute.Named("h100"), compute.Isolated)
		if wantError(t, err, `is named "h100": found "Processor"`); !errors.Is(err, compute.ErrNoDevice) {
			t.Errorf("%v is not ErrNoDevice", err)
		}
	}, twoAlike)
}

func TestADriverThatFailsWhileItOpensIsALostDevice(t *testing.T) {
	for says, fault := range map[string]fake.Action{
		"SIGSEGV": fake.Crash(), "SIGABRT": fake.Abort(), "exit status 0": fake.Exit(0), "did not open it in 2s": fake.Hang(),
	} {
		t.Run(says, func(t *testing.T) {
			driver := fake.Simple().On("clCreateContext", fake.Print(2, "last \x1b[1mwords\n"), fault)
			rig.InChild(t, rig.Env(t, driver.Install(t)), func(t *testing.T) {
				_, err := compute.Open(compute.Best, compute.Isolated, compute.OpenTimeout(2*time.Second))
				wantLost(t, err, says, `last \x1b[1mwords`)
				expect(t, childrenOf(os.Getpid()), nil)
			})
		})
	}
}

func TestAfterAWildKernelEveryCallFailsAndOpenGivesANewDevice(t *testing.T) {
	rig.InChild(t, usualDriver(t), func(t *testing.T) {
		ctx := t.Context()
		d := openIsolated(t)
		program := must(d.Build(`kernel void wild(global int *x) { x[1L << 44] = 1; }`))
		wild := must(program.Kernel("wild"))
		b := must(compute.BufferOf(d, []int32{7}))
		stream := must(d.NewStream())
		started := must(wild.Start(compute.Global(1), b))
		<-started.Done()
		got := []int32{0}
		for _, err := range []error{
			started.Wait(ctx), b.Read(ctx, got), b.Write(ctx, got), b.Fill(1), second(b.StartRead(got)), second(b.Slice(0, 1)),
			d.Finish(ctx), stream.Finish(ctx), wild.Run(compute.Global(1), b), second(program.Kernel("wild")),
			second(d.Build("kernel void k(void) {}")), second(d.NewStream()), second(compute.NewBuffer[byte](d, 1)),
			second(compute.NewImage[int32](d, rInt, 1, 1)), second(info.Get(d, info.DeviceVendor)),
		} {
			wantLost(t, err)
		}
		expect(t, got, []int32{0})
		if d.Traits().CPU {
			wantError(t, d.Finish(ctx), "SIGSEGV")
		}
		rig.Check(t, errors.Join(b.Close(), wild.Close(), program.Close(), stream.Close()))
		wantLost(t, d.Close()) // a command was under way

		next := openIsolated(t)
		checkSaxpy(t, next, must(must(next.Build(source)).Kernel("saxpy")), 2, 100)
	})
}

func TestShutdownEndsAnEndlessKernel(t *testing.T) {
	rig.InChild(t, usualDriver(t), func(t *testing.T) {
		d := openIsolated(t)
		endless := must(must(d.Build(`kernel void k(global volatile int *x) { while (x[0] == 0) x[1]++; }`)).Kernel("k"))
		launched := must(endless.Start(compute.Global(1), must(compute.NewBuffer[int32](d, 2))))
		shutDownBeside(t, d, func() error { return launched.Wait(context.Background()) })
	})
}

func TestShutdownEndsAnEndlessBuild(t *testing.T) {
	onFakes(t, func(t *testing.T) {
		d := openIsolated(t)
		shutDownBeside(t, d, func() error { return second(d.Build("k")) })
	}, "device 3.0\non clBuildProgram hang")
}

func shutDownBeside(t *testing.T, d *compute.Device, stuck func() error) {
	var waiter sync.WaitGroup
	waiter.Go(func() { wantLost(t, stuck()) })
	time.Sleep(200 * time.Millisecond)
	ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
	defer cancel()
	if err := d.Shutdown(ctx); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
	waiter.Wait()
	eventually(t, "the worker ended", func() bool { return len(childrenOf(os.Getpid())) == 0 })
}

// Only the first launch of its shape waits for the driver's answer.
func TestALaterRefusalInAWorkerIsTheNextWaitsError(t *testing.T) {
	driver := fake.Simple().On("CL_KERNEL_NUM_ARGS", fake.Uint32s(0))
	driver.Extend = `
		static cl_int CL_API_CALL launch(cl_command_queue q, cl_kernel k, cl_uint n, const size_t *offset,
				const size_t *global, const size_t *local, WAITS) {
			return global[0] == 13 ? CL_OUT_OF_RESOURCES : complete(q, event);
		}
		static void extend_table(cl_icd_dispatch *table) { table->clEnqueueNDRangeKernel = launch; }
		static void *extend_lookup(const char *name) { return NULL; }`
	rig.InChild(t, rig.Env(t, driver.Install(t)), func(t *testing.T) {
		s := &suite{T: t, d: openIsolated(t)}
		k := must(must(s.d.Build("k")).Kernel("k"))
		s.wantIs(info.ErrOutOfResources, k.Run(compute.Global(13)))
		s.check(k.Run(compute.Global(1)), k.Run(compute.Global(13)), k.Run(compute.Global(1)))
		s.wantIs(info.ErrOutOfResources, s.d.Finish(t.Context()))
		s.check(s.d.Finish(t.Context()))
	})
}

func TestAnIsolatedKernelPrints(t *testing.T) {
	result := rig.InChild(t, usualDriver(t), func(t *testing.T) {
		d := openIsolated(t)
		k := must(must(d.Build(`kernel void k(int n) { printf("the kernel says %d\n", n); }`)).Kernel("k"))
		rig.Check(t, errors.Join(k.Run(compute.Global(1), int32(42)), d.Finish(t.Context())))
		fmt.Println("and then the program")
	})
	if !strings.Contains(result.Stdout, "the kernel says 42\nand then the program") {
		t.Error(result)
	}
}

func TestAnIdleWorkerSleepsAndSurvivesTheSignalsThatItsParentHandles(t *testing.T) {
	onFakes(t, func(t *testing.T) {
		d := openIsolated(t)
		b := must(compute.BufferOf(d, []int32{7}))
		expect(t, contents(t, b), []int32{7})
		worker := theWorker(t)
		switches := func() (total int) {
			for _, file := range must(filepath.Glob(fmt.Sprintf("/proc/%d/task/*/status", worker))) {
				_, rest, _ := strings.Cut(string(must(os.ReadFile(file))), "\nvoluntary_ctxt_switches:")
				total += must(strconv.Atoi(strings.Fields(rest)[0]))
			}
			return total + must(strconv.Atoi(statOf(fmt.Sprintf("/proc/%d/stat", worker))[11])) // and its user time
		}
		eventually(t, "the worker slept for half a second", func() bool {
			before := switches()
			time.Sleep(500 * time.Millisecond)
			return switches() == before
		})

		if must(syscall.Getpgid(worker)) == syscall.Getpgrp() {
			t.Error("a terminal's Ctrl-C would reach the worker")
		}
		rig.Check(t, errors.Join(syscall.Kill(worker, syscall.SIGINT), syscall.Kill(worker, syscall.SIGTERM)))
		time.Sleep(50 * time.Millisecond)
		expect(t, contents(t, b), []int32{7})
	}, "device 3.0")
}

func TestAWorkerDiesWithItsParentAndLeavesNoFile(t *testing.T) {
	temporary := t.TempDir()
	env := append(rig.Env(t, must(fake.Parse("device 3.0\non clBuildProgram hang")).Install(t)), "TMPDIR="+temporary)
	parent := exec.Command(rig.Build(t, "./examples/service"), "-listen", "127.0.0.1:0")
	parent.Env = env
	rig.Check(t, parent.Start())
	var workers []int
	eventually(t, "the worker started", func() bool {
		workers = childrenOf(parent.Process.Pid)
		return len(workers) == 1
	})
	rig.Check(t, parent.Process.Kill())
	_ = parent.Wait() // it reports the kill
	eventually(t, "the worker ended", func() bool {
		fields := statOf(fmt.Sprintf("/proc/%d/stat", workers[0]))
		return len(fields) == 0 || fields[0] == "Z"
	})
	expect(t, must(os.ReadDir(temporary)), []os.DirEntry{})
}

func TestWithoutMainTheErrorSaysWhereToPutIt(t *testing.T) {
	if os.Getenv("CLQ_TEST_HOST") == "1" {
		t.Skip("it needs Go")
	}
	result := rig.Run(t, rig.Env(t), rig.Build(t, "./compute/testdata/nomain"))
	if !strings.Contains(result.Stdout, "true open a device") || !strings.Contains(result.Stdout, "or in TestMain") {
		t.Error(result)
	}
}

// A census counts what a device must not leave behind.
type census struct{ Children, Descriptors, Mappings int }

func takeCensus() census {
	return census{
		Children:    len(childrenOf(os.Getpid())),
		Descriptors: len(must(os.ReadDir("/proc/self/fd"))),
		Mappings:    strings.Count(string(must(os.ReadFile("/proc/self/maps"))), "clq-device"),
	}
}

func TestAWorkerCanBeKilledAtAnyMoment(t *testing.T) {
	t.Run("fake", func(t *testing.T) {
		kills := 1000
		if testing.Short() || rig.Instrumented() {
			kills = 50
		}
		onFakes(t, func(t *testing.T) { killAtRandom(t, kills) }, "device 3.0")
	})
	t.Run("real", func(t *testing.T) {
		rig.InChild(t, usualDriver(t), func(t *testing.T) { killAtRandom(t, 20) })
	})
}

func killAtRandom(t *testing.T, kills int) {
	rig.Check(t, openIsolated(t).Close()) // Go's poller takes descriptors of its own
	before := takeCensus()
	random := rand.New(rand.NewPCG(1, 2))
	for i := 0; i < kills && !t.Failed(); i++ {
		d := must(compute.Open(compute.Best, compute.Isolated))
		worker := must(os.FindProcess(theWorker(t)))
		var loads sync.WaitGroup
		for _, length := range []int{1, tiny, medium, 4 * medium} {
			loads.Go(func() { wantLost(t, echoUntilError(t, d, length), "SIGKILL") })
		}
		time.Sleep(time.Duration(random.IntN(10_000)) * time.Microsecond)
		rig.Check(t, errors.Join(worker.Kill(), worker.Release()))
		loads.Wait()
		if err := d.Close(); err != nil {
			wantLost(t, err)
		}
	}
	eventually(t, "nothing was left", func() bool { return takeCensus() == before })
}

// echoUntilError sends values to the device and back, each time on a new stream.
func echoUntilError(t *testing.T, d *compute.Device, length int) error {
	got := make([]int32, length)
	for value := int32(1); ; value++ {
		stream, err := d.NewStream()
		if err != nil {
			return err
		}
		b, err := compute.BufferOf(d, repeated(-value, length))
		if err != nil {
			return err
		}
		b = b.On(stream)
		for range 10 {
			value++
			if err := b.Write(context.Background(), repeated(value, length)); err != nil {
				return err
			}
			if err := b.Read(context.Background(), got); err != nil {
				return err
			}
			wantSame(t, got, repeated(value, length))
		}
		if err := errors.Join(b.Close(), stream.Close()); err != nil {
			return err
		}
	}
}
