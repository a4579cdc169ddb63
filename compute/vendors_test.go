package compute_test

import (
	"math"
	"os"
	"testing"
	"time"

	"clq.example/clq.git/compute"
	"clq.example/clq.git/tests/fake"
	"clq.example/clq.git/tests/rig"
)

// onVendor runs body on a fake that has one of the habits in testdata/vendors.c.
func onVendor(t *testing.T, habit, spec string, body func(*testing.T, *compute.Device)) {
	if os.Getenv("CLQ_TEST_HOST") == "1" {
		t.Skip("it needs a C compiler")
	}
	driver := must(fake.Parse(spec))
	driver.Extend = "#define " + habit + "\n" + string(must(os.ReadFile("testdata/vendors.c")))
	rig.InChild(t, rig.Env(t, driver.Install(t)), func(t *testing.T) {
		d := must(compute.Open(compute.Best, compute.Profiling))
		body(t, d)
		rig.Check(t, d.Close())
	})
}

func roundTrip(t *testing.T, d *compute.Device) {
	b := must(compute.NewBuffer[int32](d, large))
	for _, slice := range [][]int32{make([]int32, large), must(compute.NewHost[int32](d, large)).Slice()} {
		copy(slice, sequence[int32](large))
		rig.Check(t, must(b.StartWrite(slice)).Wait(t.Context()))
		clear(slice)
		rig.Check(t, b.Read(t.Context(), slice))
		wantSame(t, slice, sequence[int32](large))
	}
}

const (
	amd   = "platform 2.1\nname = AMD Accelerated Parallel Processing\ndevice 2.0\n"
	intel = "platform 3.0\nname = Intel(R) OpenCL Graphics\n"
	apple = "platform 1.2\nname = Apple\ndevice 1.2\nname = Apple M2\n"
)

func TestAMDRunsGroupsUpToTheKernelsOwnLimit(t *testing.T) {
	const limits = "max_work_group_size = 256\nCL_KERNEL_WORK_GROUP_SIZE = 1024\nCL_KERNEL_NUM_ARGS = 0"
	onVendor(t, "NONE", amd+limits, func(t *testing.T, d *compute.Device) {
		k := must(must(d.Build("k")).Kernel("k"))
		rig.Check(t, k.Run(compute.Global(32, 32).Local(32, 32)))
		wantError(t, k.Run(compute.Global(64, 32).Local(64, 32)), "at most 1024")
	})
}

func TestNVIDIAGetsNoRangeWhoseIDsItWouldGetWrong(t *testing.T) {
	const nvidia = "platform 3.0\nname = NVIDIA CUDA\ndevice 3.0\nCL_KERNEL_NUM_ARGS = 0"
	onVendor(t, "NONE", nvidia, func(t *testing.T, d *compute.Device) {
		k := must(must(d.Build("k")).Kernel("k"))
		rig.Check(t, k.Run(compute.Global(1).Offset(math.MaxInt32-1)))
		wantError(t, k.Run(compute.Global(2).Offset(math.MaxInt32-1)), "below 2147483647", "one more dimension")
		wantError(t, k.Run(compute.Global(1, math.MaxInt32).Local(1, 2).RoundUp()), "too large")
	})
}

func TestDriversThatKnowOnlyMappedMemoryGetNoOther(t *testing.T) {
	for name, spec := range map[string]string{
		"AMD":              amd,
		"Intel integrated": intel + "device 3.0\nhost_unified_memory = true",
	} {
		t.Run(name, func(t *testing.T) { onVendor(t, "KNOWS_ONLY_MAPPED", spec, roundTrip) })
	}
}

func TestStagingTakesNoneOfAnArcsMemory(t *testing.T) {
	const arc = intel + "device 3.0 cl_intel_unified_shared_memory"
	onVendor(t, "COPIES_HOST_POINTERS_TO_THE_CARD", arc, func(t *testing.T, d *compute.Device) {
		wantSame(t, contents(t, must(compute.BufferOf(d, sequence[int32](large)))), sequence[int32](large))
	})
}

func TestAMappableBufferIsMadeSoThatMappingCopiesNothing(t *testing.T) {
	for habit, platform := range map[string]string{
		"SHARES_WHOLE_CACHE_LINES": intel,
		"SHARES_ONLY_ITS_OWN":      "platform 3.0\nname = ARM Platform\n",
	} {
		t.Run(habit, func(t *testing.T) {
			onVendor(t, habit, platform+"device 3.0\nhost_unified_memory = true", func(t *testing.T, d *compute.Device) {
				b := must(compute.BufferOf(d, sequence[int32](101), compute.Mappable))
				rig.Check(t, b.Map(t.Context(), func(values []int32) { wantSame(t, values, sequence[int32](101)) }))
			})
		})
	}
}

func TestAppleFillsByCopying(t *testing.T) {
	onVendor(t, "FILLS_WITH_NOISE", apple, func(t *testing.T, d *compute.Device) {
		b := must(compute.NewBuffer[int32](d, large))
		wantSame(t, contents(t, b), make([]int32, large))
		rig.Check(t, b.Fill(7))
		wantSame(t, contents(t, b), repeated[int32](7, large))
	})
}

func TestAppleSiliconsTicksBecomeTime(t *testing.T) {
	onVendor(t, "NONE", apple, func(t *testing.T, d *compute.Device) {
		write := must(must(compute.NewBuffer[int32](d, 1)).StartWrite([]int32{1}))
		if took := must(write.Profile(t.Context())).Duration(); took != time.Microsecond {
			t.Errorf("24 ticks are %v", took)
		}
	})
}

func TestAnotherDriverOnAnNVIDIACardIsNotTakenForNVIDIAs(t *testing.T) {
	const clvk = "platform 3.0\nname = clvk\ndevice 3.0\nvendor_id = 0x10DE"
	onVendor(t, "WAITS_FOR_A_FLUSH", clvk, func(t *testing.T, d *compute.Device) {
		roundTrip(t, d)
		if d.Traits().FailuresSpread {
			t.Error("its launches get no events")
		}
	})
}
