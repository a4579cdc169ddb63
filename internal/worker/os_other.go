//go:build !unix && !windows

package worker

import "errors"

func mapJournal() ([]byte, error) { return nil, errors.ErrUnsupported }
func lowerPriority()              {}
