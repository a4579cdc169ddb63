package doctor

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"clq.example/clq.git/internal/discover"
)

// fragileRegistrations reports what we accept and a C loader does not. system
// is nil if no loader could be asked.
func (e *exam) fragileRegistrations(system *cLoader) (findings []Finding) {
	if e.GOOS == "windows" {
		return nil // the warnings are about files, and about ocl-icd
	}
	for _, d := range e.registered() {
		alsoInFile := slices.ContainsFunc(e.drivers, func(twin *driver) bool {
			return twin.Repeats == d.Origin && twin.Vendor == d.Vendor && !isFile(d.Origin)
		})
		if len(d.Warnings) > 0 && d.Status == Loaded && !alsoInFile {
			findings = append(findings, e.fragile(d, system))
		}
	}
	return findings
}

func (e *exam) fragile(d *driver, system *cLoader) Finding {
	f := Finding{
		ID: FragileRegistration, Severity: Hint, Summary: "some loaders would not find " + d.name(),
		Fix: Fix{Advice: "Register it in the form that every loader reads:"},
	}
	warnings := d.Warnings
	switch {
	case system != nil && len(e.refuses(system, d)) > 0:
		warnings = e.refuses(system, d)
		f.Severity, f.Summary = system.weighLoss(d), "other programs do not find "+d.name()
		f.Evidence = []string{e.describeLoader(system)}
		if retry := (cLoader{Outcome: e.through(system)([]*driver{d.plain()})}); retry.Status == Loaded && !retry.misses(d) {
			f.Fix.Proof = "the system's loader " + retry.result()
		}
	case slices.ContainsFunc(warnings, func(w discover.Warning) bool { return w.Loaders == discover.Khronos|discover.OCLICD }):
		f.Severity = Warning
	}
	for _, w := range warnings {
		f.Evidence = append(f.Evidence, fmt.Sprintf("%s: %s, which defeats %s.", d.Origin, w.Reason, w.Loaders))
		f.Fix.Commands = appendNew(f.Fix.Commands, e.harden(d, w))
	}
	return f
}

// plain is the driver as a usual .icd file would register it.
func (d *driver) plain() *driver {
	plain := *d
	if !isFile(d.Origin) || d.name() == ".icd" {
		stem, _, _ := strings.Cut(path.Base(d.Library), ".")
		plain.Origin = cmp.Or(d.Vendor.ICD, strings.TrimPrefix(stem, "lib")+".icd")
	}
	return &plain
}

// harden is the command that removes the cause of a warning.
func (e *exam) harden(d *driver, w discover.Warning) string {
	aboutVariable := strings.HasPrefix(w.Reason, "OCL_") || strings.HasPrefix(w.Reason, "OPENCL_")
	switch dir := path.Dir(d.Origin); {
	case !isFile(d.Origin):
		return e.writeLine(e.vendorsDir()+"/"+d.plain().name(), d.Library)
	case aboutVariable:
		return e.environment("OCL_ICD_VENDORS=" + dir + "/")
	case d.name() == ".icd":
		return e.rename(d.Origin, dir+"/"+d.plain().name())
	}
	return e.writeLine(d.Origin, d.Library)
}
