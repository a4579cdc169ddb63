package discover

import (
	"io/fs"
	"os"
	"runtime"
)

// Host returns the machine that this program runs on.
func Host() System {
	dir, _ := os.Getwd() // without one, relative paths lead nowhere anyway
	return System{
		FS:       hostFS{},
		Getenv:   os.Getenv,
		GOOS:     runtime.GOOS,
		GOARCH:   runtime.GOARCH,
		Dir:      dir,
		Secure:   privileged(),
		Registry: hostRegistry(),
	}
}

// hostFS is the whole file system. Unlike os.DirFS it spans Windows' drives,
// accepts names that are not UTF-8, and puts whole paths in its errors.
type hostFS struct{}

func (hostFS) Open(name string) (fs.File, error) {
	return os.OpenFile(hostRoot+name, os.O_RDONLY|openNoWait, 0)
}

func (hostFS) Stat(name string) (fs.FileInfo, error)  { return os.Stat(hostRoot + name) }
func (hostFS) Lstat(name string) (fs.FileInfo, error) { return os.Lstat(hostRoot + name) }
func (hostFS) ReadLink(name string) (string, error)   { return os.Readlink(hostRoot + name) }
