package doctor

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"clq.example/clq.git/internal/doctor/gpu"
)

// treat looks into a driver that loaded. One that is well, with no variable in
// its way, costs no further job.
func (e *exam) treat(d *driver) {
	if e.unhide(d) && !d.faulty() {
		return
	}
	if !d.faulty() {
		e.optIn(d)
	}
	idle := len(d.devices()) == 0 && len(d.cured.devices()) == 0
	expected := d.family == "" || d.family == pocl || slices.ContainsFunc(e.cards, func(c *card) bool { return d.family.owns(c.GPU) })
	if !d.faulty() && (!idle || !expected) {
		return
	}
	if e.blameVariables(d) || e.blameDirectories(d) {
		return
	}
	before := len(d.defects)
	d.defects = append(d.defects, e.moduleMismatch(d)...)
	// NVIDIA's driver opens its compilers only to build.
	if missing := e.missingCompanions(d); len(missing) > 0 && (d.faulty() || d.family != nvidia) {
		d.defects = append(d.defects, e.missingLibraries(d, missing)...)
	}
	if d.faulty() && d.cured.score() > 0 && len(d.defects) > before {
		// The cause is proven, so the crash is only its evidence.
		f := &d.defects[len(d.defects)-1]
		f.Evidence = append(f.Evidence, d.symptoms()...)
		f.Severity = Error
		return
	}
	e.explainFaults(d)
}

// setting shows a variable as evidence.
func (e *exam) setting(name string) string { return name + "=" + e.quote(e.Getenv(name)) }

// culprits finds, among the variables that are set, those without which the
// driver does better.
func (e *exam) culprits(d *driver, names []string) ([]string, Outcome) {
	if names = filter(names, e.isSet); len(names) == 0 {
		return nil, Outcome{}
	}
	without := e.retry(d, names...)
	if len(names) > 1 && without.score() > d.score() {
		singly := inParallel(names, func(name string) Outcome { return e.retry(d, name) })
		if i := slices.IndexFunc(singly, func(o Outcome) bool { return o.score() >= without.score() }); i >= 0 {
			return names[i : i+1], singly[i]
		}
	}
	return names, without
}

func (e *exam) removal(id ID, advice string, names []string) Finding {
	f := Finding{ID: id, Fix: Fix{Advice: advice, Commands: []string{e.environment(names...)}}}
	for _, name := range names {
		f.Evidence = append(f.Evidence, e.setting(name))
	}
	return f
}

// unhide reports the devices that a variable hides.
func (e *exam) unhide(d *driver) bool {
	if d.faulty() {
		return false
	}
	names, without := e.culprits(d, d.family.hiders())
	f := e.removal(HidingVariable, "Unless that is intended, remove it:", names)
	if !d.prove(&f, without) {
		return false
	}
	all, shown := len(without.devices()), len(d.devices())
	f.Summary = fmt.Sprintf("%s hides %d of %s's %s", strings.Join(names, " with "), all-shown, d.name(), plural(all, "device"))
	// A scheduler gives each job its share of the GPUs this way.
	if f.Severity = Warning; shown == 0 {
		f.Severity = Error
	}
	d.defects = append(d.defects, f)
	return true
}

// blameVariables reports a variable that breaks the driver, as the library
// path of a conda environment often does.
func (e *exam) blameVariables(d *driver) bool {
	names, without := e.culprits(d, []string{"LD_LIBRARY_PATH", "LD_PRELOAD", "OPENCL_LAYERS", "OPENCL_LAYER_PATH", "HSA_OVERRIDE_GFX_VERSION"})
	f := e.removal(HarmfulVariable, "Remove it, or the part of it that is to blame:", names)
	if !d.prove(&f, without) {
		return false
	}
	f.Summary = strings.Join(names, " with ") + " breaks " + d.name()
	f.Evidence = append(f.Evidence, d.symptoms()...)
	d.defects = append(d.defects, f)
	return true
}

// optIn offers the variables that a driver wants before it shows a device.
func (e *exam) optIn(d *driver) {
	for _, changes := range e.switches(d) {
		name, _, _ := strings.Cut(changes[len(changes)-1], "=")
		f := Finding{
			ID: OptInVariable, Summary: fmt.Sprintf("%s could add a device with %s", d.name(), name),
			Fix: Fix{Advice: "Set it where the program starts (a service does not read your shell's profile):", Commands: []string{e.environment(changes...)}},
		}
		if e.isSet(name) {
			f.Evidence = []string{e.setting(name) + " does not enable it."}
		}
		if d.prove(&f, e.retry(d, changes...)) {
			d.offers = append(d.offers, f)
			return
		}
	}
}

// switches lists the settings worth a retry, the most useful first.
func (e *exam) switches(d *driver) (options [][]string) {
	cards := filter(e.cards, func(c *card) bool { return d.family.drives(c.GPU) })
	short := count(d.devices(), func(d Device) bool { return d.GPU }) < len(cards)
	switch {
	case d.family == rusticl:
		var names []string
		for _, c := range cards {
			names = appendNew(names, galliumDriver(c.GPU))
		}
		if short {
			if len(d.devices()) > 0 && e.Getenv("RUSTICL_ENABLE") != "" {
				names = appendNew(names, e.Getenv("RUSTICL_ENABLE")) // keep what it has
			}
			options = append(options, []string{"RUSTICL_ENABLE=" + strings.Join(names, ",")})
		}
		if len(d.devices()) == 0 {
			options = append(options, []string{"RUSTICL_ENABLE=llvmpipe"})
		}
	case d.family == rocm && short:
		options = append(options, []string{"ROC_ENABLE_PRE_VEGA=1"})
	case d.family == neo && short:
		// Runtimes from before Linux 6.8 reject the address space that it reports.
		options = append(options, []string{"NEOReadDebugKeys=1", "OverrideGpuAddressSpace=48"})
	}
	return slices.DeleteFunc(options, func(changes []string) bool { return slices.Contains(e.Environ, changes[len(changes)-1]) })
}

// blameDirectories reports a driver that fails for want of somewhere to put
// its compiled kernels.
func (e *exam) blameDirectories(d *driver) (blamed bool) {
	if e.GOOS == "windows" {
		return false
	}
	cache := cmp.Or(e.Getenv("XDG_CACHE_HOME"), e.Getenv("HOME")+"/.cache")
	places := []struct{ variable, dir string }{
		{"POCL_CACHE_DIR", e.Getenv("POCL_CACHE_DIR")},
		{"XDG_CACHE_HOME", cache},
		{"TMPDIR", cmp.Or(e.Getenv("TMPDIR"), "/tmp")},
		{"HOME", cmp.Or(e.Getenv("HOME"), "/")},
	}
	places = slices.DeleteFunc(places, func(p struct{ variable, dir string }) bool {
		// A full disk or a noexec mount passes for writable.
		return p.dir == "" || e.Writable(p.dir) == nil && !d.faulty() && d.family != pocl
	})
	if len(places) == 0 {
		return false
	}
	e.Scratch(func(scratch string) {
		var all []string
		for _, p := range places {
			all = append(all, p.variable+"="+scratch)
		}
		without := e.retry(d, all...)
		if without.score() <= d.score() {
			return
		}
		singly := inParallel(all, func(change string) Outcome { return e.retry(d, change) })
		if i := slices.IndexFunc(singly, func(o Outcome) bool { return o.score() >= without.score() }); i >= 0 {
			places = places[i : i+1]
		}
		f := Finding{ID: CannotWrite, Summary: d.name() + " cannot keep its files in " + places[0].dir, Evidence: d.symptoms()}
		f.Fix.Advice = "Repair that directory, or give the driver another:"
		parent := scratch[:strings.LastIndex(scratch, "/")]
		for _, p := range places {
			if err := e.Writable(p.dir); err != nil {
				f.Evidence = append(f.Evidence, p.dir+": "+err.Error())
			}
			f.Fix.Commands = append(f.Fix.Commands, fmt.Sprintf(`export %s="$(mktemp -d %s)"`, p.variable, e.quote(parent+"/opencl.XXXXXX")))
		}
		if blamed = d.prove(&f, without); blamed {
			d.defects = append(d.defects, f)
		}
	})
	return blamed
}

// moduleMismatch finds NVIDIA's library and kernel module at odds, which they
// are from an upgrade until the next boot.
func (e *exam) moduleMismatch(d *driver) []Finding {
	if d.family != nvidia || e.GOOS != "linux" {
		return nil
	}
	file := e.RealPath(d.Path)
	module, library := gpu.NVIDIAModuleVersion(e.FS), fileVersion(file)
	if module == "" || library == "" || module == library {
		return nil
	}
	f := Finding{
		ID: KernelModuleMismatch, Summary: "NVIDIA's kernel module and OpenCL library are of different versions",
		Evidence: []string{"The loaded module is " + module + ".", "The library is " + library + ": " + file},
		Fix:      Fix{Advice: "Reboot. If they still differ, install both in the same version."},
	}
	if e.sandbox.isContainer() {
		f.Fix.Advice = "Take NVIDIA's driver libraries out of the image: the host supplies its own. If they are the host's, reboot it."
	} else if e.sandbox == flatpak {
		f.Fix = e.installRuntime(gpu.GPU{Vendor: gpu.NVIDIA})
	}
	return []Finding{f}
}

// symptoms lists, as evidence, how a driver failed.
func (o Outcome) symptoms() (lines []string) {
	if o.Status == Unloadable {
		return []string{o.Message}
	}
	for _, fault := range o.Faults[:min(len(o.Faults), 3)] {
		lines = append(lines, "It "+fault.String()+".")
	}
	for _, device := range o.devices() {
		if !device.works() && device.Trial.Failure != "" {
			lines = append(lines, device.Name+": "+device.Trial.Failure)
			lines = append(lines, lastWords("Build log", device.Trial.Log)...)
		}
	}
	if len(o.Faults) > 0 { // what came later is another worker's
		return append(lines, lastWords("It printed", o.Faults[0].Output)...)
	}
	return append(lines, lastWords("It printed", o.Output)...)
}

// explainFaults reports a driver that dies or miscomputes for no known cause.
func (e *exam) explainFaults(d *driver) {
	if !d.faulty() {
		return
	}
	f := Finding{
		Severity: Error, Evidence: append([]string{d.source()}, d.symptoms()...),
		Fix: e.unregister("Update the driver or install it again. Until then, to keep it out of programs", d.Candidate),
	}
	switch d.Status {
	case Crashed:
		f.ID, f.Summary = DriverCrash, d.name()+" crashes, and takes the program with it"
		if d.family == neo {
			f.Evidence = append(f.Evidence, "Intel's driver aborts when libigc or libigdfcl is missing or from another release.")
		}
	case TimedOut:
		f.ID, f.Summary = DriverHang, d.name()+" hangs"
		f.Fix.Advice = "If it is only slow, raise --timeout. " + f.Fix.Advice
	default:
		f.ID, f.Summary = KernelFailed, d.name()+" lists a device that cannot run a kernel"
		failed := filter(d.devices(), func(d Device) bool { return !d.works() })
		if strings.Contains(failed[0].Trial.Failure, "CL_DEVICE_NOT_AVAILABLE") || strings.Contains(failed[0].Trial.Failure, "CL_OUT_OF_") {
			f.Fix = Fix{Advice: "Check whether another program holds the device or its memory; if none does, update the driver."}
		}
	}
	d.findings = append(d.findings, f)
}

func plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
