package compute_test

import (
	"context"
	"errors"
	"runtime/pprof"
	"slices"
	"sync"
	"testing"
	"time"

	"clq.example/clq.git/compute"
	"clq.example/clq.git/info"
)

func TestTransfers(t *testing.T) {
	runEverywhere(t,
		everySizeArrivesWhole,
		partsLandInPlace,
		startedTransfersKeepTheirOrder,
		wrongLengthsAreRefused,
		deadlinesHoldBehindOtherWork,
		deadlinesHoldBehindAFullQueue,
		deadlinesHoldDuringClose,
		aHostOutlivesItsClose,
		waitingReadsHoldNoThreads,
	)
}

func TestCommandsThatNobodyWaitsFor(t *testing.T) {
	runSuite(t, workStartsWithoutAWait, unwaitedCommandsTakeBoundedMemory)
}

func TestProfiles(t *testing.T) { runSuite(t, aProfileCoversTheWholeCommand) }

func everySizeArrivesWhole(s *suite) {
	for _, n := range []int{0, 1, tiny, 4097, 32 << 10, 32<<10 + 1, medium, large, 2<<20 + 1} {
		want := sequence[int32](n)
		host := must(compute.NewHost[int32](s.d, n))
		wantSame(s, host.Slice(), make([]int32, n))
		for _, ctx := range []context.Context{context.Background(), s.Context()} {
			for _, slice := range [][]int32{make([]int32, n), host.Slice()} {
				b := must(compute.NewBuffer[int32](s.d, n))
				copy(slice, want)
				s.check(b.Write(ctx, slice))
				clear(slice)
				s.check(b.Read(ctx, slice))
				wantSame(s, slice, want)
				s.check(b.Close())
			}
		}
	}
}

func partsLandInPlace(s *suite) {
	for _, n := range []int{tiny, large} {
		want := sequence[int32](n + 10)
		b := must(compute.BufferOf(s.d, want))
		s.check(b.WriteAt(s.Context(), repeated[int32](-1, n), 3), b.WriteAt(s.Context(), nil, n+10))
		must(b.StartWriteAt(repeated[int32](-2, n/2), 7))
		copy(want[3:], repeated[int32](-1, n))
		copy(want[7:], repeated[int32](-2, n/2))

		waited := make([]int32, n)
		started := make([]int32, n)
		s.check(b.ReadAt(s.Context(), waited, 5), must(b.StartReadAt(started, 9)).Wait(s.Context()))
		wantSame(s, waited, want[5:][:n])
		wantSame(s, started, want[9:][:n])
	}
}

func startedTransfersKeepTheirOrder(s *suite) {
	for _, n := range []int{0, tiny, large, 4<<20 + 1} {
		a := must(compute.NewBuffer[int32](s.d, n))
		b := must(compute.NewBuffer[int32](s.d, n))
		between := make([]int32, n)
		last := make([]int32, n)
		must(a.StartWrite(sequence[int32](n)))
		must(a.StartRead(between))
		s.check(a.Fill(-1))
		s.check(b.Write(s.Context(), between)) // it has yet to be filled
		must(b.StartRead(last))
		s.check(s.d.Finish(s.Context()))
		wantSame(s, last, sequence[int32](n))
		s.check(a.Close(), b.Close())
	}
}

func wrongLengthsAreRefused(s *suite) {
	x := must(compute.NewBuffer[float32](s.d, 4))
	for want, err := range map[string]error{
		"read a buffer: the slice has 3 values, but the buffer has 4": x.Read(s.Context(), make([]float32, 3)),
		"write a buffer: the slice has 5 values":                      second(x.StartWrite(make([]float32, 5))),
		"2 values from index 3 do not fit":                            x.WriteAt(s.Context(), make([]float32, 2), 3),
		"from index -1":                                               second(x.StartReadAt(make([]float32, 1), -1)),
	} {
		wantError(s.T, err, want)
	}
}

func deadlinesHoldBehindOtherWork(s *suite) {
	add := s.kernel("add")
	type attempt struct {
		b        *compute.Buffer[int32]
		slice    []int32
		isStaged bool
	}
	var attempts []attempt
	for _, n := range []int{tiny, medium, 2 * large} {
		for i, slice := range [][]int32{make([]int32, n), must(compute.NewHost[int32](s.d, n)).Slice()} {
			isDirect := i == 1 && s.d.Traits().CopiesAlone && isolation() == nil
			isStaged := !isDirect && !s.d.Traits().SharesMemory
			attempts = append(attempts, attempt{must(compute.BufferOf(s.d, repeated[int32](7, n))), slice, isStaged})
		}
	}
	other := must(compute.NewBuffer[int32](s.d, 1))
	unpooled := must(compute.NewBuffer[byte](s.d, 16<<20))
	unpooled.Raw()
	s.check(add.Run(compute.Global(1), other, int32(1)), s.d.Finish(s.Context()))

	release := s.block(nil)
	for _, a := range attempts {
		var launcher sync.WaitGroup
		launcher.Go(func() { s.check(add.Run(compute.Global(1), other, int32(1))) })
		s.wantIs(context.DeadlineExceeded, a.b.Read(s.soon(), a.slice))
		ctx := s.soon()
		if a.isStaged { // then it does not wait, and a slow machine must not cut it short
			ctx = s.Context()
		}
		if err := a.b.Write(ctx, a.slice); err == nil { // it needed the slice no longer
			s.check(a.b.Fill(7))
		} else {
			s.wantIs(context.DeadlineExceeded, err)
		}
		launcher.Wait()
	}
	s.wantIs(context.DeadlineExceeded, s.d.Finish(s.soon()))
	fresh := must(compute.BufferOf(s.d, sequence[int32](large)))
	started := make([]int32, large)
	read := must(fresh.StartRead(started))
	s.wantIs(context.DeadlineExceeded, read.Wait(s.soon()))
	host := must(compute.NewHost[byte](s.d, 1<<20))
	s.check(host.Close(), other.Close(), must(compute.NewBuffer[byte](s.d, 1<<20, compute.Mappable)).Close())
	s.check(must(unpooled.Slice(0, 1)).Close(), unpooled.Close(), must(s.d.NewStream()).Close())
	release()

	s.check(read.Wait(s.Context()))
	wantSame(s, started, sequence[int32](large))
	for _, a := range attempts {
		wantSame(s, a.slice, make([]int32, len(a.slice)))
		wantSame(s, contents(s.T, a.b), repeated[int32](7, len(a.slice)))
	}
}

func deadlinesHoldBehindAFullQueue(s *suite) {
	add := s.kernel("add")
	host := must(compute.NewHost[int32](s.d, 1))
	counter := must(compute.NewBuffer[int32](s.d, 1))
	release := s.block(nil)
	var launcher sync.WaitGroup
	launcher.Go(func() {
		for range 2000 {
			s.check(add.Run(compute.Global(1), counter, int32(1)))
		}
	})
	launcher.Go(func() {
		for range 2000 {
			must(must(compute.NewBuffer[int32](s.d, 1)).StartWrite(host.Slice()))
		}
	})
	for range 5 {
		s.wantIs(context.DeadlineExceeded, counter.Read(s.soon(), []int32{0}), s.d.Finish(s.soon()))
	}
	release()
	launcher.Wait()
	wantSame(s, contents(s.T, counter), []int32{2000})
}

func deadlinesHoldDuringClose(s *suite) {
	small := must(compute.NewBuffer[int32](s.d, tiny))
	big := must(compute.NewBuffer[int32](s.d, large))
	release := s.block(nil)
	var readers, closer sync.WaitGroup
	for _, b := range []*compute.Buffer[int32]{small, big} {
		readers.Go(func() {
			ctx, cancel := context.WithTimeout(s.Context(), 200*time.Millisecond)
			defer cancel()
			err := b.Read(ctx, make([]int32, b.Len()))
			if !errors.Is(err, compute.ErrClosed) { // on a busy machine, Close may come first
				s.wantIs(context.DeadlineExceeded, err)
			}
		})
	}
	time.Sleep(50 * time.Millisecond)
	closer.Go(func() { s.check(s.d.Close()) })
	readers.Wait()
	release()
	closer.Wait()
}

func aHostOutlivesItsClose(s *suite) {
	want := sequence[int32](large)
	for _, d := range []*compute.Device{s.d, s.openAnother()} {
		b := must(compute.BufferOf(d, want))
		for range 5 {
			host := must(compute.NewHost[int32](s.d, large))
			slice := host.Slice()
			var closer sync.WaitGroup
			closer.Go(func() { s.check(host.Close()) })
			s.check(b.Read(s.Context(), slice), must(b.StartWrite(slice)).Wait(s.Context()))
			closer.Wait()
			wantSame(s, slice, want)
			if host.Slice() != nil {
				s.Error("a closed Host gives its slice")
			}
		}
	}
	kept := must(compute.NewHost[int32](s.d, large)).Slice()
	must(must(compute.BufferOf(s.d, want)).StartRead(kept))
	s.check(s.d.Close())
	wantSame(s, kept, want)
}

func waitingReadsHoldNoThreads(s *suite) {
	b := must(compute.BufferOf(s.d, sequence[int32](1000)))
	release := s.block(nil)
	threads := pprof.Lookup("threadcreate")
	before := threads.Count()
	got := make([]int32, 1000)
	var readers sync.WaitGroup
	for i := range got {
		readers.Go(func() { s.check(b.ReadAt(context.Background(), got[i:i+1], i)) })
	}
	eventually(s, "the reads were queued", func() bool { return s.d.Usage().Backlog >= 500 })
	if added := threads.Count() - before; added > 50 {
		s.Errorf("%d threads were added", added)
	}
	release()
	readers.Wait()
	wantSame(s, got, sequence[int32](1000))
}

// The launches are watched through a second queue, which flushes only itself.
func workStartsWithoutAWait(s *suite) {
	needsHandles(s.T, s.d)
	if s.isOclgrind() {
		s.Skip("Oclgrind is not thread-safe")
	}
	b := must(compute.NewBuffer[int32](s.d, 1))
	raw := b.Raw()
	add := s.kernel("add")
	spy := must(s.d.RawContext().CreateCommandQueue(s.d.Raw(), 0))
	defer func() { s.check(spy.Release()) }()
	for range 3 {
		s.check(add.Run(compute.Global(1), b, int32(1)))
	}
	eventually(s, "the launches ran", func() bool {
		got := make([]byte, 4)
		s.check(spy.EnqueueReadBuffer(raw, true, 0, got, nil, nil))
		return slices.Contains(got, 3)
	})
}

func unwaitedCommandsTakeBoundedMemory(s *suite) {
	b := must(compute.NewBuffer[int32](s.d, 1))
	for i := range int32(1000) {
		s.check(b.Write(s.Context(), []int32{i}))
		if i%2 == 0 {
			must(b.StartWrite([]int32{i}))
		}
	}
	eventually(s, "the commands were let go", func() bool { return s.d.Usage().Backlog < 32 })
	wantSame(s, contents(s.T, b), []int32{999})
}

func aProfileCoversTheWholeCommand(s *suite) {
	data := make([]int32, large)
	untimed := must(must(compute.BufferOf(s.d, data)).StartWrite(data))
	wantError(s.T, second(untimed.Profile(s.Context())), "compute.Profiling")

	if must(info.Get(s.d, info.DeviceQueueOnHostProperties))&info.QueueProfilingEnable == 0 {
		s.Skip("the driver cannot time commands")
	}
	timed := newSuite(s.T, s.mode, nil, compute.Profiling)
	b := must(compute.NewBuffer[int32](timed.d, large))
	var previous compute.Profile
	for _, e := range []*compute.Event{
		must(b.StartWrite(data)),
		must(timed.kernel("add").Start(compute.Global(1000), b, int32(1))),
		must(b.StartRead(make([]int32, large))),
	} {
		p := must(e.Profile(s.Context()))
		if p.Started < p.Queued || p.Duration() <= 0 || p.Started < previous.Started {
			s.Errorf("got %+v after %+v", p, previous)
		}
		previous = p
	}
}
