package export

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"thence/document"
	"thence/internal/schema"
)

// renderTimeML writes TimeML 1.2.1 as TempEval-3 lays it out. The attributes
// offsets, from, to and MAKEINSTANCE's eid are extras: every reader in
// tieval fails without them.
func renderTimeML(buf *bytes.Buffer, entry Entry, opts Options) {
	doc := entry.Doc
	fmt.Fprintf(buf, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<TimeML>\n<DOCID>%s</DOCID>\n", escapeXML(nameOf(entry.Doc)))
	fmt.Fprintf(buf, `<DCT><TIMEX3 tid="t0" type="%s" value="%s" temporalFunction="false" functionInDocument="CREATION_TIME">%s</TIMEX3></DCT>`,
		typeOfDate(doc.Date), attribute(cmp.Or(doc.Date, "XXXX-XX-XX")), escapeXML(doc.Date))
	buf.WriteString("\n<TEXT>")
	writeTagged(buf, doc.Text, inlineTags(doc))
	buf.WriteString("</TEXT>\n")

	instances := map[string]string{}
	for i, e := range doc.Events {
		instances[e.ID] = fmt.Sprintf("ei%d", i+1)
		polarity := "POS"
		if e.Status == document.Negated {
			polarity = "NEG"
		}
		fmt.Fprintf(buf, `<MAKEINSTANCE eiid="%s" eventID="%s" eid="%[2]s" tense="NONE" aspect="NONE" pos="OTHER" polarity="%s"/>`+"\n",
			instances[e.ID], attribute(e.ID), polarity)
	}
	end := func(id, asEvent, asTime string) string {
		if instance, ok := instances[id]; ok {
			return fmt.Sprintf(`%s="%s"`, asEvent, instance)
		}
		return fmt.Sprintf(`%s="%s"`, asTime, attribute(id))
	}
	links := doc.Links
	if opts.showsAll() || len(links) == 0 { // a document read from JSON has none
		links = doc.Relations
	}
	for i, r := range links {
		fmt.Fprintf(buf, `<TLINK lid="l%d" relType="%s" %s %s from="%s" to="%s" comment="%s"/>`+"\n", i+1, linkType(r.Type),
			end(r.From, "eventInstanceID", "timeID"), end(r.To, "relatedToEventInstance", "relatedToTime"),
			attribute(cmp.Or(instances[r.From], r.From)), attribute(cmp.Or(instances[r.To], r.To)), attribute(string(r.Type)))
	}
	writePinnedDates(buf, doc, len(links))
	buf.WriteString("</TimeML>\n")
}

// writePinnedDates gives each pinned date a TIMEX3 that has no words, and a link.
func writePinnedDates(buf *bytes.Buffer, doc *document.Document, links int) {
	count := 0
	for i, e := range doc.Events {
		if e.Pinned.Date == "" {
			continue
		}
		count++
		fmt.Fprintf(buf, `<TIMEX3 tid="t%d" type="%s" value="%s"/>`+"\n", len(doc.Times)+count, typeOfDate(e.Pinned.Date), attribute(e.Pinned.Date))
		fmt.Fprintf(buf, `<TLINK lid="l%d" relType="IS_INCLUDED" eventInstanceID="ei%d" relatedToTime="t%d" from="ei%[2]d" to="t%[3]d" comment="pin"/>`+"\n",
			links+count, i+1, len(doc.Times)+count)
	}
}

func typeOfDate(value string) document.TimeType {
	if strings.Contains(value, "T") {
		return document.TimeOfDay
	}
	return document.Date
}

// linkType returns the nearest TimeML relation. TimeML has none for starts
// alone, so those are written as MATRES writes them.
func linkType(t document.RelationType) string {
	switch t {
	case document.Includes:
		return "INCLUDES"
	case document.Simultaneous, document.StartsWith:
		return "SIMULTANEOUS"
	}
	return "BEFORE"
}

// An inlineTag is an element around a span of the text.
type inlineTag struct {
	document.Span
	name, attributes string
}

func inlineTags(doc *document.Document) []inlineTag {
	tags := mapped(doc.Times, func(t document.Time) inlineTag {
		return inlineTag{t.Span, "TIMEX3", fmt.Sprintf(`tid="%s" type="%s" value="%s"`, attribute(t.ID), attribute(string(t.Type)), attribute(t.Value))}
	})
	for _, e := range doc.Events {
		class := cmp.Or(e.Class, document.Occurrence)
		tags = append(tags, inlineTag{e.Span, "EVENT", fmt.Sprintf(`eid="%s" class="%s"`, attribute(e.ID), attribute(string(class)))})
	}
	slices.SortStableFunc(tags, func(a, b inlineTag) int { return cmp.Or(a.Start-b.Start, b.End-a.End) })
	return tags
}

// writeTagged writes text with the tags in it. XML elements must nest, so a
// tag that would cross the end of another ends with it.
func writeTagged(buf *bytes.Buffer, text string, tags []inlineTag) {
	var open []inlineTag
	at, points := 0, schema.NewCodePoints(text)
	advance := func(to int) {
		for len(open) > 0 && open[len(open)-1].End <= to {
			last := open[len(open)-1]
			fmt.Fprintf(buf, "%s</%s>", escapeXML(text[at:last.End]), last.name)
			at, open = last.End, open[:len(open)-1]
		}
		buf.WriteString(escapeXML(text[at:to]))
		at = to
	}
	for _, tag := range tags {
		advance(tag.Start)
		if len(open) > 0 {
			tag.End = min(tag.End, open[len(open)-1].End)
		}
		fmt.Fprintf(buf, `<%s %s offsets="%d %d">`, tag.name, tag.attributes, points.FromByte(tag.Start), points.FromByte(tag.End))
		open = append(open, tag)
	}
	advance(len(text))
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
