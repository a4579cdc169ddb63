package doctor

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"clq.example/clq.git/internal/discover"
)

// Environment variables.
const (
	OptInVariable   ID = "opt-in-variable"
	HidingVariable  ID = "hiding-variable"
	HarmfulVariable ID = "harmful-variable"
	IgnoredVariable ID = "ignored-variable"
	CannotWrite     ID = "cannot-write"
)

const unhideAdvice = "Unless that is intended, remove it:"

// suspectHidingVariables asks whether a variable hides devices.
func suspectHidingVariables(f *facts, d *driver) []suspicion {
	names := filter(d.family.habits().hiders, f.isSet)
	if len(names) == 0 {
		return nil
	}
	return []suspicion{{changes: singlyThenAll(names, setting), finding: func(c change, retry run) Finding {
		finding := Finding{
			ID: HidingVariable, impact: hidesDevices,
			Evidence: mapEach(c.variables, f.showVariable),
			Fix:      changeEnvironment(f, unhideAdvice, c.variables...),
		}
		who := strings.Join(c.variables, " with ")
		all := len(retry.devices())
		if shown := len(d.alone.devices()); shown > 0 { // no kernel is run on what may be another job's
			finding.Summary = fmt.Sprintf("%s hides %d of %s's %d devices", who, all-shown, d.name(), all)
			return finding
		}
		finding.Summary = who + " hides every device of " + d.name()
		return finding.proposingItsFix()
	}}}
}

// harmfulVariables lists those that are set and can break a driver, as the library
// path of a conda environment often does.
func harmfulVariables(f *facts) []string {
	return filter([]string{
		"LD_LIBRARY_PATH", "LD_PRELOAD", "OPENCL_LAYERS", "OPENCL_LAYER_PATH", "HSA_OVERRIDE_GFX_VERSION",
		// These add options to every build.
		"POCL_EXTRA_BUILD_FLAGS", "AMD_OCL_BUILD_OPTIONS", "AMD_OCL_BUILD_OPTIONS_APPEND", "CLOVER_EXTRA_BUILD_OPTIONS",
	}, f.isSet)
}

func suspectHarmfulVariables(f *facts, d *driver) []suspicion {
	const maxEntries = 32
	names := harmfulVariables(f)
	if len(names) == 0 {
		return nil
	}
	// Other drivers and programs may need the rest of a list.
	var changes []change
	advice := map[string]string{}
	for _, name := range names {
		entries := strings.Split(f.Getenv(name), ":")
		if !strings.HasPrefix(name, "LD_") || len(entries) < 2 || len(entries) > maxEntries {
			continue
		}
		for _, entry := range entries {
			rest := name + "=" + strings.Join(without(entries, entry), ":")
			advice[rest] = "Take " + cmp.Or(entry, "the empty entry") + " out of it:"
			changes = append(changes, setting(rest))
		}
	}
	return []suspicion{{changes: append(changes, singlyThenAll(names, setting)...), finding: func(c change, _ run) Finding {
		blamed := mapEach(c.variables, variableName)
		return Finding{
			ID: HarmfulVariable, impact: breaksDriver,
			Summary:  strings.Join(blamed, " with ") + " breaks " + d.name(),
			Evidence: append(mapEach(blamed, f.showVariable), d.alone.symptoms()...),
			Fix:      changeEnvironment(f, cmp.Or(advice[c.variables[0]], "Remove it:"), c.variables...),
		}.proposingItsFix()
	}}}
}

// suspectCommandPath asks whether a driver fails for want of a PATH. PoCL 3.1 runs
// the system's linker for every kernel.
func suspectCommandPath(f *facts, d *driver) []suspicion {
	fix, ok := addToPath(f, "/usr/bin")
	if !d.alone.faulty() || !ok {
		return nil
	}
	return []suspicion{suspectThat(Finding{
		ID: MissingDependency, impact: breaksDriver,
		Summary:  d.name() + " runs a program that is not on the PATH",
		Evidence: d.alone.symptoms(),
		Fix:      fix,
	})}
}

// addToPath reports false if the directory is there already.
func addToPath(f *facts, dir string) (Fix, bool) {
	dirs := without(strings.Split(f.Getenv("PATH"), ":"), "")
	fix := changeEnvironment(f, "Add "+dir+" to PATH:", "PATH="+strings.Join(append(dirs, dir), ":"))
	return fix, f.GOOS != "windows" && !slices.Contains(dirs, dir)
}

// checkIgnoredVariables points out what a privileged process does not obey.
func checkIgnoredVariables(f *facts) []Finding {
	names := filter([]string{
		"OCL_ICD_VENDORS", "OCL_ICD_FILENAMES", "OPENCL_VENDOR_PATH", "OPENCL_LAYERS", discover.DirectVariable,
	}, f.isSet)
	if !f.Secure || len(names) == 0 {
		return nil
	}
	return []Finding{{
		ID: IgnoredVariable, impact: harmless,
		Summary: "an elevated or setuid process ignores " + strings.Join(names, ", "),
		Fix:     Fix{Advice: "Run the program without those rights, or register the driver for the whole system."},
	}}
}

const optInAdvice = "Set it where the program or its service starts:"

// suspectOptInVariables offers the variables that a driver wants before it shows a device.
func suspectOptInVariables(f *facts, d *driver) []suspicion {
	variables := optInSettings(f, d)
	if len(variables) == 0 {
		return nil
	}
	decisive := variables[len(variables)-1] // any others only make the driver read it
	if slices.Contains(f.Environ, decisive) {
		return nil
	}
	name := variableName(decisive)
	finding := Finding{
		ID: OptInVariable, impact: addsDevice,
		Summary: fmt.Sprintf("%s could add a device with %s", d.name(), name),
		Fix:     changeEnvironment(f, optInAdvice, variables...),
	}
	if f.isSet(name) {
		finding.Evidence = []string{f.showVariable(name) + " does not enable it."}
	}
	return []suspicion{suspectThat(finding)}
}

// enableRusticl is the setting with which Rusticl takes every GPU that it can,
// and keeps the devices that it has.
func enableRusticl(f *facts, d *driver) string {
	var names []string
	for _, c := range cardsDrivenBy(f, d) {
		names = appendNew(names, c.Gallium())
	}
	if len(d.alone.devices()) > 0 {
		for name := range strings.SplitSeq(f.Getenv("RUSTICL_ENABLE"), ",") {
			// "radeonsi:0,2" picks some cards of a driver, which is now enabled for all.
			name, _, _ = strings.Cut(name, ":")
			if strings.Trim(name, "0123456789") != "" {
				names = appendNew(names, name)
			}
		}
	}
	return "RUSTICL_ENABLE=" + strings.Join(names, ",")
}

// optInSettings returns the settings that are worth a retry, if any are.
func optInSettings(f *facts, d *driver) []string {
	cards := cardsDrivenBy(f, d)
	lacksGPU := d.alone.gpus() < len(cards)
	switch {
	case lacksGPU && d.family == rusticl:
		return []string{enableRusticl(f, d)}
	case lacksGPU:
		return d.family.habits().optIn
	case d.family == rusticl && len(d.alone.devices()) == 0: // beside a GPU, the CPU would replace its setting
		return []string{"RUSTICL_ENABLE=llvmpipe"}
	}
	return nil
}

// workDirectory returns the directory, of those in which drivers write, that a variable moves.
func workDirectory(f *facts, variable string) string {
	usual := map[string]string{"XDG_CACHE_HOME": f.Getenv("HOME") + "/.cache", "TMPDIR": "/tmp", "HOME": "/"}
	return cmp.Or(f.Getenv(variable), usual[variable])
}

const anotherDirectory = "Repair that directory, or give the driver another:"

// suspectWorkDirectories asks whether a driver fails for want of somewhere to put
// its compiled kernels.
func suspectWorkDirectories(f *facts, d *driver) []suspicion {
	narrowestFirst := []string{"POCL_CACHE_DIR", "XDG_CACHE_HOME", "TMPDIR", "HOME"}
	names := filter(narrowestFirst, func(name string) bool {
		dir := workDirectory(f, name)
		// A full disk or a noexec mount passes for writable.
		return dir != "" && (f.Writable(dir) != nil || d.alone.faulty() || d.family == pocl)
	})
	if len(names) == 0 || f.GOOS == "windows" {
		return nil
	}
	return []suspicion{{changes: singlyThenAll(names, freshDirs), finding: func(c change, retry run) Finding {
		finding := Finding{
			ID: CannotWrite, impact: breaksDriver,
			Summary:  d.name() + " cannot keep its files in " + workDirectory(f, c.freshDirs[0]),
			Evidence: d.alone.symptoms(),
			Fix:      inPlace(f, anotherDirectory, c, retry.scratchParent),
		}
		for _, name := range c.freshDirs {
			if err := f.Writable(workDirectory(f, name)); err != nil {
				finding.Evidence = append(finding.Evidence, workDirectory(f, name)+": "+err.Error())
			}
		}
		return finding.proposingItsFix()
	}}}
}

// preloading returns the LD_PRELOAD=value that puts libraries ahead of a program's own.
func preloading(f *facts, libraries ...string) string {
	return "LD_PRELOAD=" + strings.TrimSpace(strings.Join(libraries, " ")+" "+f.Getenv("LD_PRELOAD"))
}
