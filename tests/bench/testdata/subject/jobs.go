package main

import (
	"context"
	"log"
	"slices"
	"sync"
	"time"

	"clq.example/clq.git/compute"
	"clq.example/clq.git/icd"
	"clq.example/clq.git/tests/bench/testdata/serve"
)

// jobs are the loops of BenchmarkCompute. They use ordinary slices, and a context
// that can be cancelled.
type jobs struct {
	ctx                     context.Context
	device                  *compute.Device
	increment, scale, churn *compute.Kernel
	buffer                  *compute.Buffer[uint32]
	values                  []uint32
}

func addJobs(loops map[string]func(int), first *compute.Device) {
	ctx, cancel := context.WithCancel(context.Background())
	_ = cancel // they run until the process ends
	j := &jobs{ctx: ctx}
	build := func(option compute.Option) {
		// The other loops have taken raw handles of the first device. A usual program has not, and opens only one.
		check(first.Close())
		j.device = must(compute.Open(compute.Use(first.Raw()), option))
		program := must(j.device.Build(serve.JobKernels))
		j.increment = must(program.Kernel("increment"))
		j.scale = must(program.Kernel("scale"))
		j.churn = must(program.Kernel("churn"))
	}
	loops["build-jobs"] = func(int) { build(nil) }
	loops["build-isolated-jobs"] = func(int) { build(compute.Isolated) }
	sized := func(name string, step func()) {
		serve.AddSized(loops, name, func(size, n int) {
			j.resize(size)
			for range n {
				step()
			}
			if name == "write" {
				check(j.device.Finish(ctx))
			}
		})
	}
	sized("job", func() { j.job(j.buffer, j.values) })
	sized("write", func() { check(j.buffer.Write(ctx, j.values)) })
	sized("read", func() { check(j.buffer.Read(ctx, j.values)) })
	sized("fresh", func() { j.freshJob(j.values) })
	j.addSmallWork(loops)
	loops["long-wait"] = func(int) {
		j.resize(4)
		check(j.churn.Run(compute.Global(1), j.buffer, uint32(serve.LongRounds)))
		check(j.buffer.Read(ctx, j.values))
	}
	j.addDeviceCopies(loops)
	j.addPipelines(loops)
}

func (j *jobs) resize(size int) {
	if len(j.values) != size/4 {
		check(j.buffer.Close())
		j.values = slices.Repeat([]uint32{1}, size/4)
		j.buffer = must(compute.NewBuffer[uint32](j.device, size/4))
	}
}

func (j *jobs) job(buffer *compute.Buffer[uint32], values []uint32) {
	check(buffer.Write(j.ctx, values))
	j.launchAndRead(buffer, values)
}

func (j *jobs) launchAndRead(buffer *compute.Buffer[uint32], values []uint32) {
	want := values[len(values)-1] + 1
	check(j.increment.Run(compute.Global(len(values)), buffer))
	check(buffer.Read(j.ctx, values))
	if values[0] != want || values[len(values)-1] != want {
		log.Fatalf("a job of %d values gave a wrong result", len(values))
	}
}

func (j *jobs) freshJob(values []uint32) {
	fresh := must(compute.BufferOf(j.device, values))
	j.launchAndRead(fresh, values)
	check(fresh.Close())
}

func (j *jobs) addSmallWork(loops map[string]func(int)) {
	loops["launch-three"] = j.launchThree
	loops["launch-three-beside"] = func(n int) {
		idle := must(j.device.NewStream())
		j.launchThree(n)
		check(idle.Close())
	}
	loops["fresh-varying"] = func(n int) { // from 4 bytes to 2 KiB, so 1 KiB on average
		values := make([]uint32, 512)
		for i := range n {
			clear(values)
			j.freshJob(values[:1+i*167%len(values)])
		}
	}
	for _, workers := range serve.Workers() {
		loops[serve.Sized("shared", workers)] = func(n int) { j.shared(workers, n) }
	}
}

// launchThree changes all three arguments for each launch.
func (j *jobs) launchThree(n int) {
	x := must(compute.NewBuffer[uint32](j.device, serve.Items))
	y := must(compute.NewBuffer[uint32](j.device, serve.Items))
	for i := range uint32(n) {
		check(j.scale.Run(compute.Global(serve.Items), i, x, y))
		x, y = y, x
	}
	check(j.device.Finish(j.ctx))
	check(x.Close())
	check(y.Close())
}

func (j *jobs) shared(workers, n int) {
	var group sync.WaitGroup
	for range workers {
		group.Go(func() {
			values := make([]uint32, serve.SharedSize/4)
			buffer := must(compute.NewBuffer[uint32](j.device, len(values)))
			for range n / workers {
				j.job(buffer, values)
			}
			check(buffer.Close())
		})
	}
	group.Wait()
}

// addDeviceCopies times Fill and CopyFrom, and the raw calls on the same buffers.
func (j *jobs) addDeviceCopies(loops map[string]func(int)) {
	var to, from *compute.Buffer[uint32]
	var toRaw, fromRaw icd.Mem
	queue := sync.OnceValue(func() icd.Queue { return must(j.device.RawContext().CreateCommandQueue(j.device.Raw(), 0)) })
	add := func(name string, finish func() error, step func(size int) error) {
		serve.AddSized(loops, name, func(size, n int) {
			if to == nil || to.Len() != size/4 {
				check(to.Close())
				check(from.Close())
				to = must(compute.NewBuffer[uint32](j.device, size/4))
				from = must(compute.NewBuffer[uint32](j.device, size/4))
				toRaw = to.Raw()
				fromRaw = from.Raw()
			}
			for range n {
				check(step(size))
			}
			check(finish())
		})
	}
	finish := func() error { return j.device.Finish(j.ctx) }
	finishRaw := func() error { return queue().Finish() }
	pattern := []byte{4, 3, 2, 1}
	add("fill", finish, func(int) error { return to.Fill(0x01020304) })
	add("copy", finish, func(int) error { return to.CopyFrom(from) })
	add("raw-fill", finishRaw, func(size int) error {
		return queue().EnqueueFillBuffer(toRaw, pattern, 0, size, nil, nil)
	})
	add("raw-copy", finishRaw, func(size int) error {
		return queue().EnqueueCopyBuffer(fromRaw, toRaw, 0, 0, size, nil, nil)
	})
}

// A pipeline uploads batches, and runs a kernel on each that takes as long as its upload.
type pipeline struct {
	*jobs
	buffers [2]*compute.Buffer[uint32]
	batch   []uint32
	rounds  uint32
}

func (j *jobs) addPipelines(loops map[string]func(int)) {
	const length = 16 << 20
	for suffix, batch := range map[string]func() []uint32{
		"":          func() []uint32 { return must(compute.NewHost[uint32](j.device, length)).Slice() },
		"-ordinary": func() []uint32 { return slices.Repeat([]uint32{1}, length) },
	} {
		p := sync.OnceValue(func() *pipeline { return j.newPipeline(batch()) })
		loops["one-stream"+suffix] = func(n int) { p().run(nil, n) }
		loops["two-streams"+suffix] = func(n int) {
			uploads := must(j.device.NewStream())
			p().run(uploads, n)
			check(uploads.Close())
		}
	}
}

func (j *jobs) newPipeline(batch []uint32) *pipeline {
	p := &pipeline{jobs: j, batch: batch, rounds: 100}
	for i := range p.buffers {
		p.buffers[i] = must(compute.BufferOf(j.device, batch))
	}
	upload := j.fastest(func() { must(p.buffers[0].StartWrite(batch)) })
	for range 3 {
		kernel := j.fastest(func() { p.launch(p.buffers[0]) })
		p.rounds = max(1, uint32(float64(p.rounds)*float64(upload)/float64(kernel)))
	}
	return p
}

func (j *jobs) fastest(queue func()) time.Duration {
	var times []time.Duration
	for range 5 {
		began := time.Now()
		queue()
		check(j.device.Finish(j.ctx))
		times = append(times, time.Since(began))
	}
	return slices.Min(times)
}

func (p *pipeline) launch(buffer *compute.Buffer[uint32]) {
	check(p.churn.Run(compute.Global(buffer.Len()), buffer, p.rounds))
}

func (p *pipeline) run(uploads *compute.Stream, n int) {
	for i := range n {
		buffer := p.buffers[i%len(p.buffers)]
		must(buffer.On(uploads).StartWrite(p.batch))
		p.launch(buffer)
	}
	check(p.device.Finish(p.ctx))
}
