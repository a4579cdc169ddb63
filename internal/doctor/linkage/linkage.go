// Package linkage explains why the dynamic linker refuses a library, by
// reading the file and what it depends on. It loads nothing.
package linkage

import (
	"debug/elf"
	"debug/pe"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"
)

// ErrNotLibrary is the error for a file that is neither ELF nor PE.
var ErrNotLibrary = errors.New("not a shared library")

// Library is what a file says about itself.
type Library struct {
	Arch   string   // as GOARCH spells it, where Go has a name for it
	Needs  []string // the libraries that it is linked to
	search []string // RUNPATH, or else RPATH
	legacy bool     // search is an RPATH, which also serves its dependencies
}

// Linker describes the dynamic linker of a machine.
type Linker struct {
	Root fs.FS
	Arch string   // as GOARCH spells it
	Dirs []string // its search path, in order
}

// Read describes the library at an absolute path.
func (l Linker) Read(path string) (lib Library, err error) {
	name := strings.TrimPrefix(path, "/")
	// Opening a FIFO would block.
	if stat, err := fs.Stat(l.Root, name); err != nil {
		return Library{}, err
	} else if !stat.Mode().IsRegular() {
		return Library{}, ErrNotLibrary
	}
	file, err := l.Root.Open(name)
	if err != nil {
		return Library{}, err
	}
	defer file.Close()
	data, ok := file.(io.ReaderAt)
	if !ok {
		return Library{}, fmt.Errorf("read %s: %w", path, errors.ErrUnsupported)
	}
	// debug/elf and debug/pe are documented to panic on some damaged files.
	defer func() {
		if recover() != nil {
			lib, err = Library{}, ErrNotLibrary
		}
	}()
	if f, err := elf.NewFile(data); err == nil {
		return fromELF(f), nil
	}
	// Without the DOS header, debug/pe would take zeros for an object file.
	var magic [2]byte
	if _, err := data.ReadAt(magic[:], 0); err == nil && string(magic[:]) == "MZ" {
		if f, err := pe.NewFile(data); err == nil {
			return fromPE(f), nil
		}
	}
	return Library{}, ErrNotLibrary
}

func fromELF(f *elf.File) Library {
	lib := Library{Arch: elfArch(f.FileHeader)}
	lib.Needs, _ = f.DynString(elf.DT_NEEDED)
	paths, _ := f.DynString(elf.DT_RUNPATH)
	if len(paths) == 0 {
		paths, _ = f.DynString(elf.DT_RPATH)
		lib.legacy = true
	}
	for _, list := range paths {
		lib.search = append(lib.search, strings.Split(list, ":")...)
	}
	return lib
}

func elfArch(h elf.FileHeader) string {
	wide := h.Class == elf.ELFCLASS64
	switch {
	case h.Machine == elf.EM_386:
		return "386"
	case h.Machine == elf.EM_ARM:
		return "arm"
	case !wide:
		return "32-bit " + h.Machine.String()
	case h.Machine == elf.EM_X86_64:
		return "amd64"
	case h.Machine == elf.EM_AARCH64:
		return "arm64"
	case h.Machine == elf.EM_RISCV:
		return "riscv64"
	case h.Machine == elf.EM_LOONGARCH:
		return "loong64"
	case h.Machine == elf.EM_PPC64 && h.Data == elf.ELFDATA2LSB:
		return "ppc64le"
	}
	return h.Machine.String()
}

func fromPE(f *pe.File) Library {
	var lib Library
	switch f.Machine {
	case pe.IMAGE_FILE_MACHINE_I386:
		lib.Arch = "386"
	case pe.IMAGE_FILE_MACHINE_AMD64:
		lib.Arch = "amd64"
	case pe.IMAGE_FILE_MACHINE_ARM64:
		lib.Arch = "arm64"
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
	lib.search, lib.legacy = []string{"$ORIGIN"}, true
	return lib
}
