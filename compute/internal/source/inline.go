package source

import (
	"fmt"
	"slices"
	"strings"
)

// An inliner puts each header's text in place of its #include. That is for PoCL,
// whose own cache finds a single source again but never a linked program, which
// costs it most of a second in every run. It would not do for every driver:
// NVIDIA's and Oclgrind's messages ignore #line.
type inliner struct {
	headers map[string]Header // by name
	open    []string          // the headers that are being written
	text    strings.Builder
}

// maxInlined bounds the text, which repeats a header for each way to reach it.
const maxInlined = 4 << 20

// inline returns the named header as one source. It reports false where that
// might not mean the same: headers that include each other, or an #include that
// may be in a comment.
func inline(headers []Header, name string) (string, bool) {
	in := inliner{headers: map[string]Header{}}
	for _, h := range headers {
		in.headers[h.Name] = h
	}
	ok := in.write(name)
	return in.text.String(), ok
}

func (in *inliner) write(name string) bool {
	h, ok := in.headers[name]
	if !ok || slices.Contains(in.open, name) || in.text.Len() > maxInlined {
		return false
	}
	in.open = append(in.open, name)
	defer func() { in.open = in.open[:len(in.open)-1] }()

	// The guard stands for #pragma once, and does nothing until that defines it.
	guard := "CLQ_ONCE_" + strings.TrimSuffix(name, ".h")
	fmt.Fprintf(&in.text, "#ifndef %s\n#line 1 %q\n", guard, h.Path)
	mayBeInComment := false
	for i, line := range strings.Split(h.Text, "\n") {
		_, operand, isInclude := cutInclude(line)
		opens := strings.LastIndex(line, "/*")
		leavesCommentOpen := opens >= 0 && !strings.Contains(line[opens+2:], "*/")
		switch {
		case isInclude:
			included, _, _ := strings.Cut(strings.TrimPrefix(operand, `"`), `"`)
			if mayBeInComment || leavesCommentOpen || !in.write(included) {
				return false
			}
		case isPragmaOnce(line):
			in.text.WriteString(strings.Replace(line, "pragma", "define "+guard, 1) + "\n")
		default:
			in.text.WriteString(line + "\n")
		}
		mayBeInComment = leavesCommentOpen || mayBeInComment && !strings.Contains(line, "*/")
		// A #line is ignored in a branch that is not taken, though its lines count.
		if isInclude || endsBranch(line) && !mayBeInComment {
			fmt.Fprintf(&in.text, "#line %d %q\n", i+2, h.Path)
		}
	}
	in.text.WriteString("#endif\n")
	return true
}

func isPragmaOnce(line string) bool {
	return strings.HasPrefix(withoutSpaces(line), "#pragmaonce")
}

// endsBranch accepts a whole #else, #elif or #endif.
func endsBranch(line string) bool {
	line = withoutSpaces(line)
	return (strings.HasPrefix(line, "#el") || strings.HasPrefix(line, "#endif")) && !strings.HasSuffix(line, `\`)
}

func withoutSpaces(line string) string { return strings.Join(strings.Fields(line), "") }
