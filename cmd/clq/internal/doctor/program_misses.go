package doctor

import (
	"fmt"
	"slices"

	"clq.example/clq.git/cmd/clq/internal/doctor/linkage"
	"clq.example/clq.git/cmd/clq/internal/doctor/program"
)

// Drivers that work, and that the named program does not get.
const (
	ProgramMissesDriver    ID = "program-misses-driver"
	ProgramLibraryConflict ID = "program-library-conflict"
)

// checkProgramMisses compares what the program's loader shows with what the drivers
// have. A driver that also clashes with the program's libraries gets both findings.
func checkProgramMisses(f *facts, p *program.Program) []Finding {
	l := f.programLoader
	if l == nil || !l.run.loaded() {
		return nil
	}
	cures := curesOf(f.clashes)
	missed := filter(soundDrivers(f), func(d *driver) bool {
		isIncurable := slices.ContainsFunc(f.clashes, func(c clash) bool { return c.driver == d && c.cures == nil })
		return l.run.misses(d) && !isIncurable && (len(cures) == 0 || f.withCures.misses(d))
	})
	if len(missed) == 0 {
		return nil
	}

	finding := Finding{
		ID:       ProgramMissesDriver,
		Summary:  fmt.Sprintf("%s does not see the devices of %s", p.Name, driverNames(missed)),
		Evidence: append([]string{describeLoader(f, l)}, mapEach(missed, notShown)...),
		Fix:      Fix{Advice: "Update the program, or use a build of it that takes the system's loader."},
	}
	finding.setHiddenBy(l, missed...)
	switch {
	case every(missed, func(d *driver) bool { return refusesRegistration(f, l, d) }):
		finding.Fix.Advice = "Its loader refuses the form of the registration. Apply the fix that is shown for that."
	case f.GOOS == "windows":
		finding.Fix.Advice = "Update the program, or rename its own OpenCL.dll so that it uses the one of Windows."
	default:
		for _, fix := range append(linkRegistrations(f, missed), loaderSettings(f, "Set this where that program starts:")...) {
			if len(cures) > 0 && !fix.change.isEmpty() {
				fix = fix.and(useSystemLibraries(f))
			}
			finding.proposals = append(finding.proposals, fix)
		}
		finding.proposals = append(finding.proposals, useSystemLoader(f)...)
	}
	return []Finding{finding}
}

// A clash is a driver that fails beside the program's own libraries.
type clash struct {
	driver  *driver
	failure run
	cures   []string // the system's libraries with which it works there, if any
}

func curesOf(clashes []clash) (libraries []string) {
	for _, c := range clashes {
		libraries = appendNew(libraries, c.cures...)
	}
	return libraries
}

// useSystemLibraries cures every clash with one setting, since a second would replace the first.
func useSystemLibraries(f *facts) Fix {
	return changeEnvironment(f, "Make it use the system's copy. Set this only where that program starts:",
		preloading(f, curesOf(f.clashes)...))
}

func checkClashes(f *facts, p *program.Program) (findings []Finding) {
	for _, c := range f.clashes {
		finding := Finding{
			ID:       ProgramLibraryConflict,
			Summary:  fmt.Sprintf("a library that %s brings breaks %s", p.Name, c.driver.name()),
			Evidence: c.failure.symptoms(),
			Fix:      Fix{Advice: "Update the program, or use a build of it that takes these libraries from the system."},
		}
		for _, dependency := range c.suspects(f)[0] {
			finding.Evidence = append(finding.Evidence,
				fmt.Sprintf("The driver gets %s in place of %s.", p.Own[dependency.Name], dependency.File))
		}
		finding.setHiddenBy(f.programLoader, c.driver)
		if c.failure.faulty() {
			finding.impact = breaksPrograms
		}
		if c.cures != nil {
			finding.Fix = useSystemLibraries(f)
			finding = finding.proposingItsFix()
		}
		findings = append(findings, finding)
	}
	return findings
}

// suspects lists the libraries that the driver needs and the program brings too,
// in the sets that are worth a retry: the one that the linker complained of, if
// any, and then all.
func (c clash) suspects(f *facts) [][]linkage.Dependency {
	all := filter(linkage.Dependencies(f.System, c.driver.Path), func(dependency linkage.Dependency) bool {
		return dependency.File != "" && f.program.Own[dependency.Name] != ""
	})
	tooOld, _ := linkage.MissingVersion(c.failure.message())
	named := filter(all, func(dependency linkage.Dependency) bool { return f.program.Own[dependency.Name] == tooOld.From })
	if len(named) == 0 || len(named) == len(all) {
		return [][]linkage.Dependency{all}
	}
	return [][]linkage.Dependency{named, all}
}

// linkRegistrations proposes, for a loader that reads a directory of its own as
// conda's does, to add the missed drivers to those that are there.
func linkRegistrations(f *facts, missed []*driver) []Fix {
	own := directoryOf(f, f.programLoader)
	if own == vendorsDir(f) || !f.exists(own) {
		return nil
	}
	advice := "Register them in the directory that this loader reads"
	if f.program.Prefix != "" {
		advice = "Register them in its conda environment (the package ocl-icd-system does so for all drivers)"
	}
	var fix Fix
	for _, d := range missed {
		// Two builds of one driver can run a kernel together, and corrupt the heap later.
		hasOwnBuild := !slices.ContainsFunc(d.alone.Platforms, f.programLoader.run.lacksKindOf)
		if !inFile(d.Candidate) || hasOwnBuild {
			return nil
		}
		fix = fix.and(linkRegistration(f, advice, own, d))
	}
	return []Fix{fix}
}

// useSystemLoader proposes to preload the system's loader, which then stands in for
// the program's own copy of that name.
func useSystemLoader(f *facts) []Fix {
	system := systemLoader(f)
	if f.GOOS == "windows" || system == "" || f.sameFile(system, f.programLoader.path) ||
		f.Soname(system) != f.program.Loader.Name {
		return nil
	}
	fix := changeEnvironment(f, "Make it use the system's loader. Set this only where that program starts:",
		preloading(f, append(curesOf(f.clashes), system)...))
	fix.loader = &cLoader{path: system, user: f.program.Name}
	// Any other may be opened by its path, and nothing stands in for that.
	fix.standsIn = f.program.Loader.Source != program.Linked && f.program.Loader.Source != program.OnRequest
	return []Fix{fix}
}
