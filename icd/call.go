package icd

import (
	"fmt"
	"sync"

	"clq.example/clq.git/info"
	"clq.example/clq.git/internal/ffi"
)

// A call is one call of an entry point: begin, turn the arguments into words
// with the helpers in args.go, invoke, read the results, end.
type call struct {
	ffi.Frame
	object // the receiver
	entry  entry

	waits   bool    // it returns only when some commands are complete
	code    int32   // where errcode_ret points
	closure uintptr // the id of the callback among the arguments, or 0
	refusal *Error  // why the arguments must not reach the driver
}

var calls = sync.Pool{New: func() any { return new(call) }}

func begin(receiver object, e entry) *call {
	c := calls.Get().(*call)
	c.object = receiver
	c.entry = e
	if receiver.handle == 0 {
		c.refuse(entries[e].invalid, "the object is NULL")
	}
	return c
}

func (c *call) end() {
	if c.waits && ffi.MayPrint() {
		ffi.Flush()
	}
	c.Reset()
	c.waits = false
	c.closure = 0
	c.refusal = nil
	calls.Put(c)
}

// status invokes a function whose result is only its status.
func (c *call) status(args ...uint64) error {
	_, err := c.invoke(args...)
	return err
}

func (c *call) invoke(args ...uint64) (result uintptr, err error) {
	if c.refusal != nil {
		return 0, c.failed(c.refusal)
	}
	fn := c.platform.functions[c.entry].Load()
	if fn == 0 {
		if fn, err = c.platform.function(c.entry); err != nil {
			return 0, c.failed(c.missing(err.Error()))
		}
	}

	spec := &entries[c.entry]
	if spec.protection == 0 {
		result = c.Call(fn, spec.signature, args)
	} else if result, err = c.callProtected(fn, append([]uint64(nil), args...)); err != nil {
		return 0, c.failed(c.newError(info.ErrOutOfHostMemory, err.Error()))
	}

	code := int32(result)
	if spec.shape == returnsObject {
		code = c.code
	} else if spec.shape != returnsStatus {
		if err := c.checkPointer(result); err != nil {
			return 0, err
		}
		return result, nil
	}
	if code != 0 {
		return result, c.failed(c.newError(info.Code(code), ""))
	}
	return result, nil
}

// callProtected takes a copy of the arguments, so that those of plain calls can
// stay on the stack.
func (c *call) callProtected(fn uintptr, args []uint64) (result uintptr, err error) {
	spec := &entries[c.entry]
	run := func() {
		ffi.Guard(func() { result = c.Call(fn, spec.signature, args) })
	}
	if spec.protection == compiles {
		err = ffi.OnBigStack(run)
	} else {
		run()
	}
	return result, err
}

// checkPointer judges the result of a function that has no status.
func (c *call) checkPointer(result uintptr) error {
	shape := entries[c.entry].shape
	switch {
	case result == 0 && shape == returnsMemory:
		return c.newError(info.ErrMemObjectAllocationFailure,
			"no memory was allocated, and this function gives no reason; "+
				"check the size, alignment and flags against the device")
	case result == 0 && shape == returnsAddress:
		return c.missing("the driver has no function of that name")
	case shape == returnsAddress && !ffi.Mapped(result):
		err := c.missing(badAddress(result).Error())
		err.badAddress = true
		return err
	}
	return nil
}

// failed forgets the callback of a call that failed, unless it is a build that
// did run: that one is still to be reported.
func (c *call) failed(err *Error) error {
	built := err.Code == info.ErrBuildProgramFailure || err.Code == info.ErrCompileProgramFailure ||
		err.Code == info.ErrLinkProgramFailure
	if c.closure != 0 && !built {
		closures.Remove(c.closure)
	}
	return err
}

// refuse keeps the call from reaching the driver. The first reason stands.
func (c *call) refuse(code info.Code, format string, args ...any) {
	if c.refusal == nil {
		c.refusal = c.newError(code, fmt.Sprintf(format, args...))
	}
}

func (c *call) missing(reason string) *Error {
	err := c.newError(info.ErrInvalidOperation, reason)
	err.missing = true
	return err
}

func (c *call) newError(code info.Code, reason string) *Error {
	return &Error{Func: entries[c.entry].name, Driver: c.Source().Driver, Code: code, Reason: reason}
}
