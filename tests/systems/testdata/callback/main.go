// Callback prints what the default driver passes to a context's callback.
package main

import (
	"fmt"
	"log"

	"clq.example/clq.git/info"
	"clq.example/clq.git/loader"
)

func main() {
	p, err := loader.Default()
	if err != nil {
		log.Fatal(err)
	}
	_, err = p.CreateContextFromType(nil, info.DeviceTypeAll, func(message string, _ []byte) { fmt.Println("callback:", message) })
	if err != nil {
		log.Fatal(err)
	}
}
