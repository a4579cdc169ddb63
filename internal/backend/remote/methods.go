package remote

import (
	"clq.example/clq.git/info"
	"clq.example/clq.git/internal/backend"
	"clq.example/clq.git/internal/choose"
	"clq.example/clq.git/internal/launch"
)

// A method is a call that the parent waits for.
type method[In, Out any] string

const (
	openMethod         method[opening, opened]                      = "open"
	askMethod          method[info.Request[info.Device], []byte]    = "ask"
	newQueueMethod     method[struct{}, backend.ID]                 = "queue"
	adoptMethod        method[region, backend.ID]                   = "adopt"
	newMemoryMethod    method[backend.MemorySpec, backend.ID]       = "memory"
	newSamplerMethod   method[backend.SamplerSpec, backend.ID]      = "sampler"
	imageFormatsMethod method[backend.ImageUse, []info.PixelFormat] = "formats"
	buildMethod        method[backend.Source, backend.Program]      = "build"
	kernelNamesMethod  method[backend.ID, []string]                 = "names"
	binaryMethod       method[backend.ID, []byte]                   = "binary"
	newKernelMethod    method[kernelName, backend.Kernel]           = "kernel"
)

type opening struct {
	Wish      choose.Wish
	Profiling bool
}

type opened struct {
	Traits backend.Traits
	Driver string
}

// A region is some of the shared file.
type region struct {
	Offset int64
	Size   int
}

type kernelName struct {
	Program backend.ID
	Name    string
}

// call is the parent's side. The result may be of use beside an error.
func (m method[In, Out]) call(d *Device, in In) (out Out, err error) {
	answer, err := d.roundTrip(callKind, func(c *codec) {
		plain(c, &m)
		plain(c, &in)
	})
	if answer == nil {
		return out, err
	}
	c := codec{data: answer, reading: true}
	if plain(&c, &out); c.damaged {
		return *new(Out), d.lose(errDamaged)
	}
	return out, err
}

// A handler is the worker's side.
type handler func(argument []byte) (result []byte, err error)

func handle[In, Out any](handlers map[string]handler, m method[In, Out], work func(In) (Out, error)) {
	handlers[string(m)] = func(argument []byte) ([]byte, error) {
		var in In
		plain(&codec{data: argument, reading: true}, &in)
		out, err := work(in)
		var result codec
		plain(&result, &out)
		return result.data, err
	}
}

// addMethods adds those of a device that is open.
func (s *server) addMethods() {
	d := s.device
	handle(s.handlers, askMethod, func(r info.Request[info.Device]) ([]byte, error) { return d.Ask(r, nil) })
	handle(s.handlers, newQueueMethod, func(struct{}) (backend.ID, error) { return d.NewQueue() })
	handle(s.handlers, adoptMethod, s.adopt)
	handle(s.handlers, newMemoryMethod, d.NewMemory)
	handle(s.handlers, newSamplerMethod, d.NewSampler)
	handle(s.handlers, imageFormatsMethod, d.ImageFormats)
	handle(s.handlers, buildMethod, d.Build)
	handle(s.handlers, kernelNamesMethod, d.KernelNames)
	handle(s.handlers, binaryMethod, d.Binary)
	handle(s.handlers, newKernelMethod, func(k kernelName) (backend.Kernel, error) { return d.NewKernel(k.Program, k.Name) })
}

func (s *server) adopt(r region) (backend.ID, error) {
	memory, err := launch.Map(s.file, r.Offset, r.Size)
	if err != nil {
		return 0, err
	}
	return s.device.AdoptHostMemory(memory, func() {
		launch.Discard(memory)
		launch.Unmap(memory)
	}), nil
}

// Ask implements [info.Object].
func (d *Device) Ask(r info.Request[info.Device], _ []byte) ([]byte, error) {
	return askMethod.call(d, r)
}

// NewMemory implements [backend.Device].
func (d *Device) NewMemory(spec backend.MemorySpec) (backend.ID, error) {
	return newMemoryMethod.call(d, spec)
}

// NewSampler implements [backend.Device].
func (d *Device) NewSampler(spec backend.SamplerSpec) (backend.ID, error) {
	return newSamplerMethod.call(d, spec)
}

// ImageFormats implements [backend.Device].
func (d *Device) ImageFormats(use backend.ImageUse) ([]info.PixelFormat, error) {
	return imageFormatsMethod.call(d, use)
}

// Build implements [backend.Device].
func (d *Device) Build(src backend.Source) (backend.Program, error) { return buildMethod.call(d, src) }

// KernelNames implements [backend.Device].
func (d *Device) KernelNames(program backend.ID) ([]string, error) {
	return kernelNamesMethod.call(d, program)
}

// Binary implements [backend.Device].
func (d *Device) Binary(program backend.ID) ([]byte, error) { return binaryMethod.call(d, program) }

// NewKernel implements [backend.Device].
func (d *Device) NewKernel(program backend.ID, name string) (backend.Kernel, error) {
	return newKernelMethod.call(d, kernelName{program, name})
}
