package main

import (
	"context"
	"errors"
	"log"
	"sync"
	"time"

	"clq.example/clq.git/compute"
)

const source = `
kernel void collatz(global volatile uint *x) {
	size_t i = get_global_id(0);
	ulong n = x[i];
	for (x[i] = 0; n != 1; x[i]++) n = n % 2 == 0 ? n / 2 : 3 * n + 1;
}`

// retryInterval is how long the service goes without a device before it looks again.
const retryInterval = time.Minute

type service struct {
	timeout time.Duration

	mu       sync.Mutex
	current  *device // nil if there is none
	nextOpen time.Time
}

type device struct {
	*compute.Device
	collatz *compute.Kernel
}

func (s *service) count(ctx context.Context, numbers []uint32) (answer, error) {
	d := s.device()
	ctx, cancel := context.WithTimeout(ctx, s.timeout)
	defer cancel()
	if d == nil {
		return countInGo(ctx, numbers)
	}
	a, err := d.count(ctx, numbers)
	switch {
	case errors.Is(err, compute.ErrDeviceLost), errors.Is(err, compute.ErrClosed): // perhaps another request's doing
		s.retire(d, err)
		return countInGo(ctx, numbers)
	case errors.Is(err, context.DeadlineExceeded): // the kernel may be stuck
		s.retire(d, err)
	}
	return a, err
}

// count uses a stream of its own, so that its failures are its own too.
func (d *device) count(ctx context.Context, numbers []uint32) (answer, error) {
	stream, err := d.NewStream()
	if err != nil {
		return answer{}, err
	}
	defer func() { go stream.Close() }() // Close waits for the kernel
	x, err := compute.BufferOf(d.Device, numbers)
	if err != nil {
		return answer{}, err
	}
	defer x.Close()
	if err := d.collatz.On(stream).Run(compute.Global(x.Len()), x); err != nil {
		return answer{}, err
	}
	a := answer{Steps: make([]uint32, len(numbers)), On: d.String()}
	return a, x.On(stream).Read(ctx, a.Steps)
}

// device returns the open device, or opens one, or returns nil.
func (s *service) device() *device {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.current == nil && time.Now().After(s.nextOpen) {
		var err error
		if s.current, err = open(); err != nil {
			log.Print("computing in Go: ", err)
			s.nextOpen = time.Now().Add(retryInterval)
		}
	}
	return s.current
}

func open() (*device, error) {
	opened, err := compute.Open(compute.Best, compute.Isolated)
	if err != nil {
		return nil, err
	}
	d := &device{Device: opened}
	program, err := d.Build(source)
	if err == nil {
		d.collatz, err = program.Kernel("collatz")
	}
	if err != nil {
		return nil, errors.Join(err, d.Close())
	}
	return d, nil
}

// retire gives the device's other requests a moment, and then ends its worker.
func (s *service) retire(d *device, cause error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.current != d {
		return
	}
	s.current = nil
	log.Print("replacing the device: ", cause)
	ctx, cancel := context.WithTimeout(context.Background(), 100*time.Millisecond)
	defer cancel()
	_ = d.Shutdown(ctx) // cause says more
}
