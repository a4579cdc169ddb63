//go:build !linux || !clq_static

package launch

// Embedded reports whether this is the static release.
const Embedded = false

const program = ""
