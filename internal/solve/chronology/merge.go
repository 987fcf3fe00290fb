package chronology

import (
	"cmp"
	"slices"
	"time"

	"thence/document"
	"thence/internal/model"
	"thence/internal/model/builtin"
)

// A Merger makes one chronology of several documents. Each keeps its own order,
// and an undated line stays beside its neighbours. A happening that several of
// them tell, in whatever words, has one line with all their Sources.
type Merger struct {
	Filter Filter
	// Model says which lines tell one happening. If it is nil or has no Joiner, the built-in one does.
	Model *model.Model
	Memo  *Memo // of that model, if any

	documents [][]*placed
	mail      letters
	minor     int // lines that were not merged, since they are not wanted
}

// Add adds the lines of a document, and keeps little of the rest of it.
func (m *Merger) Add(doc *document.Document) {
	if m.mail == nil {
		m.mail = letters{}
	}
	lines := m.Filter.mark(doc)
	if m.Filter.least() != document.Minor {
		m.minor += m.Filter.narrow(lines).LeftOut[document.Minor]
		lines = slices.DeleteFunc(lines, func(l marked) bool { return l.Worth == document.Minor })
	}
	var kept []*placed
	letterAt, cast, text := m.mail.of(doc), castOf(doc), newText(doc)
	for _, p := range place(lines, doc.Written(), len(m.documents)) {
		event := p.Sources[0].Event
		block := doc.BlockAt(event.Start)
		p.kind, p.cast, p.text = block.Kind, cast, text
		if l := letterAt(event.Start); l == nil || groupOf(p.Line) != "" || event.Span == (document.Span{}) || !l.repeats(p, block) {
			kept = append(kept, p)
		}
	}
	noteOrder(doc, kept)
	m.documents = append(m.documents, kept)
}

// View returns the merged lines that the Filter lets through.
func (m *Merger) View() View {
	lines := slices.Concat(m.documents...)
	all := fuse(lines, join(m.model(), m.Memo, lines))
	markOrderConflicts(all)
	for _, own := range m.documents {
		follow(own)
	}
	v := m.Filter.narrow(m.inOrder(all))
	v.LeftOut[document.Minor] += m.minor
	return v
}

func (m *Merger) model() *model.Model {
	if m.Model != nil && m.Model.Joiner != nil {
		return m.Model
	}
	own, err := builtin.Or("")
	if err != nil {
		panic(err) // It is compiled in, and its own tests load it.
	}
	return own
}

// inOrder puts the lines in one zone, and then in order. A time that names no zone is taken to be in that one.
func (m *Merger) inOrder(all []*fused) (sorted []marked) {
	lines := make([]document.Line, len(all))
	for i, f := range all {
		lines[i] = f.Line
	}
	_, offset := time.Time{}.In(document.InOneZone(lines)).Zone()
	for i, f := range all {
		if f.Line = lines[i]; f.zoned {
			f.at = f.at.Add(time.Duration(offset) * time.Second)
		}
	}
	compare := func(a, b *fused) int { return cmp.Or(section(a.Line)-section(b.Line), a.at.Compare(b.at)) }
	slices.SortStableFunc(all, compare)

	// Among the lines of one moment, each waits for those before it in its documents.
	earlier, done := map[*fused][]*fused{}, map[*fused]bool{}
	for _, own := range m.documents {
		for i := 1; i < len(own); i++ {
			if a, b := own[i-1].fused, own[i].fused; compare(a, b) == 0 {
				earlier[b] = append(earlier[b], a)
			}
		}
	}
	var add func(lines []*fused)
	add = func(lines []*fused) {
		for _, f := range lines {
			if !done[f] {
				done[f] = true
				add(earlier[f])
				sorted = append(sorted, f.marked)
			}
		}
	}
	add(all)
	return sorted
}

// A placed line is one document's account of a happening.
type placed struct {
	marked
	moment
	kind   document.BlockKind // of the block that tells it
	cast   *cast              // of its document
	text   text
	before []*placed // the lines that its document firmly puts after it
	fused  *fused
}

// A moment is that by which a line is sorted among other documents'.
type moment struct {
	at    time.Time
	zoned bool
}

// place gives a document's lines moments that never go backwards. An undated line
// takes that of the dated line before it, or else of the one after it.
func place(lines []marked, written document.When, index int) []*placed {
	now := time.Date(10000, 1, 1, 0, 0, 0, 0, time.UTC)
	if written.IsBounded() {
		now = written.End.Add(-time.Second)
	}
	out := make([]*placed, len(lines))
	var at time.Time
	zoned, isZoned := false, written.Zoned // at and now
	for i, line := range lines {
		line.Sources = slices.Clone(line.Sources)
		for r := range line.Sources {
			line.Sources[r].Index = index
		}
		switch {
		case line.When.IsBounded() && (line.When.Start.After(at) || !line.IsReal()):
			at, zoned = line.When.Start, line.When.Zoned
		case line.Status == document.Future && written.IsBounded() && now.After(at):
			at, zoned = now, isZoned
		}
		out[i] = &placed{marked: line, moment: moment{at, zoned}}
		if source := line.Sources[0]; source.Author != "" && source.Date != "" {
			out[i].standByMessage()
		}
	}
	for _, p := range slices.Backward(out) {
		if p.at.IsZero() {
			p.at, p.zoned = now, isZoned
		}
		now, isZoned = p.at, p.zoned
	}
	return out
}
