package discover

import (
	"strings"
	"testing"
)

func TestOnlyASoundDLLOfAnotherArchitectureIsForeign(t *testing.T) {
	start := "MZ" + strings.Repeat("\x00", 58) + "\x40\x00\x00\x00PE\x00\x00"
	x86 := start + "\x4C\x01"
	for content, want := range map[string]bool{
		x86:                          true,
		start + "\x64\xAA":           true,
		start + "\x64\x86":           false,
		x86[:len(x86)-1]:             false,
		strings.Repeat("\x00", 4096): false,
		"":                           false,
	} {
		const file = `C:\driver.dll`
		if got := machine("windows", tree{file: content}).Foreign(file); got != want {
			t.Errorf("%.70q: got %v, want %v", content, got, want)
		}
	}
}
