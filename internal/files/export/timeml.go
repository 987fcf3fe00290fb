package export

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"thence/document"
	"thence/internal/files/timeml"
	"thence/internal/schema"
)

// renderTimeML writes TimeML that is valid by TempEval-3's schema.
func renderTimeML(buf *bytes.Buffer, entry Entry, opts Options) []string {
	return (&tmlFile{buf: buf, doc: entry.Doc}).write(opts)
}

// renderTieval adds the attributes that tieval's readers fail without, and that the schema forbids.
func renderTieval(buf *bytes.Buffer, entry Entry, opts Options) []string {
	return (&tmlFile{buf: buf, doc: entry.Doc, forTieval: true}).write(opts)
}

type tmlFile struct {
	buf       *bytes.Buffer
	doc       *document.Document
	forTieval bool
	instances map[string]string // by the ids of events
	links     int
	coarser   int // values that the schema has no form for
}

func (f *tmlFile) add(format string, args ...any) { fmt.Fprintf(f.buf, format, args...) }

// extra spells attributes that only tieval gets.
func (f *tmlFile) extra(format string, args ...any) string {
	if !f.forTieval {
		return ""
	}
	return fmt.Sprintf(format, args...)
}

// write returns what the file leaves out.
func (f *tmlFile) write(opts Options) (omissions []string) {
	doc := f.doc
	f.add("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<TimeML>\n<DOCID>%s</DOCID>\n", escapeXML(nameOf(doc)))
	f.add(`<DCT><TIMEX3 %s temporalFunction="false" functionInDocument="CREATION_TIME">%s</TIMEX3></DCT>`,
		f.timeAttributes(document.Time{ID: document.CreationTimeID, Value: cmp.Or(doc.Date, "XXXX-XX-XX")}), escapeXML(doc.Date))
	f.add("\n<TEXT>")
	wordless := f.writeText()
	f.add("</TEXT>\n")

	f.instances = map[string]string{}
	var pinned []document.Relation
	for i, e := range doc.Events {
		f.instances[e.ID] = fmt.Sprintf("ei%d", i+1)
		polarity := "POS"
		if e.Status == document.Negated {
			polarity = "NEG"
		}
		f.add(`<MAKEINSTANCE eiid="%s" eventID="%s"%s tense="NONE" aspect="NONE" pos="OTHER" polarity="%s"/>`+"\n",
			f.instances[e.ID], attribute(e.ID), f.extra(` eid="%s"`, attribute(e.ID)), polarity)
		if e.Pinned.Date != "" && !f.forTieval { // tieval knows only the times in the text.
			id := fmt.Sprint("t", len(doc.Times)+len(pinned)+1)
			wordless = append(wordless, document.Time{ID: id, Value: e.Pinned.Date})
			pinned = append(pinned, document.Relation{From: id, To: e.ID, Type: document.Includes, Basis: document.ByPin})
		}
	}
	for _, t := range wordless {
		f.add("<TIMEX3 %s/>\n", f.timeAttributes(t))
	}
	links := doc.Links
	if opts.showsAll() || len(links) == 0 { // a document read from JSON has none
		links = doc.Relations
	}
	for _, r := range slices.Concat(links, pinned) {
		f.writeLink(r)
	}
	if f.coarser > 0 {
		omissions = []string{fmt.Sprintf("TimeML has no form for the value of %s, and gives a vaguer one.", counted(f.coarser, "time"))}
		f.add("<!-- %s -->\n", omissions[0])
	}
	f.add("</TimeML>\n")
	return omissions
}

func (f *tmlFile) timeAttributes(t document.Time) string {
	if t.Type == "" {
		if t.Type = document.Date; strings.Contains(t.Value, "T") {
			t.Type = document.TimeOfDay
		}
	}
	if !f.forTieval {
		var exact bool
		if t.Value, exact = timeml.Value(t); !exact {
			f.coarser++
		}
	}
	return fmt.Sprintf(`tid="%s" type="%s" value="%s"`, attribute(t.ID), attribute(string(t.Type)), attribute(t.Value))
}

func (f *tmlFile) writeLink(r document.Relation) {
	end := func(id, asEvent, asTime string) string {
		if instance, ok := f.instances[id]; ok {
			return fmt.Sprintf(`%s="%s"`, asEvent, instance)
		}
		return fmt.Sprintf(`%s="%s"`, asTime, attribute(id))
	}
	f.links++
	f.add(`<TLINK lid="l%d" relType="%s" %s %s%s origin="%s"/>`+"\n", f.links, timeml.LinkType(r.Type),
		end(r.From, "eventInstanceID", "timeID"), end(r.To, "relatedToEventInstance", "relatedToTime"),
		f.extra(` from="%s" to="%s" comment="%s"`, attribute(cmp.Or(f.instances[r.From], r.From)), attribute(cmp.Or(f.instances[r.To], r.To)), attribute(string(r.Type))),
		attribute(timeml.Origin(r)))
}

// An inlineTag is an element around a span of the text.
type inlineTag struct {
	document.Span
	name, attributes string
}

// writeText writes the text with its tags. The schema lets no tag hold another,
// so a time that overlaps an event is returned, to be written without its words.
func (f *tmlFile) writeText() (wordless []document.Time) {
	var tags []inlineTag
	events := f.doc.Events
	for _, t := range f.doc.Times {
		for len(events) > 0 && events[0].End <= t.Start {
			events = events[1:]
		}
		if !f.forTieval && len(events) > 0 && events[0].Overlaps(t.Span) {
			wordless = append(wordless, t)
		} else {
			tags = append(tags, inlineTag{t.Span, "TIMEX3", f.timeAttributes(t)})
		}
	}
	for _, e := range f.doc.Events {
		class := cmp.Or(e.Class, document.Occurrence)
		tags = append(tags, inlineTag{e.Span, "EVENT", fmt.Sprintf(`eid="%s" class="%s"`, attribute(e.ID), attribute(string(class)))})
	}
	slices.SortStableFunc(tags, func(a, b inlineTag) int { return a.Start - b.Start })
	text, at, points := f.doc.Text, 0, schema.NewCodePoints(f.doc.Text)
	for _, tag := range tags {
		start, end := max(at, tag.Start), max(at, tag.End)
		f.add("%s<%s %s%s>%s</%[2]s>", escapeXML(text[at:start]), tag.name, tag.attributes,
			f.extra(` offsets="%d %d"`, points.FromByte(tag.Start), points.FromByte(tag.End)), escapeXML(text[start:end]))
		at = end
	}
	f.buf.WriteString(escapeXML(text[at:]))
	return wordless
}

// escapeXML keeps every character at its offset. One that XML cannot hold
// becomes a space, and one that a parser or a terminal would act on a reference.
func escapeXML(s string) string {
	var b strings.Builder
	for _, r := range s {
		switch {
		case r == '&':
			b.WriteString("&amp;")
		case r == '<':
			b.WriteString("&lt;")
		case r == '>':
			b.WriteString("&gt;")
		case r == '\n' || r == '\t':
			b.WriteRune(r)
		case r < ' ' && r != '\r' || r == 0xFFFE || r == 0xFFFF:
			b.WriteByte(' ')
		case unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r):
			fmt.Fprintf(&b, "&#%d;", r)
		default:
			b.WriteRune(r)
		}
	}
	return b.String()
}

func attribute(s string) string { return strings.ReplaceAll(escapeXML(s), `"`, "&quot;") }
