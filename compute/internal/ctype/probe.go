package ctype

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"strconv"
	"strings"
)

// A driver names a parameter's type and says no more. To learn what is behind a
// typedef or inside a struct, the program is built once more with a kernel
// appended, which reports the type's size and the bytes of two constants: one
// initialised with {1, 1, ...} and one with {-1, -1, ...}. C hands such a list
// out to the members in order, however they are nested, so the bytes show the
// offset, size and kind of each number, and no C has to be parsed.

const (
	probedSize    = 1024           // of a larger type, only the size is learned
	probedNumbers = 256            // the length of an initialiser list
	sampleRoom    = probedSize + 4 // for a constant and its mark
	sampleMark    = 0x5A           // the byte that follows a constant

	// What __builtin_classify_type gives.
	classPointer = 5 // also for an array
	classStruct  = 12
	classUnion   = 13
)

// A Named is a parameter's type that is not built in.
type Named struct {
	Name  string // as the driver spells it, such as "struct lamp*"
	Space string // where it points, such as "global"; empty for a value
}

// A Facts is what the compiler tells of a type.
type Facts struct {
	Layout    *Layout
	IsSampler bool
}

// A Report is what the probing kernel writes for each type.
type Report struct {
	Size, Class, IsSampler, Sampled uint32
	Ones, MinusOnes                 [sampleRoom]byte
}

// probeHead and the other pieces spell each keyword with underscores and each
// name with clq_, to keep clear of the program's macros.
const probeHead = `

#pragma clang diagnostic ignored "-Weverything"
#define clq_x4(x) x, x, x, x
#define clq_x256(x) clq_x4(clq_x4(clq_x4(clq_x4(x))))
`

// probeSamples declares the two constants of a type. The comma operator drops its
// address space, and clq_rest takes what is left of a list. The 1 is a float so
// that a struct with a pointer does not compile: Rusticl aborts on a pointer that
// is made from a constant.
const probeSamples = `
typedef __typeof__(__builtin_choose_expr($WANTED, (0, $SAMPLE), (char)0)) clq_type$N;
__constant struct { clq_type$N clq_value; char clq_mark, clq_rest[256]; }
	clq_ones$N = {clq_x256(1.0f), .clq_mark = $MARK}, clq_minus_ones$N = {clq_x256(-1), .clq_mark = $MARK};
`

// probeReport fills a Report. NVIDIA's compiler writes a constant vector of 3
// without its padding, which shifts all that follows. Unrolling makes it read the
// bytes while it compiles, where it is right, and the mark shows any other shift.
const probeReport = `
	clq_out[$N].clq_size = sizeof($VALUE);
	clq_out[$N].clq_class = __builtin_classify_type($VALUE);
	clq_out[$N].clq_is_sampler = $IS_SAMPLER;
	clq_out[$N].clq_sampled = $WANTED;
	#pragma unroll
	for (int clq_i = 0; clq_i <= sizeof(clq_type$N); clq_i++) {
		clq_out[$N].clq_ones[clq_i] = ((__constant char *)&clq_ones$N)[clq_i];
		clq_out[$N].clq_minus_ones[clq_i] = ((__constant char *)&clq_minus_ones$N)[clq_i];
	}
`

const probeKernel = `
typedef struct {
	unsigned clq_size, clq_class, clq_is_sampler, clq_sampled;
	char clq_ones[%[1]d], clq_minus_ones[%[1]d];
} clq_report;
__kernel void clq_probe(__global clq_report *clq_out) {%[2]s}
`

// ProbeSource returns what to append to a program. Its kernel, clq_probe, takes a
// buffer with a Report for each type.
func ProbeSource(types []Named, withNumbers bool) string {
	var globals, body strings.Builder
	for i, t := range types {
		value := fmt.Sprintf("(*(%s)0)", t.Name) // a typedef of a pointer
		isSampler := "0"
		switch {
		case strings.HasSuffix(t.Name, "*"):
			value = fmt.Sprintf("(*(__%s %s)0)", t.Space, t.Name)
		case t.Space == "": // a sampler can be a constant, but not a member or behind a pointer
			fmt.Fprintf(&globals, "extern __constant %s clq_value%d;\n", t.Name, i)
			isSampler = fmt.Sprintf("__builtin_types_compatible_p(%s, sampler_t)", t.Name)
			value = fmt.Sprintf("__builtin_choose_expr(%s, (char)0, clq_value%d)", isSampler, i)
		}
		wanted := "0"
		sample := "0"
		if withNumbers {
			sample = value
			class := fmt.Sprintf("__builtin_classify_type(%s)", value)
			wanted = fmt.Sprintf("(sizeof(%s) <= %d && %s != %d && %[3]s != %[5]d)",
				value, probedSize, class, classPointer, classUnion)
		}
		fill := strings.NewReplacer("$N", strconv.Itoa(i), "$VALUE", value, "$WANTED", wanted,
			"$SAMPLE", sample, "$IS_SAMPLER", isSampler, "$MARK", strconv.Itoa(sampleMark))
		globals.WriteString(fill.Replace(probeSamples))
		body.WriteString(fill.Replace(probeReport))
	}
	return probeHead + globals.String() + fmt.Sprintf(probeKernel, sampleRoom, body.String())
}

// Facts decodes the report.
func (r *Report) Facts() Facts {
	if r.IsSampler != 0 {
		return Facts{IsSampler: true}
	}
	if r.Size == 0 || r.Size >= 1<<31 {
		return Facts{}
	}
	l := &Layout{Size: int(r.Size), Struct: r.Class == classStruct || r.Class == classUnion}
	if r.Sampled == 0 || l.Size > probedSize || r.Ones[l.Size] != sampleMark || r.MinusOnes[l.Size] != sampleMark {
		return Facts{Layout: l}
	}
	for offset := 0; offset < l.Size; {
		n := decodeNumber(r.Ones[offset:l.Size], r.MinusOnes[offset:l.Size])
		if n.Size > 0 {
			n.Offset = offset
			l.Numbers = append(l.Numbers, n)
		}
		offset += max(n.Size, 1)
	}
	return Facts{Layout: l}
}

// decodeNumber returns the number that holds 1 at the start of ones and -1 at
// the start of minusOnes, or the zero value for padding.
func decodeNumber(ones, minusOnes []byte) Number {
	const allBits = ^uint64(0)
	for _, candidate := range []struct {
		Number
		one, minusOne uint64
	}{
		{sizedNumber("float", 8), 0x3FF0 << 48, 0xBFF0 << 48},
		{sizedNumber("float", 4), 0x3F80 << 16, 0xBF80 << 16},
		{Number{Size: 2, GoType: halfName}, 0x3C00, 0xBC00},
		{sizedNumber("int", 8), 1, allBits},
		{sizedNumber("int", 4), 1, allBits},
		{sizedNumber("int", 2), 1, allBits},
		{sizedNumber("int", 1), 1, allBits},
		{Number{Size: 1, GoType: "bool"}, 1, 1},
	} {
		one := binary.LittleEndian.AppendUint64(nil, candidate.one)[:candidate.Size]
		minusOne := binary.LittleEndian.AppendUint64(nil, candidate.minusOne)[:candidate.Size]
		if bytes.HasPrefix(ones, one) && bytes.HasPrefix(minusOnes, minusOne) {
			return candidate.Number
		}
	}
	return Number{}
}
