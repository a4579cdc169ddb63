package linkage

import (
	"path"
	"slices"
	"strings"
)

// Need is something that one library requires of another.
type Need struct {
	Name string // a library, a symbol or a symbol version
	By   string // the library that requires it
	From string // for a symbol version, the library that lacks it
}

// Missing lists every library that file needs, directly or not, and that the
// linker would not find. The linker's own message names only the first, and
// glibc's does not say who needs it.
func (l Linker) Missing(file string) []Need {
	type step struct {
		file      string
		lib       Library
		inherited []string
	}
	lib, err := l.Read(file)
	if err != nil {
		return nil
	}
	var missing []Need
	seen := map[string]bool{path.Base(file): true}
	for queue := []step{{file: file, lib: lib}}; len(queue) > 0; queue = queue[1:] {
		s := queue[0]
		origin := strings.NewReplacer("$ORIGIN", path.Dir(s.file), "${ORIGIN}", path.Dir(s.file))
		var own []string
		for _, dir := range s.lib.search {
			own = append(own, origin.Replace(dir))
		}
		dirs, inherited := slices.Concat(own, l.Dirs), s.inherited
		if s.lib.legacy {
			inherited = slices.Concat(own, s.inherited)
			dirs = slices.Concat(inherited, l.Dirs)
		}
		for _, name := range s.lib.Needs {
			if seen[name] {
				continue
			}
			seen[name] = true
			if found, lib := l.find(name, dirs); found != "" {
				queue = append(queue, step{found, lib, inherited})
			} else {
				missing = append(missing, Need{Name: name, By: s.file})
			}
		}
	}
	return missing
}

// Find returns the first library of that name in dirs that is built for this
// machine, or "".
func (l Linker) Find(name string, dirs []string) string {
	file, _ := l.find(name, dirs)
	return file
}

func (l Linker) find(name string, dirs []string) (string, Library) {
	if path.IsAbs(name) {
		dirs = []string{"/"}
	}
	for _, dir := range dirs {
		file := path.Join(dir, name)
		if lib, err := l.Read(file); err == nil && lib.Arch == l.Arch {
			return file, lib
		}
	}
	return "", Library{}
}

// MissingVersion reads glibc's complaint about a symbol version:
//
//	/lib/libstdc++.so.6: version `CXXABI_1.3.15' not found (required by /opt/libx.so)
func MissingVersion(message string) (Need, bool) {
	from, rest, ok := strings.Cut(message, ": version `")
	version, rest, found := strings.Cut(rest, "' not found (required by ")
	by, _, _ := strings.Cut(rest, ")")
	return Need{Name: version, By: by, From: lastPart(from)}, ok && found
}

// MissingSymbol reads glibc's or musl's complaint about a symbol:
//
//	/opt/libx.so: undefined symbol: f, version V
//	Error relocating /opt/libx.so: f: symbol not found
func MissingSymbol(message string) (Need, bool) {
	if by, symbol, ok := strings.Cut(message, ": undefined symbol: "); ok {
		symbol, _, _ = strings.Cut(symbol, "\n")
		return Need{Name: symbol, By: lastPart(by)}, true
	}
	_, rest, ok := strings.Cut(message, "Error relocating ")
	rest, _, found := strings.Cut(rest, ": symbol not found")
	by, symbol, _ := strings.Cut(rest, ": ")
	return Need{Name: symbol, By: by}, ok && found
}

// lastPart drops whatever context has been put before a file name.
func lastPart(s string) string {
	parts := strings.Split(s, ": ")
	return parts[len(parts)-1]
}
