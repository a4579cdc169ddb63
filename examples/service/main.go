// Service counts the steps of Collatz sequences over HTTP, on a device that is
// isolated. Each request has a deadline. A device that is lost or stuck is
// replaced, and without one the service computes in Go.
//
//	curl -d '[27, 97]' localhost:8080
//
// The sequence of 0 never ends, so that number shows a stuck kernel.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"log"
	"net"
	"net/http"
	"time"

	"clq.example/clq.git/loader/probe"
)

func main() {
	probe.Main() // an isolated device's worker is this program
	address := flag.String("listen", "localhost:8080", "the `address` to serve")
	timeout := flag.Duration("timeout", 2*time.Second, "the deadline of each request")
	flag.Parse()

	s := &service{timeout: *timeout}
	s.device() // so that the first request does not wait for it
	listener, err := net.Listen("tcp", *address)
	if err != nil {
		log.Fatal(err)
	}
	log.Print("listening on ", listener.Addr())
	server := &http.Server{Handler: http.MaxBytesHandler(s, 1<<20), ReadHeaderTimeout: *timeout}
	log.Fatal(server.Serve(listener))
}

type answer struct {
	Steps []uint32 `json:"steps"`
	On    string   `json:"on"`
}

func (s *service) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var numbers []uint32
	if err := json.NewDecoder(r.Body).Decode(&numbers); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	a, err := s.count(r.Context(), numbers)
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		http.Error(w, err.Error(), http.StatusGatewayTimeout)
	case err != nil:
		http.Error(w, err.Error(), http.StatusServiceUnavailable)
	default:
		_ = json.NewEncoder(w).Encode(a) // it fails only if the client has gone
	}
}

// countInGo is the fallback.
func countInGo(ctx context.Context, numbers []uint32) (answer, error) {
	a := answer{Steps: make([]uint32, len(numbers)), On: "Go"}
	for i, number := range numbers {
		for n := uint64(number); n != 1; a.Steps[i]++ {
			if err := ctx.Err(); err != nil {
				return answer{}, err
			}
			if n%2 == 0 {
				n /= 2
			} else {
				n = 3*n + 1
			}
		}
	}
	return a, nil
}
