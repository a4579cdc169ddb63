package compute_test

import (
	"errors"
	"maps"
	"math"
	"math/bits"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"clq.example/clq.git/compute"
	"clq.example/clq.git/icd"
	"clq.example/clq.git/info"
	"clq.example/clq.git/tests/fake"
	"clq.example/clq.git/tests/rig"
)

const source = `
kernel void saxpy(float a, global const float *x, global float *y) {
	y[get_global_id(0)] += a * x[get_global_id(0)];
}
kernel void ids(global int *out, int width, int height) {
	int x = get_global_id(0), y = get_global_id(1), z = get_global_id(2);
	out[(z * height + y) * width + x] = 1 + x + 100 * y + 10000 * z;
}
kernel void sums(global const int *in, global int *out, local int *part) {
	part[get_local_id(0)] = in[get_global_id(0)];
	barrier(CLK_LOCAL_MEM_FENCE);
	if (get_local_id(0) != 0) return;
	int sum = 0;
	for (int i = 0; i < get_local_size(0); i++) sum += part[i];
	out[get_group_id(0)] = sum;
}
kernel void scalars(global long *out, char a, ushort b, int c, ulong d, float4 e) {
	out[0] = a; out[1] = b; out[2] = c; out[3] = d; out[4] = as_uint(e.w);
}
kernel void sizes(global int *out) {
	if (get_global_id(0) + get_global_id(1) == 0) vstore2((int2)(get_global_size(0), get_global_size(1)), 0, out);
}
kernel __attribute__((reqd_work_group_size(4, 2, 1))) void tiled(global int *out) {
	if (get_global_id(0) + get_global_id(1) == 0) vstore2((int2)(get_num_groups(0), get_num_groups(1)), 0, out);
}
kernel void scratch(global int *x, local uchar *a, local uchar *b) {
	local int own[5000];
	own[x[0]] = 1; a[x[0]] = 2; b[x[1]] = 4;
	barrier(CLK_LOCAL_MEM_FENCE);
	x[0] = own[x[2]] + a[x[2]] + b[x[3]];
}`

// TestLaunches shares one process and one build among its parts, since a
// compiler is slow to start.
func TestLaunches(t *testing.T) {
	onEachDriver(t, func(t *testing.T) {
		d := open(t)
		t.Log("on", d)
		program := must(d.Build(source))
		parts := map[string]func(*testing.T, *compute.Device, *compute.Program){
			"saxpy gives the right result":            testSaxpy,
			"a range covers its work-items":           testRanges,
			"a range is rounded up":                   testRoundUp,
			"a declared work-group is used":           testRequiredWorkGroup,
			"a wrong range is refused":                testWrongRanges,
			"local memory is shared by a group":       testLocalMemory,
			"local memory is limited in total":        testLocalMemoryTotal,
			"scalars arrive unchanged":                testScalars,
			"a changed argument is set":               testChangedArguments,
			"only a scalar variable is allocated":     testAllocations,
			"a type that embeds a buffer is a buffer": testEmbeddedBuffer,
			"an unusable buffer is refused":           testUnusableBuffers,
			"Preset is refused after Close":           testPresetAfterClose,
			"a closed kernel or program is refused":   testClosedKernel,
		}
		for _, name := range slices.Sorted(maps.Keys(parts)) {
			t.Run(name, func(t *testing.T) { parts[name](t, d, program) })
		}
	})
}

func expect[T any](t *testing.T, got, want []T) {
	t.Helper()
	diff := cmp.Diff(want, got)
	if diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

func checkSaxpy(t *testing.T, d *compute.Device, saxpy *compute.Kernel, a float32, n int) {
	xs := sequence[float32](n)
	want := make([]float32, n)
	for i := range want {
		want[i] = a*xs[i] + xs[i]
	}
	x := must(compute.BufferOf(d, xs))
	y := must(compute.BufferOf(d, xs))
	defer x.Close()
	defer y.Close()
	if err := errors.Join(saxpy.Run(compute.Global(n), a, x, y), y.Read(t.Context(), xs)); err != nil {
		t.Error(err)
	}
	expect(t, xs, want)
}

func testSaxpy(t *testing.T, d *compute.Device, p *compute.Program) {
	for _, n := range []int{0, 1, 1000} {
		checkSaxpy(t, d, must(p.Kernel("saxpy")), 3, n)
	}
}

func testRanges(t *testing.T, d *compute.Device, p *compute.Program) {
	ids := must(p.Kernel("ids"))
	for _, c := range []struct {
		over compute.Range
		want []int32
	}{
		{compute.Global(2), []int32{1, 2, 0, 0, 0, 0, 0, 0}},
		{compute.Global(2, 2).Local(1, 2), []int32{1, 2, 101, 102, 0, 0, 0, 0}},
		{compute.Global(2, 2, 2), []int32{1, 2, 101, 102, 10001, 10002, 10101, 10102}},
		{compute.Global(1, 2, 1).Offset(1, 0, 1), []int32{0, 0, 0, 0, 0, 10002, 0, 10102}},
	} {
		out := must(compute.NewBuffer[int32](d, 8))
		rig.Check(t, ids.Run(c.over, out, int32(2), int32(2)))
		expect(t, contents(t, out), c.want)
	}
}

func testLocalMemory(t *testing.T, d *compute.Device, p *compute.Program) {
	in := must(compute.BufferOf(d, sequence[int32](24)))
	out := must(compute.NewBuffer[int32](d, 3))
	rig.Check(t, must(p.Kernel("sums")).Run(compute.Global(24).Local(8), in, out, compute.LocalMem[int32](8)))
	expect(t, contents(t, out), []int32{28, 92, 156})
}

func testLocalMemoryTotal(t *testing.T, d *compute.Device, p *compute.Program) {
	k := must(p.Kernel("scratch"))
	total := int(must(info.Get(d, info.DeviceLocalMemSize)))
	free := k.Limits().LocalMem
	if free > total-20000 || free < total-20200 {
		t.Fatalf("%d of %d bytes are free beside an array of 20000", free, total)
	}
	run := func(a, b int) ([]int32, error) {
		last := int32(b - 1)
		x := must(compute.BufferOf(d, []int32{0, last, 0, last}))
		err := k.Run(compute.Global(1), x, compute.LocalMem[byte](a), compute.LocalMem[byte](b))
		return contents(t, x)[:1], err
	}
	wantError(t, second(run(1, 1<<30)), "of local memory is more than the device's")
	wantError(t, second(run(free*3/4, free*3/4)), "of local memory is more than the device's")
	wantError(t, second(run(128, free)), "the kernel's own arrays 200")
	expect(t, must(run(1, free-1)), []int32{7})

	needsHandles(t, d)
	rig.Check(t, k.Raw().SetArgLocal(1, free*3/4))
	err := k.Run(compute.Global(0), nil, compute.Preset{}, compute.LocalMem[byte](free*3/4))
	if !strings.Contains(d.String(), "llvmpipe") { // Rusticl 22 counts no arguments, and has room anyway
		wantError(t, err, "of local memory is more than the device's")
	}
}

func testRoundUp(t *testing.T, d *compute.Device, p *compute.Program) {
	k := must(p.Kernel("sizes"))
	limits := k.Limits()
	if limits.Multiple < 1 || limits.WorkGroup < max(8, limits.Multiple) || limits.Required != [3]int{} {
		t.Fatalf("got %+v", limits)
	}
	for over, want := range map[compute.Range][]int32{
		compute.Global(5, 4).Local(4, 2).RoundUp():          {8, 4},
		compute.Global(1).RoundUp():                         {int32(limits.Multiple), 1},
		compute.Global(0, 3).RoundUp().Local(4, 2):          {0, 0},
		compute.Global(1).RoundUp().Local(limits.WorkGroup): {int32(limits.WorkGroup), 1},
	} {
		out := must(compute.NewBuffer[int32](d, 2))
		rig.Check(t, k.Run(over, out))
		expect(t, contents(t, out), want)
	}
}

func testRequiredWorkGroup(t *testing.T, d *compute.Device, p *compute.Program) {
	k := must(p.Kernel("tiled"))
	required := k.Limits().Required
	expect(t, required[:], []int{4, 2, 1})
	for _, over := range []compute.Range{compute.Global(8, 6), compute.Global(5, 5, 1).RoundUp()} {
		out := must(compute.NewBuffer[int32](d, 2))
		rig.Check(t, k.Run(over, out))
		expect(t, contents(t, out), []int32{2, 3})
	}
	wantError(t, k.Run(compute.Global(8, 8).Local(2, 4), nil), "reqd_work_group_size(4, 2, 1)")
	wantError(t, k.Run(compute.Global(8), nil), "reqd_work_group_size(4, 2, 1)")
}

func testWrongRanges(t *testing.T, d *compute.Device, p *compute.Program) {
	k := must(p.Kernel("sizes"))
	out := must(compute.NewBuffer[int32](d, 2))
	const root = 1 << (bits.UintSize / 2)
	for over, want := range map[compute.Range]string{
		{}:                                     "0 dimensions",
		compute.Global(1, 1, 1, 1):             "4 dimensions",
		compute.Global(-1):                     "global [-1]: a number is negative",
		compute.Global(2, 2).Local(2):          "dimensions differ",
		compute.Global(2).Local(0):             "cannot be empty",
		compute.Global(1 << 20).Local(1 << 20): "hold at most",
		compute.Global(root, root).Local(root, root):   "hold at most",
		compute.Global(5).Local(2):                     "must divide the global one",
		compute.Global(root, root):                     "too large",
		compute.Global(2).Offset(math.MaxInt):          "too large",
		compute.Global(math.MaxInt).Local(2).RoundUp(): "too large",
	} {
		wantError(t, k.Run(over, out), want)
	}

	if bits.UintSize == 64 && d.Traits().Platform == "rusticl" {
		wantError(t, k.Run(compute.Global(root), out), "sizes up to 4294967295")
	}
}

func testScalars(t *testing.T, d *compute.Device, p *compute.Program) {
	const signallingNaN = 0xFF812345 // as a colour that is packed into a float may be
	out := must(compute.NewBuffer[int64](d, 5))
	vector := compute.Vec4[float32]{W: math.Float32frombits(signallingNaN)}
	k := must(p.Kernel("scalars"))
	rig.Check(t, k.Run(compute.Global(1), out, int8(-5), uint16(60000), int32(-70000), uint64(1<<40+3), vector))
	expect(t, contents(t, out), []int64{-5, 60000, -70000, 1<<40 + 3, signallingNaN})
}

// Drivers give a new buffer the handle of one that was just freed.
func testChangedArguments(t *testing.T, d *compute.Device, p *compute.Program) {
	saxpy := must(p.Kernel("saxpy"))
	for _, a := range []float32{1, 1, 2, 0, 2} {
		checkSaxpy(t, d, saxpy, a, 1000)
	}

	needsHandles(t, d)
	x := must(compute.BufferOf(d, []float32{1}))
	y := must(compute.NewBuffer[float32](d, 1))
	raw := saxpy.Raw()
	rig.Check(t, saxpy.Run(compute.Global(1), float32(1), x, y))
	rig.Check(t, raw.SetArg(0, []byte{0, 0, 0x20, 0x41})) // 10
	rig.Check(t, saxpy.Run(compute.Global(1), compute.Preset{}, x.Raw(), y))
	rig.Check(t, raw.SetArgMem(1, y.Raw()))
	rig.Check(t, saxpy.Run(compute.Global(1), float32(1), x, y))
	expect(t, contents(t, y), []float32{12})
}

func testAllocations(t *testing.T, d *compute.Device, p *compute.Program) {
	if rig.Instrumented() {
		t.Skip("the race detector and checkptr allocate by themselves")
	}
	saxpy := must(p.Kernel("saxpy"))
	x := must(compute.NewBuffer[float32](d, 1))
	a := float32(1000)
	constant := testing.AllocsPerRun(100, func() { rig.Check(t, saxpy.Run(compute.Global(1), float32(2), x, x)) })
	variable := testing.AllocsPerRun(100, func() {
		a++
		rig.Check(t, saxpy.Run(compute.Global(1), a, x, x))
	})
	if constant > 0 || variable > 1 {
		t.Errorf("%v allocations for a launch with a constant, and %v with a variable", constant, variable)
	}
	rig.Check(t, d.Finish(t.Context()))
}

func testEmbeddedBuffer(t *testing.T, d *compute.Device, p *compute.Program) {
	type matrix struct {
		rows int
		*compute.Buffer[float32]
	}
	type layer struct{ *matrix }
	saxpy := must(p.Kernel("saxpy"))
	x := matrix{1, must(compute.BufferOf(d, []float32{1}))}
	y := matrix{1, must(compute.BufferOf(d, []float32{10}))}
	one := compute.Global(1)
	rig.Check(t, saxpy.Run(one, float32(2), x, &y))
	rig.Check(t, saxpy.Run(one, float32(3), layer{&y}, layer{&x}))
	expect(t, contents(t, x.Buffer), []float32{37})
	for _, empty := range []any{(*matrix)(nil), layer{}} {
		wantError(t, saxpy.Run(one, float32(1), empty, y), "holds nothing")
	}

	isNull := must(must(d.Build("kernel void k(global float *p, global float *out) { *out = !p; }")).Kernel("k"))
	for _, null := range []any{nil, matrix{}, (*compute.Buffer[float32])(nil)} {
		rig.Check(t, errors.Join(isNull.Run(one, x, y), isNull.Run(one, null, y)))
		expect(t, contents(t, y.Buffer), []float32{1})
	}
	wantError(t, isNull.Run(one, (*compute.Image[float32])(nil), y), "holds nothing")
}

func testUnusableBuffers(t *testing.T, d *compute.Device, p *compute.Program) {
	saxpy := must(p.Kernel("saxpy"))
	x := must(compute.NewBuffer[float32](d, 1))
	foreign := must(compute.NewBuffer[float32](open(t), 1))
	readOnly := must(compute.NewBuffer[float32](d, 1, compute.ReadOnly))
	one := compute.Global(1)
	wantError(t, saxpy.Run(one, float32(1), x), "run saxpy: got 2 arguments, want 3")
	wantError(t, saxpy.Run(one, float32(1), foreign, x), "another Device")
	wantError(t, saxpy.Run(one, float32(1), new(compute.Buffer[float32]), x), "holds nothing")
	wantError(t, saxpy.Run(one, compute.Preset{}, x, x), "nothing was set through Kernel.Raw")
	wantError(t, saxpy.Run(one, float32(1), x, readOnly), "not declared const", "without compute.ReadOnly")
	rig.Check(t, saxpy.Run(one, float32(1), readOnly, x))
	checkSaxpy(t, d, saxpy, 2, 1000) // none the worse
}

func testPresetAfterClose(t *testing.T, d *compute.Device, p *compute.Program) {
	needsHandles(t, d)
	y := must(compute.NewBuffer[float32](d, 1))
	one := compute.Global(1)
	for _, set := range []func(*compute.Kernel, *compute.Buffer[float32]) error{
		func(k *compute.Kernel, x *compute.Buffer[float32]) error { return k.Run(one, float32(1), x, y) },
		func(k *compute.Kernel, x *compute.Buffer[float32]) error { return k.Run(one, float32(1), x.Raw(), y) },
		func(k *compute.Kernel, x *compute.Buffer[float32]) error { return k.Raw().SetArgMem(1, x.Raw()) },
	} {
		k := must(p.Kernel("saxpy"))
		x := must(compute.NewBuffer[float32](d, 1))
		rig.Check(t, set(k, x))
		raw := k.Raw()
		rig.Check(t, k.Run(one, float32(1), compute.Preset{}, y))
		rig.Check(t, x.Close())
		wantError(t, k.Run(one, float32(1), compute.Preset{}, y), "got Preset, but what was set has been closed")
		rig.Check(t, raw.SetArgMem(1, y.Raw()))
		rig.Check(t, k.Run(one, float32(1), compute.Preset{}, y))
	}
}

func testClosedKernel(t *testing.T, _ *compute.Device, _ *compute.Program) {
	d := open(t)
	p := must(d.Build(source))
	saxpy := must(p.Kernel("saxpy"))
	closedKernel := must(p.Kernel("saxpy"))
	x := must(compute.NewBuffer[float32](d, 1))
	closedBuffer := must(compute.NewBuffer[float32](d, 1))
	one := compute.Global(1)
	rig.Check(t, saxpy.Run(one, float32(1), closedBuffer, x))
	wantClosed := func(errs ...error) {
		t.Helper()
		for i, err := range errs {
			if !errors.Is(err, compute.ErrClosed) {
				t.Errorf("use %d: got %v", i, err)
			}
		}
	}

	for range 2 {
		rig.Check(t, errors.Join(p.Close(), closedKernel.Close(), closedBuffer.Close()))
	}
	wantClosed(second(p.Kernel("saxpy")), second(p.Binary()), second(p.KernelNames()),
		closedKernel.Run(one, float32(1), x, x), saxpy.Run(one, float32(1), closedBuffer, x))
	checkSaxpy(t, d, saxpy, 2, 1000) // a kernel outlives its program

	rig.Check(t, errors.Join(d.Close(), (*compute.Kernel)(nil).Close(), (*compute.Program)(nil).Close()))
	wantClosed(second(d.Build(source)), second(saxpy.Start(one, float32(1), x, x)))
	if saxpy.Raw() != (icd.Kernel{}) || p.Raw() != (icd.Program{}) {
		t.Error("a closed object gives its handle")
	}
}

func TestUnchangedArgumentsAreSetOnce(t *testing.T) {
	log := filepath.Join(t.TempDir(), "calls")
	library := fake.Simple().On("clSetKernelArg", fake.Log(log)).On("CL_KERNEL_NUM_ARGS", fake.Uint32s(3)).Install(t)
	rig.InChild(t, rig.Env(t, library), func(t *testing.T) {
		d := open(t)
		k := must(must(d.Build("k")).Kernel("k"))
		b := must(compute.BufferOf(d, []uint32{0}))
		for _, a := range []int32{1, 1, 1, 2, 2} {
			rig.Check(t, k.Run(compute.Global(1), b, a, compute.LocalMem[byte](4)))
		}
	})
	calls := strings.Count(string(must(os.ReadFile(log))), "\n")
	if calls != 4 {
		t.Errorf("%d calls of clSetKernelArg, want 4", calls)
	}
}
