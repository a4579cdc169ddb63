package doctor

import (
	"slices"
	"sync"
)

func count[T any](items []T, match func(T) bool) int { return len(filter(items, match)) }

func every[T any](items []T, match func(T) bool) bool { return count(items, match) == len(items) }

func filter[T any](items []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !keep(item) })
}

func without[T comparable](items []T, unwanted T) []T {
	return filter(items, func(item T) bool { return item != unwanted })
}

// appendNew appends those of the items that the list does not have yet.
func appendNew[T comparable](list []T, items ...T) []T {
	for _, item := range items {
		if !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}

func mapEach[T, R any](items []T, do func(T) R) (results []R) {
	for _, item := range items {
		results = append(results, do(item))
	}
	return results
}

// forEachAtOnce calls do for each item in a goroutine of its own, and waits.
func forEachAtOnce[T any](items []T, do func(T)) {
	var running sync.WaitGroup
	for _, item := range items {
		running.Go(func() { do(item) })
	}
	running.Wait()
}

// mapAtOnce is like mapEach, with a goroutine for each item.
func mapAtOnce[T, R any](items []T, do func(T) R) []R {
	results := make([]R, len(items))
	var running sync.WaitGroup
	for i, item := range items {
		running.Go(func() { results[i] = do(item) })
	}
	running.Wait()
	return results
}
