package remote

import (
	"encoding/binary"
	"errors"
	"sync/atomic"
	"unsafe"
)

// The shared file begins with a control and two rings.
const (
	alignment   = 64 << 10 // of whatever is mapped, on any system
	ringSize    = 1 << 20
	controlSize = alignment
	linkSize    = controlSize + 2*ringSize

	maxMessage = 1<<30 + 1<<20 // package icd takes a binary of up to 1 GiB
)

var errDamaged = errors.New("the driver has overwritten its worker's memory")

// A counter has a cache line to itself.
type counter struct {
	atomic.Uint32
	_ [124]byte
}

type control struct {
	requests, replies struct{ written, read counter }
	asleep            counter // 1 while the worker needs its bell
}

// A link is one side's view of the rings.
type link struct {
	in     reader
	out    writer
	asleep *counter
}

// newLinks returns the parent's side and the worker's.
func newLinks(memory []byte) (parent, worker link) {
	c := (*control)(unsafe.Pointer(&memory[0]))
	requests := ring{memory[controlSize:][:ringSize], &c.requests.written, &c.requests.read}
	replies := ring{memory[controlSize+ringSize:][:ringSize], &c.replies.written, &c.replies.read}
	parent = link{in: reader{ring: replies}, out: writer{ring: requests}, asleep: &c.asleep}
	worker = link{in: reader{ring: requests}, out: writer{ring: replies}, asleep: &c.asleep}
	return parent, worker
}

// A ring carries bytes one way. Its counters only grow, and wrap around. Each side
// keeps its own in private too, and only ever writes that to the shared one.
type ring struct {
	bytes         []byte
	written, read *counter
}

// A writer is for one goroutine at a time.
type writer struct {
	ring
	position uint32
	room     uint32 // at least; so the other side's counter is seldom read
}

// write copies as much of data as fits, and returns the rest.
func (w *writer) write(data []byte) (rest []byte, err error) {
	if int(w.room) < len(data) {
		used := w.position - w.read.Load()
		if used > ringSize {
			return nil, errDamaged
		}
		w.room = ringSize - used
	}
	n := min(len(data), int(w.room))
	copied := copy(w.bytes[w.position%ringSize:], data[:n])
	copy(w.bytes, data[copied:n])
	w.position += uint32(n)
	w.room -= uint32(n)
	w.written.Store(w.position)
	return data[n:], nil
}

// A reader is for one goroutine at a time.
type reader struct {
	ring
	position uint32
	copied   []byte // out of the ring
	taken    int    // how much of that next has returned
}

func (r *reader) hasNews() bool { return r.written.Load() != r.position }

// next returns a message, which is valid until the next call, or nil if no whole
// one has arrived.
func (r *reader) next() ([]byte, error) {
	if message, err := r.cut(); message != nil || err != nil || !r.hasNews() {
		return message, err
	}
	n := r.written.Load() - r.position
	if n > ringSize {
		return nil, errDamaged
	}
	if r.taken > 0 {
		rest := r.copied[r.taken:]
		if cap(r.copied) > 4*ringSize { // it was for one large message
			r.copied = nil
		}
		r.copied = append(r.copied[:0], rest...)
		r.taken = 0
	}
	tail := r.bytes[r.position%ringSize:]
	tail = tail[:min(len(tail), int(n))]
	r.copied = append(r.copied, tail...)
	r.copied = append(r.copied, r.bytes[:int(n)-len(tail)]...)
	r.position += n
	r.read.Store(r.position)
	return r.cut()
}

// A message travels behind its length.
const lengthSize = 4

func (r *reader) cut() ([]byte, error) {
	rest := r.copied[r.taken:]
	if len(rest) < lengthSize {
		return nil, nil
	}
	length := binary.LittleEndian.Uint32(rest)
	switch {
	case length == 0 || length > maxMessage:
		return nil, errDamaged
	case int(length) > len(rest)-lengthSize:
		return nil, nil
	}
	r.taken += lengthSize + int(length)
	return rest[lengthSize:][:length], nil
}
