package report

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"clq.example/clq.git/info"
	"clq.example/clq.git/info/snapshot"
)

// The errors of Import.
var (
	ErrNotClinfo = errors.New("no line of it is a row of clinfo's human, raw or JSON output")
	ErrAMDClinfo = errors.New("this is the output of AMD's clinfo (from the APP SDK, ROCm or the Windows driver), " +
		"an unrelated program of the same name; run clq snapshot on that machine, or the clinfo that distributions package")
)

// Limits that no machine comes near, which keep a text of tiny rows from
// taking gigabytes.
const (
	maxObjects = 1 << 16 // platforms and devices
	maxValue   = 1 << 20 // bytes in one row
)

var errTooMany = errors.New("it has more than 65536 platforms and devices, the limit for clinfo's text")

// Gaps is what an import had to leave out.
type Gaps struct {
	Lines int // that were not understood
	First int // the number of the first of them

	last  int
	notes []string
}

// skip counts a line, once.
func (g *Gaps) skip(line int) {
	if line == g.last {
		return
	}
	if g.Lines++; g.First == 0 || line < g.First {
		g.First = line
	}
	g.last = line
}

// Warnings returns what the user should be told, a line each.
func (g Gaps) Warnings() []string {
	switch g.Lines {
	case 0:
		return g.notes
	case 1:
		return append(slices.Clip(g.notes), fmt.Sprintf("1 line was not understood (line %d)", g.First))
	}
	return append(slices.Clip(g.notes), fmt.Sprintf("%d lines were not understood (the first is line %d)", g.Lines, g.First))
}

// Import reads what clinfo, in any release since 2015, or [Write] printed, as
// people paste it. What the text does not give exactly is left not asked.
func Import(text string) (*snapshot.Snapshot, Gaps, error) {
	text, labels := plain(text), newIndex()
	best, err := readText(text, labels)
	if looksLikeJSON(text) && !errors.Is(err, errTooMany) {
		fromJSON, jsonErr := readJSON(text, labels)
		if jsonErr != nil || fromJSON.rows > best.rows {
			best, err = fromJSON, jsonErr
		}
	}
	if err == nil && best.rows == 0 {
		err = ErrNotClinfo
	}
	if err != nil {
		return nil, Gaps{}, err
	}
	return best.snap, best.gaps, nil
}

// plain undoes what terminals and web pages do to text: other line ends,
// colours and non-breaking spaces.
func plain(text string) string {
	if strings.Contains(text, "\x1b[") {
		text = regexp.MustCompile(`\x1b\[[0-9;?]*[A-Za-z]`).ReplaceAllString(text, "")
	}
	if strings.Contains(text, "\r") || strings.Contains(text, "\u00a0") {
		text = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n", "\u00a0", " ").Replace(text)
	}
	return text
}

// An index finds the layout's rows by anything that stands for them in text.
type index struct {
	byLabel, byName map[string]*row
	platformName    *row
	deviceName      *row
	openers         []*row // the first rows of a device; chatter may garble one
}

func newIndex() *index {
	platforms, devices := platformRows(), deviceRows()
	x := &index{
		byLabel: make(map[string]*row, 320), byName: make(map[string]*row, 320),
		platformName: &platforms[0], deviceName: &devices[0], openers: []*row{&devices[0], &devices[1]},
	}
	for _, rows := range [][]row{platforms, devices, loaderRows()} {
		x.add(rows)
	}
	return x
}

func (x *index) add(rows []row) {
	for i := range rows {
		r := &rows[i]
		x.add(r.parts)
		if r.label != "" {
			x.byLabel[strings.TrimSpace(r.label)] = r
		}
		if r.formerLabel != "" {
			x.byLabel[r.formerLabel] = r
		}
		if r.query == nil {
			continue
		}
		x.byName[r.name] = r
		for _, name := range append([]string{r.query.Name}, r.query.Aliases...) {
			if x.byName[name] == nil {
				x.byName[name] = r
			}
		}
	}
}

// kind is the kind of object whose report has the row.
func (r *row) kind() info.Kind {
	switch {
	case r.query == nil:
		return r.parts[0].kind()
	case r.query.Kind == info.KindWorkGroup:
		return info.KindDevice
	}
	return r.query.Kind
}

// A builder makes a snapshot from the rows of one report.
type builder struct {
	labels  *index
	snap    *snapshot.Snapshot
	gaps    Gaps
	rows    int // that were understood
	objects int

	current *subject      // whose rows are being read, or nil
	seen    map[*row]bool // the rows that current has had
}

func newBuilder(labels *index, f Form) *builder {
	return &builder{labels: labels, seen: make(map[*row]bool), snap: &snapshot.Snapshot{
		Tool:     "clinfo",
		ABI:      info.ABI{WordSize: 8}, // wide enough for any machine's numbers
		Imported: &snapshot.Imported{Form: f.String()},
		Default:  -1,
	}}
}

// addPlatform gives each platform a driver of its own: text does not say
// which of them share one.
func (b *builder) addPlatform() *snapshot.Platform {
	b.objects++
	driver := &snapshot.Driver{Status: snapshot.Loaded}
	b.snap.Drivers = append(b.snap.Drivers, driver)
	return b.snap.AddPlatform(driver)
}

func (b *builder) beginPlatform(p *snapshot.Platform) {
	b.current = &subject{record: p, abi: b.snap.ABI}
	clear(b.seen)
}

func (b *builder) beginDevice(p *snapshot.Platform, offline bool) {
	add := p.AddDevice
	if offline {
		add = p.AddOffline
	}
	b.objects++
	d := add()
	b.current = &subject{record: d, device: d, abi: b.snap.ABI}
	clear(b.seen)
}

// continues reports whether r is a further row of the current object. A row
// that it has had already belongs to the next one, unless names mark where
// objects begin and this is only a line that was pasted twice.
func (b *builder) continues(r *row) bool {
	if b.current == nil || (b.current.device != nil) != (r.kind() == info.KindDevice) {
		return false
	}
	return !b.seen[r] || b.seen[b.labels.deviceName] && !slices.Contains(b.labels.openers, r)
}

// A finding is what a row's text says about one query.
type finding struct {
	row     *row
	answer  snapshot.Answer
	step    string // of a failed kernel experiment
	partial bool
}

// interpret reads the value of a row. It may be understood and give nothing.
func (b *builder) interpret(r *row, text string, f Form) ([]finding, error) {
	if len(text) > maxValue {
		return nil, errUnreadable
	}
	if failure, ok := parseFailure(text); ok {
		return []finding{{row: blame(r, failure.about), answer: snapshot.Answer{Outcome: failure.Outcome}, step: failedCall(failure.about)}}, nil
	}
	rows, values, err := parseRow(r, text, f)
	partial := errors.Is(err, errPartial)
	switch {
	case partial:
	case errors.Is(err, errWithheld), err != nil && (text == "" || text == nothing):
		return nil, nil
	case err != nil:
		return nil, err
	}
	var findings []finding
	for i, v := range values {
		if r.joint != nil && v.numbers == nil {
			continue
		}
		data, err := v.encode(rows[i].query, b.snap.ABI)
		if err != nil {
			return nil, err
		}
		findings = append(findings, finding{row: rows[i], partial: partial, answer: snapshot.Answer{Outcome: answered(), Data: data}})
	}
	return findings, nil
}

// parseRow returns the rows of the queries on a line, and a value for each.
func parseRow(r *row, text string, f Form) (rows []*row, values []value, err error) {
	if f != JSON && text == nothing {
		text = ""
	}
	for _, unit := range []string{r.unit, r.formerUnit} {
		if number, ok := strings.CutSuffix(text, strings.TrimSpace(unit)); ok && unit != "" {
			text = strings.TrimSpace(number)
		}
	}
	if r.joint != nil {
		if values, err = r.joint.parse(text); err == nil && len(values) != len(r.parts) {
			err = errUnreadable
		}
		for i := range r.parts {
			rows = append(rows, &r.parts[i])
		}
		return rows, values, err
	}
	parse := r.format.parse
	if two, ok := r.format.(twoWay); ok && f == Human {
		parse = two.parseHuman
	}
	v, err := parse(text)
	return []*row{r}, []value{v}, err
}

// blame returns the part of a joint line that an error message is about.
func blame(r *row, message string) *row {
	if r.joint == nil {
		return r
	}
	words := strings.Fields(message)
	for _, guilty := range []func(row) bool{
		func(part row) bool { return part.culprit && slices.Contains(words, "get") },
		func(part row) bool { return slices.Contains(words, part.name) },
	} {
		if i := slices.IndexFunc(r.parts, guilty); i >= 0 {
			return &r.parts[i]
		}
	}
	return &r.parts[0]
}

// failedCall returns the function that a failed kernel experiment names.
func failedCall(message string) string {
	for _, step := range (terms{
		{raw: "clCreateContext", human: "create context"},
		{raw: "clCreateProgramWithSource", human: "create program"},
		{raw: "clBuildProgram", human: "build program"},
		{raw: "clCreateKernel", human: "create kernel"},
		{raw: "clGetKernelWorkGroupInfo", human: "get kernel info"},
	}) {
		if strings.Contains(message, step.human) || strings.Contains(message, step.raw) {
			return step.raw
		}
	}
	return ""
}

// store records the findings of row r in the current object, but for the
// values that clinfo is known to print wrong.
func (b *builder) store(r *row, findings []finding) {
	b.rows++
	b.seen[r] = true
	s := b.current
	for _, f := range findings {
		q, outcome := f.row.query, f.answer.Outcome
		switch {
		case q.Kind == info.KindWorkGroup:
			s.device.Trial = snapshot.Trial{Outcome: outcome, Step: f.step}
			if outcome == answered() {
				s.device.Kernel.Set(q.Param, f.answer)
			}
		case f.partial:
			s.device.Partial.Set(q.Param, f.answer)
		case outcome != answered():
			s.record.Set(q.Param, f.answer)
		case f.row.meaningful != nil && !f.row.meaningful(s):
		case r.joint != nil && f.row.mistaken != nil && mayBe(s.record.Answer(f.row.mistaken.Param), f.answer):
		default:
			s.record.Set(q.Param, f.answer)
		}
	}
}

// mayBe reports whether a is, or for all that is known may be, the same as b.
func mayBe(a, b snapshot.Answer) bool { return a.Outcome != answered() || slices.Equal(a.Data, b.Data) }

func (b *builder) storeLoader(r *row, text string) {
	b.rows++
	b.snap.Imported.Loader = append(b.snap.Imported.Loader, snapshot.Line{Label: r.name, Value: text})
}
