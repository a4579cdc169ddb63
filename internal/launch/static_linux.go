//go:build clq_static

package launch

import _ "embed"

// Embedded reports whether this is the static release.
const Embedded = true

// program is the dynamically linked worker. The file exists only in the
// overlay of a release build.
//
//go:embed worker.bin
var program string
