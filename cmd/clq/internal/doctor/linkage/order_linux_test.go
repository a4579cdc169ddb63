package linkage_test

import (
	"slices"
	"strings"
	"testing"

	"clq.example/clq.git/cmd/clq/internal/doctor/linkage"
	"clq.example/clq.git/internal/discover"
	"clq.example/clq.git/tests/fake"
	"clq.example/clq.git/tests/rig"
)

// A program has a new library in a directory of its own, and LD_LIBRARY_PATH has an
// old one. By ld.so(8), an RPATH comes before that variable, and a RUNPATH after it.
func TestTheSearchOrderIsThatOfTheRealLinker(t *testing.T) {
	dir := t.TempDir()
	library := func(version string) string {
		script := rig.Write(t, dir+"/"+version+".map", version+" { global: feature; };")
		return fake.Library(t, fake.Toolchain{}, dir+"/"+version+"/libfeature.so.1", "int feature(void) { return 0; }",
			"-Wl,-soname,libfeature.so.1", "-Wl,--version-script="+script)
	}
	oldLibrary := library("OLD")
	newLibrary := library("NEW")
	source := rig.Write(t, dir+"/main.c", "int feature(void); int main(void) { return feature(); }")
	t.Setenv("LD_LIBRARY_PATH", dir+"/OLD")

	for _, c := range []struct{ tag, option, want string }{
		{"RPATH", "--disable-new-dtags", newLibrary},
		{"RUNPATH", "--enable-new-dtags", oldLibrary},
	} {
		program := dir + "/" + c.tag
		rig.Output(t, nil, rig.Tool(t, "gcc"), "-o", program, source, newLibrary, "-Wl,"+c.option+",-rpath,$ORIGIN/NEW")

		result := rig.Run(t, []string{"LD_LIBRARY_PATH=" + dir + "/OLD"}, program)
		complaint, refused := linkage.MissingVersion(result.Stderr)
		if refused != (c.want == oldLibrary) || refused == (result.Status == 0) {
			t.Fatalf("%s: the linker did not load %s: %v", c.tag, c.want, result)
		}

		want := linkage.Dependency{Name: "libfeature.so.1", By: program, File: c.want}
		if got := linkage.Dependencies(discover.Host(), program); !slices.Contains(got, want) {
			t.Errorf("%s: the dependencies are %v, want %v among them", c.tag, got, want)
		}
		var wantOutdated []linkage.Need
		if refused {
			wantOutdated = []linkage.Need{complaint}
		}
		if got := linkage.Outdated(discover.Host(), program); !slices.Equal(got, wantOutdated) {
			t.Errorf("%s: %v is outdated, and the linker said %q", c.tag, got, strings.TrimSpace(result.Stderr))
		}
	}
}

func TestOddEntriesOfTheLibraryPathMeanWhatTheyDoToTheRealLinker(t *testing.T) {
	dir := t.TempDir()
	t.Chdir(dir)
	library := fake.Library(t, fake.Toolchain{}, dir+"/libfeature.so.1", "int feature(void) { return 0; }",
		"-Wl,-soname,libfeature.so.1")
	source := rig.Write(t, dir+"/main.c", "int feature(void); int main(void) { return feature(); }")
	rig.Output(t, nil, rig.Tool(t, "gcc"), "-o", dir+"/main", source, library)

	for _, list := range []string{"", ":", "/none", "/none:", ":/none", "/none::/nor", "/none;" + dir, "/none;"} {
		t.Setenv("LD_LIBRARY_PATH", list)
		loads := rig.Run(t, []string{"LD_LIBRARY_PATH=" + list}, dir+"/main").Status == 0
		if found := discover.Host().Locate("libfeature.so.1"); (found != "") != loads {
			t.Errorf("with %q, we find %q; the program loads: %v", list, found, loads)
		}
	}
}
