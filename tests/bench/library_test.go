package bench

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"testing"

	"clq.example/clq.git/tests/bench/testdata/serve"
	"clq.example/clq.git/tests/rig"
)

// A server is a process that has a device open, and times loops on request.
type server struct {
	requests io.Writer
	answers  *bufio.Reader
}

func start(b *testing.B, env []string, name string) server {
	cmd := exec.Command(file(b, name))
	cmd.Env, cmd.Stderr = env, os.Stderr
	requests, err := cmd.StdinPipe()
	rig.Check(b, err)
	answers, err := cmd.StdoutPipe()
	rig.Check(b, err)
	rig.Check(b, cmd.Start())
	b.Cleanup(func() { rig.Check(b, errors.Join(requests.Close(), cmd.Wait())) })
	return server{requests, bufio.NewReader(answers)}
}

// loop times n operations, and notes what one allocates.
func (s server) loop(b *testing.B, name string, n int, allocations *int) side {
	return func() (ns float64) {
		fmt.Fprintln(s.requests, name, n)
		_, err := fmt.Fscanln(s.answers, &ns, allocations)
		rig.Check(b, err)
		return ns
	}
}

func rate(ns float64) string { return fmt.Sprintf("%.1f GB/s", serve.TransferSize/ns) }

func BenchmarkLibrary(b *testing.B) {
	for _, m := range machines() {
		b.Run(m.name, func(b *testing.B) {
			env := m.env(b)
			subject, peer := start(b, env, "subject"), start(b, env, "peer")
			onGPU := func(t target) target { return map[bool]target{true: t}[m.gpu] }
			for _, row := range []struct {
				work, loop string
				against    string
				other      server
				otherLoop  string
				n          int
				unit       func(float64) string
				target     target
				allocFree  bool
			}{
				{"Get of a scalar", "scalar", "cgo", peer, "scalar", 200_000, duration, faster(3), true},
				{"Get of a string", "string", "cgo", peer, "string", 200_000, duration, faster(8), true},
				{"an extension test", "extension", "cgo", peer, "extension", 50_000, duration, faster(8), true},
				{"Get on every core", "parallel", "cgo", peer, "parallel", 200_000, duration, target{}, true},
				{"a raw call", "raw", "purego.SyscallN", subject, "syscall", 200_000, duration, atMost(1.15), true},
				{"a launch", "launch", "C", peer, "launch", 10_000, duration, onGPU(faster(0.95)), true},
				{"a launch with a new scalar", "launch-changing", "C", peer, "launch-changing", 10_000, duration, onGPU(faster(0.95)), true},
				{"a launch by bare SyscallN", "bare-launch", "C", peer, "launch", 10_000, duration, target{}, true},
				{"a launch with a new scalar by bare SyscallN", "bare-launch-changing", "C", peer, "launch-changing", 10_000, duration, target{}, true},
				{"a page-locked write", "write", "C", peer, "write", 2, rate, onGPU(faster(0.97)), false},
				{"a page-locked read", "read", "C", peer, "read", 2, rate, onGPU(faster(0.97)), false},
				{"a page-locked write's gain", "write", "an ordinary slice", subject, "write-ordinary", 2, rate, onGPU(faster(4)), false},
				{"a page-locked read's gain", "read", "an ordinary slice", subject, "read-ordinary", 2, rate, onGPU(faster(4)), false},
			} {
				b.Run(row.work, func(b *testing.B) {
					var allocations int
					comparison{
						row.against,
						subject.loop(b, row.loop, row.n, &allocations), row.other.loop(b, row.otherLoop, row.n, new(int)),
						row.unit, row.target,
					}.run(b)
					b.ReportMetric(float64(allocations), "allocs/op")
					if row.allocFree && allocations > 0 {
						b.Errorf("%d allocations for each operation, want none", allocations)
					}
				})
			}
		})
	}
}
