package compute_test

import (
	"flag"
	"os"
	"strings"
	"testing"

	"clq.example/clq.git/loader/probe"
	"clq.example/clq.git/tests/rig"
)

// The Example functions need a device, so they run only with -run ^Example,
// as TestExampleFunctionsPrintTheirOutput does for each driver.
func TestMain(m *testing.M) {
	probe.Main()
	flag.Parse()
	named := strings.Contains(flag.Lookup("test.run").Value.String(), "^Example")
	if !named && flag.Lookup("test.skip").Value.String() == "" {
		_ = flag.Set("test.skip", "^Example") // a flag that package testing has defined
	}
	m.Run()
}

func TestExampleFunctionsPrintTheirOutput(t *testing.T) {
	rig.OnEachDriver(t, func(t *testing.T) {
		out := rig.Output(t, nil, os.Args[0], "-test.v", "-test.run=^Example")
		if !strings.Contains(out, "--- PASS: Example ") {
			t.Errorf("no example ran:\n%s", out)
		}
	})
}

func TestExampleProgramsGiveRightResults(t *testing.T) {
	for example, want := range map[string]string{
		"devices":  "fp64",
		"image":    "3072 pixels are right",
		"pipeline": "50000 sums of 8 batches are right",
		"saxpy":    "10000 results are right",
	} {
		for _, driver := range rig.CPUDrivers() {
			t.Run(example+"/"+string(driver), func(t *testing.T) {
				t.Parallel()
				env := append(rig.Env(t, driver.Library(t)), oclgrindChecks...)
				result := rig.Run(t, env, rig.Build(t, "./examples/"+example))
				complaints := driver == rig.Oclgrind && result.Stderr != ""
				if result.Status != 0 || !strings.Contains(result.Stdout, want) || complaints {
					t.Errorf("want %q and no complaint, got %v", want, result)
				}
			})
		}
	}
}

// oclgrindChecks make Oclgrind report wrong calls and data races on standard error.
var oclgrindChecks = []string{"OCLGRIND_CHECK_API=1", "OCLGRIND_DATA_RACES=1"}
