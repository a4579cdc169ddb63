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

// The last item of each range says what it sees, in the second dimension.
func TestALargeRangeHasTheRightIDsOrIsRefused(t *testing.T) {
	onEachDriver(t, func(t *testing.T) {
		d := open(t)
		k := must(must(d.Build(`kernel void k(global ulong *out) {
			if (get_global_id(0) + 1 < get_global_size(0)) return;
			if (get_group_id(1) + 1 < get_num_groups(1) || get_local_id(1) + 1 < get_local_size(1)) return;
			vstore3((ulong3)(get_global_id(1), get_global_size(1), get_global_offset(1)), 0, out);
		}`)).Kernel("k"))
		type extreme struct{ width, size, offset uint64 }
		extremes := []extreme{{1, 64, 1<<31 - 65}, {1, 64, 1<<31 - 32}, {1, 64, 1 << 31}, {1, 64, 1 << 32}}
		if !d.Traits().CPU { // these would take a CPU minutes
			extremes = append(extremes,
				extreme{1, 1<<31 - 256, 255}, extreme{1, 1 << 31, 0}, extreme{1, 5 << 30, 0}, extreme{1 << 16, 1 << 17, 0})
		}
		for _, e := range extremes {
			if e.width*(e.size+e.offset) > math.MaxInt {
				continue
			}
			out := must(compute.NewBuffer[uint64](d, 3))
			err := k.Run(compute.Global(int(e.width), int(e.size)).Offset(0, int(e.offset)), out)
			if err != nil && e.size+e.offset > math.MaxInt32 {
				wantError(t, err, "too large")
				continue
			}
			rig.Check(t, err)
			expect(t, contents(t, out), []uint64{e.offset + e.size - 1, e.size, e.offset})
		}
	})
}

func TestABufferLargerThanAnyMemoryIsAnError(t *testing.T) {
	onEachDriver(t, func(t *testing.T) {
		const tooMany = min(1<<42, math.MaxInt)
		wantError(t, second(compute.NewBuffer[byte](open(t), tooMany)), "the device's limit for one buffer")
	})
}
