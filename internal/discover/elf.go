package discover

import (
	"debug/elf"
	"errors"
	"io"
)

// An architecture is what discovery needs to know of a GOARCH.
type architecture struct {
	machine elf.Machine
	class   elf.Class
	triplet string // as in /usr/lib/x86_64-linux-gnu
}

func (s System) architecture() architecture {
	switch s.GOARCH {
	case "amd64", "":
		return architecture{elf.EM_X86_64, elf.ELFCLASS64, "x86_64-linux-gnu"}
	case "386":
		return architecture{elf.EM_386, elf.ELFCLASS32, "i386-linux-gnu"}
	case "arm64":
		return architecture{elf.EM_AARCH64, elf.ELFCLASS64, "aarch64-linux-gnu"}
	case "arm":
		return architecture{elf.EM_ARM, elf.ELFCLASS32, "arm-linux-gnueabihf"}
	case "riscv64":
		return architecture{elf.EM_RISCV, elf.ELFCLASS64, "riscv64-linux-gnu"}
	case "ppc64le":
		return architecture{elf.EM_PPC64, elf.ELFCLASS64, "powerpc64le-linux-gnu"}
	case "loong64":
		return architecture{elf.EM_LOONGARCH, elf.ELFCLASS64, "loongarch64-linux-gnu"}
	}
	return architecture{triplet: s.GOARCH + "-linux-gnu"}
}

func (s System) triplet() string { return s.architecture().triplet }
func (s System) is64Bit() bool   { return s.architecture().class == elf.ELFCLASS64 }

// ReadELF passes an ELF file to read, which must not keep it.
func (s System) ReadELF(file string, read func(*elf.File)) error {
	f, err := s.FS.Open(s.name(file))
	if err != nil {
		return err
	}
	defer f.Close()
	at, ok := f.(io.ReaderAt)
	if !ok {
		return errors.ErrUnsupported
	}
	object, err := elf.NewFile(at)
	if err == nil {
		read(object)
	}
	return err
}

// Foreign reports whether a file is an ELF object for another architecture.
func (s System) Foreign(file string) (foreign bool) {
	native := s.architecture()
	_ = s.ReadELF(file, func(f *elf.File) { // any other file is the linker's to refuse
		foreign = f.Machine != native.machine || f.Class != native.class
	})
	return foreign
}

// Soname returns the name by which other libraries refer to an ELF library,
// or "" if it has none.
func (s System) Soname(file string) (soname string) {
	_ = s.ReadELF(file, func(f *elf.File) {
		if names, _ := f.DynString(elf.DT_SONAME); len(names) > 0 {
			soname = names[0]
		}
	})
	return soname
}
