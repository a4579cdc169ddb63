package snapshot

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"

	"clq.example/clq.git/info"
)

// Save writes the snapshot as JSON. Paths and drivers' messages may name the
// user or the host: call [Snapshot.Scrub] before publishing one.
func (s *Snapshot) Save(w io.Writer) error {
	f := file{
		header: header{formatName, formatVersion},
		Tool:   s.Tool, System: s.System, ABI: s.ABI, Imported: s.Imported, Searched: s.Searched,
		Drivers: append([]*Driver{}, s.Drivers...), Default: s.Default, Platforms: []filePlatform{},
	}
	for _, p := range s.Platforms {
		driver := slices.Index(f.Drivers, p.Driver)
		if driver < 0 {
			driver, f.Drivers = len(f.Drivers), append(f.Drivers, p.Driver)
		}
		f.Platforms = append(f.Platforms, savePlatform(p, driver))
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", " ")
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(f); err != nil {
		return fmt.Errorf("save snapshot: %w", err)
	}
	return nil
}

func savePlatform(p *Platform, driver int) filePlatform {
	saved := filePlatform{
		Driver: driver, Answers: saveAnswers(&p.Answers, info.KindPlatform),
		Listing: p.Listing, Devices: saveDevices(p.Devices),
		OfflineListing: p.OfflineListing, Offline: saveDevices(p.Offline),
	}
	for _, c := range p.Contexts {
		saved.Contexts = append(saved.Contexts, fileContext(c))
	}
	return saved
}

func saveDevices(devices []*Device) []fileDevice {
	saved := make([]fileDevice, len(devices))
	for i, d := range devices {
		saved[i] = fileDevice{
			Answers: saveAnswers(&d.Answers, info.KindDevice),
			Trial:   d.Trial, Kernel: saveAnswers(&d.Kernel, info.KindWorkGroup),
		}
		for _, f := range d.Formats {
			saved[i].Formats = append(saved[i].Formats, fileFormats{f.Type, f.Access, f.Outcome, f.List})
		}
	}
	return saved
}
