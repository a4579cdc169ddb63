// Nomain opens an isolated device without having called probe.Main.
package main

import (
	"errors"
	"fmt"

	"clq.example/clq.git/compute"
	"clq.example/clq.git/loader/probe"
)

func main() {
	_, err := compute.Open(compute.Best, compute.Isolated)
	fmt.Println(errors.Is(err, probe.ErrNoMain), err)
}
