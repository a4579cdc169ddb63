// Inventory prints each GPU's address and memory within a deadline, whatever
// the drivers do.
package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"time"

	"clq.example/clq.git/info"
	"clq.example/clq.git/loader/probe"
)

func main() {
	probe.Main()
	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Second)
	devices, err := probe.Inventory(ctx, probe.Options{})
	cancel()
	if errors.Is(err, probe.ErrIncomplete) {
		log.Print(err) // the other drivers' devices are still there
	} else if err != nil {
		log.Fatal(err)
	}
	for _, d := range devices {
		if d.Type == info.DeviceTypeGPU {
			fmt.Printf("%q at %v has %v (shared with the host: %t)\n", d.Name, d.PCI, d.Memory, d.SharedMemory)
		}
	}
}
