package backend

import "time"

// Patience returns how long it pays to poll without a pause, since waking a thread
// takes longer than a small command does. On a CPU device, polling takes a core
// from the kernels.
func (t Traits) Patience() time.Duration {
	if t.CPU {
		return 100 * time.Microsecond
	}
	return time.Millisecond
}

// Nap pauses between two polls of a wait that has lasted for some time. The naps
// grow with the wait, so they add about 2% to it. A driver's own wait is no
// substitute: it cannot be cancelled, and NVIDIA's keeps a core busy.
func Nap(waited time.Duration) { Sleep(NapAfter(waited)) }

// NapAfter returns the length of that pause.
func NapAfter(waited time.Duration) time.Duration { return min(waited/32, 5*time.Millisecond) }
