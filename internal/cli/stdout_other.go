//go:build !unix

package cli

// keepStdout has nothing to redirect with: on Windows each C runtime has its
// own table of descriptors.
func (a *app) keepStdout() error { return nil }
