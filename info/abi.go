package info

import (
	"encoding/binary"
	"math/bits"
	"reflect"
	"strconv"
)

// An ABI is the word size and byte order of the process that a driver answered in.
type ABI struct {
	WordSize  int  `json:"word_size"` // of size_t and pointers: 4 or 8
	BigEndian bool `json:"big_endian"`
}

// Native returns the ABI of this process.
func Native() ABI {
	return ABI{WordSize: bits.UintSize / 8, BigEndian: binary.NativeEndian.Uint16([]byte{0, 1}) == 1}
}

// uint reads an unsigned number that fills raw.
func (abi ABI) uint(raw []byte) (n uint64) {
	for i, b := range raw {
		if abi.BigEndian {
			n = n<<8 | uint64(b)
		} else {
			n |= uint64(b) << (8 * i)
		}
	}
	return n
}

func (abi ABI) appendUint(raw []byte, n uint64, size int) []byte {
	for i := range size {
		if abi.BigEndian {
			i = size - 1 - i
		}
		raw = append(raw, byte(n>>(8*i)))
	}
	return raw
}

// wordSized marks the 64-bit Go types whose C type is as wide as a pointer.
type wordSized interface{ wordSized() }

// sizeOf is the size of the C form of t, or 0 if that varies.
func (abi ABI) sizeOf(t reflect.Type) int {
	switch {
	case t.Kind() == reflect.Bool:
		return 4
	case t.Kind() == reflect.Int, t.Kind() == reflect.Uint, t.Kind() == reflect.Uintptr:
		return abi.WordSize
	case t.Kind() == reflect.Uint64 && abi.WordSize != 8 && t.Implements(reflect.TypeFor[wordSized]()):
		return abi.WordSize
	case isScalar(t):
		return int(t.Size())
	case t.Kind() == reflect.Array:
		return t.Len() * abi.sizeOf(t.Elem())
	case t.Kind() == reflect.Struct && t != reflect.TypeFor[Extensions]():
		size := 0
		for i := range t.NumField() {
			size += abi.sizeOfField(t.Field(i))
		}
		return size
	}
	return 0
}

// sizeOfField knows that a string in a struct is a char array, whose length
// the tag "chars" gives.
func (abi ABI) sizeOfField(field reflect.StructField) int {
	if field.Type.Kind() == reflect.String {
		length, _ := strconv.Atoi(field.Tag.Get("chars"))
		return length
	}
	return abi.sizeOf(field.Type)
}

func isScalar(t reflect.Type) bool { return reflect.Bool <= t.Kind() && t.Kind() <= reflect.Float64 }
func isSigned(t reflect.Type) bool { return reflect.Int <= t.Kind() && t.Kind() <= reflect.Int64 }
func isFloat(t reflect.Type) bool  { return t.Kind() == reflect.Float32 || t.Kind() == reflect.Float64 }
