package remote

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/google/go-cmp/cmp"

	"clq.example/clq.git/info"
	"clq.example/clq.git/internal/backend"
	"clq.example/clq.git/internal/choose"
)

func TestMessagesOfAnySizeCrossARingWhole(t *testing.T) {
	parent, worker := newLinks(make([]byte, linkSize))
	random := rand.NewChaCha8([32]byte{})
	for _, size := range []int{1, 100, ringSize - 9, 7, ringSize, 5*ringSize + 3, 2} {
		want := make([]byte, size)
		_, _ = random.Read(want)
		var c codec
		c.begin(callKind)
		c.bytes(&want)
		var message []byte
		for rest := c.framed(); message == nil; {
			var writeErr, readErr error
			rest, writeErr = parent.out.write(rest)
			if message, readErr = worker.in.next(); writeErr != nil || readErr != nil {
				t.Fatal(writeErr, readErr)
			}
		}
		var got []byte
		c.open(message)
		if c.bytes(&got); !bytes.Equal(got, want) {
			t.Errorf("%d bytes arrived as %d others", size, len(got))
		}
	}
}

func TestCountersThatMakeNoSenseAreDamage(t *testing.T) {
	parent, _ := newLinks(make([]byte, linkSize))
	parent.in.written.Store(ringSize + 1)
	parent.out.read.Store(1)
	_, readErr := parent.in.next()
	_, writeErr := parent.out.write([]byte{1})
	if !errors.Is(readErr, errDamaged) || !errors.Is(writeErr, errDamaged) {
		t.Error(readErr, writeErr)
	}
}

func TestPlainDataAndErrorsArriveAsTheyWent(t *testing.T) {
	want := opening{Profiling: true, Wish: choose.Wish{Name: "not UTF-8: \xff", Conditions: []string{"a", ""}}}
	want.Wish.Entry.Type = info.DeviceTypeGPU
	want.Wish.Entry.UUID[15] = 200
	sent := fmt.Errorf("%w: %w", choose.ErrNoDevice, errors.Join(info.ErrInvalidValue, info.ErrOutOfResources))
	var c codec
	plain(&c, &want)
	c.error(&sent)

	var got opening
	var received error
	c.reading = true
	plain(&c, &got)
	c.error(&received)
	if diff := cmp.Diff(want, got); diff != "" || c.damaged || received.Error() != sent.Error() {
		t.Error(diff, c.damaged, received)
	}
	for _, target := range []error{choose.ErrNoDevice, info.ErrInvalidValue, info.ErrOutOfResources, errors.ErrUnsupported} {
		if errors.Is(received, target) != errors.Is(sent, target) {
			t.Errorf("the two disagree about %v", target)
		}
	}
}

// The parent has queued one command, and waits for one call.
func FuzzWhatAWorkerSends(f *testing.F) {
	var c codec
	c.begin(completionKind)
	c.completion(&backend.Completion{Mark: backend.Mark{Queue: 1, Number: 1}, Err: info.ErrInvalidValue})
	f.Add(c.data[lengthSize:])
	f.Add([]byte{byte(completionKind), 1, 2, 0, 1})
	f.Add([]byte{byte(completionKind), 2, 1, 0, 1})
	f.Add([]byte{byte(replyKind), 1, 3, 1, 0xFF, 0x7F, 0})
	f.Fuzz(func(t *testing.T, message []byte) {
		d := &Device{queues: map[backend.ID]*progress{1: {}}, replies: map[uint64]*reply{1: nil}}
		d.queues[1].submitted.Store(1)
		_ = d.take(message)
		for _, ended := range d.ended {
			if ended.Mark != (backend.Mark{Queue: 1, Number: 1}) {
				t.Errorf("the engine would be told of %+v", ended.Mark)
			}
		}
		if r := d.replies[1]; r != nil {
			plain(&codec{data: r.result, reading: true}, new(backend.Kernel))
		}
	})
}
