package icd

import (
	"strings"

	"clq.example/clq.git/internal/ffi"
)

// notePrintf looks at a source, or at build options.
func notePrintf(text string) {
	if strings.Contains(text, "printf") || strings.Contains(text, "include") {
		expectPrintf()
	}
}

// expectPrintf is also for a program whose text we cannot see.
func expectPrintf() { ffi.ExpectPrintf() }
