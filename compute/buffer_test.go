package compute_test

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"runtime"
	"slices"
	"testing"

	"clq.example/clq.git/compute"
	"clq.example/clq.git/icd"
	"clq.example/clq.git/info"
)

func TestBuffers(t *testing.T) {
	runSuite(t,
		aNewBufferNeverShowsOldData,
		aRawHandleSeesEarlierWrites,
		fillTakesAnyType,
		copyFromCopiesOrRefuses,
		slicesAndViewsShareMemory,
		mapReadsAndWrites,
		droppedBuffersAreFreed,
		thePoolIsBounded,
		impossibleBuffersAreRefused,
		closedObjectsAreRefused,
	)
}

// Such a conversion would read a device's bytes as pointers.
func TestABufferCannotBeConvertedToAnotherType(t *testing.T) {
	for from, to := range map[reflect.Type]reflect.Type{
		reflect.TypeFor[*compute.Buffer[int64]](): reflect.TypeFor[*compute.Buffer[*byte]](),
		reflect.TypeFor[compute.Buffer[int32]]():  reflect.TypeFor[compute.Buffer[byte]](),
		reflect.TypeFor[*compute.Host[int64]]():   reflect.TypeFor[*compute.Host[*byte]](),
	} {
		if from.ConvertibleTo(to) {
			t.Errorf("%v converts to %v", from, to)
		}
	}
}

func TestClosingNilIsHarmless(t *testing.T) {
	err := errors.Join((*compute.Device)(nil).Close(), (*compute.Stream)(nil).Close(),
		(*compute.Buffer[byte])(nil).Close(), new(compute.Buffer[byte]).Close(), (*compute.Host[byte])(nil).Close())
	if err != nil {
		t.Error(err)
	}
}

func aNewBufferNeverShowsOldData(s *suite) {
	for _, n := range []int{1, 6, 4096, 4099, 1<<20 + 2} {
		for _, option := range []compute.BufferOption{0, compute.ReadOnly, compute.Mappable} {
			old := must(compute.NewBuffer[byte](s.d, n, option))
			s.check(old.Fill(0xAA))
			wantSame(s, contents(s.T, old), repeated[byte](0xAA, n))
			s.check(old.Close())
			b := must(compute.NewBuffer[byte](s.d, n, option))
			wantSame(s, contents(s.T, b), make([]byte, n))
			s.check(b.Close())
		}
	}
}

func aRawHandleSeesEarlierWrites(s *suite) {
	needsHandles(s.T, s.d)
	other := must(s.d.RawContext().CreateCommandQueue(s.d.Raw(), 0))
	defer func() { s.check(other.Release()) }()
	wantRaw := func(raw icd.Mem, value byte, n int) {
		s.Helper()
		got := make([]byte, n)
		s.check(other.EnqueueReadBuffer(raw, true, 0, got, nil, nil))
		wantSame(s, got, repeated(value, n))
	}
	for _, n := range []int{tiny, 8 << 20} {
		old := must(compute.NewBuffer[byte](s.d, n))
		s.check(old.Fill(0xAA), old.Close())
		wantRaw(must(compute.NewBuffer[byte](s.d, n)).Raw(), 0, n)
		wantRaw(must(compute.BufferOf(s.d, repeated[byte](1, n))).Raw(), 1, n)

		b := must(compute.NewBuffer[byte](s.d, n))
		s.check(b.Write(s.Context(), repeated[byte](2, n)))
		raw := b.Raw()
		wantRaw(raw, 2, n)
		s.check(b.Write(s.Context(), repeated[byte](3, n)))
		wantRaw(raw, 3, n)
	}
}

func checkFill[T comparable](s *suite, value T) {
	s.Helper()
	for _, n := range []int{0, 1, 3, 20_001} {
		b := must(compute.NewBuffer[T](s.d, n))
		s.check(b.Fill(value))
		wantSame(s, contents(s.T, b), repeated(value, n))
	}
}

func fillTakesAnyType(s *suite) {
	checkFill(s, byte(9))
	checkFill(s, int16(-2))
	checkFill(s, float32(1.5))
	checkFill(s, math.Pi)
	checkFill(s, [3]float32{1, 2, 3})
	checkFill(s, [3]float32{4, 4, 4})
	checkFill(s, [3]byte{1, 2, 1})
	checkFill(s, [4]int32{1, 2, 3, 4})
	checkFill(s, [32]int32{31: 1})
	checkFill(s, [64]int32{63: 1})
}

func copyFromCopiesOrRefuses(s *suite) {
	for _, n := range []int{0, 1, large} {
		to := must(compute.NewBuffer[int32](s.d, n))
		from := must(compute.BufferOf(s.d, sequence[int32](n), compute.ReadOnly))
		s.check(to.CopyFrom(from), from.Close())
		wantSame(s, contents(s.T, to), sequence[int32](n))
	}
	b := must(compute.NewBuffer[int32](s.d, 4096))
	closed := must(compute.NewBuffer[int32](s.d, 4096))
	s.check(closed.Close())
	for want, err := range map[string]error{
		"the source is nil":           b.CopyFrom(nil),
		"the source has 1 values":     b.CopyFrom(must(b.Slice(0, 1))),
		"overlap":                     must(b.Slice(0, 2000)).CopyFrom(must(b.Slice(1024, 3024))),
		"another Device":              b.CopyFrom(must(compute.NewBuffer[int32](s.openAnother(), 4096))),
		"the source: use after Close": b.CopyFrom(closed),
	} {
		wantError(s.T, err, want)
	}
}

func slicesAndViewsShareMemory(s *suite) {
	const step = 1024 // values, which every device can align
	want := sequence[int32](4 * step)
	b := must(compute.BufferOf(s.d, want))
	back := must(b.Slice(step, 4*step))
	inner := must(back.Slice(step, 2*step))
	s.check(inner.Fill(5), s.kernel("add").Run(compute.Global(step), inner, int32(1)))
	s.check(must(b.Slice(0, step)).CopyFrom(inner))
	bytes := must(compute.View[[4]byte](back))
	s.check(bytes.WriteAt(s.Context(), [][4]byte{{255, 255, 255, 255}}, 1))
	copy(want, repeated[int32](6, step))
	copy(want[2*step:], repeated[int32](6, step))
	want[step+1] = -1
	wantSame(s, contents(s.T, b), want)
	wantSame(s, contents(s.T, back), want[step:])
	wantSame(s, contents(s.T, must(b.Slice(3, 3))), nil)

	alignment := must(info.Get(s.d, info.DeviceMemBaseAddrAlign)) / 8
	odd := must(b.Slice(1, 2))
	wantError(s.T, s.kernel("add").Run(compute.Global(1), odd, int32(1)),
		"argument 0", fmt.Sprintf("to %d bytes, so begin at a multiple of %d", alignment, alignment/4))
	if odd.Raw() != (icd.Mem{}) {
		s.Error("a slice that the device cannot align has a handle")
	}
	wantError(s.T, second(compute.View[int32](must(must(compute.View[byte](b)).Slice(1, 5)))), "begins at byte 1")
	wantError(s.T, second(b.Slice(0, 4*step+1)), "the buffer has 4096 values")
	wantError(s.T, second(b.Slice(-step, 0)), "the buffer has 4096 values")
	wantError(s.T, second(compute.View[[3]byte](b)), "16384 bytes are not a multiple of 3")
	wantError(s.T, second(compute.View[*byte](b)), "refers to the host's memory")

	s.check(back.Close())
	s.wantIs(compute.ErrClosed, inner.Fill(0), bytes.Fill([4]byte{}), second(back.Slice(0, 1)))
	wantSame(s, contents(s.T, b), want)
}

func mapReadsAndWrites(s *suite) {
	const n = 4096
	unified := s.d.Traits().SharesMemory
	for _, option := range []compute.BufferOption{0, compute.Mappable} {
		b := must(compute.BufferOf(s.d, repeated[int32](1, n), option))
		add := s.kernel("add")
		s.check(add.Run(compute.Global(n), b, int32(1)))
		var kept []int32
		s.check(must(b.Slice(n/2, n)).Map(s.Context(), func(values []int32) {
			wantSame(s, values, repeated[int32](2, n/2))
			clear(values)
			kept = values
			wantError(s.T, b.Fill(0), "in use by a call of Map")
			wantError(s.T, add.Run(compute.Global(n), b, int32(1)), "in use by a call of Map")
		}))
		s.check(add.Run(compute.Global(n), b, int32(1)))
		wantSame(s, contents(s.T, b), slices.Concat(repeated[int32](3, n/2), repeated[int32](1, n/2)))

		s.check(b.Map(s.Context(), func(values []int32) {
			if unified && option == compute.Mappable && &values[n/2] != &kept[0] {
				s.Error("a Mappable buffer was copied")
			}
			s.check(b.Close())
		}))
		next := must(compute.NewBuffer[int32](s.d, n, option))
		s.check(s.d.Finish(s.Context()))
		runtime.GC()
		kept[0] = 9 // against the rules, but it must harm nothing
		wantSame(s, contents(s.T, next), make([]int32, n))
	}
}

func droppedBuffersAreFreed(s *suite) {
	needsHandles(s.T, s.d)
	const size = 1 << 20
	s = newSuite(s.T, s.mode.withMemory(64<<20))
	raw := must(compute.BufferOf(s.d, repeated[byte](1, size))).Raw()
	part := must(must(compute.BufferOf(s.d, repeated[byte](2, size))).Slice(0, 10))
	for range 100 {
		must(compute.NewBuffer[byte](s.d, size))
		if used := s.d.Usage().InUse; used > 20*size {
			s.Fatalf("%d bytes are in use", used)
		}
	}
	eventually(s, "the dropped buffers were freed", func() bool {
		runtime.GC()
		return s.d.Usage().InUse == 2*size
	})
	got := make([]byte, size)
	s.check(s.d.Finish(s.Context()), s.d.RawQueue().EnqueueReadBuffer(raw, true, 0, got, nil, nil))
	wantSame(s, got, repeated[byte](1, size))
	wantSame(s, contents(s.T, part), repeated[byte](2, 10))
}

func thePoolIsBounded(s *suite) {
	s = newSuite(s.T, s.mode.withMemory(16<<20))
	for i := range 20 {
		s.check(must(compute.NewBuffer[byte](s.d, 1<<20+i<<17)).Close())
		if u := s.d.Usage(); u.Pooled == 0 || u.Pooled > u.MaxPooled {
			s.Fatalf("the device holds %+v", u)
		}
	}
}

func impossibleBuffersAreRefused(s *suite) {
	const limit = "the device's limit for one buffer is"
	wantError(s.T, second(compute.NewBuffer[float32](s.d, -1)), "-1 is not a possible number")
	wantError(s.T, second(compute.NewHost[int64](s.d, math.MaxInt/4)), "not a possible number of int64")
	wantError(s.T, second(compute.NewBuffer[byte](s.d, math.MaxInt/2)), limit)
	wantError(s.T, second(compute.NewBuffer[byte](s.d, math.MaxInt/2, compute.Mappable)), limit)
	wantError(s.T, second(compute.NewHost[byte](s.d, math.MaxInt/2)), limit)
}

func closedObjectsAreRefused(s *suite) {
	ctx := s.Context()
	uses := func(b *compute.Buffer[int32]) []error {
		return []error{
			b.Read(ctx, []int32{0}), b.Write(ctx, []int32{0}), b.WriteAt(ctx, nil, 0), second(b.StartRead([]int32{0})),
			b.Fill(1), b.Map(ctx, func([]int32) {}),
		}
	}
	closed := must(compute.NewBuffer[int32](s.d, 1))
	b := must(compute.NewBuffer[int32](s.d, 1))
	stream := must(s.d.NewStream())
	s.check(closed.Close(), closed.Close(), stream.Close(), stream.Close())
	s.wantIs(compute.ErrClosed, uses(closed)...)
	s.wantIs(compute.ErrClosed, uses(b.On(stream))...)
	s.wantIs(compute.ErrClosed, stream.Finish(ctx), stream.After())

	write := must(b.StartWrite([]int32{1}))
	s.check(s.d.Close(), s.d.Close(), b.Close(), write.Wait(ctx))
	<-write.Done()
	s.wantIs(compute.ErrClosed, uses(b)...)
	s.wantIs(compute.ErrClosed, s.d.Finish(ctx), second(s.d.NewStream()),
		second(compute.NewBuffer[byte](s.d, 1)), second(compute.NewHost[byte](s.d, 1)))
	if b.Raw() != (icd.Mem{}) || stream.Raw() != (icd.Queue{}) || s.d.RawQueue() != (icd.Queue{}) {
		s.Error("a closed object gives its handle")
	}
}
