package compute_test

import (
	"testing"

	"clq.example/clq.git/compute"
	"clq.example/clq.git/tests/rig"
)

// PoCL 7 crashes if it frees a sub-buffer while a command on its buffer is queued.
func TestSlicesCanBeClosedWhileTheirBufferIsBusy(t *testing.T) {
	onEachDriver(t, func(t *testing.T) {
		const parts, length = 8, 1024
		d := open(t)
		whole := must(compute.NewBuffer[int32](d, parts*length))
		got := make([]int32, 1)
		for round := range int32(300) {
			for i := range parts {
				part := must(whole.Slice(i*length, (i+1)*length))
				rig.Check(t, part.Fill(round))
				rig.Check(t, part.Close())
			}
			rig.Check(t, whole.ReadAt(t.Context(), got, whole.Len()-1))
			if got[0] != round {
				t.Fatalf("got %d, want %d", got[0], round)
			}
			if round%2 == 0 { // the pool must not hand out a buffer whose slices are still busy
				rig.Check(t, whole.Close())
				whole = must(compute.NewBuffer[int32](d, parts*length))
			}
		}
	})
}

// PoCL 7 covers the rest of a sliced buffer with hidden sub-buffers, which do not
// keep the buffer alive.
func TestASlicedBufferCanBeClosedWhileItIsBusy(t *testing.T) {
	t.Setenv("GLIBC_TUNABLES", "glibc.malloc.tcache_count=0:glibc.malloc.perturb=165") // spoils what is freed
	onEachDriver(t, func(t *testing.T) {
		const length = 1024
		d := open(t)
		for round := range int32(200) {
			whole := must(compute.NewBuffer[int32](d, 64*length))
			copied := must(compute.NewBuffer[int32](d, whole.Len()))
			must(whole.Slice(length, 2*length))
			rig.Check(t, whole.Fill(round))
			rig.Check(t, copied.CopyFrom(whole))
			rig.Check(t, whole.Close())
			if got := contents(t, copied)[length]; got != round {
				t.Fatalf("got %d, want %d", got, round)
			}
			rig.Check(t, copied.Close())
		}
	})
}
