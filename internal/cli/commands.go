package cli

import "github.com/spf13/cobra"

// commands lists the subcommands. Without one, clq prints the report.
func commands(a *app) []*cobra.Command {
	return []*cobra.Command{
		doctorCommand(a),
		snapshotCommand(a),
	}
}
