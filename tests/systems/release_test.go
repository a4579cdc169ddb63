package systems_test

import (
	"archive/zip"
	"bytes"
	"debug/buildinfo"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"clq.example/clq.git/tests/rig"
)

const pocl = "Portable Computing Language"

// dist builds the release for some targets, and returns its directory.
func dist(t testing.TB, targets string, env ...string) string {
	t.Helper()
	dir := t.TempDir()
	nfpm := rig.File(t, rig.Cache(t, "bin", "nfpm"), "nfpm")
	goTool(t, env, "run", "./cmd/clq/internal/dist", "-targets", targets, "-nfpm", nfpm, "-o", dir)
	return dir
}

// unpack returns a directory with the contents of a release's one tar archive.
func unpack(t testing.TB, release string) string {
	t.Helper()
	dir := t.TempDir()
	rig.Output(t, nil, rig.Tool(t, "tar"), "-xzf", only(t, release, "clq_*.tar.gz"), "-C", dir)
	return dir
}

func only(t testing.TB, dir, pattern string) string {
	t.Helper()
	matches, _ := filepath.Glob(filepath.Join(dir, pattern))
	if len(matches) != 1 {
		t.Fatalf("%s matches %q", pattern, matches)
	}
	return matches[0]
}

func TestReleaseArchivesAreCompleteAndReproducible(t *testing.T) {
	runsFor(t, everyRelease)
	const targets = "linux/amd64,windows/amd64"
	release := dist(t, targets)
	again := dist(t, targets, "TZ=Asia/Tokyo", "GOAMD64=v2", "GOFLAGS=-buildvcs=false -tags=netgo")
	sums := func(dir string) string { return rig.Output(t, nil, "cat", filepath.Join(dir, "SHA256SUMS")) }
	if sums(release) != sums(again) {
		t.Errorf("two builds differ:\n%s\n%s", sums(release), sums(again))
	}
	verified := rig.Run(t, nil, "env", "-C", release, "sha256sum", "-c", "SHA256SUMS")
	want(t, verified, 0, "linux_amd64.tar.gz: OK", "windows_amd64.zip: OK",
		"linux_amd64.deb: OK", "linux_amd64.rpm: OK", "linux_amd64.apk: OK")

	windows, err := zip.OpenReader(only(t, release, "clq_*_windows_amd64.zip"))
	rig.Check(t, err)
	defer windows.Close()
	unpacked := unpack(t, release)
	for program, files := range map[string]fs.FS{"clq": os.DirFS(unpacked), "clq.exe": windows} {
		for name, part := range map[string]string{
			program: "Go buildinf", "LICENSE": "MIT", "man/clq.1": `.SS "clq doctor"`,
			"docs/troubleshooting.md": "doctor", "THIRD-PARTY-LICENSES": "Apache License",
			"completions/clq.bash": "__complete", "completions/_clq": "#compdef clq",
			"completions/clq.fish": "complete -c clq", "completions/clq.ps1": "Register-ArgumentCompleter",
		} {
			if content, err := fs.ReadFile(files, name); !bytes.Contains(content, []byte(part)) {
				t.Errorf("beside %s, %s lacks %q (%v)", program, name, part, err)
			}
		}
	}

	wantLicences(t, os.DirFS(unpacked), "clq")
	wantLicences(t, windows, "clq.exe")

	clq := filepath.Join(unpacked, "clq")
	build, err := buildinfo.ReadFile(clq)
	rig.Check(t, err)
	version := strings.Trim(build.Main.Version, "()")
	only(t, release, "clq_"+version+"_linux_amd64.tar.gz")
	t.Chdir(unpacked)
	want(t, rig.Run(t, nil, clq, "-v"), 0, version)
	want(t, rig.Run(t, rig.Env(t, rig.PoCL.Library(t)), clq), 0, pocl, "Max compute units")
}

// wantLicences compares the licences with the modules that Go has recorded in a
// program, and in the worker inside it.
func wantLicences(t *testing.T, archive fs.FS, program string) {
	t.Helper()
	image, err := fs.ReadFile(archive, program)
	rig.Check(t, err)
	licences, err := fs.ReadFile(archive, "THIRD-PARTY-LICENSES")
	rig.Check(t, err)
	modules := func(pattern string, text []byte) (names []string) {
		for _, match := range regexp.MustCompile(pattern).FindAllSubmatch(text, -1) {
			names = append(names, fmt.Sprintf("%s %s", match[1], match[2]))
		}
		slices.Sort(names)
		return slices.Compact(names)
	}
	linked := modules(`\ndep\t(\S+)\t(v\S+)`, image)
	licensed := modules(`\n======== (\S+) (v\S+):`, licences)
	if !slices.Equal(linked, licensed) || !strings.Contains(strings.Join(linked, " "), purego) {
		t.Errorf("%s links %q, and has the licences of %q", program, linked, licensed)
	}
}

func TestASourceTarballBuildsAReleaseOfTheVersionGiven(t *testing.T) {
	runsFor(t, everyRelease)
	source := t.TempDir()
	repository, _ := publish(t)
	tarball := filepath.Join(t.TempDir(), "clq.tar")
	rig.Output(t, nil, rig.Tool(t, "git"), "-C", rig.Root(t), "--git-dir", repository,
		"archive", "-o", tarball, "v0.1.0")
	rig.Output(t, nil, rig.Tool(t, "tar"), "-xf", tarball, "-C", source)

	build := exec.CommandContext(t.Context(), rig.Tool(t, "make"), "-C", source,
		"dist", "VERSION=v1.2.3", "TARGETS=linux/amd64", "NFPM=")
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v: %v\n%s", build, err, output)
	}
	release := filepath.Join(source, "dist")
	only(t, release, "clq_v1.2.3_linux_amd64.*")
	want(t, rig.Run(t, nil, filepath.Join(unpack(t, release), "clq"), "-v"), 0, "clq version v1.2.3\n")
}

// publish makes a repository of the working tree as it is, so that no commit is
// needed. The function that it returns runs the go command as a user would who
// has only that repository, and the modules in our cache.
func publish(t *testing.T) (repository string, userGo func(dir string, env []string, args ...string)) {
	t.Helper()
	namespaces(t, "--net")
	home := t.TempDir()
	repository = filepath.Join(home, "clq.git")
	gitEnv := append(os.Environ(), "GIT_DIR="+repository, "GIT_WORK_TREE="+rig.Root(t), "GIT_CONFIG_GLOBAL="+os.DevNull)
	const commit = "-c user.name=clq -c user.email=clq@clq.example commit -q -m Release"
	for _, command := range []string{"init -q", "add -A", commit, "tag v0.1.0"} {
		rig.Output(t, gitEnv, rig.Tool(t, "git"), strings.Fields(command)...)
	}

	goTool(t, nil, "list", "-deps", "./cmd/clq")
	downloads := filepath.Join(strings.TrimSpace(goTool(t, nil, "env", "GOMODCACHE")), "cache", "download")
	return repository, func(dir string, env []string, args ...string) {
		t.Helper()
		args = append([]string{"--map-root-user", "--net", "go"}, args...)
		cmd := exec.CommandContext(t.Context(), rig.Tool(t, "unshare"), args...)
		cmd.Dir = dir
		cmd.Env = append(os.Environ(), "CGO_ENABLED=0", "CC=false",
			"GOMODCACHE="+filepath.Join(home, "modules"), "GOFLAGS=-modcacherw -trimpath",
			"GOPROXY=file://"+downloads, "GOPRIVATE=clq.example", "GONOPROXY=clq.example", "GOSUMDB=off",
			"GIT_CONFIG_COUNT=1", "GIT_CONFIG_KEY_0=url.file://"+repository+".insteadOf",
			"GIT_CONFIG_VALUE_0=https://clq.example/clq")
		cmd.Env = append(cmd.Env, env...)
		if output, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("%v: %v\n%s", cmd, err, output)
		}
	}
}

func TestGoInstallFromAGitURLReportsPoCL(t *testing.T) {
	runsFor(t, everyRelease)
	env := rig.Env(t, rig.PoCL.Library(t))
	_, userGo := publish(t)
	dir := t.TempDir()
	userGo(dir, []string{"GOBIN=" + dir}, "install", "clq.example/clq.git/cmd/clq@latest")
	t.Chdir(dir)
	want(t, rig.Run(t, env, filepath.Join(dir, "clq"), "-v"), 0, "v0.1.0")
	want(t, rig.Run(t, env, filepath.Join(dir, "clq")), 0, pocl, "Max compute units")
}

// namespaces ends the test if unshare cannot work with these flags.
func namespaces(t *testing.T, flags ...string) {
	t.Helper()
	if result := rig.Run(t, nil, rig.Tool(t, "unshare"), append(flags, "--map-root-user", "true")...); result.Status != 0 {
		rig.Missing(t, "unprivileged namespaces: "+result.Stderr)
	}
}
