// Inventory lists devices through the clq that its argument names.
package main

import (
	"context"
	"fmt"
	"log"
	"os"

	"clq.example/clq.git/info"
	"clq.example/clq.git/loader/probe"
)

func main() {
	machine, err := probe.Run(context.Background(), probe.Options{Worker: os.Args[1]})
	if err != nil {
		log.Fatal(err)
	}
	for _, p := range machine.Platforms {
		for _, d := range p.Devices {
			fmt.Println(info.Get(d, info.DeviceName))
		}
	}
}
