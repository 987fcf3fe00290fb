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
	"thence/internal/files/ingest/charset"
	"thence/internal/files/timeml"
)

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
	r, err := narrowed(newReader(opened), f.opts.Encoding)
	if err != nil {
		return err
	}
	capped := cappedReader{r, limits.Text, limits.textError()}
	text, err := capped.readAll()
	if err != nil {
		return fmt.Errorf("its text: %w", err)
	}
	return f.emit(0, func(context.Context) (Document, error) {
		decoded, assumed := charset.Decode(text, "")
		doc, err := parseBrat(string(decoded), tidy(decodeText(annotations)))
		doc.assumedCharset = assumed
		return doc, err
	}, text, annotations)
}

// A bratMark is a text-bound annotation and what other lines say about it.
type bratMark struct {
	id, kind   string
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
	marks, links, err := readStandoff(text, annotations)
	if err != nil {
		text = tidy(text)
		var again error
		if marks, links, again = readStandoff(text, annotations); again != nil {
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
			times = append(times, document.Time{ID: m.id, Span: m.span, Text: words, Type: kind, Value: m.value()})
		case m.kind == "EVENT" || m.triggers || class != "":
			events = append(events, document.Event{ID: m.id, Span: m.span, Text: words, Class: cmp.Or(eventClass(m.attributes["class"]), class)})
			if date, ok := strings.CutPrefix(m.attributes["annotatornotes"], "date="); ok {
				doc.pinDate(events[len(events)-1:], m.id, date)
			}
		}
	}
	if len(marks) > 0 && len(events)+len(times) == 0 {
		doc.warn("annotations_unused", "no annotation is an event or a time, so none was used")
	}
	doc.annotate(events, times, links)
	return doc, nil
}

// A bratLine is a line that refers to others: an event, attribute, note or relation.
type bratLine struct {
	number int
	fields []string // at least two
}

func readStandoff(text, annotations string) (marks []*bratMark, links []timeml.Link, err error) {
	offsets := newOffsets(text)
	byID := map[string]*bratMark{}
	lines := map[byte][]bratLine{} // by the first letter of their ids
	for i, line := range strings.Split(annotations, "\n") {
		switch fields := strings.Fields(line); {
		case len(fields) > 0 && fields[0][0] == 'T':
			mark, err := parseBratMark(strings.TrimSpace(line), text, offsets)
			if err != nil {
				return nil, nil, fmt.Errorf("line %d: %w", i+1, err)
			}
			byID[mark.id], marks = mark, append(marks, mark)
		case len(fields) > 1:
			lines[fields[0][0]] = append(lines[fields[0][0]], bratLine{i + 1, fields})
		}
	}
	for _, line := range lines['E'] {
		if _, trigger, _ := strings.Cut(line.fields[1], ":"); byID[trigger] != nil {
			byID[line.fields[0]] = byID[trigger]
			byID[trigger].triggers = true
		}
	}
	for _, line := range slices.Concat(lines['A'], lines['M'], lines['#']) {
		if f := line.fields; len(f) > 3 && byID[f[2]] != nil {
			byID[f[2]].attributes[strings.ToLower(f[1])] = f[3]
		}
	}
	for _, line := range slices.Concat(lines['R'], lines['*']) {
		links = append(links, line.links(byID)...)
	}
	return marks, links, nil
}

// links reads "R1 before Arg1:T1 Arg2:E1", or a set such as "* simultaneous T1 T2 T3".
func (l bratLine) links(byID map[string]*bratMark) (links []timeml.Link) {
	arguments := l.fields[2:]
	if len(arguments) == 2 && strings.HasPrefix(arguments[0], "Arg2:") {
		slices.Reverse(arguments)
	}
	id := func(argument string) string {
		if mark := byID[argument[strings.Index(argument, ":")+1:]]; mark != nil {
			return mark.id
		}
		return ""
	}
	for i := 1; i < len(arguments); i++ {
		links = append(links, timeml.Link{From: id(arguments[i-1]), To: id(arguments[i]), Type: l.fields[1], Line: l.number})
	}
	return links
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
	return &bratMark{id: strings.TrimSpace(columns[0]), kind: strings.ToUpper(fields[0]), span: span, attributes: map[string]string{}}, nil
}
