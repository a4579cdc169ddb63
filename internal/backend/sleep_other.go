//go:build !linux

package backend

import "time"

// Sleep is [time.Sleep].
func Sleep(d time.Duration) { time.Sleep(d) }
