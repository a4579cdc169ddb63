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
	"clq.example/clq.git/compute/internal/simulated"
	"clq.example/clq.git/info"
	"clq.example/clq.git/internal/backend"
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
	tiny   = 100     // one piece, which a new buffer keeps until its first use
	medium = 70_001  // too large for that; mapped or direct where that can be
	large  = 600_011 // several pieces, and several goroutines
)

// A mode is a way to open a device.
type mode struct {
	name      string
	traits    func(*backend.Traits) // changes what the engine is told; may be nil
	simulated bool
}

func discrete(t *backend.Traits) {
	t.CPU = false
	t.SharesMemory = false
	t.CopiesAlone = true
	t.FailuresSpread = true
	t.ReleaseWaits = true
}

func integrated(t *backend.Traits) { t.SharesMemory = true }

var (
	asItIs     = mode{name: "as it is"}
	asDiscrete = mode{name: "as a discrete GPU", traits: discrete}

	simulatedModes = []mode{
		{name: "discrete", simulated: true, traits: discrete},
		{name: "integrated", simulated: true, traits: integrated},
		{name: "without fills", simulated: true, traits: func(t *backend.Traits) { t.Fills = false }},
	}
)

// withMemory returns the mode for a device that has that many bytes.
func (m mode) withMemory(capacity int64) mode {
	others := m.traits
	m.traits = func(t *backend.Traits) {
		if others != nil {
			others(t)
		}
		t.Capacity = capacity
	}
	return m
}

// A suite is a test's own device, and what is made from it.
type suite struct {
	*testing.T
	mode    mode
	seed    uint64 // of the simulation, and of its faults
	d       *compute.Device
	meddler *simulated.Meddler // between d's engine and its backend
	program func() *compute.Program
}

func newSuite(t *testing.T, m mode, options ...compute.Option) *suite {
	return newSeededSuite(t, m, 0, options...)
}

func newSeededSuite(t *testing.T, m mode, seed uint64, options ...compute.Option) *suite {
	s := &suite{T: t, mode: m, seed: seed}
	s.d, s.meddler = s.open(options...)
	s.program = sync.OnceValue(func() *compute.Program { return s.build(suiteKernels) })
	return s
}

func (s *suite) open(options ...compute.Option) (d *compute.Device, meddler *simulated.Meddler) {
	wrap := func(b backend.Device) backend.Device {
		meddler = simulated.Meddle(b, s.seed, s.mode.traits)
		return meddler
	}
	if s.mode.simulated {
		d = must(compute.OpenOn(wrap(simulated.New(s, s.seed, simulatedKernels))))
	} else {
		d = must(compute.OpenWrapped(compute.Best, wrap, append(options, isolation())...))
	}
	s.Cleanup(func() { rig.Check(s, d.Close()) })
	return d, meddler
}

func (s *suite) openAnother() *compute.Device {
	d, _ := s.open()
	return d
}

// simulatedKernels do what suiteKernels do.
var simulatedKernels = map[string]simulated.Kernel{
	"add": {Parameters: []string{"int*", "int"}, Item: func(id int, args [][]int32) { args[0][id] += args[1][0] }},
	"assign": {
		Parameters: []string{"int*", "const int*"},
		Item:       func(id int, args [][]int32) { args[0][id] = args[1][id] },
	},
}

// binaries maps a source to its program's binary. A process has one driver.
var binaries sync.Map

// build compiles a source once in a process, since each part has a device of its own.
func (s *suite) build(source string) *compute.Program {
	if s.mode.simulated {
		return must(s.d.Build(source))
	}
	if binary, ok := binaries.Load(source); ok {
		return must(s.d.Load(binary.([]byte)))
	}
	program := must(s.d.Build(source))
	binaries.Store(source, must(program.Binary()))
	return program
}

// runSuite runs each part on each real driver, under the name of its function. On
// PoCL, it runs them again as on a discrete GPU.
func runSuite(t *testing.T, parts ...func(*suite)) {
	onEachDriver(t, func(t *testing.T) {
		modes := []mode{asItIs}
		if isPoCL(open(t)) && isolation() == nil {
			modes = append(modes, asDiscrete)
		}
		runParts(t, modes, parts)
	})
}

// runEverywhere is runSuite for parts that can run on the simulated device too.
func runEverywhere(t *testing.T, parts ...func(*suite)) {
	t.Run("simulated", func(t *testing.T) { runParts(t, simulatedModes, parts) })
	runSuite(t, parts...)
}

func runParts(t *testing.T, modes []mode, parts []func(*suite)) {
	for _, m := range modes {
		for _, part := range parts {
			name := runtime.FuncForPC(reflect.ValueOf(part).Pointer()).Name()
			name = name[strings.LastIndex(name, ".")+1:]
			t.Run(m.name+"/"+name, func(t *testing.T) { part(newSuite(t, m)) })
		}
	}
}

// isOclgrind reports whether the driver runs every command at once, inside clFlush.
func (s *suite) isOclgrind() bool { return s.d.Traits().Platform == "Oclgrind" }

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
// something has waited for the stream instead.
func (s *suite) block(stream *compute.Stream) (release func()) {
	blocker, open := s.startBlocker(stream)
	return func() {
		s.Helper()
		if blocker.Wait(s.soon()) == nil {
			s.Error("a call waited for the stream's earlier command")
		}
		s.check(open(), blocker.Wait(s.Context()))
	}
}

// blockUnwatched is block for a device that will be given up. Its unblock returns
// when the commands behind the blocker have had time to run.
func (s *suite) blockUnwatched(stream *compute.Stream) (unblock func()) {
	_, open := s.startBlocker(stream)
	return func() {
		_ = open() // a device that has been killed has nothing to open
		if s.isRealGPU() {
			time.Sleep(3 * time.Second)
		}
		time.Sleep(100 * time.Millisecond)
	}
}

// startBlocker gives a real GPU a long kernel, since its driver treats that
// differently from a command that is held.
func (s *suite) startBlocker(stream *compute.Stream) (blocker *compute.Event, open func() error) {
	if s.isOclgrind() {
		s.Skip("Oclgrind runs every command at once")
	}
	if s.isRealGPU() {
		x := must(compute.NewBuffer[uint32](s.d, 1))
		blocker = must(s.kernel("churn").On(stream).Start(compute.Global(1), x, uint32(150_000_000)))
		return blocker, func() error { return nil }
	}
	open = sync.OnceValue(s.meddler.HoldNext())
	blocker = must(must(compute.NewBuffer[byte](s.d, 0)).On(stream).StartRead(nil))
	time.AfterFunc(10*time.Second, func() { _ = open() })
	s.Cleanup(func() { _ = open() })
	return blocker, open
}

func (s *suite) isRealGPU() bool {
	return !s.mode.simulated && must(info.Get(s.d, info.DeviceType))&info.DeviceTypeCPU == 0
}

// eventually fails the test unless a condition comes to hold.
func eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(30 * time.Second); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("it never happened that %s", what)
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
