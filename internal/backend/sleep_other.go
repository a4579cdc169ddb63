//go:build !linux

package backend

import "time"

// Sleep is [time.Sleep].
func Sleep(d time.Duration) { time.Sleep(d) }

// Yield offers the calling thread's core to others, on Linux alone.
func Yield() {}
