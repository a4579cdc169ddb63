package snapshot

import (
	"bytes"
	"strings"
	"testing"

	"clq.example/clq.git/info"
)

func TestASavedSnapshotNamesNobody(t *testing.T) {
	hide := newScrubber([]string{"orion.lab.example", "orion"}, []string{"wren"}, []string{"/data/u/1042"},
		[]string{"API_TOKEN=s3cr3t-value", "PIN=7788"})
	for text, want := range map[string]string{
		"/data/u/1042/lib/libx.so":             "~/lib/libx.so",
		"/data/u/10420/lib":                    "/data/u/10420/lib",
		"/home/other/libx.so":                  "/home/<user>/libx.so",
		`C:\Users\Other\x.dll`:                 `C:\Users\<user>\x.dll`,
		"/scratch/wren/wren/wren_build":        "/scratch/<user>/<user>/<user>_build",
		"wren@orion.lab.example, on ORION2":    "<user>@<host>, on <host>2",
		"env: API_TOKEN=s3cr3t-value PIN=7788": "env: <variable> <variable>",
		"bad token s3cr3t-value":               "bad token <variable>",
	} {
		if got := hide.output(text); got != want {
			t.Errorf("%s became %s, want %s", text, got, want)
		}
	}

	s := &Snapshot{ABI: info.Native(), Searched: []string{"/opt/wren"}}
	d := s.AddPlatform(&Driver{Library: "wren", Path: "wren", Origin: "wren", Message: "wren", Output: "wren", Faults: []Fault{{Call: "wren", Output: "wren"}}}).AddDevice()
	d.Trial.Log = "wren"
	d.Set(uint32(info.DriverVersion), Answer{Outcome{State: Answered}, []byte("built by wren\x00")})
	var file bytes.Buffer
	if err := s.save(&file, hide); err != nil || strings.Contains(file.String(), "wren") {
		t.Errorf("%v in %s", err, &file)
	}
	if d.Platform.Driver.Faults[0].Output != "wren" {
		t.Error("saving changed the snapshot")
	}
}

func TestAStockHostNameLeavesAnswersAlone(t *testing.T) {
	const version = "OpenCL 3.0 PoCL 3.1+debian nvidia"
	if got := newScrubber([]string{"debian"}, []string{"nvidia"}, nil, nil).answer(version); got != version {
		t.Errorf("got %s", got)
	}
}

func TestRedactedCardsStayApart(t *testing.T) {
	s := &Snapshot{ABI: info.Native()}
	ids := []info.UUID{{0xAA}, {0xBB}, {0xAA}, {}}
	p := s.AddPlatform(&Driver{Output: "GPU-" + ids[0].String()})
	s.Drivers = []*Driver{p.Driver}
	for _, id := range ids {
		if err := p.AddDevice().Put(info.DeviceUUID.Query(), id); err != nil {
			t.Fatal(err)
		}
	}
	s.Redact()
	for i, want := range []info.UUID{{15: 1}, {15: 2}, {15: 1}, {}} {
		if got, err := info.Get(p.Devices[i], info.DeviceUUID); got != want || err != nil {
			t.Errorf("device %d has %v, %v", i, got, err)
		}
	}
	if strings.Contains(p.Driver.Output, "aa") {
		t.Errorf("the driver's output is %s", p.Driver.Output)
	}
}
