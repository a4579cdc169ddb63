// Package compute_test runs kernels on every real driver, and on fakes what no
// real driver can show. To run it on a GPU machine that has no Go:
//
//	go test -c ./compute
//	CLQ_TEST_HOST=1 ./compute.test -test.v
package compute_test

import (
	"os"
	"strings"
	"testing"

	"clq.example/clq.git/compute"
	"clq.example/clq.git/tests/rig"
)

// must is for the steps that lead up to what a test checks.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

const isolatedVariable = "CLQ_TEST_ISOLATED"

// onEachDriver is [rig.OnEachDriver], and runs body once more with every device isolated.
func onEachDriver(t *testing.T, body func(*testing.T)) {
	t.Helper()
	rig.OnEachDriver(t, body)
	t.Run("isolated", func(t *testing.T) { rig.InChild(t, append(usualDriver(t), isolatedVariable+"=1"), body) })
}

// usualDriver returns an environment with one real driver.
func usualDriver(t *testing.T) []string {
	if os.Getenv("CLQ_TEST_HOST") == "1" {
		return os.Environ()
	}
	return rig.Env(t, rig.PoCL.Library(t))
}

// isolation returns the option that onEachDriver wants, which may be nil.
func isolation() compute.Option {
	if os.Getenv(isolatedVariable) == "1" {
		return compute.Isolated
	}
	return nil
}

// needsHandles ends a test whose remaining checks use raw handles, if there are none.
func needsHandles(t *testing.T, d *compute.Device) {
	if d.Raw() == nil {
		t.Skip("the device has no raw handles")
	}
}

func open(t *testing.T) *compute.Device {
	t.Helper()
	d, err := compute.Open(compute.Best, isolation())
	rig.Check(t, err)
	t.Cleanup(func() { rig.Check(t, d.Close()) })
	return d
}

func contents[T any](t *testing.T, b *compute.Buffer[T]) []T {
	t.Helper()
	values := make([]T, b.Len())
	rig.Check(t, b.Read(t.Context(), values))
	return values
}

func sequence[T int32 | float32](n int) []T {
	values := make([]T, n)
	for i := range values {
		values[i] = T(i)
	}
	return values
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("got error %v, want one with %q", err, part)
		}
	}
}

func second[T any](_ T, err error) error { return err }
