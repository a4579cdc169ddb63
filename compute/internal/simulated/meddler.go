package simulated

import (
	"errors"
	"math/rand/v2"
	"slices"
	"sync"

	"clq.example/clq.git/internal/backend"
)

// ErrFault is the error of every refusal and failure that a [Meddler] makes.
var ErrFault = errors.New("a planted fault")

// A Meddler is a [backend.Device] that passes its calls to another.
type Meddler struct {
	backend.Device
	traits backend.Traits

	mu     sync.Mutex
	random *rand.Rand
	choose func(*backend.Command) Fate // nil if every command runs
	failed []backend.Mark              // those that no Completion has told of
	hold   chan<- backend.Mark         // gets the next command, which is held
	parts  map[backend.ID]bool
}

// A Fate is what becomes of a command.
type Fate int

// The fates.
const (
	Runs Fate = iota
	IsRefused
	// Fails means that it does nothing, and the later commands run as if it had
	// not failed. Unless FailuresSpread, only its own Completion tells.
	Fails
)

// Meddle wraps a device. Unless it is nil, adjust changes the device's traits.
func Meddle(device backend.Device, seed uint64, adjust func(*backend.Traits)) *Meddler {
	m := &Meddler{Device: device, traits: device.Traits(), random: rand.New(rand.NewPCG(seed, 1))}
	m.parts = map[backend.ID]bool{}
	if adjust != nil {
		adjust(&m.traits)
	}
	return m
}

// Traits implements [backend.Device].
func (m *Meddler) Traits() backend.Traits { return m.traits }

// SetFates has choose decide what becomes of each later command. With nil, all run.
func (m *Meddler) SetFates(choose func(*backend.Command) Fate) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.choose = choose
}

// SetFaultRate makes about one command in n fail, and as many be refused.
func (m *Meddler) SetFaultRate(n int) {
	m.SetFates(func(*backend.Command) Fate {
		if drawn := Fate(m.random.IntN(n)); drawn <= Fails {
			return drawn
		}
		return Runs
	})
}

// HoldNext keeps the next command from running until release is called.
func (m *Meddler) HoldNext() (release func() error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	held := make(chan backend.Mark, 1)
	m.hold = held
	return func() error { return m.Proceed(<-held) }
}

// Parts returns the number of sub-buffers that have not been released.
func (m *Meddler) Parts() int {
	m.mu.Lock()
	defer m.mu.Unlock()
	return len(m.parts)
}

// NewMemory implements [backend.Device].
func (m *Meddler) NewMemory(spec backend.MemorySpec) (backend.ID, error) {
	id, err := m.Device.NewMemory(spec)
	if err == nil && spec.Parent != 0 {
		m.mu.Lock()
		defer m.mu.Unlock()
		m.parts[id] = true
	}
	return id, err
}

// Release implements [backend.Device].
func (m *Meddler) Release(id backend.ID) error {
	m.mu.Lock()
	delete(m.parts, id)
	m.mu.Unlock()
	return m.Device.Release(id)
}

// Submit implements [backend.Device].
func (m *Meddler) Submit(given *backend.Command) error {
	if given.Held {
		panic("the engine held a command, behind which NVIDIA's driver can block for ever")
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	fate := Runs
	if m.choose != nil {
		fate = m.choose(given)
	}
	isMapping := given.Op == backend.MapRead || given.Op == backend.MapWrite || given.Op == backend.Unmap
	switch {
	case fate == IsRefused && given.Op != backend.Unmap: // a driver needs that one before it frees the buffer
		return ErrFault
	case fate == Fails && !isMapping:
		given = &backend.Command{Mark: given.Mark, After: given.After, Signal: given.Signal}
	}
	if m.hold != nil {
		held := *given
		held.Held = true
		given = &held
		m.hold <- given.Mark
		m.hold = nil
	}
	err := m.Device.Submit(given)
	if err == nil && fate == Fails && (given.Signal || m.traits.FailuresSpread) {
		m.failed = append(m.failed, given.Mark)
	}
	return err
}

// Poll implements [backend.Device].
func (m *Meddler) Poll(earlier []backend.Completion) []backend.Completion {
	m.mu.Lock()
	defer m.mu.Unlock()
	all := m.Device.Poll(earlier)
	for i := len(earlier); i < len(all); i++ {
		c := &all[i]
		m.failed = slices.DeleteFunc(m.failed, func(failed backend.Mark) bool {
			told := failed.Queue == c.Queue && failed.Number <= c.Number
			if told {
				c.Err = ErrFault
			}
			return told
		})
	}
	return all
}
