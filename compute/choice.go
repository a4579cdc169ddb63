package compute

import (
	"fmt"

	"clq.example/clq.git/icd"
	"clq.example/clq.git/info/query"
	"clq.example/clq.git/internal/choose"
)

// ErrNoDevice means that a [Choice] found nothing. The error around it lists
// the devices that there are, or says why there are none.
var ErrNoDevice = choose.ErrNoDevice

// A Choice picks the device for [Open]: [Best], [FirstGPU], [Named], [Where],
// [Probed] or [Use].
type Choice interface {
	find() (*icd.Device, error) // in this process
	wish() (choose.Wish, error) // for a worker
}

var (
	// Best chooses the most powerful GPU or, if there is none, the most powerful
	// other device. A GPU with memory of its own outranks an integrated one; then
	// compute units times clock frequency decide.
	Best Choice = &wished{Kind: choose.Best}

	// FirstGPU chooses the first GPU, and never falls back to another device.
	FirstGPU Choice = &wished{Kind: choose.FirstGPU}
)

// Named chooses the device with that name, in any letter case, or else the
// first whose name, board name or platform's name contains it.
func Named(name string) Choice { return &wished{Kind: choose.Named, Name: name} }

// Where chooses the [Best] of the devices that meet every condition, such as
// "type=gpu" or "memory>=8GiB". The conditions are those of package query and
// of clq check; "pci=" or "uuid=" tells apart two cards that are alike.
func Where(conditions ...string) Choice { return &wished{Kind: choose.Where, Conditions: conditions} }

// Probed chooses a device from the inventory of package probe, and loads that
// device's driver alone. The machine's other drivers, one of which may crash or
// hang, never enter the program. Of an entry's Drivers, the first that works is used.
func Probed(entry query.Device) Choice { return &wished{Kind: choose.Probed, Entry: entry} }

type wished choose.Wish

func (w *wished) find() (*icd.Device, error) { return choose.Wish(*w).Find() }
func (w *wished) wish() (choose.Wish, error) { return choose.Wish(*w), nil }

// Use chooses a device that was found elsewhere, such as through [Devices].
func Use(device *icd.Device) Choice { return given{device} }

type given struct{ device *icd.Device }

func (g given) find() (*icd.Device, error) {
	if g.device == nil {
		return nil, fmt.Errorf("%w: the chosen device is nil", ErrNoDevice)
	}
	return g.device, nil
}

func (g given) wish() (choose.Wish, error) {
	if _, err := g.find(); err != nil {
		return choose.Wish{}, err
	}
	return choose.Same(g.device)
}

// Devices loads every driver, and returns their available devices, for [Use]. A
// machine without any gives an empty list. If a driver fails to list its devices,
// the error says so, and the list has those of the other drivers.
func Devices() ([]*icd.Device, error) { return choose.Devices() }
