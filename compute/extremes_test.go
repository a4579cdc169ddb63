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

func TestABufferLargerThanAnyMemoryIsAnError(t *testing.T) {
	onEachDriver(t, func(t *testing.T) {
		const tooMany = min(1<<42, math.MaxInt)
		wantError(t, second(compute.NewBuffer[byte](open(t), tooMany)), "the device's limit for one buffer")
	})
}
