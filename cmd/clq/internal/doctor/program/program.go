// Package program works out, from files alone, which OpenCL loader a program
// gets, and which libraries of its own it puts in the way of the system's. It
// runs and loads nothing.
package program

import (
	"errors"
	"fmt"
	"path"
	"strings"

	"clq.example/clq.git/cmd/clq/internal/doctor/linkage"
	"clq.example/clq.git/internal/discover"
)

// A Program is what is known about a program without running it.
type Program struct {
	Name   string // short, for sentences
	Script string // the script that was named, if File is its interpreter
	File   string // the executable, with links followed
	Arch   string // such as "32-bit 386"

	// System is the machine as a program of that architecture finds it. If
	// Foreign is set, no worker of ours can load what it loads.
	System  discover.System
	Foreign bool

	// OwnLibc is set if it does not use the system's C library, as with a Nix
	// package on another system. A worker does, and so stands in for it badly.
	OwnLibc bool

	Loader Loader
	Prefix string // the conda environment that it belongs to, if any

	// Own holds, by soname, the libraries that a driver gets from this program
	// in place of the system's.
	Own map[string]string

	Wrapper Wrapper // if set, File only starts the real program
	App     string  // the name of a Flatpak app or a snap

	started string // File as it was named, which places a Python virtual environment
}

// A Wrapper is a way of starting a program that hides it from us.
type Wrapper string

// The wrappers.
const (
	ShellScript Wrapper = "shell script"
	Flatpak     Wrapper = "Flatpak app"
	Snap        Wrapper = "snap"
	AppImage    Wrapper = "AppImage"
)

// Find reads the program that a shell would run for a name.
func Find(sys discover.System, name string) (*Program, error) {
	if sys.GOOS == "darwin" {
		return nil, errors.New("programs on macOS all use the system's OpenCL: run clq doctor without one")
	}
	file, err := lookPath(sys, name)
	if p := findPackaged(sys, name, file); p != nil {
		return p, nil
	}
	if err != nil {
		return nil, err
	}
	p := &Program{}
	_, p.Name = linkage.Split(file)
	p.started, err = followInterpreters(sys, file)
	if err != nil {
		return nil, err
	}
	if p.started != file {
		p.Script = file
	}
	if err := p.read(sys); err != nil {
		return nil, err
	}
	switch {
	case p.Script != "" && isShell(p.started):
		p.Wrapper = ShellScript
	case isAppImage(sys, p.File):
		p.Wrapper = AppImage
	}
	p.findLibraries(nil)
	return p, nil
}

// Running describes a process by its executable and the libraries that it has
// mapped, which settle what [Find] can only predict.
func Running(sys discover.System, name, file string, mapped []string) *Program {
	p := &Program{Name: name, started: file}
	_ = p.read(sys) // the file may have been removed since; the libraries still tell
	p.findLibraries(mapped)
	return p
}

func (p *Program) read(sys discover.System) error {
	p.System = sys
	p.File = sys.RealPath(p.started)
	executable, ok := linkage.Read(sys, p.File)
	if !ok {
		return fmt.Errorf("%s is neither an executable nor a script that starts with #!: "+
			"name the program that runs it", p.started)
	}
	p.Arch = executable.Arch
	p.Foreign = executable.Foreign
	if p.Foreign {
		p.System.GOARCH = architectureOf(sys, p.File)
	}
	return nil
}

// architectureOf returns the GOARCH to which a file is not foreign.
func architectureOf(sys discover.System, file string) string {
	for _, goarch := range []string{"386", "amd64", "arm", "arm64", "riscv64", "ppc64le", "loong64"} {
		sys.GOARCH = goarch
		if !sys.Foreign(file) {
			return goarch
		}
	}
	return "unknown"
}

// findLibraries sets Prefix, Loader and Own.
func (p *Program) findLibraries(mapped []string) {
	prefix := path.Dir(path.Dir(p.File))
	if _, err := p.System.Stat(prefix + "/conda-meta"); err == nil {
		p.Prefix = prefix
	}
	linked := linkage.Dependencies(p.System, p.File)
	p.Loader = p.findLoader(linked, mapped)
	p.Loader.File = spell(p.System, p.Loader.File)
	if p.System.GOOS == "windows" {
		return
	}

	// A library that is loaded already wins over one that a search would find.
	p.Own = map[string]string{}
	for _, file := range mapped {
		p.addOwn(p.System.Soname(file), file)
	}
	for _, dependency := range linked {
		p.addOwn(dependency.Name, dependency.File)
		isLibc := strings.HasPrefix(dependency.Name, "libc.")
		p.OwnLibc = p.OwnLibc || isLibc && !p.isSystems(dependency.Name, dependency.File)
	}
	executable, _ := linkage.Read(p.System, p.File)
	for _, dir := range executable.Search.RPATH {
		entries, _ := p.System.ReadDir(dir) // an RPATH often names the directory that it was built in
		for _, entry := range entries {
			p.addOwn(entry.Name(), dir+"/"+entry.Name())
		}
	}
}

func (p *Program) addOwn(soname, file string) {
	isLibrary := strings.Contains(soname, ".so") && !strings.Contains(soname, "/")
	if !isLibrary || p.Own[soname] != "" || isPartOfLibc(soname) || isLoaderName(soname) {
		return
	}
	if !p.isSystems(soname, file) {
		p.Own[soname] = p.System.RealPath(file)
	}
}

// isSystems reports whether file is what any other program gets for a soname.
func (p *Program) isSystems(soname, file string) bool {
	system := p.System.Locate(soname)
	return file == "" || system != "" && p.System.RealPath(system) == p.System.RealPath(file)
}

// isPartOfLibc recognises what must match the dynamic linker, and so cannot be
// lent to a worker.
func isPartOfLibc(soname string) bool {
	stem, _, _ := strings.Cut(soname, ".")
	switch stem {
	case "libc", "libm", "libdl", "libpthread", "librt", "libutil", "libresolv":
		return true
	}
	return strings.HasPrefix(stem, "ld-")
}
