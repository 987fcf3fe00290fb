package export

import (
	"bytes"
	"cmp"
	_ "embed" // for the configuration
	"fmt"
	"strings"
	"unicode"

	"thence/document"
	"thence/internal/schema"
)

// BratConfiguration is the annotation.conf that declares our annotations to brat.
//
//go:embed annotation.conf
var BratConfiguration []byte

// renderBrat writes the standoff annotations that go beside the text's file.
func renderBrat(buf *bytes.Buffer, entry Entry, _ Options) (omissions []string) {
	b := bratFile{buf: buf, text: entry.Doc.Text, points: schema.NewCodePoints(entry.Doc.Text), ids: map[string]string{}, counts: map[string]int{}}
	for _, e := range entry.Doc.Events {
		id := b.mark(e.ID, "EVENT", e.Span)
		b.attribute("class", id, string(e.Class))
		b.attribute("status", id, string(e.Status))
		if e.Pinned.Date != "" { // An attribute takes only values from a list.
			e.Summary = "date=" + e.Pinned.Date + " " + e.Summary
		}
		b.note(id, e.Summary)
	}
	for _, t := range entry.Doc.Times {
		id := b.mark(t.ID, "TIMEX3", t.Span)
		b.attribute("type", id, string(t.Type))
		b.note(id, t.Value)
	}
	for _, r := range entry.Doc.Relations {
		// The date of writing is not in the text, so brat cannot point to it.
		if from, to := b.ids[r.From], b.ids[r.To]; from != "" && to != "" {
			fmt.Fprintf(buf, "%s\t%s Arg1:%s Arg2:%s\n", b.next("R"), r.Type, from, to)
		}
	}
	if n := len(entry.Doc.Relations) - b.counts["R"]; n > 0 {
		omissions = []string{fmt.Sprintf("%s to the date of writing %s left out.", counted(n, "relation"), isOrAre(n))}
	}
	return omissions
}

type bratFile struct {
	buf    *bytes.Buffer
	text   string
	points schema.CodePoints
	ids    map[string]string // brat's id for each of ours
	counts map[string]int    // of the annotations so far, by id prefix
}

func (b bratFile) next(prefix string) string {
	b.counts[prefix]++
	return fmt.Sprint(prefix, b.counts[prefix])
}

// mark writes a span. brat wants one that crosses a line in fragments, and we
// break at any other control character too, so that none is written.
func (b bratFile) mark(ourID, kind string, span document.Span) string {
	var offsets, pieces []string
	at := span.Start
	for _, piece := range strings.FieldsFunc(b.text[span.Start:span.End], isUnprintable) {
		at += strings.Index(b.text[at:], piece)
		offsets = append(offsets, fmt.Sprint(b.points.FromByte(at), b.points.FromByte(at+len(piece))))
		pieces = append(pieces, piece)
		at += len(piece)
	}
	empty := fmt.Sprint(b.points.FromByte(at), b.points.FromByte(at))
	b.ids[ourID] = b.next("T")
	fmt.Fprintf(b.buf, "%s\t%s %s\t%s\n", b.ids[ourID], kind, cmp.Or(strings.Join(offsets, ";"), empty), strings.Join(pieces, " "))
	return b.ids[ourID]
}

func isUnprintable(r rune) bool {
	return unicode.IsControl(r) || unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

func (b bratFile) attribute(name, id, value string) {
	if value != "" {
		fmt.Fprintf(b.buf, "%s\t%s %s %s\n", b.next("A"), name, id, Plain(value))
	}
}

func (b bratFile) note(id, text string) {
	if text != "" {
		fmt.Fprintf(b.buf, "%s\tAnnotatorNotes %s\t%s\n", b.next("#"), id, Plain(text))
	}
}
