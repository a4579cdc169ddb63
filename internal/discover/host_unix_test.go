//go:build unix

package discover

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/sys/unix"
)

func TestRealFilesNeitherHangNorRepeat(t *testing.T) {
	dir := t.TempDir()
	in := func(name string) string { return filepath.Join(dir, name) }
	err := errors.Join(
		unix.Mkfifo(in("0-fifo.icd"), 0o600),
		os.Symlink("/dev/zero", in("1-endless.icd")),
		os.WriteFile(in("2-huge.icd"), nil, 0o600),
		os.Truncate(in("2-huge.icd"), 1<<30),
		os.WriteFile(in("liba.so"), nil, 0o600),
		os.Link(in("liba.so"), in("libb.so")),
		os.WriteFile(in("3-a.icd"), []byte(in("liba.so")), 0o600),
		os.WriteFile(in("4-hard-link.icd"), []byte(in("libb.so")), 0o600),
	)
	if err != nil {
		t.Fatal(err)
	}
	s := Host()
	s.Getenv = machine(s.GOOS, nil, "OCL_ICD_VENDORS="+dir).Getenv
	found := s.Find().Candidates
	for i, want := range []error{ErrNotRegular, ErrNotRegular, ErrTooLarge, nil, ErrDuplicate} {
		if !errors.Is(found[i].Err, want) {
			t.Errorf("%s: %v, want %v", found[i].Origin, found[i].Err, want)
		}
	}
}
