package main

import (
	"bytes"
	"cmp"
	"debug/elf"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"clq.example/clq.git/internal/launch"
	_ "clq.example/clq.git/loader/probe" // the worker needs it, so go mod vendor must see it
)

const (
	probePackage   = "clq.example/clq.git/loader/probe"
	computePackage = "clq.example/clq.git/compute"

	// noDlopen is the tag that leaves purego out, and with it the dynamic linker.
	noDlopen = "nodlopen"
)

const defaultWorker = `package main

import "` + probePackage + `"

func main() { probe.Main() }
`

// embedding joins the program's main package. The variable is package launch's
// own, under a second name, so the worker is there before any init function runs.
const embedding = `package main

import (
	_ "embed"
	_ "unsafe"
)

//go:linkname clqStaticWorker clq.example/clq.git/internal/launch.embedded
//go:embed zclq_worker.bin
var clqStaticWorker string
`

// callingMain joins a program that does not import package probe, and so cannot
// call Main itself. Without /proc, a worker starts as that program.
const callingMain = `package main

import clqStaticProbe "` + probePackage + `"

func init() { clqStaticProbe.Main() }
`

// A build is what the command line asks for.
type build struct {
	pkg, worker, output string
	tags, ldflags       string
	trimpath            bool
}

// A mainPackage is what the go command says of the package to build.
type mainPackage struct {
	goos, dir string
	tags      []string // from -tags, or else from GOFLAGS
	usesProbe bool
}

func (b build) run() error {
	p, err := b.list()
	if err != nil {
		return err
	}
	if p.goos != "linux" {
		return b.buildProgram(p.tags)
	}
	scratch, err := os.MkdirTemp("", "clq-static-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)

	tags := slices.DeleteFunc(p.tags, func(tag string) bool { return tag == noDlopen })
	worker, err := b.buildWorker(scratch, tags)
	if err != nil {
		return err
	}
	overlay, err := writeOverlay(scratch, p, worker)
	if err != nil {
		return err
	}
	if err := b.buildProgram(append(tags, noDlopen), "-overlay="+overlay); err != nil {
		return err
	}
	return checkStatic(b.output)
}

func (b build) list() (mainPackage, error) {
	const format = `{{context.GOOS}}
{{.Name}}
{{.Dir}}
{{join context.BuildTags " "}}
{{join .Deps " "}}`
	args := []string{"list", "-f", format}
	if b.tags != "" {
		args = append(args, "-tags="+b.tags)
	}
	output, err := goCommand(nil, append(args, b.pkg)...)
	if err != nil {
		return mainPackage{}, err
	}
	lines := strings.Split(strings.TrimSuffix(output, "\n"), "\n")
	if strings.HasSuffix(b.pkg, ".go") {
		return mainPackage{}, fmt.Errorf("name the directory of the main package, not the file %s", b.pkg)
	}
	if len(lines) != 5 || lines[1] != "main" {
		return mainPackage{}, fmt.Errorf("%s is not one main package", b.pkg)
	}
	imports := strings.Fields(lines[4])
	p := mainPackage{goos: lines[0], dir: lines[2], tags: strings.Fields(lines[3])}
	p.usesProbe = slices.Contains(imports, probePackage)
	if !p.usesProbe && !slices.Contains(imports, computePackage) {
		return mainPackage{}, fmt.Errorf("%s imports neither %s nor %s, the only ways that a static program can reach a driver",
			b.pkg, computePackage, probePackage)
	}
	return p, nil
}

// buildWorker returns the path of the worker.
func (b build) buildWorker(scratch string, tags []string) (string, error) {
	source := filepath.Join(scratch, "worker.go")
	if err := os.WriteFile(source, []byte(defaultWorker), 0o600); err != nil {
		return "", err
	}
	worker := filepath.Join(scratch, "worker")
	placeholder := launch.LinkerPlaceholder()
	_, err := goCommand([]string{"CGO_ENABLED=0"}, "build", "-o", worker, "-trimpath", "-buildvcs=false",
		"-tags="+strings.Join(tags, ","), "-ldflags=-s -w -I="+placeholder, cmp.Or(b.worker, source))
	if err != nil {
		return "", err
	}
	image, err := os.ReadFile(worker)
	if err != nil {
		return "", err
	}
	if bytes.Count(image, []byte(placeholder)) != 1 {
		return "", errors.New("the worker cannot load drivers: it must import package probe, " +
			"and GOARCH must be one that docs/builds.md lists for Linux")
	}
	return worker, nil
}

// writeOverlay returns a file for go build's -overlay, by which the worker and
// the source that embeds it seem to lie in the program's directory.
func writeOverlay(scratch string, p mainPackage, worker string) (string, error) {
	sources := map[string]string{"zclq_worker.go": embedding}
	if !p.usesProbe {
		sources["zclq_main.go"] = callingMain
	}
	replace := map[string]string{filepath.Join(p.dir, "zclq_worker.bin"): worker}
	for name, source := range sources {
		file := filepath.Join(scratch, name)
		if err := os.WriteFile(file, []byte(source), 0o600); err != nil {
			return "", err
		}
		replace[filepath.Join(p.dir, name)] = file
	}
	text, err := json.Marshal(struct{ Replace map[string]string }{replace})
	if err != nil {
		return "", err
	}
	overlay := filepath.Join(scratch, "overlay.json")
	return overlay, os.WriteFile(overlay, text, 0o600)
}

func (b build) buildProgram(tags []string, flags ...string) error {
	args := append([]string{"build", "-o", b.output, "-tags=" + strings.Join(tags, ",")}, flags...)
	if b.ldflags != "" {
		args = append(args, "-ldflags="+b.ldflags)
	}
	if b.trimpath {
		args = append(args, "-trimpath")
	}
	_, err := goCommand(nil, append(args, b.pkg)...)
	return err
}

func checkStatic(program string) error {
	file, err := elf.Open(program)
	if err != nil {
		return err
	}
	defer file.Close()
	if slices.ContainsFunc(file.Progs, func(p *elf.Prog) bool { return p.Type == elf.PT_INTERP }) {
		return fmt.Errorf("%s is built, but is not static: look for cgo, -buildmode=pie, or another user of purego", program)
	}
	return nil
}

// goCommand runs go, without cgo unless the environment asks for it, and returns its output.
func goCommand(env []string, args ...string) (string, error) {
	cmd := exec.Command("go", args...)
	cmd.Env = slices.Concat([]string{"CGO_ENABLED=0"}, os.Environ(), env) // of two values, the later one counts
	cmd.Stderr = os.Stderr
	output, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w", args[0], err)
	}
	return string(output), nil
}
