package icd

import (
	"strings"
	"sync/atomic"
)

// Drivers leave a kernel's printf in the C library's buffer, which a Go program
// does not flush when it exits. So a call that waits for commands flushes it,
// once some program may print: one that says so, or whose text we cannot see.
var mayPrint atomic.Bool

// notePrintf looks at a source, or at build options.
func notePrintf(text string) {
	if strings.Contains(text, "printf") || strings.Contains(text, "include") {
		mayPrint.Store(true)
	}
}
