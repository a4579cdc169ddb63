package launch

import (
	"io"
	"strings"
	"sync"
)

// A tail keeps the end of what is written to it.
type tail struct {
	echo io.Writer // also gets it all; may be nil
	mu   sync.Mutex
	text []byte
}

const tailSize = 4096

func (t *tail) Write(b []byte) (int, error) {
	if t.echo != nil {
		defer t.echo.Write(b) //nolint:errcheck // the worker must go on without it
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.text = append(t.text, b[max(0, len(b)-tailSize):]...)
	t.text = t.text[:copy(t.text, t.text[max(0, len(t.text)-tailSize):])]
	return len(b), nil
}

func (t *tail) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return strings.ToValidUTF8(string(t.text), "\uFFFD")
}

// LastLines returns the last three lines of output, in at most 400 bytes.
func LastLines(output string) string {
	output = strings.TrimSpace(output)
	lines := strings.Split(strings.ToValidUTF8(output[max(0, len(output)-400):], ""), "\n")
	return strings.Join(lines[max(0, len(lines)-3):], "\n")
}
