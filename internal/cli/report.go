package cli

import (
	"github.com/spf13/cobra"

	"clq.example/clq.git/internal/report"
	"clq.example/clq.git/loader/probe"
)

func reportCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "clq",
		Short: "Report OpenCL platforms and devices",
		RunE: func(cmd *cobra.Command, _ []string) error {
			m, err := a.machine(cmd.Context(), probe.Options{})
			if err != nil {
				return err
			}
			if err := report.Write(a.stdout, m.Snapshot, report.Options{}); err != nil {
				return err
			}
			return a.verdict(m)
		},
	}
	a.addFlags(cmd)
	return cmd
}
