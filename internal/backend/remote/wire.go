package remote

import (
	"encoding/binary"
	"errors"
	"reflect"
	"slices"

	"clq.example/clq.git/info"
	"clq.example/clq.git/internal/backend"
	"clq.example/clq.git/internal/choose"
)

// A kind is the first field of a message.
type kind uint8

const (
	// From the parent.
	submitKind  kind = iota + 1 // a command, and the number of the call that wants its outcome, or 0
	proceedKind                 // a mark
	releaseKind                 // an ID
	callKind                    // a number, a method and its argument

	// From the worker.
	completionKind // a completion
	replyKind      // a call's number, its result and its error
	fatalKind      // an error, after which the device does nothing right
)

// A codec writes a message or reads one, so that each is described once.
type codec struct {
	data    []byte // what has been written, or is left to read
	reading bool
	damaged bool
}

// begin starts to write a message, in the room of the last.
func (c *codec) begin(k kind) {
	c.data = append(c.data[:0], make([]byte, lengthSize)...)
	number(c, &k)
}

// framed returns the message that has been written, behind its length.
func (c *codec) framed() []byte {
	binary.LittleEndian.PutUint32(c.data, uint32(len(c.data)-lengthSize))
	return c.data
}

// open starts to read a message.
func (c *codec) open(message []byte) (k kind) {
	*c = codec{data: message, reading: true}
	number(c, &k)
	return k
}

func number[T ~int | ~int64 | ~uint8 | ~uint64](c *codec, value *T) {
	if !c.reading {
		c.data = binary.AppendUvarint(c.data, uint64(*value))
		return
	}
	read, size := binary.Uvarint(c.data)
	c.damaged = c.damaged || size <= 0
	c.data = c.data[max(size, 0):]
	*value = T(read)
}

func (c *codec) flag(value *bool) {
	var n uint8
	if *value {
		n = 1
	}
	number(c, &n)
	*value = n == 1
}

// length passes the length of a list, of which each item takes at least a byte.
func (c *codec) length(n int) int {
	number(c, &n)
	if c.reading && (n < 0 || n > len(c.data)) {
		c.damaged = true
		return 0
	}
	return n
}

// bytes reads a slice of the message itself.
func (c *codec) bytes(value *[]byte) {
	n := c.length(len(*value))
	if c.reading {
		*value = c.data[:n]
		c.data = c.data[n:]
	} else {
		c.data = append(c.data, *value...)
	}
}

func list[T any](c *codec, items *[]T, item func(*codec, *T)) {
	if n := c.length(len(*items)); c.reading {
		*items = slices.Grow((*items)[:0], n)[:n]
	}
	for i := range *items {
		item(c, &(*items)[i])
	}
}

func (c *codec) triple(value *[3]int) {
	for i := range value {
		number(c, &value[i])
	}
}

func (c *codec) mark(m *backend.Mark) {
	number(c, &m.Queue)
	number(c, &m.Number)
}

func (c *codec) place(p *backend.Place) {
	number(c, &p.Memory)
	c.triple(&p.Origin)
}

// arg leaves out Handle, which means nothing in another process.
func (c *codec) arg(a *backend.Arg) {
	number(c, &a.Kind)
	number(c, &a.Object)
	number(c, &a.Size)
	c.bytes(&a.Value)
}

// command leaves out the fields that the command's Op does not read.
func (c *codec) command(cmd *backend.Command) {
	c.mark(&cmd.Mark)
	number(c, &cmd.Op)
	list(c, &cmd.After, (*codec).mark)
	c.flag(&cmd.Signal)
	c.flag(&cmd.Timed)
	c.flag(&cmd.Held)
	if cmd.Op == backend.Launch {
		number(c, &cmd.Kernel)
		number(c, &cmd.Range.Dimensions)
		c.triple(&cmd.Range.Global)
		c.triple(&cmd.Range.Local)
		c.triple(&cmd.Range.Offset)
		list(c, &cmd.Args, (*codec).arg)
		return
	}
	c.place(&cmd.Target)
	c.place(&cmd.Source)
	c.triple(&cmd.Extent)
	number(c, &cmd.Host.Memory)
	number(c, &cmd.Host.Offset)
	c.bytes(&cmd.Pattern)
}

func (c *codec) completion(ended *backend.Completion) {
	c.mark(&ended.Mark)
	c.error(&ended.Err)
	notAsked := ended.Untimed == backend.ErrUntimed //nolint:errorlint // the usual case, which takes one byte
	if c.flag(&notAsked); notAsked {
		ended.Untimed = backend.ErrUntimed
		return
	}
	c.error(&ended.Untimed)
	number(c, &ended.Profile.Queued)
	number(c, &ended.Profile.Submitted)
	number(c, &ended.Profile.Started)
	number(c, &ended.Profile.Ended)
}

func (c *codec) error(err *error) {
	failed := *err != nil
	if c.flag(&failed); !failed {
		return
	}
	var described workerError
	if !c.reading {
		described = describe(*err)
	}
	plain(c, &described)
	if c.reading {
		*err = &described
	}
}

// plain passes any plain data. It is slower than the methods above, so it is for
// calls. Unlike JSON, it keeps every byte of a string, and an enumeration's number.
// It leaves out pointers.
func plain[T any](c *codec, value *T) { c.reflected(reflect.ValueOf(value).Elem()) }

func (c *codec) reflected(v reflect.Value) {
	switch kind := v.Kind(); {
	case kind == reflect.Bool:
		flag := v.Bool()
		c.flag(&flag)
		if c.reading {
			v.SetBool(flag)
		}
	case v.CanInt():
		n := v.Int()
		number(c, &n)
		if c.reading {
			v.SetInt(n)
		}
	case v.CanUint():
		n := v.Uint()
		number(c, &n)
		if c.reading {
			v.SetUint(n)
		}
	case kind == reflect.String:
		text := []byte(v.String())
		c.bytes(&text)
		if c.reading {
			v.SetString(string(text))
		}
	case v.Type() == reflect.TypeFor[[]byte]():
		c.bytes(v.Addr().Interface().(*[]byte))
	case kind == reflect.Slice || kind == reflect.Array:
		if n := c.length(v.Len()); c.reading && kind == reflect.Slice && n > 0 {
			v.Set(reflect.MakeSlice(v.Type(), n, n))
		}
		for i := range v.Len() {
			c.reflected(v.Index(i))
		}
	case kind == reflect.Struct:
		for i := range v.NumField() {
			c.reflected(v.Field(i))
		}
	}
}

// A workerError is an error of the worker's, with all that [errors.Is] finds in it.
type workerError struct {
	Text      string
	Codes     []info.Code
	Sentinels []int // indexes in sentinels
}

var sentinels = []error{errors.ErrUnsupported, choose.ErrNoDevice, info.ErrMalformed, info.ErrUnwritten}

func describe(err error) workerError {
	e := workerError{Text: err.Error(), Codes: codesIn(err)}
	for i, sentinel := range sentinels {
		if errors.Is(err, sentinel) {
			e.Sentinels = append(e.Sentinels, i)
		}
	}
	return e
}

func codesIn(err error) (codes []info.Code) {
	switch err := err.(type) { //nolint:errorlint // it walks the tree itself, to find every code
	case info.Code:
		return []info.Code{err}
	case interface{ Unwrap() error }:
		return codesIn(err.Unwrap())
	case interface{ Unwrap() []error }:
		for _, inner := range err.Unwrap() {
			codes = append(codes, codesIn(inner)...)
		}
	}
	return codes
}

func (e *workerError) Error() string { return e.Text }

func (e *workerError) Unwrap() (errs []error) {
	for _, code := range e.Codes {
		errs = append(errs, code)
	}
	for i, sentinel := range sentinels {
		if slices.Contains(e.Sentinels, i) {
			errs = append(errs, sentinel)
		}
	}
	return errs
}
