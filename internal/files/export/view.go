package export

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"thence/document"
	"thence/internal/solve/chronology"
)

// A view is a chronology that is ready to show: all its text is Plain.
type view struct {
	title    string // the document's name; empty if merged
	date     string // of writing, if known
	written  document.When
	name     string // of the case, if it is merged and has one
	unchosen int
	merged   bool
	rows     []row

	documents int
	// The rest say what is left out: see omissions.
	leftOut                        map[document.Worth]int
	offTopic, outOfRange, unplaced int
	about, unread                  []string
}

// A row is a line and the places that tell of it.
type row struct {
	document.Line
	places    []place
	dateAside bool // its date is among its notes, and not in the date column
}

// A place is a source, with what its document says about it.
type place struct {
	document.Source
	remarks
}

type remarks struct {
	reasons   []string
	conflicts []string // the warnings that the text contradicts itself here
}

func (p place) String() string {
	if p.Event.Pinned.Added {
		return p.Document
	}
	if p.Page > 0 || p.Line == 0 {
		return p.Document + " " + p.Cite()
	}
	return fmt.Sprintf("%s:%d", p.Document, p.Line)
}

func (r row) sources() string {
	return strings.Join(mapped(r.places, place.String), ", ")
}

// notes says how far the line can be taken as a past fact.
func (r row) notes() []string {
	return slices.Concat(r.dateNotes(), r.witnessNotes(), r.conflictNotes(place.String))
}

// conflictNotes say on what the sources disagree, and what each says.
func (r row) conflictNotes(cite func(place) string) []string {
	return mapped(r.Conflicts, func(c document.Conflict) string {
		accounts := mapped(c.Accounts, func(a document.Account) string {
			return Plain(a.Says) + " in " + strings.Join(mapped(a.Sources, func(i int) string { return cite(r.places[i]) }), " and ")
		})
		return fmt.Sprintf("sources conflict on the %s: %s", c.Kind, strings.Join(accounts, "; "))
	})
}

func (r row) dateNotes() []string {
	var notes []string
	if r.Offset.Label != "" && !r.IsRelative() && r.When.Unit < document.Day && r.Offset.Earliest == r.Offset.Latest {
		notes = append(notes, r.Offset.Label) // It may say more than the date does.
	}
	if r.Inferred && (r.IsReal() || r.When.Unit != document.NoUnit) {
		notes = append(notes, "date inferred")
	}
	switch r.Status {
	case document.Future:
		notes = append(notes, "planned")
	case document.Ongoing:
		notes = append(notes, "ongoing")
	}
	if until := r.Until.Label; until != "" {
		if day, clock, ok := strings.Cut(until, " "); ok && r.Until.Unit > document.Day && strings.HasPrefix(r.When.Label, day+" ") {
			until = clock
		}
		word := "until "
		if strings.Contains(until, " to ") {
			word = "ends "
		}
		notes = append(notes, word+until)
	}
	if slices.ContainsFunc(r.places, func(p place) bool { return p.conflicts != nil }) {
		notes = append(notes, "the text conflicts")
	}
	return notes
}

func (r row) witnessNotes() (notes []string) {
	switch source := r.AttributedTo; source {
	case "":
	case "he", "she", "they", "it":
		notes = append(notes, source+" said")
	default:
		notes = append(notes, "according to "+source)
	}
	if author := r.places[0].Author; !strings.Contains(r.Summary, author) {
		notes = append(notes, "from "+author)
	}
	return notes
}

// section returns the heading under which a line that is not real goes.
func (r row) section() string {
	switch r.Status {
	case document.Negated:
		return "did not happen"
	case document.Hypothetical:
		return "hypothetical"
	}
	return ""
}

// nameOf returns what a reader knows a document by.
func nameOf(doc *document.Document) string { return Plain(cmp.Or(doc.ID, doc.File)) }

// A collection gathers the lines of documents, and keeps none of their text
// beyond the sentences that the lines cite.
type collection struct {
	opts    Options
	merger  chronology.Merger
	remarks []map[string]remarks // for each document, by event id
}

func newCollection(opts Options) *collection {
	return &collection{opts: opts, merger: chronology.Merger{Filter: opts.Filter, Model: opts.Model, Memo: opts.Memo}}
}

func (c *collection) add(doc *document.Document) {
	c.merger.Add(doc)
	c.remarks = append(c.remarks, remarksOn(doc, c.opts))
}

func (c *collection) merged() view {
	v := showing(c.merger.View(), c.opts, c.remarks...)
	v.merged, v.name = true, Plain(c.opts.Name)
	return v
}

func newView(doc *document.Document, opts Options) view {
	v := showing(opts.Filter.View(doc), opts, remarksOn(doc, opts))
	v.title, v.date, v.written = nameOf(doc), doc.Date, doc.Written()
	return v
}

func showing(shown chronology.View, opts Options, all ...map[string]remarks) view {
	return view{
		rows: newRows(shown.Lines, all...), documents: len(all),
		leftOut: shown.LeftOut, offTopic: shown.OffTopic, outOfRange: shown.OutOfRange, unchosen: shown.Unchosen, about: opts.Filter.About,
	}
}

func newRows(lines []document.Line, all ...map[string]remarks) []row {
	rows := mapped(lines, func(l document.Line) row {
		l.Summary, l.AttributedTo = Plain(l.Summary), Plain(l.AttributedTo)
		l.When.Label, l.Offset.Label = Plain(l.When.Label), Plain(l.Offset.Label) // An offset may name its origin in the text's words.
		return row{Line: l, places: mapped(l.Sources, func(s document.Source) place {
			s.Document, s.Sentence, s.Event.Text = Plain(s.Document), Plain(s.Sentence), Plain(s.Event.Text)
			s.Author, s.Date = Plain(s.Author), Plain(s.Date)
			return place{s, all[s.Index][s.Event.ID]}
		})}
	})
	setLooseDatesAside(rows)
	includeNamedDays(rows)
	return rows
}
