package compute_test

import (
	"io"
	"math"
	"testing"

	"clq.example/clq.git/compute"
	"clq.example/clq.git/tests/rig"
)

func TestClosingAZeroValueIsHarmless(t *testing.T) {
	for _, zero := range []io.Closer{
		new(compute.Device), new(compute.Stream), new(compute.Program), new(compute.Kernel),
		new(compute.Buffer[int32]), new(compute.Image[int32]), new(compute.Host[int32]),
	} {
		rig.Check(t, zero.Close())
	}
}

func TestANilChoiceIsAnError(t *testing.T) {
	wantError(t, second(compute.Open(nil)), "the choice is nil")
}

// The last item of each range says what it sees. The dimension is an argument, since
// Intel's CPU compiler is right more often about a constant one.
func TestALargeRangeHasTheRightIDsOrIsRefused(t *testing.T) {
	onEachDriver(t, func(t *testing.T) {
		d := open(t)
		k := must(must(d.Build(`kernel void k(global ulong *out, uint d) {
			for (int i = 0; i < 2; i++)
				if (get_group_id(i) + 1 < get_num_groups(i) || get_local_id(i) + 1 < get_local_size(i)) return;
			vstore3((ulong3)(get_global_id(d), get_global_size(d), get_global_offset(d)), 0, out);
		}`)).Kernel("k"))
		type extreme struct{ size, offset, rows uint64 }
		extremes := []extreme{{64, 1<<31 - 65, 1}, {64, 1<<31 - 32, 1}, {64, 1 << 31, 1}, {64, 1 << 32, 1}}
		if !d.Traits().CPU { // these would take a CPU minutes
			extremes = append(extremes,
				extreme{1<<31 - 256, 255, 1}, extreme{1 << 31, 0, 1}, extreme{5 << 30, 0, 1}, extreme{1 << 16, 0, 1 << 17})
		}
		for _, e := range extremes {
			if (e.size+e.offset)*e.rows > math.MaxInt {
				continue
			}
			for dimension, over := range []compute.Range{
				compute.Global(int(e.size), int(e.rows)).Offset(int(e.offset), 0),
				compute.Global(int(e.rows), int(e.size)).Offset(0, int(e.offset)),
			} {
				out := must(compute.NewBuffer[uint64](d, 3))
				err := k.Run(over, out, uint32(dimension))
				if err != nil && e.size+e.offset > math.MaxInt32 {
					wantError(t, err, "too large")
					continue
				}
				rig.Check(t, err)
				expect(t, contents(t, out), []uint64{e.offset + e.size - 1, e.size, e.offset})
			}
		}
	})
}

func TestABufferLargerThanAnyMemoryIsAnError(t *testing.T) {
	onEachDriver(t, func(t *testing.T) {
		const tooMany = min(1<<42, math.MaxInt)
		wantError(t, second(compute.NewBuffer[byte](open(t), tooMany)), "the device's limit for one buffer")
	})
}
