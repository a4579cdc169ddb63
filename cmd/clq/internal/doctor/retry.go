package doctor

import (
	"cmp"
	"slices"

	"clq.example/clq.git/internal/discover"
)

// A fix is proven if, after its change, a kernel ran on each device that it is meant
// to bring, with all the drivers in one process and through the examined program's
// loader, and no other device was lost. Only this file sets a proof.

// A verdict is what a retry showed of a fix.
type verdict int

const (
	unproven verdict = iota
	proven
	harmful // programs would die, or lose a device
)

// withRetries gives a finding the first of its proposals that is proven. If none
// is, the finding keeps its own fix, unless a retry shows that to do harm.
func (l *lab) withRetries(finding Finding) Finding {
	for _, fix := range finding.proposals {
		if fix.change.isEmpty() { // it is advice, since no command would be safe
			continue
		}
		retry, verdict := l.retry(finding, fix)
		isOwnFix := slices.Equal(fix.Commands, finding.Fix.Commands) && fix.Advice == finding.Fix.Advice
		switch {
		case verdict == proven:
			finding.Fix = fix
			if !fix.standsIn {
				finding.Fix.Proof = retry.result()
			}
			return finding
		case isOwnFix && verdict == harmful:
			return l.withdrawn(finding, retry)
		case isOwnFix && retry.faulty():
			finding.Evidence = append(finding.Evidence, "The fix is not enough: in a retry with it, no kernel ran.")
			finding.Evidence = append(finding.Evidence, retry.symptoms()...)
		}
	}
	return finding
}

// withdrawn replaces a fix that costs other drivers their devices.
func (l *lab) withdrawn(finding Finding, retry run) Finding {
	finding.Evidence = append(finding.Evidence, "In a retry with the fix, beside the other drivers, a device was lost.")
	finding.Evidence = append(finding.Evidence, retry.symptoms()...)
	c := finding.Fix.change
	finding.Fix = Fix{Advice: "Do not make this change for a program that loads the other drivers too: " +
		l.shellSettings(c.variables)}
	if len(c.adds) > 0 {
		finding.Fix.Advice = "Do not register it beside the others. Name " + c.adds[0].Library +
			" in a directory of its own, and give that to its programs in OCL_ICD_VENDORS."
	}
	return finding
}

// retry tries a fix. One for a loader is tried through that loader. One for a driver
// is tried among all that programs load, and then as the examined program.
func (l *lab) retry(finding Finding, fix Fix) (run, verdict) {
	if finding.loader != nil {
		return l.retryThrough(cmp.Or(fix.loader, finding.loader), finding.loader.run, fix.change, finding.missed)
	}
	drivers, helped := l.driversAfter(fix.change, finding.driver)
	if len(drivers) == 0 {
		return run{}, unproven
	}
	others := without(drivers, helped)
	retry := l.together(drivers, fix.change)
	gained := len(retry.workingDevices()) > countWorking(others)
	switch {
	case retry.fallsShortOf(others) && len(others) > 0 && l.conflict == nil: // a conflict has a finding of its own
		return retry, harmful
	case !retry.loaded() || retry.fallsShortOf(drivers) || len(retry.workingDevices()) == 0, helped != nil && !gained:
		return retry, unproven
	case l.programLoader == nil:
		return retry, proven
	}
	return l.retryThrough(l.programLoader, l.programLoader.run, fix.change, without([]*driver{helped}, nil))
}

// driversAfter returns the drivers that programs load after a change, each with
// what it should then give, and the one of them that the change is to help. It
// leaves out a driver that fails by itself, which has a finding of its own.
func (l *lab) driversAfter(c change, subject *driver) (drivers []*driver, helped *driver) {
	for _, candidate := range c.candidates(l.facts) {
		isNew := slices.ContainsFunc(c.adds, func(added discover.Candidate) bool { return added.Origin == candidate.Origin })
		i := slices.IndexFunc(l.drivers, func(d *driver) bool { return d.Err == nil && d.Library == candidate.Library })
		switch {
		case subject != nil && (isNew || candidate.Library == subject.Library):
			helped = &driver{Candidate: candidate, alone: subject.best()}
			drivers = append(drivers, helped)
		case isNew:
			helped = &driver{Candidate: candidate}
			drivers = append(drivers, helped)
		case i >= 0 && l.drivers[i].alone.loaded():
			drivers = append(drivers, l.drivers[i])
		}
	}
	return drivers, helped
}

func (l *lab) retryThrough(loader *cLoader, before run, c change, wanted []*driver) (run, verdict) {
	retry := l.through(loader, c)
	losesPlatform := len(c.drops) == 0 && slices.ContainsFunc(before.Platforms, retry.lacksKindOf)
	switch {
	case before.loaded() && (retry.died() || retry.loaded() && losesPlatform):
		return retry, harmful
	case !retry.loaded() || slices.ContainsFunc(wanted, retry.misses) || len(retry.workingDevices()) == 0:
		return retry, unproven
	case len(l.failingOnlyIn(retry)) > 0:
		return retry, unproven
	}
	return retry, proven
}
