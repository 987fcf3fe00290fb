package export

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"thence/document"
	"thence/internal/page"
	"thence/internal/read/timex"
	"thence/internal/schema"
	"thence/internal/solve/chronology"
)

// pageWriter holds its entries until the end, since a page shows their text.
type pageWriter struct {
	w       io.Writer
	opts    Options
	entries []Entry
	failed  failures
	isCopy  bool // it is to be sent, and not worked in
	// wrap makes the output from the view, as JSON, and the chronology in it.
	wrap func(title string, data []byte, shown view) ([]byte, error)
}

func newHTML(w io.Writer, opts Options) Writer {
	opts.NoReasons = true // in its plain text
	return &pageWriter{w: w, opts: opts, isCopy: true, wrap: func(title string, data []byte, shown view) ([]byte, error) {
		var plain bytes.Buffer
		err := renderText(&plain, shown, Options{}, true)
		return []byte(page.ReadOnly(title, data, plain.String()).HTML), err
	}}
}

// NewPageView returns a Writer of the [page.View] that the html format holds.
func NewPageView(w io.Writer, opts Options) Writer {
	return &pageWriter{w: w, opts: opts, wrap: func(_ string, data []byte, _ view) ([]byte, error) { return data, nil }}
}

func (p *pageWriter) Write(entry Entry) error {
	if entry.Err == nil {
		p.entries = append(p.entries, entry)
	} else {
		p.failed.add(entry)
	}
	return nil
}

func (p *pageWriter) Close() error {
	if len(p.entries) == 0 && !p.opts.Merge {
		return nil
	}
	shown := p.chronology(p.opts.Filter.Least)
	shown.unread = p.failed.notes()
	var v page.View
	notes := shown.unread
	if p.isCopy && p.opts.Filter.Narrows() {
		entries := excerpts(p.entries, shown.rows)
		if entries == nil {
			entries = []Entry{{Doc: &document.Document{}}}
		}
		v = newPageView(entries, mapped(shown.rows, pageLine))
		notes = append([]string{"This copy holds only the passages of its lines."}, shown.omissions()...)
	} else {
		var register *chronology.Register // A copy has no filters.
		if !p.isCopy {
			register = chronology.NewRegister(mapped(p.entries, func(e Entry) *document.Document { return e.Doc }))
		}
		v = newPageView(p.entries, pageLines(shown.rows, p.chronology(document.Minor).rows, func(r row) page.Line {
			line := pageLine(r)
			if register != nil {
				line.Names = mapped(register.Names(r.Line), Plain)
			}
			return line
		}))
		if register != nil {
			v.People = mapped(register.People(), Plain)
		}
	}
	v.Title = cmp.Or(shown.name, v.Title)
	if p.isCopy && len(v.Documents) > 0 {
		v.Documents[0].Warnings = append(v.Documents[0].Warnings, notes...)
	}
	data, err := schema.Marshal(v, "", "")
	if err == nil {
		data, err = p.wrap(v.Title, data, shown)
	}
	if err == nil {
		_, err = p.w.Write(data)
	}
	return err
}

// chronology returns the view that the other formats would show.
func (p *pageWriter) chronology(least document.Worth) view {
	opts := p.opts
	opts.Filter.Least = least
	if len(p.entries) == 1 {
		return newView(p.entries[0].Doc, opts)
	}
	c := newCollection(opts)
	for _, entry := range p.entries {
		c.add(entry.Doc)
	}
	return c.merged()
}

// An eventKey names an event among several documents.
type eventKey struct {
	document int
	id       string
}

// lineIndex says which line tells of each event.
func lineIndex(lines []page.Line) map[eventKey]int {
	index := map[eventKey]int{}
	for i, l := range lines {
		for _, s := range l.Sources {
			index[eventKey{s.Document, s.Event}] = i
		}
	}
	return index
}

// pageLines returns the lines that are shown and, folded among them, those of
// all the other events: any event in the text can be selected.
func pageLines(shown, every []row, spell func(row) page.Line) []page.Line {
	lines := mapped(shown, spell)
	index := lineIndex(lines)
	foldedBefore, next := make([][]page.Line, len(lines)+1), 0
	for _, r := range every {
		isFolded := false
		for _, p := range r.places {
			if i, isShown := index[eventKey{p.Index, p.Event.ID}]; isShown {
				next = i + 1
			} else {
				isFolded = true
			}
		}
		if isFolded {
			line := spell(r)
			line.Folded, line.Sources = true, slices.DeleteFunc(line.Sources, func(s page.Source) bool {
				_, isShown := index[eventKey{s.Document, s.Event}]
				return isShown
			})
			foldedBefore[next] = append(foldedBefore[next], line)
		}
	}
	all := append([]page.Line{}, foldedBefore[0]...)
	for i, line := range lines {
		all = append(append(all, line), foldedBefore[i+1]...)
	}
	// A section may begin with a folded line, or have no other.
	slices.SortStableFunc(all, func(a, b page.Line) int { return cmp.Compare(a.Section, b.Section) })
	return all
}

func pageLine(r row) page.Line {
	date, notes := r.columns()
	line := page.Line{When: date, Bounds: r.When, Until: r.Until, Status: r.Status, Summary: r.Summary, Notes: notes}
	line.Worth, line.AttributedTo = r.Worth, r.AttributedTo
	if !r.When.Start.IsZero() {
		line.First = r.When.Start.Format(time.DateOnly)
	}
	if !r.When.End.IsZero() {
		line.Last = r.When.End.Add(-time.Second).Format(time.DateOnly)
	}
	if !r.IsReal() {
		line.Section = heading(r.section())
		if r.When.Unit == document.NoUnit { // A mere bound says nothing of what never was.
			line.When = ""
		}
	}
	for _, p := range r.places {
		line.Sources = append(line.Sources, page.Source{Document: p.Index, Event: p.Event.ID, Place: p.String(), Key: sourceKey(r.Line, p.Source)})
		line.Group, line.Pinned = cmp.Or(line.Group, p.Event.Pinned.Group), line.Pinned || p.Event.Pinned != document.Pinned{}
	}
	return line
}

func newPageView(entries []Entry, lines []page.Line) page.View {
	v := page.View{Title: fmt.Sprintf("%d documents", len(entries)), Lines: lines, Documents: []page.Document{}}
	if len(entries) == 1 {
		v.Title = cmp.Or(nameOf(entries[0].Doc), "Timeline")
	}
	index := lineIndex(lines)
	for i, entry := range entries {
		markPinnedOrder(entry.Doc, i, lines, index)
		v.Documents = append(v.Documents, page.Document{
			Name: nameOf(entry.Doc), Date: Plain(entry.Doc.Date), Written: entry.Doc.Written(), Text: inert(unwrapped(entry.Doc)),
			Mentions: pageMentions(entry.Doc, i, index), Warnings: pageWarnings(entry.Doc.Warnings),
		})
	}
	tellRepeatsApart(entries, lines)
	v.Draw()
	return v
}

func pageMentions(doc *document.Document, number int, lines map[eventKey]int) []page.Mention {
	mentions := []page.Mention{}
	at := schema.NewCodeUnits(doc.Text).FromByte
	byHappening := map[string]int{}
	for _, e := range doc.Events {
		if line, ok := lines[eventKey{number, e.ID}]; ok {
			byHappening[e.First()] = line
		}
	}
	for _, e := range doc.Events {
		line, isCited := lines[eventKey{number, e.ID}]
		if other, ok := byHappening[e.First()]; ok {
			if !isCited {
				line = other
			}
			mentions = append(mentions, page.Mention{ID: e.ID, Start: at(e.Start), End: at(e.End), Line: line, Again: !isCited, Reasons: mapped(e.Reasons, pageReason)})
		}
	}
	kinds := map[document.TimeType]string{document.Date: "Date", document.TimeOfDay: "Time", document.Duration: "Duration", document.Set: "Repeating"}
	for _, t := range doc.Times {
		mentions = append(mentions, page.Mention{ID: t.ID, Start: at(t.Start), End: at(t.End), Line: -1, Kind: kinds[t.Type], Value: Plain(timex.Spell(t.Value))})
	}
	slices.SortStableFunc(mentions, func(a, b page.Mention) int { return a.Start - b.Start })
	return mentions
}

func pageReason(r document.Reason) page.Reason {
	return page.Reason{Basis: string(r.Basis), Text: Plain(r.Text), Confidence: schema.Rounded(r.Confidence), Mentions: append([]string{}, r.Mentions...)}
}

// pageWarnings gives the first few warnings.
func pageWarnings(warnings []document.Warning) []string {
	const most = 4
	messages := mapped(warnings[:min(most, len(warnings))], func(w document.Warning) string {
		message := Plain(w.Message)
		_, size := utf8.DecodeRuneInString(message)
		return strings.ToUpper(message[:size]) + message[size:] + "."
	})
	if len(warnings) > most {
		messages = append(messages, fmt.Sprintf("The JSON format lists all %d warnings.", len(warnings)))
	}
	return messages
}

// unwrapped joins the lines that a mail program or a typist broke within a
// sentence, which a narrower pane would break again. The offsets stay as they are.
func unwrapped(doc *document.Document) string {
	const shortest = 50 // bytes of a line that was broken for its length
	text := []byte(doc.Text)
	for _, s := range doc.Sentences {
		for i := 1; i < len(s); i++ {
			lo, hi := s[i-1].End, s[i].Start
			if lo >= hi || strings.TrimLeft(doc.Text[lo:hi], " \r") != "\n" || doc.Text[hi] == '>' {
				continue
			}
			before := doc.Text[max(0, lo-shortest):lo]
			if kind := doc.BlockAt(lo).Kind; len(before) == shortest && !strings.Contains(before, "\n") && kind != document.Message && kind != document.Furniture {
				copy(text[lo:hi], strings.Repeat(" ", hi-lo))
			}
		}
	}
	return string(text)
}

// inert replaces the characters that could reorder or hide the text on a page.
// The offsets stay as they are.
func inert(text string) string {
	const wordJoiner = '\u2060'
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\f' || r == '\v' || r == '\u0085':
			return '\n'
		case unicode.IsControl(r) && !unicode.IsSpace(r), unicode.Is(unicode.Bidi_Control, r):
			return wordJoiner
		}
		return r
	}, text)
}
