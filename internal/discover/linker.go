package discover

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"iter"
	"slices"
	"strings"
	"sync"
)

// A SearchPath is the directories that a program or a library adds to the linker's
// search. By ld.so(8), an RPATH comes before LD_LIBRARY_PATH, and a RUNPATH after it.
type SearchPath struct{ RPATH, RUNPATH []string }

// A linker predicts where the dynamic linker finds a library. It reads the
// linker's configuration at most once, and only if a bare name needs it.
type linker struct {
	System
	own   SearchPath // of the file that asks
	cache func() []byte
	dirs  func() []string
	store func() []string
}

func (s System) linker() *linker {
	return &linker{
		System: s,
		dirs:   sync.OnceValue(s.defaultLibraryDirs),
		store:  sync.OnceValue(s.driverStoreDirs),
		cache: sync.OnceValue(func() []byte {
			cache, _ := s.ReadFile("/etc/ld.so.cache") // only glibc has one
			return cache
		}),
	}
}

// Locate returns the file that the dynamic linker should load for a library's
// name or path, or "" if there is none.
func (s System) Locate(library string) string {
	return s.linker().locate(library)
}

// LocateFor is like [System.Locate], for a file with a search path of its own.
func (s System) LocateFor(own SearchPath, library string) string {
	l := s.linker()
	l.own = own
	return l.locate(library)
}

func (l *linker) locate(library string) string {
	if library == "" {
		return ""
	}
	for file := range l.places(library) {
		// The linker skips another architecture's library while it searches.
		if l.isFile(file) && (file == library || !l.Foreign(file)) {
			return file
		}
	}
	return ""
}

// Places lists the files that the dynamic linker tries for a library, in its
// order, whether or not they exist or suit this architecture.
func (s System) Places(library string) []string {
	return slices.Collect(s.linker().places(library))
}

func (l *linker) places(library string) iter.Seq[string] {
	return func(yield func(string) bool) {
		each := func(dirs []string, separator string) bool {
			return !slices.ContainsFunc(dirs, func(dir string) bool {
				dir = cmp.Or(dir, ".") // an empty entry is the working directory
				return !yield(strings.TrimRight(dir, separator) + separator + library)
			})
		}
		switch {
		case strings.Contains(library, "/"), l.GOOS == "windows" && strings.Contains(library, `\`):
			yield(library)
		case l.GOOS == "windows":
			each(slices.Concat(l.own.RPATH, []string{l.systemDir()}), `\`)
		case l.GOOS == "darwin":
			each(append(l.pathList("DYLD_LIBRARY_PATH"), "/usr/local/lib", "/usr/lib"), "/")
		case each(slices.Concat(l.own.RPATH, l.libraryPath(), l.own.RUNPATH), "/"):
			for _, file := range cached(l.cache(), library) {
				if !yield(file) {
					return
				}
			}
			each(l.dirs(), "/")
		}
	}
}

// libraryPath reads LD_LIBRARY_PATH as ld.so(8) does: a semicolon separates too,
// and an empty entry counts.
func (s System) libraryPath() []string {
	list := s.pathVariable("LD_LIBRARY_PATH")
	if list == "" {
		return nil
	}
	return strings.Split(strings.ReplaceAll(list, ";", ":"), ":")
}

// defaultLibraryDirs lists the directories that the linker searches last.
func (s System) defaultLibraryDirs() []string {
	dirs := []string{"/lib/" + s.triplet(), "/usr/lib/" + s.triplet(), "/lib64", "/usr/lib64", "/lib", "/usr/lib"}
	if s.isFile("/etc/ld.so.cache") {
		return slices.DeleteFunc(dirs, func(dir string) bool { return !s.isDir(dir) })
	}
	// musl and the BSDs search /usr/local/lib unasked; musl also has a list.
	for _, file := range s.Glob("/etc/ld-musl-*.path") {
		list, _ := s.ReadFile(file)
		dirs = append(strings.Fields(strings.ReplaceAll(string(list), ":", " ")), dirs...)
	}
	return append(dirs, "/usr/local/lib")
}

// cached returns the files that glibc's ld.so.cache lists under a name, for
// every architecture.
func cached(cache []byte, name string) (files []string) {
	// Before glibc 2.32 a table in an older format comes first. Offsets count
	// from the header of this one.
	const magic, countAt, headerSize, entrySize = "glibc-ld.so.cache1.1", 20, 48, 24
	start := bytes.Index(cache, []byte(magic))
	if start < 0 || len(cache)-start < headerSize {
		return nil
	}
	cache = cache[start:]
	textAt := func(field []byte) []byte {
		return cache[min(uint64(binary.NativeEndian.Uint32(field)), uint64(len(cache))):]
	}
	key := []byte(name + "\x00")
	count := binary.NativeEndian.Uint32(cache[countAt:])
	entries := cache[headerSize:]
	for i := range min(uint64(count), uint64(len(entries)/entrySize)) {
		entry := entries[i*entrySize:]
		if bytes.HasPrefix(textAt(entry[4:]), key) {
			file, _, _ := bytes.Cut(textAt(entry[8:]), []byte{0})
			files = append(files, string(file))
		}
	}
	return files
}
