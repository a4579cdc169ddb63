package text

import (
	"fmt"
	"io"
	"unicode/utf16"
	"unicode/utf8"
)

// A JSONWriter passes JSON on with \u escapes for the control and formatting
// characters beyond ASCII, which encoding/json leaves for a terminal to act on.
// Each Write must hold whole characters.
type JSONWriter struct{ W io.Writer }

func (w JSONWriter) Write(json []byte) (int, error) {
	var safe []byte
	copied := 0
	for i, r := range string(json) {
		if r < 0x7F || r == utf8.RuneError || !needsEscape(r) {
			continue
		}
		safe = append(safe, json[copied:i]...)
		for _, unit := range utf16.AppendRune(nil, r) {
			safe = fmt.Appendf(safe, `\u%04x`, unit)
		}
		copied = i + utf8.RuneLen(r)
	}
	if _, err := w.W.Write(safe); err != nil {
		return 0, err
	}
	n, err := w.W.Write(json[copied:])
	return copied + n, err
}
