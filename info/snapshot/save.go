package snapshot

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"

	"clq.example/clq.git/info"
)

// Save writes the snapshot as JSON that is fit for a public bug report. Where a
// path or a driver's words hold the name of this host or user, or the value of
// an unrelated environment variable, the file has a placeholder. UUIDs stay,
// unless [Snapshot.Redact] is called first.
func (s *Snapshot) Save(w io.Writer) error { return s.save(w, hostScrubber()) }

func (s *Snapshot) save(w io.Writer, hide *scrubber) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", " ")
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(s.file(hide)); err != nil {
		return fmt.Errorf("save snapshot: %w", err)
	}
	return nil
}

func (s *Snapshot) file(hide *scrubber) file {
	f := file{
		header: header{formatName, formatVersion},
		Tool:   s.Tool, System: s.System, ABI: s.ABI, Imported: s.Imported, Redacted: s.Redacted,
		Searched: hide.paths(s.Searched), Drivers: []*Driver{}, Default: s.Default, Platforms: []filePlatform{},
	}
	index := map[*Driver]int{}
	indexOf := func(d *Driver) int {
		if _, saved := index[d]; !saved {
			index[d], f.Drivers = len(f.Drivers), append(f.Drivers, saveDriver(*d, hide))
		}
		return index[d]
	}
	for _, d := range s.Drivers {
		indexOf(d)
	}
	for _, p := range s.Platforms {
		f.Platforms = append(f.Platforms, savePlatform(p, indexOf(p.Driver), hide))
	}
	return f
}

func saveDriver(d Driver, hide *scrubber) *Driver {
	d.Library, d.Path, d.Origin = hide.path(d.Library), hide.path(d.Path), hide.path(d.Origin)
	d.Message, d.Output = hide.path(d.Message), hide.output(d.Output)
	d.BadLayers = hide.paths(d.BadLayers)
	d.Faults = slices.Clone(d.Faults)
	for i, fault := range d.Faults {
		d.Faults[i].Call, d.Faults[i].Output = hide.path(fault.Call), hide.output(fault.Output)
	}
	return &d
}

func savePlatform(p *Platform, driver int, hide *scrubber) filePlatform {
	saved := filePlatform{
		Driver: driver, Answers: saveAnswers(&p.Answers, info.KindPlatform, hide),
		Listing: p.Listing, Devices: saveDevices(p.Devices, hide),
		OfflineListing: p.OfflineListing, Offline: saveDevices(p.Offline, hide),
	}
	for _, c := range p.Contexts {
		saved.Contexts = append(saved.Contexts, fileContext(c))
	}
	return saved
}

func saveDevices(devices []*Device, hide *scrubber) []fileDevice {
	saved := make([]fileDevice, len(devices))
	for i, d := range devices {
		saved[i] = fileDevice{
			Answers: saveAnswers(&d.Answers, info.KindDevice, hide),
			Trial:   d.Trial, Kernel: saveAnswers(&d.Kernel, info.KindWorkGroup, hide),
			Partial: saveAnswers(&d.Partial, info.KindDevice, hide),
		}
		saved[i].Trial.Log = hide.output(d.Trial.Log)
		for _, f := range d.Formats {
			saved[i].Formats = append(saved[i].Formats, fileFormats{f.Type, f.Access, f.Outcome, f.List})
		}
	}
	return saved
}
