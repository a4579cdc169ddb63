package bench

import (
	"fmt"
	"testing"

	"golang.org/x/sys/unix"

	"clq.example/clq.git/info"
	"clq.example/clq.git/tests/bench/testdata/serve"
	"clq.example/clq.git/tests/rig"
)

// BenchmarkCompute sets package compute beside the same jobs in C, with blocking
// calls on ordinary memory. With -benchtime 9x it takes about a minute on a GPU.
func BenchmarkCompute(b *testing.B) {
	all := machines()
	if !onHost() {
		for _, driver := range []rig.Driver{rig.PoCL7, rig.Rusticl} {
			env := func(b *testing.B) []string { return rig.Env(b, driver.Library(b)) }
			all = append(all, machine{name: string(driver), env: env})
		}
	}
	for _, m := range all {
		b.Run(m.name, func(b *testing.B) {
			subject := start(b, m.env(b), "subject")
			peer := start(b, m.env(b), "peer")
			for _, s := range []server{subject, peer} {
				s.loop(b, "build-jobs", 1, new(int))()
			}
			for _, size := range serve.Sizes() {
				if size <= 256<<20 || m.name != string(rig.Rusticl) { // it has 2 GiB in all
					benchmarkSize(b, m, subject, peer, size)
				}
			}
			benchmarkSmallWork(b, m, subject, peer)
			if m.gpu {
				benchmarkGPU(b, subject, peer)
			}
		})
	}
}

// BenchmarkIsolated sets a device in a worker beside the same in one process.
func BenchmarkIsolated(b *testing.B) {
	for _, m := range machines() {
		b.Run(m.name, func(b *testing.B) {
			isolated := start(b, m.env(b), "subject")
			inProcess := start(b, m.env(b), "subject")
			peer := start(b, m.env(b), "peer")
			isolated.loop(b, "build-isolated-jobs", 1, new(int))()
			inProcess.loop(b, "build-jobs", 1, new(int))()
			peer.loop(b, "build-jobs", 1, new(int))()

			row{
				work: "write 1 KiB, launch, read", loop: serve.Sized("job", 1<<10), against: "C", other: peer,
				n: 1000, unit: duration, target: m.onGPU(faster(0.9)), allocates: true,
			}.run(b, isolated)
			for _, r := range []row{
				{work: "write 1 MiB, launch, read", loop: serve.Sized("job", 1<<20), n: 64},
				{work: "write 16 MiB, launch, read", loop: serve.Sized("job", 16<<20), n: 8},
				{work: "write 256 MiB, launch, read", loop: serve.Sized("job", 256<<20), n: 1},
				{work: "a launch with three changing arguments", loop: "launch-three", n: 3200},
				{work: "jobs of 16 KiB from 8 goroutines", loop: serve.Sized("shared", 8), n: 3200},
				{work: "jobs of 16 KiB from 64 goroutines", loop: serve.Sized("shared", 64), n: 3200},
			} {
				r.against = "one process"
				r.other = inProcess
				r.unit = duration
				r.target = m.onGPU(atMost(1.15))
				r.allocates = true
				r.run(b, isolated)
			}
			b.Run("Open", func(b *testing.B) {
				comparison{
					against: "one process", ours: timeOpen(b, m, "isolated"), other: timeOpen(b, m, "here"), unit: duration,
					target: target{text: "at most 30 ms more", met: func(ours, other float64) bool { return ours-other <= 30e6 }},
				}.run(b)
			})
		})
	}
}

func timeOpen(b *testing.B, m machine, way string) side {
	return func() (ns float64) {
		_, err := fmt.Sscan(rig.Output(b, m.env(b), file(b, "subject"), "-open", way), &ns)
		rig.Check(b, err)
		return ns
	}
}

// repeats is how many operations on that many bytes make a measurement.
func repeats(size int) int { return max(1, min(500, 64<<20/size)) }

func benchmarkSize(b *testing.B, m machine, subject, peer server, size int) {
	for _, r := range []row{
		{work: "write, launch, read", loop: "job"},
		{work: "write", loop: "write"},
		{work: "read", loop: "read"},
		{work: "new buffer, launch, read, close", loop: "fresh"},
	} {
		r.target = m.onGPU(speedTarget(r.loop, size))
		r.work += fmt.Sprint(", ", info.Bytes(size))
		r.loop = serve.Sized(r.loop, size)
		r.against = "C"
		r.other = peer
		r.n = repeats(size)
		r.unit = duration
		r.allocates = true
		r.run(b, subject)
	}
	if size != 1<<10 && size != 256<<20 {
		return
	}
	for _, loop := range []string{"fill", "copy"} {
		row{
			work: fmt.Sprint(loop, " on the device, ", info.Bytes(size)), loop: serve.Sized(loop, size),
			against: "the raw call", other: subject, otherLoop: serve.Sized("raw-"+loop, size),
			n: 4 * repeats(size), unit: duration, allocates: true,
		}.run(b, subject)
	}
}

func speedTarget(loop string, size int) target {
	switch {
	case (loop == "write" || loop == "read") && size >= 64<<20, loop == "fresh" && size == 4<<20:
		return faster(2.5)
	case loop == "fresh" && size == 64<<20:
		return faster(10)
	}
	return target{}
}

func benchmarkSmallWork(b *testing.B, m machine, subject, peer server) {
	rows := []row{
		{work: "a launch with three changing arguments", loop: "launch-three", against: "C", other: peer, target: atMost(1.25)},
		{
			work: "the same beside an idle stream", loop: "launch-three-beside",
			against: "C", other: peer, otherLoop: "launch-three", target: atMost(1.25),
		},
		{
			work: "write 1 KiB, launch, read", loop: serve.Sized("job", 1<<10),
			against: "hand-tuned C", other: peer, otherLoop: "tuned-job", target: atMost(1.2),
		},
		{
			work: "a new buffer of another size for each job", loop: "fresh-varying",
			against: "one size", other: subject, otherLoop: serve.Sized("fresh", 1<<10), target: atMost(1.1),
		},
	}
	for _, workers := range serve.Workers()[1:] {
		work := fmt.Sprintf("jobs of 16 KiB from %d goroutines", workers)
		loop := serve.Sized("shared", workers)
		rows = append(rows,
			row{work: work, loop: loop, against: "threads in C", other: peer, target: faster(2.5)},
			row{
				work: work + " or one", loop: loop,
				against: "one goroutine", other: subject, otherLoop: serve.Sized("shared", 1), target: atMost(0.85),
			})
	}
	for _, r := range rows {
		r.n = 3200
		r.unit = duration
		r.target = m.onGPU(r.target)
		r.allocates = true
		r.run(b, subject)
	}
}

func benchmarkGPU(b *testing.B, subject, peer server) {
	for _, way := range []string{"write", "read"} {
		row{
			work: way + " of an ordinary slice, 256 MiB", loop: serve.Sized(way, serve.TransferSize),
			against: "page-locked memory in C", other: peer, otherLoop: way,
			n: 2, unit: rate, allocates: true,
		}.run(b, subject)
	}
	for work, suffix := range map[string]string{"a Host": "", "an ordinary slice": "-ordinary"} {
		row{
			work: "a pipeline on two streams, from " + work, loop: "two-streams" + suffix,
			against: "one stream", other: subject, otherLoop: "one-stream" + suffix,
			n: 32, unit: duration, target: faster(1.7), allocates: true,
		}.run(b, subject)
	}
	b.Run("a core's time that a long wait takes", func(b *testing.B) {
		comparison{
			against: "C",
			ours:    subject.cpuShare(b, "long-wait"),
			other:   peer.cpuShare(b, "long-wait"),
			unit:    percent,
			target:  under(0.05, percent),
		}.run(b)
	})
}

func percent(share float64) string { return fmt.Sprintf("%.1f%%", 100*share) }

// cpuShare measures a loop's processor time over its wall-clock time.
func (s server) cpuShare(b *testing.B, name string) side {
	cpuTime := func() float64 {
		var now unix.Timespec
		rig.Check(b, unix.ClockGettime(int32(^s.pid<<3|2), &now)) // the id that clock_getcpuclockid gives
		return float64(now.Nano())
	}
	return func() float64 {
		before := cpuTime()
		elapsed := s.loop(b, name, 1, new(int))()
		return (cpuTime() - before) / elapsed
	}
}
