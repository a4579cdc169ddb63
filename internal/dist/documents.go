package main

import (
	"bytes"
	"io"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/cobra/doc"

	"clq.example/clq.git/internal/cli"
)

// documents returns what goes beside the program. The manual is made here so
// that clq need not link a Markdown converter.
func documents(version string, date time.Time) (files []file, err error) {
	add := func(name string, generate func(io.Writer) error) {
		var content bytes.Buffer
		if err == nil {
			err = generate(&content)
			files = append(files, file{name, 0o644, content.Bytes()})
		}
	}
	for _, name := range []string{"LICENSE", "README.md"} {
		add(name, func(w io.Writer) error {
			text, err := os.ReadFile(name)
			if err == nil {
				_, err = w.Write(text)
			}
			return err
		})
	}

	root := cli.Command()
	add("completions/clq.bash", func(w io.Writer) error { return root.GenBashCompletionV2(w, true) })
	add("completions/_clq", root.GenZshCompletion)
	add("completions/clq.fish", func(w io.Writer) error { return root.GenFishCompletion(w, true) })
	add("completions/clq.ps1", root.GenPowerShellCompletionWithDesc)

	root.DisableAutoGenTag = true
	for _, command := range append([]*cobra.Command{root}, root.Commands()...) {
		if command.IsAvailableCommand() {
			header := &doc.GenManHeader{Section: "1", Date: &date, Source: "clq " + version, Manual: "clq manual"}
			name := "man/" + strings.ReplaceAll(command.CommandPath(), " ", "-") + ".1"
			add(name, func(w io.Writer) error { return doc.GenMan(command, header, w) })
		}
	}
	return files, err
}
