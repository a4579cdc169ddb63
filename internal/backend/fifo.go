package backend

import "slices"

// A FIFO is a list that is taken from its front. Once it has grown, it allocates nothing.
type FIFO[T any] struct {
	items []T
	front int
}

// Len returns the number of items.
func (f *FIFO[T]) Len() int { return len(f.items) - f.front }

// All returns the items, oldest first, until the next change.
func (f *FIFO[T]) All() []T { return f.items[f.front:] }

// Push adds an item at the back.
func (f *FIFO[T]) Push(item T) { f.Insert(f.Len(), item) }

// Insert adds an item with that many before it.
func (f *FIFO[T]) Insert(before int, item T) {
	if f.front > f.Len() { // more than half of the room is unused
		f.items = slices.Delete(f.items, 0, f.front)
		f.front = 0
	}
	f.items = slices.Insert(f.items, f.front+before, item)
}

// Pop removes the oldest item.
func (f *FIFO[T]) Pop() T {
	item := f.items[f.front]
	clear(f.items[f.front : f.front+1])
	f.front++
	return item
}
