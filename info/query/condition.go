package query

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"clq.example/clq.git/info"
	"clq.example/clq.git/info/snapshot"
)

// An Op is a comparison.
type Op string

// The comparisons.
const (
	Equal    Op = "="
	NotEqual Op = "!="
	Less     Op = "<"
	AtMost   Op = "<="
	Greater  Op = ">"
	AtLeast  Op = ">="
	Contains Op = "~"
)

// A Condition is a test of one property. [Parse] makes them.
type Condition struct {
	Property Property
	Op       Op
	Value    string // as it was typed

	test test
}

// String gives text that [Parse] reads back.
func (c Condition) String() string {
	value := c.Value
	if plain, _, err := cutValue(strings.TrimSpace(value)); err != nil || plain != value {
		quote := `"`
		if strings.Contains(value, quote) {
			quote = "'"
		}
		value = quote + value + quote
	}
	return c.Property.Name + string(c.Op) + value
}

// Conditions is a list of tests that must all hold. An empty one matches any
// device. A *Conditions is a [flag.Value] that may be given several times.
type Conditions []Condition

// String gives text that [Parse] reads back.
func (list Conditions) String() string {
	texts := make([]string, len(list))
	for i, c := range list {
		texts[i] = c.String()
	}
	return strings.Join(texts, ", ")
}

// Set adds the conditions in text.
func (list *Conditions) Set(text string) error {
	more, err := Parse(text)
	*list = append(*list, more...)
	return err
}

// Queries lists what a record must hold for the conditions to be tested.
func (list Conditions) Queries() (queries []*info.Query) {
	for _, c := range list {
		queries = append(queries, c.Property.Queries()...)
		if c.Property.Query == info.DeviceName.Query() {
			queries = append(queries, info.DeviceBoardNameAMD.Query())
		}
	}
	return queries
}

// Match reports whether a live or recorded device meets every condition. The
// platform is the one that it belongs to.
func (list Conditions) Match(platform info.Object[info.Platform], device info.Object[info.Device]) bool {
	return !slices.ContainsFunc(list, func(c Condition) bool { return !c.check(platform, device).Met })
}

// Check is [Conditions.Match] with a result for each condition.
func (list Conditions) Check(platform info.Object[info.Platform], device info.Object[info.Device]) []Result {
	results := make([]Result, len(list))
	for i, c := range list {
		results[i] = c.check(platform, device)
	}
	return results
}

func (c Condition) check(platform info.Object[info.Platform], device info.Object[info.Device]) Result {
	r := Result{Condition: c}
	if r.Found, r.Err = c.Property.Read(platform, device); r.Err != nil {
		return r
	}
	r.Met = c.test(r.Found)
	// AMD's name is the chip's, "gfx1100", and people know the board's.
	if c.Property.Query == info.DeviceName.Query() && r.Met == (c.Op == NotEqual) && boardName(device) != "" {
		if board, err := info.Read(device, info.DeviceBoardNameAMD.Query()); err == nil {
			r.Found, r.Met = board, c.test(board)
		}
	}
	return r
}

// A Result is how one device fared against one condition.
type Result struct {
	Condition Condition
	Met       bool
	Found     info.Value // unless there is an Err
	Err       error      // why the device gave no value
}

// String gives the value found beside the value wanted. The driver's text in it
// is not escaped.
func (r Result) String() string {
	c := r.Condition
	wanted := fmt.Sprintf("want %s %s", c.Op, c.Value)
	if r.Err != nil {
		return fmt.Sprintf("%s has no value (%s), %s", c.Property.Name, c.Property.Explain(r.Err), wanted)
	}
	return fmt.Sprintf("%s %s, %s", c.Property.Name, r.found(), wanted)
}

func (r Result) found() string {
	const longest, mostItems = 60, 3
	items := r.Found.Items()
	if size, ok := r.Found.Interface().(info.Bytes); ok && size >= info.KiB {
		return fmt.Sprintf("is %v (%d)", size, uint64(size))
	}
	if id, ok := r.Found.Uint(); ok && r.Found.Query() == info.DeviceVendorID.Query() {
		return fmt.Sprintf("is %#x", id)
	}
	switch {
	case len(items) == 0 || len(items) == 1 && items[0] == "":
		return "is empty"
	case len(items) == 1, len(r.Found.String()) <= longest, r.Found.Query().IsFlags(),
		r.Condition.Op != Equal && r.Condition.Op != NotEqual && r.Condition.Op != Contains:
		return "is " + r.Found.String()
	}
	similar := slices.DeleteFunc(slices.Clone(items), func(item string) bool { return !containsFold(item, r.Condition.Value) })
	if len(similar) == 0 {
		return fmt.Sprintf("has %d other items", len(items))
	}
	return fmt.Sprintf("has %s among its %d items", strings.Join(similar[:min(mostItems, len(similar))], " "), len(items))
}

var errNoPCI = errors.New("the driver gives no PCI address")

// Explain says in a few words why [Property.Read] failed with err.
func (p Property) Explain(err error) string {
	if failed := (*info.QueryError)(nil); errors.As(err, &failed) {
		err = failed.Err
	}
	if !errors.Is(err, snapshot.ErrNotAsked) {
		return err.Error()
	}
	sources := slices.Clone(p.Query.Extensions)
	if p.Query.Since > info.MakeVersion(1, 0, 0) {
		sources = append(sources, "OpenCL "+p.Query.Since.String())
	}
	if len(sources) == 0 {
		return "not asked"
	}
	return "not asked; it comes with " + strings.Join(sources, " or ")
}
