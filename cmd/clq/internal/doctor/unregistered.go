package doctor

import (
	"cmp"
	"path"
	"slices"

	"clq.example/clq.git/cmd/clq/internal/doctor/linkage"
	"clq.example/clq.git/internal/discover"
	"clq.example/clq.git/internal/vendors"
)

// withRegistration puts, before the findings of a driver that programs do not
// load, the one that says how to make them. No other fix helps by itself then,
// so this one takes over the fix for the cause that a retry has found.
func withRegistration(f *facts, d *driver, findings []Finding) []Finding {
	if d.standing == registered || d.Err != nil {
		return findings
	}
	var finding Finding
	switch {
	case d.standing == unregistered:
		finding = Finding{
			ID:       UnregisteredDriver,
			Summary:  string(d.Vendor) + "'s OpenCL driver is installed, but not registered",
			Evidence: []string{"No registration names " + d.Path},
			Fix:      registerAnew(f, d, d.Vendor.ICD()),
		}
	case len(d.alone.devices()) == 0 && d.cured.gpus() == 0:
		// It is out of the way and no loss, and no variable alone would bring it in.
		return withoutProposals(filter(findings, func(other Finding) bool { return other.impact != addsDevice }))
	default:
		finding = unreadDirectory(f, d)
	}
	finding.impact = addsDevice
	switch {
	case d.alone.untried():
		finding.Fix = Fix{Advice: "Run clq doctor without --pid, which tries the driver before it says how to register it."}
	case d.alone.died():
		finding.Evidence = append(finding.Evidence, d.alone.symptoms()...)
		finding.Fix = Fix{Advice: "Do not register it as it is: every OpenCL program would crash or hang. Repair it first."}
	case d.cured.hasWorkingDevice():
		finding.Evidence = append(finding.Evidence, "Also, "+d.cause.Summary+".")
		isComplete := !finding.Fix.change.isEmpty()
		finding.Fix = finding.Fix.and(d.cause.Fix)
		finding.proposals = nil
		if isComplete {
			finding = finding.proposingItsFix()
		}
		findings = filter(findings, func(other Finding) bool { return other.impact != addsDevice })
	case d.alone.hasWorkingDevice():
		finding.proposals = append(finding.proposals, finding.Fix)
	case d.alone.loaded():
		finding.Evidence = append(finding.Evidence, "It loads, but found no device that works.")
		finding.Fix = Fix{Advice: "Registering it would not help yet. Once it has a device, run clq doctor again."}
	default:
		reason := cmp.Or(d.alone.message(), statusName(d.alone))
		finding.Evidence = append(finding.Evidence, "It failed when tried: "+reason)
		finding.Fix = Fix{Advice: "Registering it would not help yet. Once it loads, run clq doctor again."}
	}
	return append([]Finding{finding}, withoutProposals(findings)...)
}

// registerAnew registers a driver in a file of its own, and replaces none.
func registerAnew(f *facts, d *driver, name string) Fix {
	return register(f, "Register it", freeICD(f, vendorsDir(f)+"/"+name), d.Library)
}

// unreadDirectory reports a driver that is registered where loaders do not look.
func unreadDirectory(f *facts, d *driver) Finding {
	dir := path.Dir(d.Origin)
	devices := d.name() + " has " + deviceNames(d.best().devices())
	variables := f.Redirections()
	if len(variables) > 0 && dir == defaultDir(f) {
		advice := unhideAdvice
		if len(f.found.Candidates) > 0 {
			advice = "To use those in place of the ones that it names, remove it:"
		}
		return Finding{
			ID:       SearchRedirected,
			Summary:  variables[0] + " hides the drivers in " + dir,
			Evidence: []string{f.showVariable(variables[0]), devices},
			Fix:      changeEnvironment(f, advice, variables...),
		}
	}
	finding := Finding{
		ID:       OtherDirectory,
		Summary:  "the drivers in " + dir + " are not used",
		Evidence: []string{devices, "Loaders read one directory, which here is " + vendorsDir(f) + "."},
	}
	if len(f.found.Candidates) == 0 {
		finding.Fix = changeEnvironment(f, "Make them read that one:", "OCL_ICD_VENDORS="+dir+"/")
		return finding
	}
	finding.Fix.Advice = "A program that should use these, and none of the others, can set OCL_ICD_VENDORS to " + dir + "/."
	if f.onlyRootChanges(linkage.Absolute(f.System, dir)) {
		finding.proposals = []Fix{registerAnew(f, d, d.name())}
	}
	return finding
}

// findMaliVariants finds Arm's driver where a board's maker installed it under
// the name of its build, such as libmali-valhall-g610-g6p0-x11-gbm.so.
func findMaliVariants(v View, drivers []*driver) []*driver {
	isMali := func(d *driver) bool { return vendors.Mali.Ships(d.Library) }
	if !v.exists("/dev/mali0") || slices.ContainsFunc(drivers, isMali) {
		return nil
	}
	var files []string
	for _, dir := range []string{"/usr/lib", "/usr/lib/*", "/usr/lib/*/*mali*", "/usr/local/lib", "/usr/local/lib/*"} {
		files = append(files, v.Glob(dir+"/libmali-*.so")...)
	}
	files = filter(files, func(file string) bool { return !v.Foreign(file) })
	if len(files) == 0 {
		return nil
	}
	c := discover.Candidate{
		Library: files[0], Path: files[0], Origin: path.Dir(files[0]),
		Unregistered: true, Vendor: vendors.Mali,
	}
	return []*driver{{Candidate: c, standing: unregistered, variants: files}}
}
