package worker

import (
	"fmt"
	"os"

	"clq.example/clq.git/internal/launch"
)

// mapJournal maps standard input, which grows to the size of the mapping.
func mapJournal() ([]byte, error) {
	memory, err := launch.Map(os.Stdin, 0, maxJournalSize)
	if err != nil {
		return nil, fmt.Errorf("map the journal, which is a worker's standard input: %w", err)
	}
	return memory, os.Stdin.Close()
}

func lowerPriority() {}
