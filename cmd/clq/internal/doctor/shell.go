package doctor

import (
	"strings"

	"clq.example/clq.git/cmd/clq/internal/doctor/linkage"
	"clq.example/clq.git/internal/text"
)

// quote makes s one word of a command: for PowerShell on Windows, and for a
// POSIX shell elsewhere. The reader's home, name and host become variables, so
// that the command is fit both to paste and to publish.
func (v View) quote(s string) string {
	private := filter(v.reader().aliases, func(a alias) bool {
		return strings.Contains(s, a.value) && v.Scrubbers.path(s) != s && v.Scrubbers.path(a.value) != a.value
	})
	switch {
	case v.GOOS == "windows":
		return quoteForPowerShell(s, private)
	case s == "":
		return text.Shell(s)
	}
	return withAliases(s, private, text.Shell)
}

// withAliases spells each alias in s by its expansion, and the rest by literal.
func withAliases(s string, aliases []alias, literal func(string) string) string {
	if s == "" {
		return ""
	}
	if len(aliases) == 0 {
		return literal(s)
	}
	parts := strings.Split(s, aliases[0].value)
	for i, part := range parts {
		parts[i] = withAliases(part, aliases[1:], literal)
	}
	return strings.Join(parts, aliases[0].expansion)
}

// quoteForPowerShell also escapes typographic quotes, which end a string there.
func quoteForPowerShell(s string, aliases []alias) string {
	if len(aliases) == 0 {
		double := strings.NewReplacer("'", "''", "‘", "‘‘", "’", "’’", "‚", "‚‚", "‛", "‛‛")
		return "'" + double.Replace(s) + "'"
	}
	escape := strings.NewReplacer("`", "``", "$", "`$", `"`, "`\"", "“", "`“", "”", "`”", "„", "`„")
	return `"` + withAliases(s, aliases, escape.Replace) + `"`
}

// asRoot prefixes a command with sudo, which root neither needs nor, in a
// container, has.
func (v View) asRoot(command string) string {
	command = strings.TrimPrefix(command, "sudo ")
	if v.reader().uid == 0 {
		return command
	}
	return "sudo " + command
}

// writeLine is a command that makes line the whole content of a file. rights is from [rightsFor].
func (v View) writeLine(rights, file, line string) string {
	echo := "echo " + v.quote(line)
	if strings.Contains(line, `\`) || strings.HasPrefix(line, "-") {
		echo = `printf '%s\n' ` + v.quote(line)
	}
	dir, _ := linkage.Split(file)
	command := echo + " > " + v.quote(file)
	if rights != "" {
		command = echo + " | " + rights + "tee " + v.quote(file)
	}
	if dir != "" && !v.exists(dir) {
		command = rights + "mkdir -p " + v.quote(dir) + " && " + command
	}
	return command
}

func (v View) rename(rights, from, to string) string {
	if !strings.HasPrefix(from, "/") {
		from = "./" + from // never an option
		to = "./" + to
	}
	return rights + "mv " + v.quote(from) + " " + v.quote(to)
}

// showVariable gives NAME=value, as evidence.
func (v View) showVariable(name string) string { return name + "=" + v.quote(v.Getenv(name)) }
