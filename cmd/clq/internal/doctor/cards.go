package doctor

import (
	"fmt"
	"slices"
	"strings"

	"clq.example/clq.git/cmd/clq/internal/doctor/gpu"
	"clq.example/clq.git/info/snapshot"
	"clq.example/clq.git/internal/choose"
	"clq.example/clq.git/internal/discover"
)

// A card is a GPU that the operating system shows, and what is known about it.
type card struct {
	gpu.GPU
	display discover.Display // on Windows
	state   cardState
	servers []*driver          // the registered drivers that list it
	devices []*snapshot.Device // what each of them lists it as
	curedBy *driver            // a driver that listed it only in a retry, or is not registered
}

// cardState says whether OpenCL programs can use a GPU. It appears in the JSON.
type cardState string

const (
	served   cardState = "served"
	failing  cardState = "failing" // drivers list it, and none can run a kernel on it
	unserved cardState = "unserved"
	withheld cardState = "withheld" // it belongs to another container, job or virtual machine
	unknown  cardState = "unknown"  // only in a report: a driver that may serve it was not tried
)

func findCards(v View) []*card {
	var cards []*card
	switch v.GOOS {
	case "linux":
		for _, g := range gpu.Find(v.FS) {
			cards = append(cards, &card{GPU: g})
		}
	case "windows":
		for _, display := range v.Registry().Displays {
			g := gpu.GPU{Name: display.Name}
			// A display that is not on PCI keeps the unknown vendor.
			_, _ = fmt.Sscanf(strings.ToUpper(display.ID), `PCI\VEN_%4X&DEV_%4X`, &g.Vendor, &g.Model)
			if g.Vendor.MakesPCICards() {
				cards = append(cards, &card{GPU: g, display: display})
			}
		}
	}
	return cards
}

// matchCards finds which driver serves each GPU, or would after a fix.
func matchCards(f *facts) {
	for _, d := range f.registered() {
		for c, device := range cardsOf(f, d.alone) {
			c.servers = append(c.servers, d)
			c.devices = append(c.devices, device)
		}
	}
	// The vendor's own driver is the better advice.
	for _, own := range []bool{true, false} {
		for _, d := range f.drivers {
			for c := range cardsOf(f, d.best()) {
				if c.servers == nil && c.curedBy == nil && d.family.owns(c.GPU) == own {
					c.curedBy = d
				}
			}
		}
	}
	for _, c := range f.cards {
		switch {
		case slices.ContainsFunc(c.devices, works):
			c.state = served
		case c.servers != nil:
			c.state = failing
		case c.curedBy == nil && isWithheld(f, c):
			c.state = withheld
		default:
			c.state = unserved
		}
	}
}

// cardsOf maps GPUs to the devices of a run that they are: by PCI address, or
// else by vendor and in order. Each card learns its name from its device.
func cardsOf(f *facts, r run) map[*card]*snapshot.Device {
	claimed := map[*card]*snapshot.Device{}
	// claim gives a device the first free card that passes a test, trying the
	// tests in order.
	claim := func(device *snapshot.Device, tests ...func(*card) bool) {
		free := filter(f.cards, func(c *card) bool { return claimed[c] == nil && !c.display.Disabled })
		for _, test := range tests {
			i := slices.IndexFunc(free, test)
			if i >= 0 {
				free[i].learnFrom(device)
				claimed[free[i]] = device
				return
			}
		}
	}
	var unplaced []*snapshot.Device
	for _, device := range r.devices() {
		address := pciAddress(device)
		atAddress := func(c *card) bool { return address != "" && c.Address == address }
		if slices.ContainsFunc(f.cards, atAddress) { // several devices can be parts of one card
			claim(device, atAddress)
		} else if choose.IsGPU(device) {
			unplaced = append(unplaced, device)
		}
	}
	for _, device := range unplaced {
		vendor := vendorOf(device)
		claim(device,
			func(c *card) bool { return c.Vendor == vendor && hasNode(f, c) },
			func(c *card) bool { return c.Vendor == vendor },
			// Off the PCI bus, drivers agree on no vendor ids.
			func(c *card) bool { return c.Model == 0 && !c.Vendor.MakesPCICards() },
		)
	}
	return claimed
}

func (c *card) learnFrom(device *snapshot.Device) {
	if c.servers == nil && c.curedBy == nil {
		c.Name = deviceName(device)
	}
	if c.Address == "" {
		c.Address = pciAddress(device)
	}
}

func hasNode(f *facts, c *card) bool { return c.Node != "" && f.exists(c.Node) }

// reservesForGuest reports whether a kernel module keeps its cards for a virtual machine.
func reservesForGuest(module string) bool { return module == "vfio-pci" || module == "pci-stub" }

// isWithheld reports whether a GPU that no driver lists is simply not ours.
func isWithheld(f *facts, c *card) bool {
	if f.GOOS != "linux" || gpu.IsJetson(f.FS) {
		return false
	}
	siblings := filter(f.cards, func(other *card) bool { return other.Vendor == c.Vendor })
	switch {
	case reservesForGuest(c.Module):
		return true
	case !hasNode(f, c):
		twinHasNode := slices.ContainsFunc(siblings, func(s *card) bool { return s.Module == c.Module && hasNode(f, s) })
		return f.sandbox.isContainer() || c.Module != "" && twinHasNode
	case slices.ContainsFunc(siblings, func(s *card) bool { return s.servers != nil }):
		// A scheduler's cgroup lets a job open only its own cards.
		node, err := f.OpenNode(c.Node)
		return denied(err) && modeAllows(f, node)
	}
	return false
}

// wants reports whether the card has no driver, and d could be it.
func (c *card) wants(d *driver) bool {
	return c.state == unserved && (c.curedBy == d || c.curedBy == nil && d.family.drives(c.GPU))
}

func isWanted(f *facts, d *driver) bool {
	return slices.ContainsFunc(f.cards, func(c *card) bool { return c.wants(d) })
}

// isExplainedBy reports whether a finding says why programs miss the card.
func (c *card) isExplainedBy(f *facts, finding Finding) bool {
	d := finding.driver
	has := func(impacts ...impact) bool { return slices.Contains(impacts, finding.impact) }
	isMissed := func(server *driver) bool { return slices.Contains(finding.missed, server) }
	_, isBeyondDrivers := beyondDrivers(f, c)
	switch {
	case finding.card != nil:
		return finding.card == c
	case d == nil:
		return len(c.servers) > 0 && every(c.servers, isMissed) && !has(harmless)
	case c.state == failing:
		return slices.Contains(c.servers, d) && has(breaksDriver, breaksPrograms)
	case c.state != unserved:
		return false
	case c.curedBy != nil:
		return d == c.curedBy && has(addsDevice, breaksDriver, hidesDevices)
	case isBeyondDrivers || !slices.Contains(candidateDrivers(f, c), d):
		return false
	}
	return has(breaksDriver, hidesDevices, breaksPrograms) || has(addsDevice) && d.family.owns(c.GPU)
}

// label names a card in evidence.
func (c *card) label() string {
	if c.Address == "" {
		return c.String()
	}
	return c.String() + " at " + c.Address
}
