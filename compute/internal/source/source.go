// Package source prepares what a compiler is given: options and included files.
// It calls no driver.
package source

import (
	"slices"
	"strings"
)

// A Source is all that the compiler is given.
type Source struct {
	Text    string
	Headers []Header
	Options string
}

// ReadsDisk reports whether the compiler may read files that are not in s.
func (s *Source) ReadsDisk() bool {
	if strings.Contains(s.Options, "-include") || strings.Contains(s.Options, "-imacros") {
		return true
	}
	if len(s.Headers) > 0 { // BuildFS has resolved every #include
		return false
	}
	for line := range strings.Lines(s.Text) {
		if _, _, ok := cutInclude(line); ok {
			return true
		}
	}
	return false
}

// MayContain reports whether the compiler could meet a word.
func (s *Source) MayContain(word string) bool {
	inHeader := slices.ContainsFunc(s.Headers, func(h Header) bool { return strings.Contains(h.Text, word) })
	return inHeader || strings.Contains(s.Text, word) || strings.Contains(s.Options, word) || s.ReadsDisk()
}

// ByteOrderMark is what some editors put before a text, and some compilers choke on.
const ByteOrderMark = "\uFEFF"
