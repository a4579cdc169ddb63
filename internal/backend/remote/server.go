package remote

import (
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"slices"
	"strconv"
	"sync"
	"syscall"
	"time"

	"clq.example/clq.git/internal/backend"
	"clq.example/clq.git/internal/backend/native"
	"clq.example/clq.git/internal/discover"
	"clq.example/clq.git/internal/ffi"
	"clq.example/clq.git/internal/launch"
)

// workerFlag is a worker's first argument. The second is the number of the shared
// file. A worker is built from the same source as its parent, so they have no version.
const workerFlag = "--clq-device"

// Main serves a device and exits if this process was started for that, and
// otherwise returns.
func Main() {
	if len(os.Args) == 3 && os.Args[1] == workerFlag {
		fmt.Fprintln(os.Stderr, serve(os.Args[2]))
		os.Exit(2)
	}
}

// A server is the worker's side. One goroutine takes the messages, queues the
// commands and polls the driver, which is fastest when one thread calls it.
type server struct {
	file     *os.File
	link     link
	bell     chan struct{}
	handlers map[string]handler
	device   *native.Device // nil until it is open
	traits   backend.Traits

	command     backend.Command
	completions []backend.Completion
	signals     int       // commands whose completions are still to come
	refused     []refusal // those that no completion has told of

	sending sync.Mutex // calls reply from goroutines of their own
	encoder codec
}

type refusal struct {
	backend.Mark
	err error
}

// serve returns only what keeps it from going on.
func serve(fileNumber string) error {
	if err := launch.Become(); err != nil {
		return err
	}
	// Anyone can start a setuid program with our flag, and a kernel on a CPU can do anything.
	if host := discover.Host(); host.Secure && host.GOOS != "windows" {
		return errors.New("a setuid or setgid program, or one with file capabilities, cannot have an isolated device")
	}
	number, err := strconv.ParseUint(fileNumber, 10, strconv.IntSize)
	if err != nil {
		return err
	}
	s := &server{file: launch.Inherited(uintptr(number)), bell: make(chan struct{}, 1), handlers: map[string]handler{}}
	memory, err := launch.Map(s.file, 0, linkSize)
	if err != nil {
		return err
	}
	_, s.link = newLinks(memory)
	handle(s.handlers, openMethod, s.open)

	// A service manager signals all of a program's processes. We end when the parent does.
	signal.Ignore(os.Interrupt, syscall.SIGTERM)
	ffi.DieOnFault()
	go s.listen()
	runtime.LockOSThread()
	return s.run()
}

func (s *server) open(o opening) (opened, error) {
	raw, err := o.Wish.Find()
	if err != nil {
		return opened{}, err
	}
	if s.device, err = native.Open(raw, o.Profiling); err != nil {
		return opened{}, err
	}
	s.traits = s.device.Traits()
	s.addMethods()
	return opened{Traits: s.traits, Driver: raw.Source().Driver}, nil
}

// listen passes on the bell, whose end is the parent's.
func (s *server) listen() {
	for rung := make([]byte, 64); ; {
		if _, err := os.Stdin.Read(rung); err != nil {
			os.Exit(0)
		}
		select {
		case s.bell <- struct{}{}:
		default:
		}
	}
}

func (s *server) run() error {
	for lastNews := time.Now(); ; {
		taken, err := s.takeMessages()
		if err != nil {
			return err
		}
		reported := s.report()
		switch idle := time.Since(lastNews); {
		case taken > 0 || reported > 0:
			lastNews = time.Now()
		case idle >= s.traits.Patience():
			s.rest(idle)
		case s.traits.CPU: // the parent polls too, and the kernel may be waiting for a core
			backend.Yield()
		}
	}
}

// rest pauses until the driver is due to be polled, or the parent has news.
func (s *server) rest(idle time.Duration) {
	var due <-chan time.Time
	if s.signals > 0 {
		if backend.NapAfter(idle) < time.Millisecond { // too short for one of Go's timers
			backend.Nap(idle)
			return
		}
		due = time.After(backend.NapAfter(idle))
	}
	s.link.asleep.Store(1)
	defer s.link.asleep.Store(0)
	if !s.link.in.hasNews() {
		select {
		case <-s.bell:
		case <-due:
		}
	}
}

// takeMessages takes a few, so that those who wait for completions can go on meanwhile.
func (s *server) takeMessages() (taken int, err error) {
	const few = 16
	for ; taken < few; taken++ {
		message, err := s.link.in.next()
		if message == nil {
			return taken, err
		}
		s.take(message)
	}
	return taken, nil
}

func (s *server) take(message []byte) {
	var c codec
	var call uint64
	switch c.open(message) {
	case submitKind:
		number(&c, &call)
		c.command(&s.command)
		s.submit(call, &s.command)
	case proceedKind:
		var mark backend.Mark
		c.mark(&mark)
		s.failIf(s.device.Proceed(mark))
	case releaseKind:
		var id backend.ID
		number(&c, &id)
		_ = s.device.Release(id) // nobody waits for it, and it all goes with this process
	case callKind:
		var name string
		number(&c, &call)
		plain(&c, &name)
		s.startCall(call, s.handlers[name], slices.Clone(c.data))
	}
}

// startCall lets commands go on beside a slow call, such as a build.
func (s *server) startCall(call uint64, h handler, argument []byte) {
	work := func() {
		result, err := h(argument)
		s.reply(call, result, err)
	}
	if s.device == nil {
		work()
	} else {
		go work()
	}
}

func (s *server) submit(call uint64, c *backend.Command) {
	err := s.device.Submit(c)
	switch {
	case call != 0:
		s.reply(call, nil, err)
	case err != nil: // the parent has numbered it, so a marker must take its place
		s.refused = append(s.refused, refusal{c.Mark, err})
		if s.device.Submit(&backend.Command{Mark: c.Mark, After: c.After, Signal: c.Signal}) != nil {
			s.failIf(err)
		}
		err = nil
	}
	if err == nil && c.Signal {
		s.signals++
	}
}

// report sends the completions that there are, and returns how many.
func (s *server) report() int {
	if s.signals == 0 {
		return 0
	}
	s.completions = s.device.Poll(s.completions[:0])
	s.signals -= len(s.completions)
	for i := range s.completions {
		ended := &s.completions[i]
		if s.traits.FailuresSpread { // to every later command, for good
			s.failIf(ended.Err)
		}
		s.refused = slices.DeleteFunc(s.refused, func(r refusal) bool {
			told := r.Queue == ended.Queue && r.Number <= ended.Number
			if told && ended.Err == nil {
				ended.Err = r.err
			}
			return told
		})
		s.send(completionKind, func(c *codec) { c.completion(ended) })
	}
	return len(s.completions)
}

func (s *server) reply(call uint64, result []byte, err error) {
	s.send(replyKind, func(c *codec) {
		number(c, &call)
		c.bytes(&result)
		c.error(&err)
	})
}

// failIf ends the worker after an error that leaves the device useless.
func (s *server) failIf(err error) {
	if err != nil {
		s.send(fatalKind, func(c *codec) { c.error(&err) })
		os.Exit(1)
	}
}

func (s *server) send(k kind, write func(*codec)) {
	if err := s.trySend(k, write); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(2)
	}
}

func (s *server) trySend(k kind, write func(*codec)) error {
	s.sending.Lock()
	defer s.sending.Unlock()
	s.encoder.begin(k)
	write(&s.encoder)
	var pace pacer
	for rest := s.encoder.framed(); ; pace.pause(0) {
		var err error
		if rest, err = s.link.out.write(rest); err != nil {
			return err
		}
		if len(rest) == 0 {
			return nil
		}
	}
}
