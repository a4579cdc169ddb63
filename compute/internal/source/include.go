package source

import (
	"fmt"
	"io/fs"
	"path"
	"strings"
	"unicode"

	"clq.example/clq.git/internal/backend"
)

// A Header is a file that is handed to the compiler beside the source. Drivers
// disagree about folders in a header's name, so each gets a name without any,
// and each #include is rewritten to use it.
type Header struct {
	Name string
	Path string // in the user's file system
	Text string
}

// Read returns a file of fsys, with all that it includes.
func Read(fsys fs.FS, name string, optionTexts []string, traits backend.Traits) (*Source, error) {
	options, err := parseOptions(optionTexts)
	if err != nil {
		return nil, err
	}
	r := includeReader{fsys: fsys, names: map[string]string{}}
	var others []buildOption
	for _, o := range options {
		if o.flag == "-I" {
			r.folders = append(r.folders, o.value)
		} else {
			others = append(others, o)
		}
	}
	r.folders = append(r.folders, path.Dir(name), ".")
	joined, err := formatOptions(others, traits)
	if err != nil {
		return nil, err
	}
	main, err := r.read(name)
	if err != nil {
		return nil, err
	}
	if traits.CachesOnlyBuilds {
		text, ok := inline(r.headers, main)
		if ok {
			return &Source{Text: text, Options: joined}, nil
		}
	}
	// The named file is a header too, so that the compiler's messages name it.
	return &Source{Text: "#include \"" + main + "\"\n", Headers: r.headers, Options: joined}, nil
}

// An includeReader collects a file and all that it includes, each once.
type includeReader struct {
	fsys    fs.FS
	folders []string
	names   map[string]string // of the headers, by path
	headers []Header
}

// maxHeaders ends a walk through a folder that links to itself.
const maxHeaders = 4096

// read returns the header's name.
func (r *includeReader) read(file string) (string, error) {
	name, ok := r.names[file]
	if ok {
		return name, nil
	}
	if len(r.names) == maxHeaders {
		return "", fmt.Errorf("more than %d files are included", maxHeaders)
	}
	data, err := fs.ReadFile(r.fsys, file)
	if err != nil {
		return "", err
	}
	name = fmt.Sprintf("clq_file_%d.h", len(r.names))
	r.names[file] = name

	var text strings.Builder
	for line := range strings.Lines(strings.TrimPrefix(string(data), ByteOrderMark)) {
		rewritten, err := r.rewrite(r.answerHasInclude(line, file), file)
		if err != nil {
			return "", err
		}
		text.WriteString(rewritten)
	}
	// Drivers take an empty text for a missing one. Two newlines end a last line
	// that has a backslash.
	text.WriteString("\n\n")
	r.headers = append(r.headers, Header{Name: name, Path: file, Text: text.String()})
	return name, nil
}

// rewrite turns an #include that cannot be followed into an #error, which does
// no harm in a comment or in a branch of #if that is not taken.
func (r *includeReader) rewrite(line, file string) (string, error) {
	before, operand, ok := cutInclude(line)
	if !ok {
		return line, nil
	}
	closing := `"`
	if strings.HasPrefix(operand, "<") {
		closing = ">"
	} else if !strings.HasPrefix(operand, `"`) {
		return before + "#error BuildFS cannot follow an include through a macro: " + operand, nil
	}
	target, after, ok := strings.Cut(operand[1:], closing)
	if !ok {
		return before + "#error the name after include is not closed: " + operand, nil
	}

	after, err := r.rewrite(after, file) // it may end a comment that this #include is in
	if err != nil {
		return "", err
	}

	included, ok := r.find(target, file)
	if !ok {
		return fmt.Sprintf("%s#error %q is not in the file system given to BuildFS%s", before, target, after), nil
	}
	name, err := r.read(included)
	return before + `#include "` + name + `"` + after, err
}

// find returns the path of what a file includes.
func (r *includeReader) find(target, file string) (string, bool) {
	for _, folder := range append([]string{path.Dir(file)}, r.folders...) {
		candidate := path.Join(folder, strings.ReplaceAll(target, `\`, "/"))
		found, err := fs.Stat(r.fsys, candidate)
		if err == nil && !found.IsDir() {
			return candidate, true
		}
	}
	return "", false
}

const hasInclude = "__has_include"

// answerHasInclude puts 1 or 0 in place of each __has_include("name"), since the
// compiler would look for the file on the disk.
func (r *includeReader) answerHasInclude(line, file string) string {
	parts := strings.Split(line, hasInclude)
	for i := 1; i < len(parts); i++ {
		inside, isCall := strings.CutPrefix(strings.TrimLeft(parts[i], " \t"), "(")
		operand, after, isClosed := strings.Cut(inside, ")")
		if !isCall || !isClosed || !strings.ContainsAny(operand, `"<`) {
			parts[i] = hasInclude + parts[i]
			continue
		}
		parts[i] = "0 " + after
		if _, ok := r.find(strings.Trim(operand, "\"<> \t"), file); ok {
			parts[i] = "1 " + after
		}
	}
	return strings.Join(parts, "")
}

// cutInclude splits the line of an #include around that word. What comes before
// is blank, or ends a comment.
func cutInclude(line string) (before, operand string, ok bool) {
	for offset := 0; ; {
		hash := strings.IndexByte(line[offset:], '#')
		if hash < 0 {
			return "", "", false
		}
		before = line[:offset+hash]
		offset += hash + 1
		operand, ok = strings.CutPrefix(strings.TrimLeft(line[offset:], " \t"), "include")
		lead := strings.TrimSpace(before)
		if ok && (lead == "" || strings.HasSuffix(lead, "*/")) {
			return before, strings.TrimLeft(operand, " \t"), true
		}
	}
}

// RestorePaths puts the user's paths in a log, in place of the headers' names
// and of any folder that the driver kept them in.
func RestorePaths(log string, headers []Header) string {
	endsPath := func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`"'=(<`, r) }
	for _, h := range headers {
		parts := strings.Split(log, h.Name)
		for i, part := range parts[:len(parts)-1] {
			parts[i] = strings.TrimRightFunc(part, func(r rune) bool { return !endsPath(r) })
		}
		log = strings.Join(parts, h.Path)
	}
	return log
}
