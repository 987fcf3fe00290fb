package corpus

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"thence/document"
	"thence/internal/model/relation"
)

// A standoff is a document whose file lists its marks apart from its text.
type standoff struct {
	*Document
	ids map[string]string // ours by the file's
}

// A mark is an event or a time under the id that its file gives it.
type mark struct {
	key string
	document.Span
	kind  document.TimeType
	value string
}

// newStandoff gives doc the marks, numbered in text order.
func newStandoff(doc *Document, events, times []mark) standoff {
	d := standoff{doc, map[string]string{}}
	for _, m := range d.number("e", events) {
		d.Events = append(d.Events, document.Event{ID: d.ids[m.key], Span: m.Span, Text: d.Text[m.Start:m.End]})
	}
	for _, m := range d.number("t", times) {
		d.Times = append(d.Times, document.Time{ID: d.ids[m.key], Span: m.Span, Text: d.Text[m.Start:m.End], Type: m.kind, Value: m.value})
	}
	return d
}

// number returns the marks of a layer that it gave ids to. Those on the same
// words become one, and of others that overlap only the first is kept.
func (d standoff) number(prefix string, marks []mark) (kept []mark) {
	slices.SortStableFunc(marks, func(a, b mark) int { return cmp.Or(a.Start-b.Start, b.End-a.End) })
	var last document.Span
	for _, m := range marks {
		if m.Start >= m.End || m.Start < last.End && m.Span != last {
			continue
		}
		if m.Span != last {
			kept, last = append(kept, m), m.Span
		}
		d.ids[m.key] = prefix + strconv.Itoa(len(kept))
	}
	return kept
}

// link joins two marks named by the file's ids, or else says why it cannot.
func (d standoff) link(from, to, scheme string, label relation.Label) (reason string) {
	for _, key := range []string{from, to} {
		if d.ids[key] == "" {
			return fmt.Sprintf("the text of %s has no event or time %q", d.ID, key)
		}
	}
	if d.ids[from] == d.ids[to] {
		return fmt.Sprintf("%s of %s is linked to itself", from, d.ID)
	}
	d.addLink(d.ids[from], d.ids[to], scheme, label)
	return ""
}

func (d *Document) addLink(from, to, scheme string, label relation.Label) {
	d.Links = append(d.Links, Link{from, to, scheme, label, []string{d.ID, from, to}})
}

func unmapped(label, scheme string) string {
	return fmt.Sprintf("the label %q has no counterpart in the scheme %s", label, scheme)
}
