package compute

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"clq.example/clq.git/compute/internal/engine"
	"clq.example/clq.git/compute/internal/source"
	"clq.example/clq.git/info"
	"clq.example/clq.git/internal/backend"
)

// A BuildError is a program that did not build.
type BuildError struct {
	Log string // the compiler's own words
	Err error
}

func (e *BuildError) Error() string {
	return strings.TrimSpace(fmt.Sprintf("build a program: %v\n%s", e.Err, e.Log))
}

func (e *BuildError) Unwrap() error { return e.Err }

// Build compiles OpenCL C, with compiler options such as "-DN=64". If the
// compiler rejects it, the error is a [*BuildError].
func (d *Device) Build(text string, options ...string) (*Program, error) {
	text = strings.TrimPrefix(text, source.ByteOrderMark)
	if text == "" {
		return nil, errors.New("build a program: the source is empty")
	}
	joined, err := source.JoinOptions(options, d.traits)
	if err != nil {
		return nil, failed("build a program", err)
	}
	return d.buildSource(&source.Source{Text: text, Options: joined})
}

// BuildFS is [Device.Build] for a file of fsys, such as an [embed.FS], and needs
// OpenCL 1.2. An #include reads from fsys alone. It looks beside the file that
// has it, in the folders of -I options, beside the named file, and at the root.
func (d *Device) BuildFS(fsys fs.FS, name string, options ...string) (*Program, error) {
	if !d.traits.Modern {
		return nil, fmt.Errorf("build %s: headers need OpenCL 1.2, which %q lacks: %w", name, d, errors.ErrUnsupported)
	}
	src, err := source.Read(fsys, path.Clean(name), options, d.traits)
	if err != nil {
		return nil, failed("build "+name, err)
	}
	return d.buildSource(src)
}

func (d *Device) buildSource(src *source.Source) (*Program, error) {
	build := func() (*Program, error) { return d.compile(src) }
	if src.ReadsDisk() { // a cache would not notice that such a file has changed
		return build()
	}
	inputs := []string{"source", src.Text}
	for _, h := range src.Headers {
		inputs = append(inputs, h.Path, h.Text)
	}
	return d.cached(inputs, src.Options, build)
}

// BuildIL builds a program from SPIR-V. On a device that takes none, the error
// matches [errors.ErrUnsupported].
func (d *Device) BuildIL(spirv []byte, options ...string) (*Program, error) {
	joined, err := source.JoinOptions(options, d.traits)
	if err == nil {
		err = d.orLost(d.checkSPIRV(spirv))
	}
	if err != nil {
		return nil, failed("build a program", err)
	}
	return d.cached([]string{"SPIR-V", string(spirv)}, joined, func() (*Program, error) {
		return d.build(backend.Source{Language: backend.SPIRV, Code: spirv, Options: joined})
	})
}

// checkSPIRV refuses what would end the process: drivers' readers of SPIR-V
// exit on a module that is too new, or that is cut short.
func (d *Device) checkSPIRV(spirv []byte) error {
	languages := backend.Fact(d, info.DeviceILVersion)
	if !slices.ContainsFunc(languages, func(name string) bool { return strings.HasPrefix(name, "SPIR-V") }) {
		return fmt.Errorf("%q takes no SPIR-V, so build from OpenCL C: %w", d, errors.ErrUnsupported)
	}
	const headerSize, opFunctionEnd = 20, 56
	if len(spirv) < headerSize || !bytes.HasPrefix(spirv, []byte{0x03, 0x02, 0x23, 0x07}) {
		return errors.New("the module is not little-endian SPIR-V")
	}
	version := fmt.Sprintf("SPIR-V_%d.%d", spirv[6], spirv[5])
	if version > slices.Max(languages) {
		return fmt.Errorf("the module is %s, and %q takes %s: %w",
			version, d, strings.Join(languages, ", "), errors.ErrUnsupported)
	}
	var opcode uint16
	rest := spirv[headerSize:]
	for len(rest) >= 4 {
		size := 4 * int(binary.LittleEndian.Uint16(rest[2:]))
		if size == 0 || size > len(rest) {
			break
		}
		opcode = binary.LittleEndian.Uint16(rest)
		rest = rest[size:]
	}
	if len(rest) > 0 || opcode != opFunctionEnd {
		return errors.New("the SPIR-V module is cut short, or has no kernel")
	}
	return nil
}

func (d *Device) compile(src *source.Source) (*Program, error) {
	given := backend.Source{Language: backend.OpenCLC, Code: []byte(src.Text), Options: src.Options}
	for _, h := range src.Headers {
		given.Headers = append(given.Headers, backend.Header{Name: h.Name, Text: h.Text})
	}
	p, err := d.build(given)
	if rejection := new(BuildError); errors.As(err, &rejection) {
		rejection.Log = source.RestorePaths(rejection.Log, src.Headers)
	}
	if err != nil {
		return nil, err
	}
	p.source = src
	p.log = source.RestorePaths(p.log, src.Headers)
	return p, nil
}

func (d *Device) build(src backend.Source) (*Program, error) {
	var built backend.Program
	err := d.engine.Call(func() (err error) {
		built, err = d.backend.Build(src)
		return err
	})
	if err == nil {
		return &Program{device: d, object: engine.Object{ID: built.ID}, log: built.Log}, nil
	}
	if !built.Rejected {
		return nil, failed("create a program", err)
	}
	if strings.Contains(src.Options, `-I "`) && strings.Contains(built.Log, "file not found") {
		err = fmt.Errorf("%w (some drivers cannot take a folder with a space, as in %s; BuildFS can)", err, src.Options)
	}
	return nil, &BuildError{built.Log, err}
}
