// Echo runs the fake driver's kernel on an isolated device, and sends some bytes
// there and back. Its argument, if it has one, names the device.
package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"

	"clq.example/clq.git/compute"
	"clq.example/clq.git/loader/probe"
)

func main() {
	probe.Main()
	choice := compute.Best
	if len(os.Args) > 1 {
		choice = compute.Named(os.Args[1])
	}
	ctx := context.Background()
	d := must(compute.Open(choice, compute.Isolated))
	values := make([]uint32, 3)
	out := must(compute.BufferOf(d, values))
	check(must(must(d.Build("k")).Kernel("k")).Run(compute.Global(len(values)), out))
	check(out.Read(ctx, values))

	sent := bytes.Repeat([]byte{1, 2, 3}, 1_000_000)
	received := make([]byte, len(sent))
	check(must(compute.BufferOf(d, sent)).Read(ctx, received))
	if bytes.Equal(received, sent) {
		fmt.Println(d, "gave", values, "and", len(received), "bytes")
	}
	check(d.Close())
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		fmt.Println(err)
		fmt.Println("ErrNoDevice:", errors.Is(err, compute.ErrNoDevice))
		fmt.Println("ErrDeviceLost:", errors.Is(err, compute.ErrDeviceLost))
		os.Exit(1)
	}
}
