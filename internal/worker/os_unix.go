//go:build unix

package worker

import (
	"errors"
	"fmt"
	"os"

	"golang.org/x/sys/unix"
)

// mapJournal maps standard input, and gives drivers an empty one in its place.
func mapJournal() ([]byte, error) {
	var file unix.Stat_t
	_ = unix.Fstat(0, &file) // mapping no bytes fails too
	size := int(min(file.Size, maxJournalSize))
	memory, err := unix.Mmap(0, 0, size, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_SHARED)
	if err != nil {
		return nil, fmt.Errorf("map the journal, which is a worker's standard input: %w", err)
	}
	var empty [2]int
	if err := unix.Pipe(empty[:]); err != nil {
		return nil, os.NewSyscallError("pipe", err)
	}
	return memory, errors.Join(unix.Dup2(empty[0], 0), unix.Close(empty[0]), unix.Close(empty[1]))
}

// lowerPriority keeps the teardown of this process, which has done its job, from
// taking the processor that the parent needs to finish on.
func lowerPriority() {
	if group, err := unix.Getpgid(0); err == nil && group == os.Getpid() {
		_ = unix.Setpriority(unix.PRIO_PGRP, 0, 19) // only speed depends on it
	}
}
