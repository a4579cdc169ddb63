//go:build darwin || dragonfly || freebsd || netbsd || openbsd

package discover

import "golang.org/x/sys/unix"

func privileged() bool { return unix.Issetugid() }
