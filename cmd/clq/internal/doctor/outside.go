package doctor

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"clq.example/clq.git/cmd/clq/internal/doctor/linkage"
	"clq.example/clq.git/cmd/clq/internal/doctor/process"
	"clq.example/clq.git/info/snapshot"
)

// errNotTried is the error of a driver's run if we may not load what the process loads.
var errNotTried = errors.New("it was not tried")

func (v View) isFromOutside() bool { return v.Process != nil && len(v.Process.Differs) > 0 }

// examineFromOutside reasons from what /proc shows of a process, and loads nothing.
func examineFromOutside(host View, p *process.Process) *Report {
	f, findings := checkFromOutside(host, p, p.Files)

	// A process with mounts of its own can show us any files. So a command is given
	// only if our own files lead to the same one.
	var trusted []Finding
	if !p.OtherRoot {
		_, trusted = checkFromOutside(host, p, p.OurFiles)
	}
	for i, finding := range findings {
		if !slices.ContainsFunc(trusted, func(t Finding) bool { return slices.Equal(t.Fix.Commands, finding.Fix.Commands) }) {
			findings[i].Fix = inWords(finding.Fix)
		}
	}
	return newReport(f, append(findings, notTried(host, p)), false)
}

func checkFromOutside(host View, p *process.Process, files *process.Files) (*facts, []Finding) {
	v := asProcess(host, p)
	v.FS = files
	v.Writable = p.Files.MayWriteIn // this decides whether there is a finding, and never what root writes
	v.OpenNode = func(file string) (Node, error) {
		stat, err := v.Stat(file)
		if err != nil {
			return Node{}, errors.Unwrap(err)
		}
		uid, gid := v.Owner(file, stat)
		return Node{Mode: stat.Mode().Perm(), UID: uid, GID: gid}, files.MayOpen(file)
	}
	f := readFacts(v, runningProgram(v))
	f.programLoader = nil
	for _, d := range f.drivers {
		if d.Err == nil {
			d.alone = predict(f, d)
		}
	}
	matchCards(f)
	return f, runChecks(f, slices.Concat(machineChecks, []check{ofProgram(checkProcessIsCurrent), checkSettings}))
}

// predict returns the run of a driver whose files show that it cannot load, and
// otherwise one that was not tried.
func predict(f *facts, d *driver) run {
	missing := filter(linkage.Missing(f.System, d.Path), func(need linkage.Need) bool { return f.program.Own[need.Name] == "" })
	file, readErr := f.FS.Open(strings.TrimPrefix(f.RealPath(cmp.Or(d.Path, d.Library)), "/"))
	if readErr == nil {
		file.Close()
	}
	message := ""
	switch {
	case hasMapped(f, d):
	case denied(readErr):
		message = "Permission denied, by the modes of its file and of the directories above."
	case d.Path == "" || f.Foreign(d.Path):
		message = "No such library is among the process's files."
	case len(missing) > 0:
		message = missing[0].Name + " is not among the process's files."
	}
	if message == "" {
		return run{err: errNotTried}
	}
	return run{Snapshot: snapshot.Snapshot{Drivers: []*snapshot.Driver{{Status: snapshot.Unloadable, Message: message}}}}
}

// checkSettings reports what in a process's surroundings would be suspected first,
// if its drivers could be retried.
func checkSettings(f *facts) (findings []Finding) {
	for _, d := range filter(f.registered(), func(d *driver) bool { return d.alone.untried() }) {
		for _, name := range filter(d.family.habits().hiders, f.isSet) {
			findings = append(findings, Finding{
				ID: HidingVariable, impact: troublesome,
				Summary:  name + " may hide devices of " + d.name(),
				Evidence: []string{f.showVariable(name)},
				Fix:      changeEnvironment(f, unhideAdvice, name),
			})
		}
		if d.family == rusticl && !f.isSet("RUSTICL_ENABLE") && len(cardsDrivenBy(f, d)) > 0 {
			findings = append(findings, Finding{
				ID: OptInVariable, impact: harmless,
				Summary: d.name() + " may show no device without RUSTICL_ENABLE",
				Fix:     changeEnvironment(f, optInAdvice, enableRusticl(f, d)),
			})
		}
		name := d.family.workVariable(f.View)
		if name == "" {
			continue
		}
		dir := workDirectory(f, name)
		if err := f.Writable(dir); err != nil {
			findings = append(findings, Finding{
				ID: CannotWrite, impact: troublesome,
				Summary:  fmt.Sprintf("%s compiles in %s, where this process cannot write", d.name(), dir),
				Evidence: []string{dir + ": " + err.Error()},
				Fix:      inPlace(f, anotherDirectory, freshDirs(name), "/dev/shm"),
			})
		}
	}
	return findings
}

func notTried(host View, p *process.Process) Finding {
	return Finding{
		ID: ProgramNotExamined, impact: troublesome,
		Summary: "no driver was tried as " + p.Name + " would load it",
		Evidence: []string{
			"Doctor loads the libraries only of a process that is just like itself. This one differs by " +
				strings.Join(p.Differs, ", ") + ".",
			"The report rests on its variables, groups, libraries, mounts and device nodes. No kernel was run, " +
				"and no node was opened, so a control group or a security profile may still keep it from a GPU.",
		},
		Fix: examineInside(host, p),
	}
}

// inWords keeps a command that rests on the process's own files from being pasted
// here, where the same paths are other files.
func inWords(fix Fix) Fix {
	if len(fix.Commands) > 0 {
		fix.Advice = asSentence(fix.Advice) + " This rests on the process's own files, so it is not " +
			"for your shell as it stands: " + strings.Join(fix.Commands, "; ")
		fix.Commands = nil
	}
	return fix
}
