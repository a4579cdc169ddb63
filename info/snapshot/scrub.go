package snapshot

import (
	"cmp"
	"os"
	"os/user"
	"regexp"
	"slices"
	"strings"
)

// A scrubber takes out of text what identifies a person or a machine.
type scrubber struct {
	inPaths, inAnswers []rule
	variables          *strings.Replacer
}

// A rule replaces what its pattern matches, as regexp's ReplaceAllString does.
type rule struct {
	pattern     *regexp.Regexp
	replacement string
}

// stockNames identify nobody, and stand in drivers' answers for other reasons.
const stockNames = " root user admin test guest localhost linux debian ubuntu fedora arch alpine nixos" +
	" nvidia intel amd arm apple mesa pocl cuda rocm opencl gpu cpu "

// shortestSecret is the length from which a variable's value is hidden even
// without its name. Shorter ones, such as "1", occur by chance.
const shortestSecret = 8

func hostScrubber() *scrubber {
	// What cannot be learned here cannot be looked for.
	host, _ := os.Hostname()
	home, _ := os.UserHomeDir()
	homes := []string{home}
	users := []string{os.Getenv("USER"), os.Getenv("LOGNAME"), os.Getenv("USERNAME"), os.Getenv("SUDO_USER")}
	if u, err := user.Current(); err == nil {
		homes, users = append(homes, u.HomeDir), append(users, u.Username[strings.LastIndexByte(u.Username, '\\')+1:])
	}
	shortHost, _, _ := strings.Cut(host, ".")
	return newScrubber([]string{host, shortHost, os.Getenv("HOSTNAME")}, users, homes, os.Environ())
}

func newScrubber(hosts, users, homes, environment []string) *scrubber {
	s := &scrubber{}
	for _, home := range longestFirst(homes) {
		if home = strings.TrimRight(home, `/\`); home != "" {
			s.add(`(^|[^\w.-])`+quote(home)+`($|[^\w.-])`, "${1}~$2", true)
		}
	}
	s.add(`(?i)([/\\](?:home|Users)[/\\])[^/\\\s:"'\x00]+`, "$1<user>", true)
	s.addNames(hosts, "<host>")
	s.addNames(users, "<user>")

	var secrets, pairs []string
	for _, assignment := range environment {
		if _, value, _ := strings.Cut(assignment, "="); len(value) >= shortestSecret {
			secrets = append(secrets, assignment, value)
		} else if value != "" {
			secrets = append(secrets, assignment)
		}
	}
	for _, secret := range longestFirst(secrets) {
		pairs = append(pairs, secret, "<variable>")
	}
	s.variables = strings.NewReplacer(pairs...)
	return s
}

// addNames hides a distinctive name wherever it stands in a path or a message.
// In an answer, and for any other name, it must be a word of its own.
func (s *scrubber) addNames(names []string, placeholder string) {
	for _, name := range longestFirst(names) {
		stock := strings.Contains(stockNames, " "+strings.ToLower(name)+" ")
		s.add(`(^|[^\pL\pN<])`+quote(name)+`($|[^\pL\pN>])`, "$1"+placeholder+"$2", !stock && len(name) > 2)
		if !stock && len(name) > 4 {
			s.add(`(?i)`+quote(name), placeholder, false)
		}
	}
}

func (s *scrubber) add(pattern, replacement string, inAnswers bool) {
	r := rule{regexp.MustCompile(pattern), replacement}
	if s.inPaths = append(s.inPaths, r); inAnswers {
		s.inAnswers = append(s.inAnswers, r)
	}
}

func quote(text string) string { return regexp.QuoteMeta(strings.ToValidUTF8(text, "\uFFFD")) }

func longestFirst(list []string) []string {
	list = slices.DeleteFunc(slices.Clone(list), func(s string) bool { return s == "" })
	slices.SortFunc(list, func(a, b string) int { return cmp.Or(len(b)-len(a), cmp.Compare(a, b)) })
	return slices.Compact(list)
}

// answer is for a driver's string, which is changed as little as possible.
func (s *scrubber) answer(text string) string { return apply(s.inAnswers, text) }

// path is for paths, and the messages of the loader that quote them.
func (s *scrubber) path(text string) string { return apply(s.inPaths, text) }

func (s *scrubber) paths(texts []string) (hidden []string) {
	for _, text := range texts {
		hidden = append(hidden, s.path(text))
	}
	return hidden
}

// output is for what a driver printed, which may be its whole environment.
func (s *scrubber) output(text string) string { return s.path(s.variables.Replace(text)) }

func apply(rules []rule, text string) string {
	for _, r := range rules {
		for range 2 { // a match uses up the character that the next one may start with
			text = r.pattern.ReplaceAllString(text, r.replacement)
		}
	}
	return text
}
