package compute

import (
	"fmt"
	"reflect"
	"strconv"
	"strings"

	"clq.example/clq.git/icd"
	"clq.example/clq.git/info"
)

// A parameter is what a kernel declares, as far as the driver tells. Drivers
// check little more than sizes: they take an int32 for a float, and crash on an
// int64 for a pointer.
type parameter struct {
	index       uint32
	declaration string // such as "float* x"
	takes       class
	cType       cType // for a pointer, of what it points to
	binding
}

// A class is a sort of argument, named for messages. "" is unknown.
type class string

const (
	takesValue   class = "a value"
	takesBuffer  class = "a buffer"
	takesLocal   class = "LocalMem"
	takesImage   class = "an image"
	takesSampler class = "a sampler"
)

func parametersOf(k icd.Kernel) ([]parameter, error) {
	count, err := info.Get(k, info.KernelNumArgs)
	if err != nil {
		return nil, err
	}
	if count > 1<<16 {
		return nil, fmt.Errorf("%w: %d parameters", info.ErrMalformed, count)
	}
	parameters := make([]parameter, count)
	for i := range count {
		parameters[i] = describe(k, i)
	}
	return parameters, nil
}

func describe(k icd.Kernel, index uint32) parameter {
	p := parameter{index: index}
	typeName, err := info.Get(k.Arg(index), info.KernelArgTypeName)
	if err != nil || typeName == "" {
		return p
	}
	name, _ := info.Get(k.Arg(index), info.KernelArgName)
	space, _ := info.Get(k.Arg(index), info.KernelArgAddressQualifier)
	p.declaration = strings.TrimSpace(typeName + " " + name)
	p.cType = parseCType(strings.TrimRight(typeName, " *"))
	switch {
	case strings.HasPrefix(typeName, "image") && strings.HasSuffix(typeName, "_t"):
		p.takes = takesImage
	case typeName == "sampler_t":
		p.takes = takesSampler
	case space == info.KernelArgAddressLocal:
		p.takes = takesLocal
	case space == info.KernelArgAddressGlobal || space == info.KernelArgAddressConstant:
		p.takes = takesBuffer
	case space == info.KernelArgAddressPrivate:
		p.takes = takesValue
	}
	return p
}

func (p *parameter) String() string {
	if p.declaration == "" {
		return fmt.Sprintf("argument %d", p.index)
	}
	return fmt.Sprintf("argument %d (%s)", p.index, p.declaration)
}

func (p *parameter) accepts(got class) error {
	if p.takes != "" && p.takes != got {
		return fmt.Errorf("got %s, want %s", got, p.takes)
	}
	return nil
}

func (p *parameter) acceptsValue(t reflect.Type) error {
	if p.takes != "" && p.takes != takesValue {
		return fmt.Errorf("got %v, want %s", t, p.takes)
	}
	if want := p.cType.goType(); want != nil && (t.Size() != want.Size() || !p.cType.sameNumbers(t)) {
		return fmt.Errorf("got %v, want %v", t, want)
	}
	return checkPlain(t)
}

// acceptsArray lets an array be seen through vectors of any width, and as or
// through bytes.
func (p *parameter) acceptsArray(got class, element reflect.Type) error {
	if err := p.accepts(got); err != nil {
		return err
	}
	want := p.cType.goType()
	if want == nil || want.Align() == 1 || element.Align() == 1 {
		return nil
	}
	unpadded := p.cType.lanes == 3 && element.Kind() == reflect.Array && element.Len() == 3
	if unpadded || !p.cType.sameNumbers(element) {
		return fmt.Errorf("got %s of %v, want one of %v", got, element, want)
	}
	return nil
}

// A cType is a built-in number or vector. The zero value is any other type.
type cType struct {
	number reflect.Type
	lanes  int // 0 for a scalar
}

func parseCType(name string) cType {
	base := strings.TrimRight(name, "0123456789")
	lanes, _ := strconv.Atoi(name[len(base):])
	if lanes > 16 { // a typedef, such as uint32
		return cType{}
	}
	zeros := map[string]any{
		"char": int8(0), "short": int16(0), "int": int32(0), "long": int64(0),
		"uchar": uint8(0), "ushort": uint16(0), "uint": uint32(0), "ulong": uint64(0),
		"half": uint16(0), "float": float32(0), "double": float64(0),
	}
	return cType{reflect.TypeOf(zeros[strings.Replace(base, "unsigned ", "u", 1)]), lanes}
}

// goType is the Go type with the same layout, or nil.
func (c cType) goType() reflect.Type {
	switch {
	case c.number == nil || c.lanes == 0:
		return c.number
	case c.lanes == 3:
		return reflect.ArrayOf(4, c.number)
	}
	return reflect.ArrayOf(c.lanes, c.number)
}

// sameNumbers reports whether t is made of c's kind of number, signed or not.
// A struct is taken on trust.
func (c cType) sameNumbers(t reflect.Type) bool {
	for t.Kind() == reflect.Array {
		t = t.Elem()
	}
	size := t.Size()
	if t.Kind() >= reflect.Complex64 && t.Kind() <= reflect.Complex128 {
		size /= 2
	}
	isFloat := func(t reflect.Type) bool { return t.Kind() >= reflect.Float32 }
	return t.Kind() == reflect.Struct || size == c.number.Size() && isFloat(t) == isFloat(c.number)
}
