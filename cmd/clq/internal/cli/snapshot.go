package cli

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"clq.example/clq.git/cmd/clq/internal/record"
	"clq.example/clq.git/internal/text"
	"clq.example/clq.git/internal/worker"
)

func snapshotCommand(a *app) *cobra.Command {
	var (
		output            string
		deep, all, redact bool
	)
	cmd := &cobra.Command{
		Use:   "snapshot",
		Short: "Record the machine",
		Long: `Record every raw answer of every driver, and each driver's failures, as one JSON
file that --from and clq diff read on any system. It holds no host name, user
name or environment, and with --redact no card's UUID, so it can then go into a
public bug report.`,
		Example: "  clq snapshot --deep --redact -o before.json",
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) > 0 {
				return fmt.Errorf("to write a file, use clq snapshot -o %s; to read one, use --from", text.Shell(args[0]))
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, _ []string) error {
			if output == "" {
				return errors.New("the name after -o is empty")
			}
			plan := worker.Plan{All: all, Kernel: deep, Contexts: deep, Formats: deep, Offline: deep}
			m, err := a.machine(cmd.Context(), plan)
			if err != nil {
				return err
			}
			if redact {
				m.Redact()
			}
			var saved bytes.Buffer
			if err := m.Save(text.JSONWriter{W: &saved}); err != nil {
				return err
			}
			if err := a.writeSnapshot(output, saved.Bytes(), m.Complete() && m.Gap() == ""); err != nil {
				return err
			}
			return a.verdict(m)
		},
	}
	flags := cmd.Flags()
	flags.StringVarP(&output, "output", "o", "-", "write to `FILE`")
	flags.BoolVar(&deep, "deep", false, "also build a kernel, try contexts and list the image formats")
	flags.BoolVarP(&all, "all-props", "a", false, "also ask what a device does not advertise")
	flags.BoolVar(&redact, "redact", false, "replace UUIDs, keeping different ones different")
	flags.Bool("json", true, "print JSON, as it always does")
	a.addFromFlag(cmd)
	a.addProbeFlags(cmd)
	return cmd
}

func (a *app) writeSnapshot(name string, data []byte, complete bool) error {
	if name == "-" || writesTo(a.rawStdout, name) {
		_, err := a.stdout.Write(data)
		return err
	}
	if writesTo(a.stderr, name) {
		_, err := a.stderr.Write(data)
		return err
	}
	written, err := record.Write(name, data, complete)
	if err != nil || written == name {
		return err
	}
	a.warnf("the record is incomplete, so it is in %s, and %s is as it was", written, name)
	return errIncomplete
}

// writesTo reports whether w is the file name. What the shell opened must be
// written through its descriptor, which knows where the next byte belongs.
func writesTo(w io.Writer, name string) bool {
	file, ok := w.(*os.File)
	if !ok {
		return false
	}
	opened, errOpened := file.Stat()
	named, errNamed := os.Stat(name)
	return errOpened == nil && errNamed == nil && os.SameFile(opened, named)
}
