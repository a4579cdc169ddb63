package compute_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"
	"testing"
	"time"

	"clq.example/clq.git/compute"
	"clq.example/clq.git/info"
	"clq.example/clq.git/tests/fake"
	"clq.example/clq.git/tests/rig"
)

func TestADeadlineEndsAWaitForADriverThatHangs(t *testing.T) {
	onFakes(t, func(t *testing.T) {
		d := must(compute.Open(compute.Best)) // never closed, since it never finishes
		b := must(compute.BufferOf(d, []int32{7}))
		dst := []int32{0}
		ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
		defer cancel()
		for i, err := range []error{b.Read(ctx, dst), d.Finish(ctx), must(b.StartWrite([]int32{8})).Wait(ctx)} {
			if !errors.Is(err, context.DeadlineExceeded) {
				t.Errorf("wait %d: got %v", i, err)
			}
		}
		if dst[0] != 0 {
			t.Error("a cancelled Read wrote to its slice")
		}
	}, "device 3.0\non clWaitForEvents hang\nCL_EVENT_COMMAND_EXECUTION_STATUS = 1")
}

func TestAFailureOnTheDeviceIsReportedByItsCode(t *testing.T) {
	onFakes(t, func(t *testing.T) {
		d := open(t)
		b := must(compute.BufferOf(d, []int32{7}))
		dst := []int32{0}
		ctx := t.Context()
		rig.Check(t, b.Write(ctx, []int32{8}))
		for i, err := range []error{d.Finish(ctx), b.Read(ctx, dst), must(b.StartRead(dst)).Wait(ctx)} {
			if !errors.Is(err, info.ErrOutOfResources) {
				t.Errorf("wait %d: got %v", i, err)
			}
		}
		if dst[0] != 0 {
			t.Error("a read that failed wrote to its slice")
		}
	}, "device 3.0\non clWaitForEvents refuse -14\nCL_EVENT_COMMAND_EXECUTION_STATUS = -5")
}

func TestAnOpenCL11DeviceIsAskedOnlyForWhatItHas(t *testing.T) {
	onFakes(t, func(t *testing.T) {
		d := open(t)
		b := must(compute.NewBuffer[uint32](d, 3))
		rig.Check(t, errors.Join(b.Fill(9), must(must(d.Build("k")).Kernel("k")).Run(compute.Global(2), b)))
		rig.Check(t, d.Finish(t.Context()))
		wantSame(t, contents(t, b), []uint32{1, 4, 9})
	}, "device 1.1\nCL_KERNEL_NUM_ARGS = 1\non clEnqueueMarkerWithWaitList crash")
}

// callsOf runs body on a fake driver, and returns a counter of the calls that it made.
func callsOf(t *testing.T, platform string, body func(*testing.T)) func(function string) int {
	log := filepath.Join(t.TempDir(), "calls")
	driver := fake.Simple().On(fake.AnyCall, fake.Log(log)).On("CL_KERNEL_NUM_ARGS", fake.Uint32s(1))
	driver.Platforms[0].Set("CL_PLATFORM_NAME", platform)
	rig.InChild(t, rig.Env(t, driver.Install(t)), body)
	calls := string(must(os.ReadFile(log)))
	return func(function string) int { return strings.Count(calls, function+" ") }
}

func TestCloseLeavesNothingInTheDriver(t *testing.T) {
	calls := callsOf(t, "Any", func(t *testing.T) {
		d := open(t)
		b := must(compute.BufferOf(d, []uint32{0}))
		rig.Check(t, must(compute.BufferOf(d, []uint32{0, 0})).Close())
		must(compute.NewHost[byte](d, 1))
		must(must(must(d.Build("k")).Kernel("k")).On(must(d.NewStream())).Start(compute.Global(1), b))
		must(b.StartRead(make([]uint32, 1)))
	})
	for create, release := range map[string]string{
		"clCreateContext":           "clReleaseContext",
		"clCreateCommandQueue":      "clReleaseCommandQueue",
		"clCreateBuffer":            "clReleaseMemObject",
		"clCreateProgramWithSource": "clReleaseProgram",
		"clCreateKernel":            "clReleaseKernel",
		"clEnqueueMapBuffer":        "clEnqueueUnmapMemObject",
	} {
		if calls(create) == 0 || calls(create) != calls(release) {
			t.Errorf("%d calls of %s for %d of %s", calls(release), release, calls(create), create)
		}
	}
	events := calls("clEnqueueMarkerWithWaitList") + 3 // the contents, the launch and the read
	if got := calls("clReleaseEvent"); got != events {
		t.Errorf("%d calls of clReleaseEvent, want %d", got, events)
	}
}

// An event doubles the cost of a launch there.
func TestLaunchesOnNVIDIAAskForFewEventsEvenBesideAnotherStream(t *testing.T) {
	calls := callsOf(t, "NVIDIA CUDA", func(t *testing.T) {
		d := open(t)
		must(d.NewStream())
		b := must(compute.BufferOf(d, []uint32{0}))
		k := must(must(d.Build("k")).Kernel("k"))
		for range 5000 {
			rig.Check(t, k.Run(compute.Global(1), b))
		}
	})
	if calls("clReleaseEvent") > 50 {
		t.Errorf("5000 launches took %d events", calls("clReleaseEvent"))
	}
}

func TestAnIdlePoolEmpties(t *testing.T) {
	rig.Slow(t, "seconds of idling")
	t.Parallel()
	onFakes(t, func(t *testing.T) {
		s := newSuite(t, asItIs)
		s.check(must(compute.BufferOf(s.d, []int32{1})).Close())
		if s.d.Usage().Pooled == 0 {
			t.Fatal("the buffer was not pooled")
		}
		eventually(s, "the pool was empty", func() bool { return s.d.Usage().Pooled == 0 })
	}, "device 3.0")
}

// Its device has room for two buffers of about this size.
const scarceMemory = `
enum { LARGE = 1000000 };
static cl_mem large[2];
static cl_mem CL_API_CALL scarce_create(cl_context c, cl_mem_flags flags, size_t size, void *host, cl_int *err) {
	if (size < LARGE || size > 2 * LARGE) return clCreateBuffer(c, flags, size, host, err);
	for (int i = 0; i < 2; i++)
		if (!large[i]) return large[i] = clCreateBuffer(c, flags, size, host, err);
	*err = CL_MEM_OBJECT_ALLOCATION_FAILURE;
	return NULL;
}
static cl_int CL_API_CALL scarce_release(cl_mem m) {
	for (int i = 0; i < 2; i++)
		if (large[i] == m) large[i] = NULL;
	return clReleaseMemObject(m);
}
static void extend_table(cl_icd_dispatch *table) {
	table->clCreateBuffer = scarce_create;
	table->clReleaseMemObject = scarce_release;
}
static void *extend_lookup(const char *name) { return NULL; }
`

func TestAFailedAllocationFreesWhatItCanAndTriesAgain(t *testing.T) {
	driver := fake.Simple()
	driver.Extend = scarceMemory
	rig.InChild(t, rig.Env(t, driver.Install(t)), func(t *testing.T) {
		debug.SetGCPercent(-1)
		d := open(t)
		data := make([]byte, 1_500_000)
		kept := must(compute.BufferOf(d, data))
		for range 3 {
			must(compute.BufferOf(d, data))                                 // dropped
			rig.Check(t, must(compute.BufferOf(d, data[400_000:])).Close()) // pooled, with another size
		}
		last := must(compute.BufferOf(d, data))
		if _, err := compute.BufferOf(d, data); !errors.Is(err, info.ErrMemObjectAllocationFailure) {
			t.Errorf("got %v", err)
		}
		rig.Check(t, errors.Join(kept.Close(), last.Close()))
	})
}
