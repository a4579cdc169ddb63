package cli

import (
	"fmt"
	"strings"

	"clq.example/clq.git/info"
	"clq.example/clq.git/info/snapshot"
)

type diffOutcome struct {
	envelope
	Same      bool         `json:"same"`
	Drivers   []driverDiff `json:"drivers"`
	Platforms []pairDiff   `json:"platforms"`
	Devices   []pairDiff   `json:"devices"`
}

type driverDiff struct {
	Library string          `json:"library"`
	Old     snapshot.Status `json:"old"`
	New     snapshot.Status `json:"new"`
	Message string          `json:"message,omitempty"`
}

func (d driverDiff) String() string {
	return strings.TrimSuffix(fmt.Sprintf("%s -> %s: %s", d.Old, d.New, d.Message), ": ")
}

// A pairDiff is a platform or a device that came (no Old), went (no New) or changed.
type pairDiff struct {
	Old     *ref         `json:"old"`
	New     *ref         `json:"new"`
	Changes []changeDiff `json:"changes"`
}

type changeDiff struct {
	Property string      `json:"property"`
	Old      *info.Value `json:"old,omitempty"`
	New      *info.Value `json:"new,omitempty"`
	OldError string      `json:"old_error,omitempty"`
	NewError string      `json:"new_error,omitempty"`
	Gained   []string    `json:"gained,omitempty"`
	Lost     []string    `json:"lost,omitempty"`

	was, is string
}

func diffOutcomeOf(diff snapshot.Diff, r refs, complete bool) diffOutcome {
	outcome := diffOutcome{
		envelopeOf(complete), diff.Empty() && complete,
		[]driverDiff{}, pairDiffs(diff.Platforms, r.platform), pairDiffs(diff.Devices, r.device),
	}
	for _, d := range diff.Drivers {
		outcome.Drivers = append(outcome.Drivers, driverDiff{d.New.Library, d.Old.Status, d.New.Status, d.New.Message})
	}
	return outcome
}

func pairDiffs[T any](pairs []snapshot.Pair[*T], refer func(*T) ref) []pairDiff {
	side := func(subject *T) *ref {
		if subject == nil {
			return nil
		}
		r := refer(subject)
		return &r
	}
	diffs := make([]pairDiff, len(pairs))
	for i, p := range pairs {
		diffs[i] = pairDiff{side(p.Old), side(p.New), make([]changeDiff, len(p.Changes))}
		for j, c := range p.Changes {
			change := changeDiff{Property: c.Name, Gained: c.Gained, Lost: c.Lost, was: display(c.Old), is: display(c.New)}
			change.Old, change.OldError = splitReading(c.Old)
			change.New, change.NewError = splitReading(c.New)
			diffs[i].Changes[j] = change
		}
	}
	return diffs
}

func splitReading(r snapshot.Reading) (value *info.Value, failure string) {
	if r.Err != nil {
		return nil, r.Err.Error()
	}
	if r.Value.Query() != nil {
		value = &r.Value
	}
	return value, ""
}

// display gives sizes and vendor IDs as people read them, and loses no digit.
func display(r snapshot.Reading) string {
	if r.Value.Query() == nil {
		return r.String()
	}
	n, _ := r.Value.Uint()
	switch size, isSize := r.Value.Interface().(info.Bytes); {
	case isSize && size >= info.KiB:
		return fmt.Sprintf("%d (%v)", n, size)
	case r.Value.Query() == info.DeviceVendorID.Query():
		return fmt.Sprintf("%#x", n)
	case r.String() == "":
		return `""`
	}
	return r.String()
}

func (s sections) addPair(pair pairDiff) {
	switch {
	case pair.New == nil:
		fmt.Fprintln(s.stdout, s.show(cell{text: "- " + pair.Old.String(), style: red}))
		return
	case pair.Old == nil:
		fmt.Fprintln(s.stdout, s.show(cell{text: "+ " + pair.New.String(), style: green}))
		return
	}
	var rows [][]cell
	for _, c := range pair.Changes {
		var lines []cell
		for _, item := range c.Lost {
			lines = append(lines, cell{text: "- " + item, style: red})
		}
		for _, item := range c.Gained {
			lines = append(lines, cell{text: "+ " + item, style: green})
		}
		if lines == nil {
			lines = []cell{plain(c.was + " -> " + c.is)}
		}
		for i, line := range lines {
			rows = append(rows, []cell{c.label(i), line})
		}
	}
	subject := *pair.New
	if pair.Old.place() != subject.place() {
		subject.Name += " (was " + pair.Old.place() + ")"
	}
	s.add(subject, s.table("  ", rows))
}

// label names the property on the first of its lines.
func (c changeDiff) label(line int) cell {
	if line > 0 {
		return cell{}
	}
	return plain(c.Property)
}

// sideBySide shows of a list only the items that the other device lacks.
func (p printer) sideBySide(pair pairDiff) string {
	rows := [][]cell{{{}, {text: pair.Old.where(), style: bold}, {text: pair.New.where(), style: bold}}}
	item := func(items []string, i int) cell {
		if i >= len(items) {
			return cell{}
		}
		return cell{text: "+ " + items[i], style: green}
	}
	for _, c := range pair.Changes {
		if c.Lost == nil && c.Gained == nil {
			rows = append(rows, []cell{c.label(0), plain(c.was), plain(c.is)})
		}
		for i := range max(len(c.Lost), len(c.Gained)) {
			rows = append(rows, []cell{c.label(i), item(c.Lost, i), item(c.Gained, i)})
		}
	}
	return p.table("", rows)
}
