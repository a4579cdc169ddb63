package doctor

import (
	"cmp"
	"context"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"sync"
	"time"

	"clq.example/clq.git/cmd/clq/internal/doctor/process"
	"clq.example/clq.git/info/snapshot"
	"clq.example/clq.git/internal/discover"
	"clq.example/clq.git/internal/passwd"
	"clq.example/clq.git/internal/scrub"
	"clq.example/clq.git/internal/worker"
)

// A Machine is every source of facts that an examination uses.
type Machine struct {
	View

	// Scratch lends use a new empty directory, if one can be made anywhere.
	Scratch func(use func(dir string))

	// Run runs a job in a process of its own. What a driver does is part of
	// the snapshot; the error says that the job could not be run.
	Run func(context.Context, worker.Job) (*snapshot.Snapshot, error)
}

// A View is what can be learned of a machine without running anything.
type View struct {
	discover.System
	Environ  []string // the environment that System.Getenv reads
	User     User
	Hostname string
	Self     string // the path of this program

	// At most one of these is set: the program to examine the machine for, or
	// the process whose view of the machine this is.
	Program string
	Process *process.Process

	// OpenNode tries to open a device node as a driver would. The mode bits
	// alone cannot tell: ACLs, cgroups and SELinux all have a say.
	OpenNode func(path string) (Node, error)

	// Writable reports why no file can be made in a directory, or in the
	// nearest of its parents that exists.
	Writable func(dir string) error

	// Owner tells whose a file is.
	Owner func(file string, stat fs.FileInfo) (uid, gid int)

	KernelLog func() string // "" if it cannot be read
	Timeout   time.Duration // that a driver is given for each call

	Scrubbers Scrubbers
	caller    *reader // if the other fields describe a process, and not its reader
}

// A User is who this process runs as.
type User struct {
	UID    int
	Groups []int // those that the process holds now
}

// A Node is the ownership of a device node.
type Node struct {
	Mode     fs.FileMode
	UID, GID int
}

// Host returns the machine that this program runs on.
func Host(config worker.Config) Machine {
	hostname, _ := os.Hostname() // without one, there is none to hide
	self, err := os.Executable()
	if err != nil {
		self = os.Args[0]
	}
	v := View{
		System:    discover.Host(),
		Environ:   os.Environ(),
		User:      currentUser(),
		Hostname:  hostname,
		Self:      self,
		Scrubbers: Scrubbers{scrub.Host()},
		OpenNode:  openNode,
		Writable:  writable,
		Owner:     owner,
		KernelLog: sync.OnceValue(kernelLog),
		Timeout:   cmp.Or(config.Timeout, worker.DefaultTimeout),
	}
	run := func(ctx context.Context, job worker.Job) (*snapshot.Snapshot, error) {
		return worker.Run(ctx, config, job)
	}
	return Machine{View: v, Scratch: scratch, Run: run}
}

func currentUser() User {
	groups, _ := os.Getgroups() // Windows has none
	return User{UID: os.Geteuid(), Groups: append(groups, os.Getegid())}
}

func scratch(use func(dir string)) {
	for _, parent := range []string{os.TempDir(), "/tmp", "/var/tmp", "/dev/shm"} {
		dir, err := os.MkdirTemp(parent, "clq-doctor-")
		if err == nil {
			defer os.RemoveAll(dir)
			use(dir)
			return
		}
	}
}

// envWith returns the environment after changes: NAME=value sets a variable,
// and NAME alone removes it.
func (v View) envWith(changes ...string) []string {
	env := append([]string{}, v.Environ...) // never nil, which would mean our own
	for _, change := range changes {
		name, _, set := strings.Cut(change, "=")
		env = slices.DeleteFunc(env, func(entry string) bool { return v.defines(entry, name) })
		if set {
			env = append(env, change)
		}
	}
	return env
}

// findWith finds the registrations that are read after such changes.
func (v View) findWith(changes ...string) discover.Result {
	env := v.envWith(changes...)
	sys := v.System
	sys.Getenv = func(name string) string { return lookupEnv(env, name) }
	return sys.Find()
}

// lookupEnv reads a variable from a whole environment, as getenv does.
func lookupEnv(env []string, name string) string {
	for _, entry := range env {
		if value, ok := strings.CutPrefix(entry, name+"="); ok {
			return value
		}
	}
	return ""
}

// isSet tells an empty variable from an absent one, as drivers do.
func (v View) isSet(name string) bool {
	return slices.ContainsFunc(v.Environ, func(entry string) bool { return v.defines(entry, name) })
}

// variableName reads the name from NAME=value, or from NAME alone.
func variableName(entry string) string {
	name, _, _ := strings.Cut(entry, "=")
	return name
}

func (v View) defines(entry, name string) bool {
	have := variableName(entry)
	return have == name || v.GOOS == "windows" && strings.EqualFold(have, name)
}

func (v View) exists(file string) bool {
	_, err := v.Stat(file)
	return err == nil
}

func (v View) sameFile(a, b string) bool { return v.RealPath(a) == v.RealPath(b) }

// isTaken is like exists, and also true for a link that leads nowhere.
func (v View) isTaken(file string) bool {
	isLink := v.RealPath(file) != path.Join(v.RealPath(path.Dir(file)), path.Base(file))
	return isLink || v.exists(file)
}

// read gives "" for a file that cannot be read: any system file may be absent.
func (v View) read(file string) string {
	data, _ := v.ReadFile(file)
	return strings.TrimSpace(string(data))
}

// account is that of the examined user.
func (v View) account() passwd.Account { return passwd.ByID(v.read(passwd.File), v.User.UID) }

// group finds a group by its name.
func (v View) group(name string) passwd.Group {
	return passwd.GroupByName(v.read(passwd.GroupFile), name)
}

// groupName is "" for a group that is not found.
func (v View) groupName(gid int) string { return passwd.GroupByID(v.read(passwd.GroupFile), gid).Name }
