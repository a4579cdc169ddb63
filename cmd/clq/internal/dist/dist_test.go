package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"clq.example/clq.git/cmd/clq/internal/cli"
	"clq.example/clq.git/tests/rig"
)

func TestOnlyAVersionIsTakenForOne(t *testing.T) {
	for text, want := range map[string]string{"v1.2.3": "v1.2.3", "1.2.3": "v1.2.3", "v2.0.0-rc.1": "v2.0.0-rc.1"} {
		if got, err := parseVersion(text); got != want {
			t.Errorf("%s: got %q, %v", text, got, err)
		}
	}
	for _, text := range []string{"v1.2", "main", "v1.2.3 -X a=b", "../v1.2.3"} {
		if got, err := parseVersion(text); err == nil {
			t.Errorf("%s: got %q", text, got)
		}
	}
}

func TestAnApkGetsAVersionThatApkCanParse(t *testing.T) {
	for version, want := range map[string]string{
		"v1.2.3":      "v1.2.3",
		"v1.2.3-rc.1": "v1.2.3-rc1",
		"devel":       "v0.0.0-pre",
		"v0.0.0-20270102120000-0123456789ab+dirty": "v0.0.0-pre",
	} {
		if got := packageVersion("apk", version); got != want {
			t.Errorf("%s: got %s", version, got)
		}
	}
}

func TestTheManualHoldsWhatItLinksTo(t *testing.T) {
	source := fstest.MapFS{
		"LICENSE":                 {},
		"CHANGELOG.md":            {},
		"README.md":               {Data: []byte("[a](examples) [b](https://x.example/y) [c](#z) `f[T](x)`")},
		"docs/page.md":            {Data: []byte("[a](../table.tsv#row) [b](../README.md)\n```\nf[T](y)\n```")},
		"examples/a/main.go":      {},
		"examples/a/main_test.go": {},
		"table.tsv":               {},
		"unlinked.go":             {},
	}
	files, err := manual(source)
	rig.Check(t, err)
	var names []string
	for _, f := range files {
		names = append(names, f.name)
	}
	want := []string{"CHANGELOG.md", "LICENSE", "README.md", "docs/page.md", "examples/a/main.go", "table.tsv"}
	if !slices.Equal(names, want) {
		t.Errorf("got %q", names)
	}

	delete(source, "table.tsv")
	if _, err := manual(source); err == nil || !strings.Contains(err.Error(), "table.tsv") {
		t.Errorf("a broken link: %v", err)
	}
}

func TestAPackageHasTheManualAndNoGoSources(t *testing.T) {
	var files []file
	for _, name := range []string{"clq", "docs/page.md", "examples/a/main.go", "examples/a/kernel.cl", "icd/doc.go"} {
		files = append(files, file{name: name})
	}
	installed, err := installedFiles("rpm", files)
	rig.Check(t, err)
	var names []string
	for _, f := range installed {
		names = append(names, f.name)
	}
	if want := []string{"/usr/bin/clq", "/usr/share/doc/clq/docs/page.md"}; !slices.Equal(names, want) {
		t.Errorf("got %q", names)
	}
}

func TestNoLinkOfOurManualIsBroken(t *testing.T) {
	files, err := manual(os.DirFS(rig.Root(t)))
	rig.Check(t, err)

	installed, err := installedFiles("rpm", files)
	rig.Check(t, err)
	packaged := fstest.MapFS{}
	for _, f := range installed {
		packaged[strings.TrimPrefix(f.name, docDir+"/")] = &fstest.MapFile{Data: f.content}
	}
	_, err = manual(packaged)
	rig.Check(t, err)
}

func TestTheManPageRendersAndExplainsASharedOptionOnce(t *testing.T) {
	page := rig.Write(t, filepath.Join(t.TempDir(), "clq.1"), string(manPage(cli.Command(), stamp{version: "v1.2.3"})))
	result := rig.Run(t, nil, rig.Tool(t, "groff"), "-man", "-ww", "-Tascii", "-P-cbou", page)
	if result.Status != 0 || result.Stderr != "" {
		t.Fatal(result)
	}
	for _, part := range []string{
		"\nENVIRONMENT\n", "\nFILES\n", "\nEXIT STATUS\n", "\nSEE ALSO\n", "\n   clq doctor\n", "--deadline DURATION\n",
	} {
		if count := strings.Count(result.Stdout, part); count != 1 {
			t.Errorf("%q appears %d times", part, count)
		}
	}
}
