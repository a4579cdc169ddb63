// Package record makes up snapshots for the tests that need no driver.
package record

import (
	"maps"
	"testing"

	"clq.example/clq.git/info"
	"clq.example/clq.git/info/snapshot"
)

// Facts is a device's answers by query name. A value is an [info.Code] for a
// refusal, or else as [info.Query.Encode] takes it.
type Facts map[string]any

// With returns a copy with more answers, or other ones.
func (f Facts) With(more Facts) Facts {
	f = maps.Clone(f)
	maps.Copy(f, more)
	return f
}

// GPU returns a card on that PCI bus, or with 0 one that gives no address.
func GPU(name string, bus uint32) Facts {
	f := Facts{"name": name, "type": info.DeviceTypeGPU, "vendor_id": 0x1002, "driver_version": "1.0"}
	if bus != 0 {
		f["pci_bus_info_khr"] = info.PCIAddress{Bus: bus}
	}
	return f
}

// A Platform is a name and its devices. Each has a driver of its own.
type Platform struct {
	name    string
	devices []Facts
}

// On returns a platform.
func On(name string, devices ...Facts) Platform { return Platform{name, devices} }

// Machine returns the record of a machine with these platforms.
func Machine(t testing.TB, platforms ...Platform) *snapshot.Snapshot {
	t.Helper()
	s := &snapshot.Snapshot{ABI: info.Native()}
	for _, platform := range platforms {
		driver := &snapshot.Driver{Library: "lib" + platform.name + ".so", Status: snapshot.Loaded}
		s.Drivers = append(s.Drivers, driver)
		p := s.AddPlatform(driver)
		p.Listing.State = snapshot.Answered
		put(t, &p.Answers, Facts{"platform_name": platform.name})
		for _, facts := range platform.devices {
			put(t, &p.AddDevice().Answers, facts)
		}
	}
	return s
}

func put[O any](t testing.TB, answers *snapshot.Answers[O], facts Facts) {
	t.Helper()
	for name, value := range facts {
		q := info.Lookup(name)
		if q == nil {
			t.Fatalf("no query is called %q", name)
		}
		if code, ok := value.(info.Code); ok {
			answers.Set(q.Param, snapshot.Answer{Outcome: snapshot.OutcomeOf(code)})
		} else if err := answers.Put(q, value); err != nil {
			t.Fatal(err)
		}
	}
}
