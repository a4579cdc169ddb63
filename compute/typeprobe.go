package compute

import (
	"context"
	"maps"
	"slices"

	"clq.example/clq.git/compute/internal/ctype"
	"clq.example/clq.git/compute/internal/source"
)

// probeTypes asks the compiler about types of the source. It leaves out a type
// that it can learn nothing about, such as a struct that is never defined.
func (d *Device) probeTypes(src *source.Source, types []ctype.Named) map[ctype.Named]ctype.Facts {
	if len(types) == 0 {
		return nil
	}
	facts, err := d.runProbe(src, types, true)
	switch {
	case err == nil:
		d.forgetUnions(src, types, facts)
	case len(types) == 1:
		facts, _ = d.runProbe(src, types, false)
	default: // one odd type must not cost the others their checks
		facts = map[ctype.Named]ctype.Facts{}
		for half := range slices.Chunk(types, (len(types)+1)/2) {
			maps.Copy(facts, d.probeTypes(src, half))
		}
	}
	return facts
}

// forgetUnions leaves only the size of a struct that holds a union. An
// initialiser shows a union's first member, and a program may mean any other.
// Such a struct is one that changes when unions are compiled as structs.
func (d *Device) forgetUnions(src *source.Source, types []ctype.Named, facts map[ctype.Named]ctype.Facts) {
	var structs []ctype.Named
	for _, t := range types {
		l := facts[t].Layout
		if l != nil && l.Struct && len(l.Numbers) > 0 {
			structs = append(structs, t)
		}
	}
	if len(structs) == 0 || !src.MayContain("union") {
		return
	}
	changed := *src
	changed.Options += " -Dunion=struct"
	without, _ := d.runProbe(&changed, structs, true)
	for _, t := range structs {
		l := facts[t].Layout
		other := without[t].Layout
		if other == nil || other.Size != l.Size || !slices.Equal(other.Numbers, l.Numbers) {
			l.Numbers = nil
		}
	}
}

func (d *Device) runProbe(src *source.Source, types []ctype.Named, withNumbers bool) (map[ctype.Named]ctype.Facts, error) {
	probe := *src
	probe.Text += ctype.ProbeSource(types, withNumbers)
	probe.Options += " -w"
	program, err := d.compile(&probe)
	if err != nil {
		return nil, err
	}
	defer program.Close()
	reports := make([]ctype.Report, len(types))
	if err := d.readReports(program, reports); err != nil {
		return nil, err
	}
	facts := map[ctype.Named]ctype.Facts{}
	for i, t := range types {
		facts[t] = reports[i].Facts()
	}
	return facts, nil
}

// readReports uses a stream of its own, so as not to wait for the user's commands.
func (d *Device) readReports(program *Program, reports []ctype.Report) error {
	program.source = nil // its own types need no probe
	kernel, err := program.Kernel("clq_probe")
	if err != nil {
		return err
	}
	defer kernel.Close()
	stream, err := d.NewStream()
	if err != nil {
		return err
	}
	defer stream.Close()
	out, err := NewBuffer[ctype.Report](d, len(reports))
	if err != nil {
		return err
	}
	defer out.Close()
	if err := kernel.On(stream).Run(Global(1), out); err != nil {
		return err
	}
	return out.On(stream).Read(context.Background(), reports)
}
