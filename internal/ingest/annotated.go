package ingest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"thence/document"
	"thence/internal/timeml"
)

func readTimeML(data []byte, limits Limits) (Document, error) {
	data = []byte(decodeMarkup(data))
	if err := limits.checkXMLNesting(data); err != nil {
		return Document{}, err
	}
	f, err := timeml.Parse(data)
	if err != nil {
		return Document{}, err
	}
	doc := Document{ID: f.ID, Text: f.Text, metaDate: f.Date}
	if strings.HasPrefix(f.Date, "XXXX") {
		doc.metaDate = ""
	}
	for i, e := range f.Events {
		f.Events[i].Class = eventClass(string(e.Class))
	}
	for i, t := range f.Times {
		f.Times[i].Type = timeType(string(t.Type))
	}
	doc.annotate(f.Events, f.Times)
	return doc, nil
}

// annotate keeps the layers that a file has. One that it lacks is to be found.
func (d *Document) annotate(events []document.Event, times []document.Time) {
	events = slices.DeleteFunc(events, func(e document.Event) bool { return strings.TrimSpace(e.Text) == "" })
	if len(events) > 0 {
		d.Events = inTextOrder(events)
	}
	times = slices.DeleteFunc(times, func(t document.Time) bool { return strings.TrimSpace(t.Text) == "" })
	if len(times) > 0 {
		slices.SortStableFunc(times, func(a, b document.Time) int { return compareSpans(a.Span, b.Span) })
		d.Times = times
	}
}

// readBrat emits a brat .ann file together with the .txt beside it.
func (f *file) readBrat(annotations []byte) error {
	path, ok := BratText(f.path)
	if !ok {
		return errors.New("brat annotations must be a .ann file with its .txt beside it")
	}
	opened, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("its text, %s, is missing", path)
	}
	if err != nil {
		return fmt.Errorf("its text: %w", err)
	}
	defer func() { _ = opened.Close() }()
	limits := f.opts.Limits
	capped := cappedReader{narrowed(newReader(opened)), limits.Text, limits.textError()}
	text, err := capped.readAll()
	if err != nil {
		return fmt.Errorf("its text: %w", err)
	}
	return f.emit(0, func(context.Context) (Document, error) {
		return parseBrat(decodeText(text), tidy(decodeText(annotations)))
	}, text, annotations)
}

// A bratMark is a text-bound annotation and what other lines say about it.
type bratMark struct {
	kind       string
	span       document.Span
	triggers   bool              // an event line names it
	attributes map[string]string // by lower-case name; a note is under "annotatornotes"
}

// value returns a time's value, which may be in a note since brat's attributes
// take only values from a list.
func (m *bratMark) value() string {
	if note := m.attributes["annotatornotes"]; timeValue().MatchString(note) {
		return cmp.Or(m.attributes["value"], note)
	}
	return m.attributes["value"]
}

var timeValue = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:[\dX]|BC|P[\dTX]|T[\dX]|[A-Z]+_REF)[\dA-Z_:.+-]*$`)
})

// parseBrat reads standoff annotations. Some editors change line ends or add a
// byte-order mark, which moves every offset, so the tidied text is tried too.
func parseBrat(text, annotations string) (Document, error) {
	marks, err := bratMarks(text, annotations)
	if err != nil {
		text = tidy(text)
		var again error
		if marks, again = bratMarks(text, annotations); again != nil {
			return Document{}, err
		}
	}
	doc := Document{Text: text}
	var events []document.Event
	var times []document.Time
	for _, m := range marks {
		words := text[m.span.Start:m.span.End]
		switch class := eventClass(m.kind); {
		case m.kind == "TIMEX3" || m.kind == "TIMEX" || timeType(m.kind) != "":
			kind := cmp.Or(timeType(m.attributes["type"]), timeType(m.kind))
			times = append(times, document.Time{Span: m.span, Text: words, Type: kind, Value: m.value()})
		case m.kind == "EVENT" || m.triggers || class != "":
			events = append(events, document.Event{Span: m.span, Text: words, Class: cmp.Or(eventClass(m.attributes["class"]), class)})
		}
	}
	if len(marks) > 0 && len(events)+len(times) == 0 {
		doc.warn("annotations_unused", "no annotation is an event or a time, so none was used")
	}
	doc.annotate(events, times)
	return doc, nil
}

func bratMarks(text, annotations string) ([]*bratMark, error) {
	offsets := newOffsets(text)
	byID := map[string]*bratMark{}
	var marks []*bratMark
	var others [][]string
	for i, line := range strings.Split(annotations, "\n") {
		fields := strings.Fields(line)
		if !strings.HasPrefix(strings.TrimSpace(line), "T") {
			others = append(others, fields)
			continue
		}
		mark, err := parseBratMark(strings.TrimSpace(line), text, offsets)
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", i+1, err)
		}
		byID[fields[0]], marks = mark, append(marks, mark)
	}
	for _, fields := range others { // Events first, since attributes may name them.
		if len(fields) > 1 && fields[0][0] == 'E' {
			if _, trigger, _ := strings.Cut(fields[1], ":"); byID[trigger] != nil {
				byID[fields[0]] = byID[trigger]
				byID[trigger].triggers = true
			}
		}
	}
	for _, fields := range others {
		if len(fields) > 3 && strings.Contains("AM#", fields[0][:1]) && byID[fields[2]] != nil {
			byID[fields[2]].attributes[strings.ToLower(fields[1])] = fields[3]
		}
	}
	return marks, nil
}

// parseBratMark reads "T1<tab>Type 0 5;8 12<tab>words". A span in several pieces
// is taken from the start of the first to the end of the last.
func parseBratMark(line, text string, offsets offsets) (*bratMark, error) {
	malformed := errors.New(`not a brat annotation such as "T1<tab>Event 7 15<tab>arrested"`)
	columns := strings.SplitN(line, "\t", 3)
	if len(columns) < 2 {
		return nil, malformed
	}
	fields := strings.Fields(strings.ReplaceAll(columns[1], ";", " "))
	if len(fields) < 3 {
		return nil, malformed
	}
	start, startErr := strconv.Atoi(fields[1])
	end, endErr := strconv.Atoi(fields[len(fields)-1])
	if startErr != nil || endErr != nil {
		return nil, malformed
	}
	span, err := offsets.span(start, end)
	if err != nil {
		return nil, err
	}
	found := text[span.Start:span.End]
	if len(fields) == 3 && len(columns) == 3 && !slices.Equal(strings.Fields(found), strings.Fields(columns[2])) {
		return nil, mismatch(found, columns[2])
	}
	return &bratMark{kind: strings.ToUpper(fields[0]), span: span, attributes: map[string]string{}}, nil
}

func eventClass(name string) document.EventClass {
	switch class := document.EventClass(strings.ToUpper(name)); class {
	case document.Occurrence, document.Reporting, document.Perception, document.Aspectual,
		document.IntensionalAction, document.IntensionalState, document.State:
		return class
	}
	return ""
}

func timeType(name string) document.TimeType {
	switch kind := document.TimeType(strings.ToUpper(name)); kind {
	case document.Date, document.TimeOfDay, document.Duration, document.Set:
		return kind
	}
	return ""
}
