package probe_test

import (
	"context"
	"fmt"
	"log"
	"time"

	"clq.example/clq.git/info"
	"clq.example/clq.git/loader/probe"
)

func ExampleRun() {
	probe.Main() // first thing in main

	snap, err := probe.Run(context.Background(), probe.Options{Timeout: 5 * time.Second})
	if err != nil {
		log.Fatal(err)
	}
	for _, d := range snap.Devices() {
		fmt.Println(info.Get(d, info.DeviceName))
	}
	for _, driver := range snap.Drivers {
		for _, fault := range driver.Faults {
			fmt.Printf("%q %v\n", driver.Library, fault)
		}
	}
}
