package passwd

import (
	"slices"
	"testing"
)

func TestAnAccountIsFoundByIDOrNamePastDamagedLines(t *testing.T) {
	const content = "\ncut:x:1000\nroot:x:0:1000::/root:\nada:x:1000:100:Ada L:/home/ada:/bin/sh\n"
	ada := Account{Name: "ada", Home: "/home/ada", Shell: "/bin/sh"}
	for what, c := range map[string]struct{ got, want Account }{
		"by id":         {ByID(content, 1000), ada},
		"by name":       {ByName(content, "ada"), ada},
		"without shell": {ByID(content, 0), Account{Name: "root", Home: "/root"}},
		"a group's id":  {ByID(content, 100), Account{}},
		"no name":       {ByName(content, ""), Account{}},
	} {
		if c.got != c.want {
			t.Errorf("%s: got %+v, want %+v", what, c.got, c.want)
		}
	}
}

func TestAGroupIsFoundWithItsMembersPastDamagedLines(t *testing.T) {
	const content = "render:x\nvideo:x:44:\r\nrender:x:109:ada,lin\r\n"
	render := Group{Name: "render", Members: []string{"ada", "lin"}}
	for what, c := range map[string]struct{ got, want Group }{
		"by id":           {GroupByID(content, 109), render},
		"by name":         {GroupByName(content, "render"), render},
		"without members": {GroupByID(content, 44), Group{Name: "video"}},
		"a member's name": {GroupByName(content, "ada"), Group{}},
	} {
		if c.got.Name != c.want.Name || !slices.Equal(c.got.Members, c.want.Members) {
			t.Errorf("%s: got %+v, want %+v", what, c.got, c.want)
		}
	}
}
