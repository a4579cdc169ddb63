package native

import (
	"clq.example/clq.git/icd"
	"clq.example/clq.git/info"
	"clq.example/clq.git/internal/backend"
)

// The methods here give the driver's handles, or NULL for an object that is gone.

// Raw returns the device that was opened.
func (d *Device) Raw() *icd.Device { return d.raw }

// RawContext returns the context.
func (d *Device) RawContext() icd.Context { return d.context }

// RawQueue returns a queue's handle.
func (d *Device) RawQueue(id backend.ID) icd.Queue {
	q, err := get[*queue](d, id)
	if err != nil {
		return icd.Queue{}
	}
	return q.raw
}

// RawMemory returns the handle of a buffer, a part or an image.
func (d *Device) RawMemory(id backend.ID) icd.Mem {
	m, err := get[*memory](d, id)
	if err != nil {
		return icd.Mem{}
	}
	return m.raw
}

// RawProgram returns a program's handle.
func (d *Device) RawProgram(id backend.ID) icd.Program {
	p, _ := get[program](d, id)
	return p.raw
}

// RawKernel returns a kernel's handle. From then on, each launch sets every argument.
func (d *Device) RawKernel(id backend.ID) icd.Kernel {
	d.mu.Lock()
	defer d.mu.Unlock()
	k, err := find[*kernel](d, id)
	if err != nil {
		return icd.Kernel{}
	}
	k.exposed = true
	return k.raw
}

// LocalArgsSize returns how much local memory a kernel's arguments would take in a
// launch. Only the driver knows the size of one that was set through its handle.
func (d *Device) LocalArgsSize(id backend.ID, args []backend.Arg) int {
	d.enter()
	defer d.leave()
	d.mu.Lock()
	defer d.mu.Unlock()
	k, err := find[*kernel](d, id)
	if err != nil {
		return 0
	}
	for i := range args {
		if args[i].Kind == backend.LocalArg {
			_ = d.setArg(k, i, &args[i]) // the launch will say why not
		}
	}
	total, _ := info.Get(k.raw.On(d.raw), info.KernelLocalMemSize)
	return int(total) - k.ownLocalMem
}
