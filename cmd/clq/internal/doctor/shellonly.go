package doctor

import (
	"fmt"
	"slices"
	"strings"

	"clq.example/clq.git/internal/discover"
)

// ShellOnlyDriver is the finding of a driver that needs this shell's variables.
const ShellOnlyDriver ID = "shell-only-driver"

// searchVariables decide which registrations are read.
var searchVariables = []string{"OCL_ICD_VENDORS", "OPENCL_VENDOR_PATH", "CONDA_PREFIX", "HOMEBREW_PREFIX"}

// driverVariables are the starts of the names that the linker and the drivers read.
var driverVariables = []string{
	"LD_LIBRARY_PATH", "LD_PRELOAD", "RUSTICL_ENABLE", "HSA_", "ROC_", "ROCM_", "NEOReadDebugKeys", "CLVK_", "VK_",
}

// shellVariables lists those of the variables that sudo and services would not
// have. What the first process has, as from a container's image, all have.
func shellVariables(f *facts, prefixes []string) []string {
	if f.GOOS == "windows" || f.Process != nil || f.service() != "" || f.sandbox.isSealed() {
		return nil
	}
	var names []string
	for _, entry := range f.Environ {
		name, value, _ := strings.Cut(entry, "=")
		matters := slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
		if matters && value != "" && !slices.Contains(strings.Split(f.read("/proc/1/environ"), "\x00"), entry) {
			names = append(names, name)
		}
	}
	return names
}

// checkShellOnly reports the drivers that sudo and services would lose.
func checkShellOnly(f *facts) []Finding {
	var findings []Finding
	for _, d := range soundDrivers(f) {
		if len(d.alone.devices()) == 0 || !inFile(d.Candidate) {
			continue // a driver that only a variable names has another finding
		}
		names := append(registeringVariables(f, d), d.needsVariables...)
		if len(names) == 0 {
			continue
		}
		finding := Finding{
			ID: ShellOnlyDriver, impact: harmless,
			Summary: "sudo and services lose the drivers that need this shell's " + strings.Join(names, " and "),
			Fix: Fix{
				Advice: "For such a program, set it there too: sudo NAME=value PROGRAM, or Environment= in the " +
					"service's unit (systemctl edit), and then restart the service.",
			},
		}
		finding.Evidence = append(mapEach(names, f.showVariable),
			fmt.Sprintf("Only then does %s give %s.", d.name(), deviceNames(d.alone.devices())))
		// Choosing a directory of drivers is usually meant for one shell.
		servesCard := slices.ContainsFunc(f.cards, func(c *card) bool { return slices.Contains(c.servers, d) })
		if servesCard || len(d.needsVariables) > 0 && d.alone.gpus() > 0 {
			finding.impact = troublesome
		}
		findings = append(findings, finding)
	}
	return findings
}

// registeringVariables lists the variables without which no registration of the
// driver would be read.
func registeringVariables(f *facts, d *driver) []string {
	return decisiveVariables(shellVariables(f, searchVariables), func(unset ...string) bool {
		found := f.findWith(append([]string{"OCL_ICD_FILENAMES"}, unset...)...)
		return !slices.ContainsFunc(found.Candidates, func(c discover.Candidate) bool {
			return c.Library == d.Library || c.Path != "" && f.sameFile(c.Path, d.Path)
		})
	})
}

// decisiveVariables returns each variable without which something is lost. If that
// takes the removal of several, it returns them all.
func decisiveVariables(names []string, losesWithout func(unset ...string) bool) []string {
	if len(names) == 0 || !losesWithout(names...) {
		return nil
	}
	if len(names) == 1 {
		return names
	}
	decisive := filter(names, func(name string) bool { return losesWithout(name) })
	if len(decisive) == 0 {
		return names
	}
	return decisive
}
