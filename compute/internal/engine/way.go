package engine

import (
	"math/bits"

	"clq.example/clq.git/internal/backend"
)

// A way is how a transfer's data moves. A copy that a driver has been given cannot
// be called back, and with ordinary memory it is slow, so mostly Go does the copying.
type way int

const (
	staged way = iota // through page-locked chunks of our own
	mapped            // into the buffer itself, whose memory is the host's
	direct            // by the device, with the caller's page-locked slice
)

// A request is all that the way of a transfer depends on.
type request struct {
	size    int
	write   bool
	image   bool
	locked  bool // the slice is page-locked, and has no gaps
	started bool // the caller does not wait, so cannot hold a mapping
}

// Up to this size, the second command of the other ways costs more than a copy.
const smallTransfer = 128 << 10

func wayFor(traits *backend.Traits, r request) way {
	switch {
	case r.size <= smallTransfer:
		return staged
	case r.started && !r.write: // it may wait behind a kernel until after the device is given up
		return staged
	case r.locked && traits.CopiesAlone:
		return direct
	case traits.SharesMemory && !r.image && !r.started:
		return mapped
	}
	return staged
}

const (
	minPiece     = 512 << 10
	maxReadPiece = 4 << 20
	// A GPU that fetches a piece while it is still in the cores' own caches halves
	// their speed, and this much does not fit there.
	maxWritePiece = 16 << 20
)

// pieceSize makes pieces small enough for the device to copy one while the host
// copies another, and large enough to be worth a command.
func pieceSize(size int, write bool) int {
	largest := maxReadPiece
	if write {
		largest = maxWritePiece
	}
	return min(max(1<<bits.Len(uint(size/8)), minPiece), largest)
}

// windowFor returns how many bytes of a transfer that is waited for the device may
// have at once.
func windowFor(pieceSize int) int { return max(2*pieceSize, 16<<20) }
