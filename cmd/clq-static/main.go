// Command clq-static builds a fully static Linux program that can still run
// kernels and ask drivers, through packages compute and probe. Use it in place of go build:
//
//	go get -tool clq.example/clq.git/cmd/clq-static
//	go tool clq-static -o agent ./cmd/agent
//
// A static program cannot load a library. So clq-static first builds a small,
// dynamically linked worker, and embeds that in the program. The program runs it
// with whichever dynamic linker its host has, glibc's or musl's.
//
// GOOS, GOARCH and GOFLAGS apply as they do to go build. For a system other than
// Linux, the result is an ordinary build. No source file is written or changed.
package main

import (
	"flag"
	"fmt"
	"os"
)

func main() {
	var b build
	flag.StringVar(&b.output, "o", "", "write the program to `file` (required)")
	flag.StringVar(&b.tags, "tags", "", "build tags, as a comma-separated `list`")
	flag.StringVar(&b.ldflags, "ldflags", "", "`flags` for the program's linker")
	flag.BoolVar(&b.trimpath, "trimpath", false, "leave file system paths out of the program")
	flag.StringVar(&b.worker, "worker", "", "embed this main `package`, which calls probe.Main, as the worker")
	flag.Usage = func() {
		fmt.Fprintln(os.Stderr, "usage: clq-static -o file [flags] [package]\nOther flags of go build go in GOFLAGS.")
		flag.PrintDefaults()
	}
	flag.Parse()
	if b.output == "" || flag.NArg() > 1 {
		flag.Usage()
		os.Exit(2)
	}
	b.pkg = "."
	if flag.NArg() == 1 {
		b.pkg = flag.Arg(0)
	}
	if err := b.run(); err != nil {
		fmt.Fprintln(os.Stderr, "clq-static:", err)
		os.Exit(1)
	}
}
