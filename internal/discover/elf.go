package discover

import (
	"debug/elf"
	"errors"
	"io"
	"strings"
)

// MaxLinkerPath is the greatest length of the path of a dynamic linker.
const MaxLinkerPath = 255

// An architecture is what discovery needs to know of a GOARCH.
type architecture struct {
	machine     elf.Machine
	class       elf.Class
	triplet     string // as in /usr/lib/x86_64-linux-gnu
	glibc, musl string // the dynamic linkers
}

func (s System) architecture() architecture {
	switch s.GOARCH {
	case "amd64", "":
		return architecture{
			elf.EM_X86_64, elf.ELFCLASS64, "x86_64-linux-gnu",
			"/lib64/ld-linux-x86-64.so.2", "/lib/ld-musl-x86_64.so.1",
		}
	case "386":
		return architecture{
			elf.EM_386, elf.ELFCLASS32, "i386-linux-gnu",
			"/lib/ld-linux.so.2", "/lib/ld-musl-i386.so.1",
		}
	case "arm64":
		return architecture{
			elf.EM_AARCH64, elf.ELFCLASS64, "aarch64-linux-gnu",
			"/lib/ld-linux-aarch64.so.1", "/lib/ld-musl-aarch64.so.1",
		}
	case "arm":
		return architecture{
			elf.EM_ARM, elf.ELFCLASS32, "arm-linux-gnueabihf",
			"/lib/ld-linux-armhf.so.3", "/lib/ld-musl-armhf.so.1",
		}
	case "riscv64":
		return architecture{
			elf.EM_RISCV, elf.ELFCLASS64, "riscv64-linux-gnu",
			"/lib/ld-linux-riscv64-lp64d.so.1", "/lib/ld-musl-riscv64.so.1",
		}
	case "ppc64le":
		return architecture{
			elf.EM_PPC64, elf.ELFCLASS64, "powerpc64le-linux-gnu",
			"/lib64/ld64.so.2", "/lib/ld-musl-powerpc64le.so.1",
		}
	case "loong64":
		return architecture{
			elf.EM_LOONGARCH, elf.ELFCLASS64, "loongarch64-linux-gnu",
			"/lib64/ld-linux-loongarch-lp64d.so.1", "/lib/ld-musl-loongarch64.so.1",
		}
	}
	return architecture{triplet: s.GOARCH + "-linux-gnu"}
}

func (s System) triplet() string { return s.architecture().triplet }
func (s System) is64Bit() bool   { return s.architecture().class == elf.ELFCLASS64 }

// ReadELF passes an ELF file to read, which must not keep it.
func (s System) ReadELF(file string, read func(*elf.File)) error {
	return s.readAt(file, func(at io.ReaderAt) error {
		object, err := elf.NewFile(at)
		if err == nil {
			read(object)
		}
		return err
	})
}

// readAt passes an open file to read, which must not keep it.
func (s System) readAt(file string, read func(io.ReaderAt) error) error {
	f, err := s.FS.Open(s.name(file))
	if err != nil {
		return err
	}
	defer f.Close()
	at, ok := f.(io.ReaderAt)
	if !ok {
		return errors.ErrUnsupported
	}
	return read(at)
}

// Foreign reports whether a file is a library or a program for another
// architecture. A damaged file is not.
func (s System) Foreign(file string) (foreign bool) {
	if s.GOOS == "windows" {
		return s.foreignDLL(file)
	}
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
		names, _ := f.DynString(elf.DT_SONAME)
		if len(names) > 0 {
			soname = names[0]
		}
	})
	return soname
}

// DynamicLinker returns the path of a Linux system's dynamic linker for this
// architecture, or "" if it has none.
//
// The one that the system's own programs use comes first, since its drivers
// use it too. That tells Alpine with a glibc shim from Debian with musl
// installed, and finds the linker of NixOS or Guix, which is in no fixed place.
func (s System) DynamicLinker() string {
	native := s.architecture()
	for _, linker := range []string{s.interpreter("/bin/sh"), native.glibc, native.musl} {
		if linker != "" && s.isFile(linker) && !s.Foreign(linker) {
			return linker
		}
	}
	return ""
}

func (s System) interpreter(program string) (linker string) {
	_ = s.ReadELF(program, func(f *elf.File) {
		for _, segment := range f.Progs {
			if segment.Type == elf.PT_INTERP {
				text, _ := io.ReadAll(io.LimitReader(segment.Open(), MaxLinkerPath))
				linker, _, _ = strings.Cut(string(text), "\x00")
			}
		}
	})
	return linker
}
