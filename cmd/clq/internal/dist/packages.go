package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
)

const description = `Show OpenCL platforms and devices, and find out why one is missing
clq reports what clinfo does, survives drivers that crash or hang, and says
why a GPU has no driver and how to fix that. It is one static file, and needs
no libOpenCL.`

// An nfpmConfig is nfpm's configuration. It reads YAML, of which JSON is a part.
type nfpmConfig struct {
	Name        string        `json:"name"`
	Arch        string        `json:"arch"`
	Version     string        `json:"version"`
	Section     string        `json:"section"`
	Priority    string        `json:"priority"`
	Maintainer  string        `json:"maintainer"`
	Description string        `json:"description"`
	License     string        `json:"license"`
	Date        time.Time     `json:"mtime"`
	Contents    []nfpmContent `json:"contents"`
	RPM         struct {
		BuildHost string `json:"buildhost"`
	} `json:"rpm"`
}

type nfpmContent struct {
	Source      string `json:"src,omitempty"`
	Destination string `json:"dst"`
	Type        string `json:"type,omitempty"`
	FileInfo    struct {
		Mode fs.FileMode `json:"mode"`
	} `json:"file_info"`
}

const docDir = "/usr/share/doc/clq"

// makePackage returns a package of the format deb, rpm or apk, that installs an archive's files.
func (r *release) makePackage(format string, t target, s stamp, files []file) ([]byte, error) {
	config := nfpmConfig{
		Name:        "clq",
		Arch:        t.arch,
		Version:     packageVersion(format, s.version),
		Section:     "admin",
		Priority:    "optional",
		Maintainer:  "The clq authors",
		Description: description,
		License:     "MIT AND Apache-2.0 AND BSD-3-Clause",
		Date:        s.date,
	}
	config.RPM.BuildHost = "localhost" // or the bytes would depend on the machine
	if t.arch == "arm" {
		config.Arch = "arm6"
	}

	installed, err := installedFiles(format, files)
	if err != nil {
		return nil, err
	}
	for i, f := range installed {
		content := nfpmContent{Source: filepath.Join(r.scratch, fmt.Sprint("member", i)), Destination: f.name}
		content.FileInfo.Mode = f.mode
		config.Contents = append(config.Contents, content)
		if err := os.WriteFile(content.Source, f.content, 0o600); err != nil {
			return nil, err
		}
	}
	for _, dir := range ownDirectories(installed) { // rpm removes only the directories that a package lists
		content := nfpmContent{Destination: dir, Type: "dir"}
		content.FileInfo.Mode = 0o755
		config.Contents = append(config.Contents, content)
	}

	text, err := json.Marshal(config)
	if err != nil {
		return nil, err
	}
	output := filepath.Join(r.scratch, "package."+format)
	cmd := exec.Command(r.nfpm, "package", "--config", "-", "--packager", format, "--target", output)
	cmd.Stdin = bytes.NewReader(text)
	if messages, err := cmd.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("make the %s package (make dist NFPM= leaves packages out): %w\n%s", format, err, messages)
	}
	return os.ReadFile(output)
}

// packageVersion returns a version that the format's package manager accepts.
// After the numbers, apk takes only a few words, and no dot.
func packageVersion(format, version string) string {
	if version == "devel" {
		version = "v0.0.0-devel"
	}
	if format != "apk" {
		return version
	}
	version, _, _ = strings.Cut(version, "+")
	numbers, prerelease, ok := strings.Cut(version, "-")
	switch {
	case !ok:
		return numbers
	case regexp.MustCompile(`^(alpha|beta|pre|rc)\.?\d*$`).MatchString(prerelease):
		return numbers + "-" + strings.ReplaceAll(prerelease, ".", "")
	}
	return numbers + "-pre"
}

// sourceLink matches a link of the manual to an example or another Go source.
var sourceLink = regexp.MustCompile(`\[([^\]]+)\]\((?:\.\./)?(?:examples[^):]*|[^):]*\.go)\)`)

// installedFiles gives an archive's files the paths that they have on a system. It
// leaves out the examples and other Go sources, and makes plain text of the links to them.
func installedFiles(format string, files []file) (installed []file, err error) {
	paths := map[string]string{
		"clq":          "/usr/bin/clq",
		manFile:        "/usr/share/man/man1/clq.1.gz",
		bashCompletion: "/usr/share/bash-completion/completions/clq",
		fishCompletion: "/usr/share/fish/vendor_completions.d/clq.fish",
		zshCompletion:  "/usr/share/zsh/site-functions/_clq",
	}
	if format == "deb" {
		paths[zshCompletion] = "/usr/share/zsh/vendor-completions/_clq"
	}
	var licences []byte
	for _, f := range files {
		isSource := path.Ext(f.name) == ".go" || strings.HasPrefix(f.name, "examples/")
		if isSource || f.name == powerShellCompletion {
			continue
		}
		if path.Ext(f.name) == ".md" {
			f.content = sourceLink.ReplaceAll(f.content, []byte("$1"))
		}
		switch f.name {
		case "LICENSE", licencesFile:
			licences = fmt.Appendf(licences, "%s\n", f.content)
		case manFile:
			f.content, err = gzipped(f.content)
			if err != nil {
				return nil, err
			}
		}
		if special, ok := paths[f.name]; ok {
			f.name = special
		} else {
			f.name = docDir + "/" + f.name
		}
		installed = append(installed, f)
	}
	if format == "deb" { // the one document that Debian's slim images keep
		installed = append(installed, file{docDir + "/copyright", 0o644, licences})
	}
	return installed, nil
}

// ownDirectories lists the directories that hold only clq's files.
func ownDirectories(installed []file) (dirs []string) {
	for _, f := range installed {
		for dir := path.Dir(f.name); strings.HasPrefix(dir, docDir); dir = path.Dir(dir) {
			dirs = append(dirs, dir)
		}
	}
	slices.Sort(dirs)
	return slices.Compact(dirs)
}
