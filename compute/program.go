package compute

import (
	"errors"
	"fmt"
	"strings"

	"clq.example/clq.git/icd"
	"clq.example/clq.git/info"
)

// A Program is OpenCL C that has been compiled for one device.
type Program struct {
	resource
	raw icd.Program
	log string
}

// A BuildError is a program that did not build.
type BuildError struct {
	Log string // the compiler's own words
	Err error
}

func (e *BuildError) Error() string {
	return strings.TrimSpace(fmt.Sprintf("build a program: %v\n%s", e.Err, e.Log))
}

func (e *BuildError) Unwrap() error { return e.Err }

// Build compiles source, with compiler options such as "-DN=64". If the
// compiler rejects it, the error is a [*BuildError].
func (d *Device) Build(source string, options ...string) (*Program, error) {
	source = strings.TrimPrefix(source, "\uFEFF") // editors add one, and some compilers choke on it
	if source == "" {
		return nil, errors.New("build a program: the source is empty")
	}
	return d.build(options, func() (icd.Program, error) { return d.context.CreateProgramWithSource(source) })
}

// Load restores a program from what [Program.Binary] gave on the same device
// and driver. Drivers run a binary on trust: never load one from a stranger.
func (d *Device) Load(binary []byte, options ...string) (*Program, error) {
	if len(binary) == 0 {
		return nil, errors.New("load a program: the binary is empty")
	}
	return d.build(options, func() (icd.Program, error) {
		return d.context.CreateProgramWithBinary([]*icd.Device{d.raw}, [][]byte{binary})
	})
}

func (d *Device) build(options []string, create func() (icd.Program, error)) (*Program, error) {
	p := new(Program)
	err := d.locked(func() (err error) {
		if p.raw, err = create(); err == nil {
			d.adopt(&p.resource, p.raw.Release)
			d.busy.Add(1) // Close must not free the program under the compiler
		}
		return err
	})
	if err != nil {
		return nil, failed("create a program", err)
	}
	defer d.busy.Done()
	if err := p.compile(strings.Join(options, " ")); err != nil {
		_ = p.Close() // the build's own failure is the news
		return nil, &BuildError{p.log, err}
	}
	return p, nil
}

// compile lets the device's other work go on meanwhile, where that is safe.
func (p *Program) compile(options string) error {
	d := p.device
	if d.mu == &simulator {
		d.mu.Lock()
		defer d.mu.Unlock()
	}
	if d.modern {
		options = strings.TrimSpace("-cl-kernel-arg-info " + options) // so that arguments can be checked
	}
	err := p.raw.Build([]*icd.Device{d.raw}, options, nil)
	log, _ := info.Get(p.raw.On(d.raw), info.ProgramBuildLog)
	p.log = strings.TrimSpace(log)
	return err
}

// Log returns the compiler's warnings.
func (p *Program) Log() string { return p.log }

// Binary returns the compiled program, for [Device.Load].
func (p *Program) Binary() (binary []byte, err error) {
	err = p.locked(func() error {
		binaries, err := info.Get(p.raw, info.ProgramBinaries)
		if err == nil && (len(binaries) == 0 || len(binaries[0]) == 0) {
			err = fmt.Errorf("the driver has none: %w", errors.ErrUnsupported)
		}
		if err == nil {
			binary = binaries[0]
		}
		return err
	})
	return binary, failed("get a program's binary", err)
}

// Raw returns the program's handle, or NULL after Close.
func (p *Program) Raw() icd.Program { return whileOpen(p.device, &p.closed, p.raw) }

// Close frees the program. Its kernels go on working.
func (p *Program) Close() error { return p.close() }
