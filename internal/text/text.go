// Package text keeps what drivers and users wrote from acting on a terminal or
// in a shell.
package text

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

// Clean returns s as one line that a terminal only displays. Control and
// formatting characters, and bytes that are not UTF-8, become Go escapes.
func Clean(s string) string {
	if strings.IndexFunc(s, needsEscape) < 0 {
		return s
	}
	var clean strings.Builder
	for len(s) > 0 {
		r, size := utf8.DecodeRuneInString(s)
		if needsEscape(r) {
			quoted := strconv.Quote(s[:size])
			clean.WriteString(quoted[1 : len(quoted)-1])
		} else {
			clean.WriteString(s[:size])
		}
		s = s[size:]
	}
	return clean.String()
}

func needsEscape(r rune) bool { return r == utf8.RuneError || !strconv.IsGraphic(r) }

// Shell returns s as one word of a POSIX shell, safe to display and to paste.
func Shell(s string) string {
	const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+.,/:@%"
	switch {
	case s != "" && strings.Trim(s, plain) == "":
		return s
	case Clean(s) == s:
		return "'" + strings.ReplaceAll(s, "'", `'\''`) + "'"
	}
	var word strings.Builder
	for _, b := range []byte(s) {
		if strings.IndexByte(plain, b) >= 0 {
			word.WriteByte(b)
		} else {
			word.Write([]byte{'\\', '0' + b>>6, '0' + b>>3&7, '0' + b&7})
		}
	}
	return "$'" + word.String() + "'"
}
