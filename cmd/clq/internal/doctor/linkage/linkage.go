// Package linkage predicts what the dynamic linker loads for a program or a
// library, and explains why it refuses one. It reads files, and loads nothing.
package linkage

import (
	"bytes"
	"debug/elf"
	"debug/pe"
	"fmt"
	"path"
	"slices"
	"strings"

	"clq.example/clq.git/internal/discover"
)

// A Library is what an ELF or PE file says about itself.
type Library struct {
	Arch    string   // such as "32-bit 386"
	Foreign bool     // a process of this architecture cannot load it
	Needs   []string // the libraries that it is linked to

	// Search has $ORIGIN expanded. An RPATH also serves every library that this one
	// loads, as a DLL's own directory does. A RUNPATH serves only itself.
	Search discover.SearchPath
}

// Read describes a library. It reports false for any other file.
func Read(sys discover.System, file string) (Library, bool) {
	stat, err := sys.Stat(file)
	if err != nil || !stat.Mode().IsRegular() {
		return Library{}, false
	}
	if sys.GOOS == "windows" {
		return readPE(sys, file)
	}
	lib := Library{Foreign: sys.Foreign(file)}
	err = sys.ReadELF(file, func(f *elf.File) {
		bits := strings.TrimPrefix(f.Class.String(), "ELFCLASS")
		lib.Arch = bits + "-bit " + strings.TrimPrefix(f.Machine.String(), "EM_")
		lib.Needs, _ = f.DynString(elf.DT_NEEDED)
		lib.Search.RUNPATH = directories(f, elf.DT_RUNPATH, file)
		if lib.Search.RUNPATH == nil {
			lib.Search.RPATH = directories(f, elf.DT_RPATH, file)
		}
	})
	return lib, err == nil
}

func directories(f *elf.File, tag elf.DynTag, file string) (dirs []string) {
	origin, _ := Split(file)
	expand := strings.NewReplacer("$ORIGIN", origin, "${ORIGIN}", origin)
	lists, _ := f.DynString(tag) // a static program has none
	for _, list := range lists {
		for dir := range strings.SplitSeq(list, ":") {
			dirs = append(dirs, expand.Replace(dir))
		}
	}
	return dirs
}

func readPE(sys discover.System, file string) (lib Library, ok bool) {
	// Without the DOS header, debug/pe would take zeros for an object file.
	data, err := sys.ReadFile(file)
	if err != nil || !bytes.HasPrefix(data, []byte("MZ")) {
		return Library{}, false
	}
	// debug/pe slices by offsets that it has not checked.
	defer func() {
		if recover() != nil {
			ok = false
		}
	}()
	f, err := pe.NewFile(bytes.NewReader(data))
	if err != nil {
		return Library{}, false
	}
	dir, _ := Split(file)
	lib.Search.RPATH = []string{dir}
	lib.Foreign = sys.Foreign(file)
	switch f.Machine {
	case pe.IMAGE_FILE_MACHINE_I386:
		lib.Arch = "32-bit x86"
	case pe.IMAGE_FILE_MACHINE_AMD64:
		lib.Arch = "64-bit x64"
	case pe.IMAGE_FILE_MACHINE_ARM64:
		lib.Arch = "64-bit Arm"
	default:
		lib.Arch = fmt.Sprintf("machine %#x", f.Machine)
	}
	symbols, _ := f.ImportedSymbols()
	for _, symbol := range symbols {
		_, dll, _ := strings.Cut(strings.ToLower(symbol), ":")
		// API sets are names that Windows resolves itself; they are no files.
		apiSet := strings.HasPrefix(dll, "api-ms-") || strings.HasPrefix(dll, "ext-ms-")
		if !apiSet && !slices.Contains(lib.Needs, dll) {
			lib.Needs = append(lib.Needs, dll)
		}
	}
	return lib, true
}

// Split splits a path of any system into its directory and its last element.
func Split(file string) (dir, name string) {
	i := strings.LastIndexAny(file, `/\`)
	return file[:max(i, 0)], file[i+1:]
}

// Absolute puts the working directory before a relative path. It follows no link.
func Absolute(sys discover.System, file string) string {
	switch {
	case sys.GOOS == "windows" && !strings.Contains(file, ":") && !strings.HasPrefix(file, `\`):
		return sys.Dir + `\` + file
	case sys.GOOS == "windows", path.IsAbs(file):
		return file
	}
	return path.Join("/", sys.Dir, file)
}
