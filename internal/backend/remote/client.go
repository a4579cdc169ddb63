package remote

import (
	"runtime"
	"slices"
	"sync/atomic"
	"time"

	"clq.example/clq.git/internal/backend"
)

// progress is what a queue's completions are checked against.
type progress struct {
	submitted atomic.Uint64
	ended     backend.Number
}

type reply struct {
	result []byte
	err    error
}

// A shape is all of a launch that a driver may refuse, and that package compute
// cannot judge for it.
type shape struct {
	dimensions int
	local      [3]int
	isUniform  bool   // the work-groups divide the range
	args       uint64 // a hash of their kinds and sizes
}

func shapeOf(c *backend.Command) shape {
	s := shape{dimensions: c.Range.Dimensions, local: c.Range.Local, isUniform: true}
	for i, size := range s.local {
		s.isUniform = s.isUniform && (size == 0 || c.Range.Global[i]%size == 0)
	}
	for _, arg := range c.Args {
		const prime = 1099511628211
		s.args = (s.args ^ uint64(len(arg.Value))<<8 ^ uint64(arg.Kind)) * prime
	}
	return s
}

// NewQueue implements [backend.Device].
func (d *Device) NewQueue() (backend.ID, error) {
	id, err := newQueueMethod.call(d, struct{}{})
	if err != nil {
		return 0, err
	}
	d.sending.Lock()
	defer d.sending.Unlock()
	d.receiving.Lock()
	defer d.receiving.Unlock()
	if d.queues[id] != nil {
		return 0, d.lose(errDamaged)
	}
	d.queues[id] = new(progress)
	return id, nil
}

// Release implements [backend.Device]. It does not wait for the worker.
func (d *Device) Release(id backend.ID) error {
	defer d.forgetHost(id)
	d.sending.Lock()
	defer d.sending.Unlock()
	delete(d.shapes, id)
	d.receiving.Lock()
	delete(d.queues, id)
	d.receiving.Unlock()

	d.encoder.begin(releaseKind)
	number(&d.encoder, &id)
	_ = d.send() // what a lost device had is free
	return nil
}

// Submit implements [backend.Device].
func (d *Device) Submit(c *backend.Command) error {
	d.sending.Lock()
	q := d.queues[c.Queue]
	q.submitted.Store(uint64(c.Number))
	if c.Op != backend.Launch || d.shapes[c.Kernel][shapeOf(c)] {
		defer d.sending.Unlock()
		d.encoder.begin(submitKind)
		number(&d.encoder, new(uint64))
		d.encoder.command(c)
		return d.send()
	}
	d.sending.Unlock()

	if _, err := d.roundTrip(submitKind, func(encoder *codec) { encoder.command(c) }); err != nil {
		q.submitted.Store(uint64(c.Number - 1))
		return err
	}
	d.sending.Lock()
	defer d.sending.Unlock()
	if d.shapes[c.Kernel] == nil {
		d.shapes[c.Kernel] = map[shape]bool{}
	}
	d.shapes[c.Kernel][shapeOf(c)] = true
	return nil
}

// Proceed implements [backend.Device].
func (d *Device) Proceed(mark backend.Mark) error {
	d.sending.Lock()
	defer d.sending.Unlock()
	d.encoder.begin(proceedKind)
	d.encoder.mark(&mark)
	return d.send()
}

// Poll implements [backend.Device].
func (d *Device) Poll(ended []backend.Completion) []backend.Completion {
	d.receiving.Lock()
	defer d.receiving.Unlock()
	d.takeMessages()
	ended = append(ended, d.ended...)
	d.ended = d.ended[:0]
	return ended
}

// send gives the worker the encoder's message. The caller holds sending.
func (d *Device) send() error {
	rest := d.encoder.framed()
	var pace pacer
	for d.Err() == nil {
		var err error
		if rest, err = d.link.out.write(rest); err != nil {
			return d.lose(err)
		}
		if d.link.asleep.Load() == 1 && d.link.asleep.Swap(0) == 1 {
			_, _ = d.bell.Write([]byte{0}) // if the worker is gone, we learn it from its exit
		}
		if len(rest) == 0 {
			return nil
		}
		d.receive() // the worker may be waiting for room as well
		pace.pause(d.traits.Patience())
	}
	return d.Err()
}

// roundTrip sends a message that begins with a call's number, and waits for the reply.
func (d *Device) roundTrip(k kind, write func(*codec)) ([]byte, error) {
	d.sending.Lock()
	d.lastCall++
	call := d.lastCall
	d.receiving.Lock()
	d.replies[call] = nil
	d.receiving.Unlock()
	d.encoder.begin(k)
	number(&d.encoder, &call)
	write(&d.encoder)
	err := d.send()
	if cap(d.encoder.data) > ringSize { // it was for one large message
		d.encoder.data = nil
	}
	d.sending.Unlock()

	for pace := (pacer{}); err == nil; pace.pause(d.traits.Patience()) {
		if r := d.takeReply(call); r != nil {
			return r.result, r.err
		}
		err = d.Err()
	}
	return nil, err
}

func (d *Device) takeReply(call uint64) *reply {
	d.receiving.Lock()
	defer d.receiving.Unlock()
	d.takeMessages()
	r := d.replies[call]
	if r != nil {
		delete(d.replies, call)
	}
	return r
}

func (d *Device) receive() {
	d.receiving.Lock()
	defer d.receiving.Unlock()
	d.takeMessages()
}

// takeMessages sorts what the worker has sent. The caller holds receiving.
func (d *Device) takeMessages() {
	for d.Err() == nil {
		message, err := d.link.in.next()
		if message != nil {
			err = d.take(message)
		}
		if err != nil {
			_ = d.lose(err)
		}
		if message == nil {
			return
		}
	}
}

// take returns why the device is lost, if the message shows that.
func (d *Device) take(message []byte) error {
	var c codec
	switch c.open(message) {
	case completionKind:
		var ended backend.Completion
		c.completion(&ended)
		q := d.queues[ended.Queue]
		if c.damaged || q == nil || ended.Number <= q.ended || uint64(ended.Number) > q.submitted.Load() {
			return errDamaged
		}
		q.ended = ended.Number
		d.ended = append(d.ended, ended)
		return nil
	case replyKind:
		var call uint64
		var r reply
		number(&c, &call)
		c.bytes(&r.result)
		c.error(&r.err)
		if earlier, isAwaited := d.replies[call]; c.damaged || !isAwaited || earlier != nil {
			return errDamaged
		}
		r.result = slices.Clone(r.result)
		d.replies[call] = &r
		return nil
	case fatalKind:
		var cause error
		if c.error(&cause); !c.damaged && cause != nil {
			return cause
		}
	}
	return errDamaged
}

// A pacer pauses between the polls of one wait: at first hardly, and then for longer and longer.
type pacer struct{ began time.Time }

func (p *pacer) pause(patience time.Duration) {
	if p.began.IsZero() {
		p.began = time.Now()
	}
	if waited := time.Since(p.began); waited >= patience {
		backend.Nap(waited)
	} else {
		runtime.Gosched()
	}
}
