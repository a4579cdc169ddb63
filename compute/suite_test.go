package compute_test

import (
	"context"
	"errors"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"clq.example/clq.git/compute"
	"clq.example/clq.git/info"
	"clq.example/clq.git/tests/rig"
)

const suiteKernels = `
kernel void add(global int *x, int n) { x[get_global_id(0)] += n; }
kernel void assign(global int *to, global const int *from) { to[get_global_id(0)] = from[get_global_id(0)]; }
kernel void churn(global uint *x, uint rounds) {
	uint value = x[0];
	for (uint i = 0; i < rounds; i++) value = (value ^ value >> 7) * 2654435761u;
	x[0] = value;
}`

// Lengths of int32 buffers that take each way through a transfer.
const (
	tiny   = 100     // one piece, with no event
	medium = 70_001  // some pieces, on one goroutine
	large  = 600_011 // several goroutines
)

// A suite is a test's own device, and what is made from it.
type suite struct {
	*testing.T
	d        *compute.Device
	discrete bool // it acts as a discrete GPU, whatever it is
	program  func() *compute.Program
}

func newSuite(t *testing.T, discrete bool, options ...compute.Option) *suite {
	s := &suite{T: t, discrete: discrete}
	s.d = s.openAnother(options...)
	s.program = sync.OnceValue(func() *compute.Program { return s.build(suiteKernels) })
	return s
}

// binaries maps a source to its program's binary. A process has one driver.
var binaries sync.Map

// build compiles a source once in a process, since each part has a device of its own.
func (s *suite) build(source string) *compute.Program {
	if binary, ok := binaries.Load(source); ok {
		return must(s.d.Load(binary.([]byte)))
	}
	program := must(s.d.Build(source))
	binaries.Store(source, must(program.Binary()))
	return program
}

func (s *suite) openAnother(options ...compute.Option) *compute.Device {
	d := must(compute.Open(compute.Best, options...))
	if s.discrete {
		d.ActAsDiscreteGPU()
	}
	s.Cleanup(func() { rig.Check(s, d.Close()) })
	return d
}

// runSuite runs each part on each real driver, under the name of its function. On
// PoCL, it runs them again as on a discrete GPU.
func runSuite(t *testing.T, parts ...func(*suite)) {
	rig.OnEachDriver(t, func(t *testing.T) {
		modes := []string{"as it is"}
		if must(info.Get(open(t).Raw().Platform(), info.PlatformName)) == "Portable Computing Language" {
			modes = append(modes, "staged")
		}
		for _, mode := range modes {
			for _, part := range parts {
				name := runtime.FuncForPC(reflect.ValueOf(part).Pointer()).Name()
				name = name[strings.LastIndex(name, ".")+1:]
				t.Run(mode+"/"+name, func(t *testing.T) { part(newSuite(t, mode == "staged")) })
			}
		}
	})
}

func (s *suite) kernel(name string) *compute.Kernel { return must(s.program().Kernel(name)) }

func (s *suite) check(errs ...error) {
	s.Helper()
	rig.Check(s, errors.Join(errs...))
}

func (s *suite) wantIs(target error, errs ...error) {
	s.Helper()
	for i, err := range errs {
		if !errors.Is(err, target) {
			s.Errorf("call %d: got %v, want %v", i, err, target)
		}
	}
}

// soon returns a context that ends in a moment.
func (s *suite) soon() context.Context {
	ctx, cancel := context.WithTimeout(s.Context(), 20*time.Millisecond)
	s.Cleanup(cancel)
	return ctx
}

// block keeps a stream busy until release is called, which fails the test if
// something has waited for the stream instead. A real GPU gets a long kernel,
// since its driver treats that differently from a user event.
func (s *suite) block(stream *compute.Stream) (release func()) {
	if s.d.IsSimulator() {
		s.Skip("the simulator runs every command at once")
	}
	var blocker *compute.Event
	open := func() error { return nil }
	if must(info.Get(s.d, info.DeviceType))&info.DeviceTypeCPU == 0 {
		x := must(compute.NewBuffer[uint32](s.d, 1))
		blocker = must(s.kernel("churn").On(stream).Start(compute.Global(1), x, uint32(150_000_000)))
	} else {
		var err error
		blocker, open, err = s.d.Block(stream)
		s.check(err)
		open = sync.OnceValue(open)
		time.AfterFunc(10*time.Second, func() { _ = open() })
		s.Cleanup(func() { s.check(open()) })
	}
	return func() {
		s.Helper()
		if blocker.Wait(s.soon()) == nil {
			s.Error("a call waited for the stream's earlier command")
		}
		s.check(open(), blocker.Wait(s.Context()))
	}
}

// eventually fails the test unless a condition comes to hold.
func (s *suite) eventually(what string, holds func() bool) {
	s.Helper()
	for deadline := time.Now().Add(30 * time.Second); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			s.Fatalf("it never happened that %s", what)
		}
	}
}

// wantSame is for slices that are too long to print.
func wantSame[T comparable](t testing.TB, got, want []T) {
	t.Helper()
	if len(got) != len(want) {
		t.Errorf("got %d values, want %d", len(got), len(want))
		return
	}
	for i := range want {
		if got[i] != want[i] {
			t.Errorf("value %d of %d is %v, want %v", i, len(want), got[i], want[i])
			return
		}
	}
}

func repeated[T any](value T, n int) []T { return slices.Repeat([]T{value}, n) }
