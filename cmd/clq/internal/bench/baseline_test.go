package bench

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"clq.example/clq.git/cmd/clq/internal/bench/runner"
	"clq.example/clq.git/cmd/clq/internal/machine"
	"clq.example/clq.git/cmd/clq/internal/ui"
	"clq.example/clq.git/tests/rig"
)

func reportOf(devices ...*Device) *Report {
	return &Report{Envelope: machine.Envelope{Version: 1, Complete: true}, Devices: devices}
}

// saved returns what clq bench --json prints for the devices.
func saved(t *testing.T, devices ...*Device) string {
	var text bytes.Buffer
	rig.Check(t, ui.WriteJSON(&text, reportOf(devices...)))
	return text.String()
}

// readFiles reads a directory that has a file for each text.
func readFiles(t *testing.T, texts ...string) (*Baseline, error) {
	dir := t.TempDir()
	for i, text := range texts {
		rig.Write(t, filepath.Join(dir, fmt.Sprintf("node%d.json", i)), text)
	}
	return ReadBaseline([]string{dir}, nil)
}

func judged(t *testing.T, d *Device, files ...string) *Report {
	t.Helper()
	baseline, err := readFiles(t, files...)
	rig.Check(t, err)
	r := reportOf(d)
	r.Judge(baseline)
	return r
}

func withUnits(d *Device, units uint32) *Device {
	d.ComputeUnits = units
	return d
}

func withoutBandwidth(d *Device, status runner.Status) *Device {
	d.Figures[1] = &Figure{Name: d.Figures[1].Name, Status: status}
	return d
}

func TestACardIsJudgedByItsOwnResultOrTheMedianOfItsModel(t *testing.T) {
	at := func(index int, bandwidth float64) *Device { return card(index, "A", steady(bandwidth)...) }
	healthy := []string{saved(t, at(0, 100))}
	unequalSlots := saved(t, at(0, 50), at(1, 100), at(2, 101))
	fleet := []string{saved(t, at(0, 10)), saved(t, at(0, 100)), saved(t, at(0, 1000))}
	for name, test := range map[string]struct {
		now      *Device
		files    []string
		want     Verdict
		baseline float64
	}{
		"unchanged":              {at(0, 100), healthy, AsFast, 100},
		"just above the limit":   {at(0, 86), healthy, AsFast, 100},
		"just below it":          {at(0, 84), healthy, Slower, 100},
		"noisy, and behind":      {card(0, "A", 40, 50, 50, 60, 70), healthy, Unclear, 100},
		"fast in one sample":     {card(0, "A", 50, 50, 50, 50, 99), healthy, Unclear, 100},
		"noisy, and far behind":  {card(0, "A", 4, 5, 5, 6, 7), healthy, Slower, 100},
		"a noisy baseline":       {at(0, 60), []string{saved(t, card(0, "A", 50, 70, 100, 110, 120))}, Unclear, 100},
		"in its own slow slot":   {at(0, 50), []string{unequalSlots}, AsFast, 50},
		"in a new slot":          {at(7, 50), []string{unequalSlots}, Slower, 100},
		"a fleet with outliers":  {at(0, 100), fleet, AsFast, 100},
		"a fleet in one file":    {at(0, 10), []string{strings.Join(fleet, "")}, Slower, 100},
		"another name":           {card(0, "B", steady(100)...), healthy, NoBaseline, 0},
		"other compute units":    {withUnits(at(0, 100), 84), []string{saved(t, withUnits(at(0, 100), 96))}, NoBaseline, 0},
		"crashed the last time":  {at(0, 100), []string{saved(t, withoutBandwidth(at(0, 1), runner.Crashed))}, NoBaseline, 0},
		"is no longer supported": {withoutBandwidth(at(0, 1), runner.Unsupported), healthy, NotMeasured, 100},
	} {
		r := judged(t, test.now, test.files...)
		f := test.now.Figures[1]
		if f.Verdict != test.want || f.BaselineValue != test.baseline {
			t.Errorf("%s: %q against %g, want %q against %g", name, f.Verdict, f.BaselineValue, test.want, test.baseline)
		}
		if decided := test.want == AsFast || test.want == Slower; r.Complete != decided {
			t.Errorf("%s: complete is %t", name, r.Complete)
		}
		if explained := len(test.now.findings()) > 0; explained == (test.want == AsFast) {
			t.Errorf("%s: the findings are %q", name, test.now.findings())
		}
	}
}

func TestTheTextGivesTheSharesAndNamesTheSlowerCard(t *testing.T) {
	d := card(0, "A", steady(1e12)...)
	d.Figures[0].Summary = summarize(steady(10e-6), seconds)
	d.Figures[1].Peak = 4e12
	r := judged(t, d, saved(t, card(0, "A", steady(2e12)...)))
	const want = `0:0  A  (Test)
  Launch latency    10.0 µs       spread  0.0%   80% of baseline
  Memory bandwidth  1.00 TB/s     spread  0.0%   50% of baseline, 25% of peak  slower

0:0  A at 0000:01:00.0
  Memory bandwidth: slower than the baseline, with 1.00 TB/s against 2.00 TB/s
`
	if diff := cmp.Diff(want, r.Text(ui.Printer{})); diff != "" {
		t.Error(diff)
	}
	if got := strings.Join(r.Rows()[2], ","); !strings.HasSuffix(got, ",4e+12,2e+12,slower") {
		t.Errorf("the row of CSV is %s", got)
	}
}

// The second release wrote testdata/released.json.
func TestAResultOfTheSecondReleaseOpensWhole(t *testing.T) {
	data, err := os.ReadFile("testdata/released.json")
	rig.Check(t, err)
	var now Report
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	rig.Check(t, decoder.Decode(&now))

	r := judged(t, withUnits(now.Devices[0], 2), string(data))
	var same []string
	for _, f := range r.Devices[0].Figures {
		if f.Verdict == AsFast && f.BaselineValue == f.Value {
			same = append(same, string(f.Name))
		}
	}
	const want = "latency bandwidth fp32 fp64 int32 write read write_page_locked read_page_locked"
	if got := strings.Join(same, " "); got != want || !r.Complete {
		t.Errorf("judged %s", got)
	}
}

func TestABaselineReadsAsPeopleSaveIt(t *testing.T) {
	clean := saved(t, card(0, "A", steady(100)...))
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	rig.Check(t, err)
	for _, text := range []string{
		utf16, "\ufeff" + clean, strings.ReplaceAll(clean, "\n", "\r\n"), "$ clq bench --json\n\n" + clean + "\n$ ",
	} {
		d := card(0, "A", steady(50)...)
		if !judged(t, d, text).HasVerdict(Slower) || d.Figures[1].BaselineValue != 100 {
			t.Errorf("%q gives %+v", text, d.Figures[1])
		}
	}
}

func TestABadBaselineIsRefusedWithItsNameAndTheCause(t *testing.T) {
	clean := saved(t, card(0, "A", steady(100)...))
	for text, want := range map[string]string{
		"":                                    "no result of clq bench --json",
		"P:D,name,platform\n":                 "no result of clq bench --json",
		`{"version": 1}`:                      "no result of clq bench --json",
		`{"version": 1, "devices": [null]}`:   "no result of clq bench --json",
		`{"version": 1, "devices": [{}]}`:     "no result of clq bench --json",
		`{"version": 2, "devices": "future"}`: "use a newer clq",
		clean[:len(clean)/2]:                  "cut short",
		strings.Replace(clean, `"value": 100`, `"value": 0`, 1): "bandwidth of device 0:0 has no value",
	} {
		_, err := readFiles(t, clean, text)
		if err == nil || !strings.Contains(err.Error(), "node1.json: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v, want %s", text, err, want)
		}
	}
}
