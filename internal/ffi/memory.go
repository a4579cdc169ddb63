package ffi

import (
	"fmt"
	"runtime/debug"
	"unsafe"
)

// WordSize is the size of a C pointer, in bytes.
const WordSize = int(unsafe.Sizeof(uintptr(0)))

// Pointer turns the address of memory that does not move into a pointer, in a
// way that vet and checkptr accept.
func Pointer(address uintptr) unsafe.Pointer {
	return *(*unsafe.Pointer)(unsafe.Pointer(&address))
}

// Word returns item i of the C array of pointers at address.
func Word(address uintptr, i int) uintptr {
	return *(*uintptr)(Pointer(address + uintptr(i*WordSize)))
}

// Slice returns the C array of n items at address, without copying it.
func Slice[T any](address uintptr, n int) []T {
	if address == 0 {
		return nil
	}
	return unsafe.Slice((*T)(Pointer(address)), n)
}

// Table copies words to C memory that is never freed, for C code to keep. It
// returns 0 if there is no memory.
func Table(words []uintptr) uintptr {
	address := Call(libc("calloc"), uintptr(len(words)), uintptr(WordSize))
	copy(Slice[uintptr](address, len(words)), words)
	return address
}

// String copies the C string at address. An address that cannot be read, or a
// string longer than limit, is an error.
func String(address uintptr, limit int) (s string, err error) {
	// The runtime stops the program if it finds a pointer into the first page.
	if address < 4096 {
		return "", fmt.Errorf("no string at address %#x", address)
	}
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if recover() != nil {
			err = fmt.Errorf("no string at address %#x", address)
		}
	}()
	var text []byte
	for next := address; len(text) <= limit; next++ {
		c := *(*byte)(Pointer(next))
		if c == 0 {
			return string(text), nil
		}
		text = append(text, c)
	}
	return "", fmt.Errorf("the string at address %#x is longer than %d bytes", address, limit)
}
