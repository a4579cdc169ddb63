package doctor

import (
	"errors"
	"path"
	"slices"

	"clq.example/clq.git/cmd/clq/internal/doctor/linkage"
	"clq.example/clq.git/info/snapshot"
	"clq.example/clq.git/internal/discover"
)

// gather completes the facts, by running the drivers alone and then together.
func (l *lab) gather() error {
	forEachAtOnce(l.drivers, l.examineAlone)
	for _, d := range l.registered() {
		if d.alone.err != nil && !d.alone.unfinished() {
			return d.alone.err
		}
	}
	matchCards(l.facts)
	forEachAtOnce(l.drivers, func(d *driver) {
		d.reasons = l.askWhy(d)
		d.needsVariables = l.neededVariables(d)
	})

	// These run kernels, so they come one at a time: some GPUs admit only one process.
	if l.programLoader != nil {
		l.programLoader.run = l.through(l.programLoader, change{})
	}
	l.examineTogether()
	if l.programLoader != nil {
		l.clashes = l.findClashes()
	}
	if cures := curesOf(l.clashes); len(cures) > 0 {
		l.withCures = l.through(l.programLoader, setting(preloading(l.facts, cures...)))
	}
	return nil
}

// examineAlone runs a driver by itself, and looks for the cause of any trouble.
// It writes only to d, so all drivers can run at once.
func (l *lab) examineAlone(d *driver) {
	if d.Err != nil {
		return
	}
	l.chooseVariant(d)
	// Of those that programs do not load, only a GPU's is worth the time of a build.
	if d.standing == registered || d.standing == unregistered && d.Vendor.DrivesGPUs() {
		d.alone = l.run(fullJob(d.Candidate), change{})
	} else {
		d.alone = l.list(d.Candidate)
	}
	d.family = familyOf(d.Vendor, d.alone.Platforms...)
	for _, other := range otherCopies(l.facts, d) {
		other.alone = l.run(fullJob(other.Candidate), change{})
		other.cause, other.cured = l.findCause(other)
		d.copies = append(d.copies, other)
	}
	d.cause, d.cured = l.findCause(d)
}

// chooseVariant makes d the first of its builds that finds a device.
func (l *lab) chooseVariant(d *driver) {
	if len(d.variants) < 2 {
		return
	}
	runs := mapAtOnce(d.variants, func(file string) run { return l.list(discover.Candidate{Library: file, Path: file}) })
	i := max(0, slices.IndexFunc(runs, run.hasWorkingDevice))
	d.Library = d.variants[i]
	d.Path = d.variants[i]
	d.Origin = path.Dir(d.Path)
}

// askWhy returns what a driver prints about a GPU that it leaves out. Most print
// that only when asked to, and Rusticl only for a GPU that is enabled.
func (l *lab) askWhy(d *driver) string {
	variables := d.family.habits().verbose
	if d.family == rusticl {
		variables = []string{enableRusticl(l.facts, d)}
	}
	if len(variables) == 0 || !d.alone.loaded() || d.cause != nil || !isWanted(l.facts, d) {
		return ""
	}
	return l.list(d.Candidate, variables...).output()
}

// neededVariables lists the shell's variables without which a driver loses a device.
func (l *lab) neededVariables(d *driver) []string {
	if d.standing != registered || !d.alone.hasWorkingDevice() {
		return nil
	}
	return decisiveVariables(shellVariables(l.facts, driverVariables), func(unset ...string) bool {
		retry := l.list(d.Candidate, unset...)
		return retry.err == nil && len(retry.devices()) < len(d.alone.devices())
	})
}

// examineTogether runs all the drivers in one process, as programs load them.
// Running each alone would hide what they do to each other.
func (l *lab) examineTogether() {
	var loaders []*cLoader
	if !slices.ContainsFunc(l.registered(), endangersLoaders) { // or they would show only what its finding says
		loaders = findLoaders(l.facts)
	}
	for _, loader := range loaders {
		loader.run = l.through(loader, change{})
	}
	loaders = filter(loaders, func(loader *cLoader) bool { return loader.run.err == nil })

	sound := soundDrivers(l.facts)
	asked := without(append(slices.Clip(loaders), l.programLoader), nil)
	isShownWell := len(asked) > 0 && asked[0].run.loaded() && !slices.ContainsFunc(sound, asked[0].run.misses) &&
		len(l.failingOnlyIn(asked[0].run)) == 0
	if len(sound) > 1 && (!isShownWell || sharedSoname(l.facts, sound) != "") {
		l.conflict = l.findConflict(nil)
	}
	// C loaders call into each driver before all are open, which can set drivers
	// against each other that get along under ours.
	allInFiles := every(sound, func(d *driver) bool { return inFile(d.Candidate) })
	if l.conflict == nil && len(asked) > 0 && asked[0].run.crashed() && len(sound) > 1 && allInFiles {
		l.conflict = l.findConflict(asked[0])
	}
	if l.conflict == nil {
		l.loaders = loaders
	}
}

// endangersLoaders reports whether a registration can crash or hang a C loader
// by itself.
func endangersLoaders(d *driver) bool {
	return d.alone.died() || d.alone.status() == snapshot.IsLoader ||
		errors.Is(d.Err, discover.ErrEmpty) || errors.Is(d.Err, discover.ErrNotRegular)
}

// only runs some of the registered drivers together: through a C loader or, if that
// is nil, through ours.
func (l *lab) only(loader *cLoader, drivers []*driver) run {
	if loader == nil {
		return l.together(drivers, change{})
	}
	c := setting("OCL_ICD_FILENAMES")
	for _, d := range l.registered() {
		if !slices.Contains(drivers, d) {
			c.drops = append(c.drops, d.Candidate)
		}
	}
	return l.through(loader, c)
}

// findConflict returns nil if the sound drivers work together.
func (l *lab) findConflict(loader *cLoader) *conflict {
	sound := soundDrivers(l.facts)
	c := &conflict{loader: loader, culprits: slices.Clone(sound), failure: l.only(loader, sound)}
	if !c.failure.fallsShortOf(sound) {
		return nil
	}
	for _, d := range sound {
		rest := without(c.culprits, d)
		if len(rest) < 2 {
			continue
		}
		if smaller := l.only(loader, rest); smaller.fallsShortOf(rest) {
			c.culprits = rest
			c.failure = smaller
		}
	}
	failsAlone := func(d *driver) bool { return l.only(loader, []*driver{d}).fallsShortOf([]*driver{d}) }
	if loader != nil && slices.ContainsFunc(c.culprits, failsAlone) {
		return nil // the fault is the loader's, or the program's
	}

	// One driver can be at odds with several, and there can be several conflicts.
	slices.SortStableFunc(sound, func(a, b *driver) int { return compareWorth([]*driver{b}, []*driver{a}) })
	kept := sound[:1:1]
	for _, d := range sound[1:] {
		if tried := append(slices.Clip(kept), d); l.only(loader, tried).fallsShortOf(tried) {
			c.leftOut = append(c.leftOut, d)
		} else {
			kept = tried
		}
	}
	return c
}

// findClashes finds the drivers that fail beside the program's own libraries, and
// the system's libraries that cure each.
func (l *lab) findClashes() (clashes []clash) {
	if len(l.program.Own) == 0 {
		return nil
	}
	for _, d := range soundDrivers(l.facts) {
		worksIn := func(r run) bool { return r.loaded() && !r.misses(d) && len(l.failingOnlyIn(r)) == 0 }
		if worksIn(l.programLoader.run) {
			continue
		}
		found := clash{driver: d, failure: l.runAsProgram(kernelJob(d.Candidate), change{})}
		if found.failure.err != nil || worksIn(found.failure) {
			continue
		}
		for _, set := range found.suspects(l.facts) {
			libraries := mapEach(set, func(dependency linkage.Dependency) string { return dependency.File })
			if worksIn(l.runAsProgram(kernelJob(d.Candidate), setting(preloading(l.facts, libraries...)))) {
				found.cures = libraries
				break
			}
		}
		clashes = append(clashes, found)
	}
	return clashes
}
