package main

import (
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
	"time"

	"clq.example/clq.git/loader/probe"
	"clq.example/clq.git/tests/fake"
	"clq.example/clq.git/tests/rig"
)

func TestMain(m *testing.M) {
	probe.Main()
	os.Exit(m.Run())
}

func wantAnswer(t *testing.T, s *service, body string, status int, part string) {
	t.Helper()
	w := httptest.NewRecorder()
	s.ServeHTTP(w, httptest.NewRequest(http.MethodPost, "/", strings.NewReader(body)))
	if w.Code != status || !strings.Contains(w.Body.String(), part) {
		t.Errorf("%s gives %d %s, want %d with %s", body, w.Code, w.Body, status, part)
	}
}

func TestAStuckKernelCostsOneRequest(t *testing.T) {
	rig.InChild(t, rig.Env(t, rig.PoCL.Library(t)), func(t *testing.T) {
		s := &service{timeout: time.Minute}
		const onDevice = `[111,118],"on":"pthread`
		wantAnswer(t, s, "[27, 97]", http.StatusOK, onDevice)
		s.timeout = 200 * time.Millisecond
		wantAnswer(t, s, "[0, 0]", http.StatusGatewayTimeout, "deadline")
		s.timeout = time.Minute
		wantAnswer(t, s, "[27, 97]", http.StatusOK, onDevice)
		wantAnswer(t, s, "[-1]", http.StatusBadRequest, "")
	})
}

func TestGoAnswersWhenThereIsNoDeviceOrItCrashes(t *testing.T) {
	crashing := fake.Simple().On("CL_KERNEL_NUM_ARGS", fake.Uint32s(1)).On("clEnqueueNDRangeKernel", fake.Crash())
	for name, drivers := range map[string][]string{"none": nil, "crashing": {crashing.Install(t)}} {
		t.Run(name, func(t *testing.T) {
			rig.InChild(t, rig.Env(t, drivers...), func(t *testing.T) {
				wantAnswer(t, &service{timeout: time.Minute}, "[27, 1]", http.StatusOK, `[111,0],"on":"Go"`)
			})
		})
	}
}
