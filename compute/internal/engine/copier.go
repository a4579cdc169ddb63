package engine

import (
	"context"
	"runtime"
	"sync/atomic"
	"time"

	"clq.example/clq.git/internal/backend"
)

// A copier shares large copies among helper goroutines, since one core copies
// several times slower than a GPU's bus. The helpers never call the driver, which
// is much slower when its calls come from several threads. Nothing here takes or
// needs the engine's lock.
type copier struct {
	job        atomic.Pointer[copyJob] // the newest; a channel would put helpers to sleep on its lock
	patience   time.Duration           // how long a helper looks for its next job
	maxWorkers int
	helpers    atomic.Int32
}

// A copyJob is rows that several goroutines copy, one task at a time. Whoever made
// it works too, so it ends even if no helper gets a core.
type copyJob struct {
	transfer    *transfer
	packed      []byte
	first, rows int
	rowsPerTask int
	tasks       int32
	taken, done atomic.Int32
}

const (
	bytesPerWorker = 256 << 10 // less is not worth waking a thread for
	minTask        = 64 << 10
)

func (c *copier) init(cpu bool) {
	c.maxWorkers = min(12, runtime.GOMAXPROCS(0))
	c.patience = 200 * time.Microsecond
	if cpu { // the next kernel needs the cores
		c.patience = 10 * time.Microsecond
	}
}

// copyUntil copies all of a transfer to or from packed, unless ctx ends first.
func (c *copier) copyUntil(ctx context.Context, t *transfer, packed []byte) error {
	step := max(1, maxWritePiece/t.rowSize)
	for first := 0; first < t.rows; first += step {
		if err := ctx.Err(); err != nil {
			return err
		}
		c.copy(t, packed[first*t.rowSize:], first, min(step, t.rows-first))
	}
	return nil
}

// copy copies rows of a transfer's slice to or from packed, whose rows have no gaps.
func (c *copier) copy(t *transfer, packed []byte, first, rows int) {
	helpers := min(t.size()/bytesPerWorker, c.maxWorkers) - 1
	if helpers < 1 {
		t.copyRows(packed, first, rows)
		return
	}
	job := &copyJob{transfer: t, packed: packed, first: first, rows: rows}
	job.rowsPerTask = max(1, minTask/t.rowSize, rows/64)
	job.tasks = int32((rows + job.rowsPerTask - 1) / job.rowsPerTask)
	c.job.Store(job)
	defer c.job.CompareAndSwap(job, nil)
	for int(c.helpers.Load()) < helpers {
		c.helpers.Add(1)
		go c.help()
	}

	job.work()
	const longestTask = 300 * time.Microsecond
	for began := time.Now(); job.done.Load() < job.tasks; {
		if waited := time.Since(began); waited > longestTask { // a helper has lost its core
			backend.Nap(waited)
		}
	}
}

func (c *copier) help() {
	defer c.helpers.Add(-1)
	var last *copyJob
	for idleSince := time.Now(); time.Since(idleSince) < c.patience; {
		if job := c.job.Load(); job != nil && job != last {
			job.work()
			last = job
			idleSince = time.Now()
		}
	}
}

func (job *copyJob) work() {
	for task := job.taken.Add(1); task <= job.tasks; task = job.taken.Add(1) {
		skipped := int(task-1) * job.rowsPerTask
		t := job.transfer
		t.copyRows(job.packed[skipped*t.rowSize:], job.first+skipped, min(job.rowsPerTask, job.rows-skipped))
		job.done.Add(1)
	}
}

func (t *transfer) copyRows(packed []byte, first, rows int) {
	length := t.rowSize
	if t.Stride == t.rowSize {
		length *= rows
		rows = 1
	}
	for i := range rows {
		ours := packed[i*length:][:length]
		theirs := t.Data[(first+i)*t.Stride:][:length]
		if t.Write {
			copy(ours, theirs)
		} else {
			copy(theirs, ours)
		}
	}
}
