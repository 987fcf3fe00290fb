package chronology

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"thence/document"
)

// A Merger makes one chronology of several documents. Each keeps its own order,
// and an undated line stays beside its neighbours. An event that several of them
// report has one line with all their Sources.
type Merger struct {
	Filter Filter

	count  int // of documents
	lines  []*placed
	known  tellings
	mail   letters
	groups map[string]*placed // the line of each group that pins name
	minor  int                // lines that were not merged, since they are not wanted
}

// Add adds the lines of a document, and keeps none of the rest of it.
func (m *Merger) Add(doc *document.Document) {
	if m.known == nil {
		m.known, m.mail, m.groups = tellings{}, letters{}, map[string]*placed{}
	}
	lines := m.Filter.mark(doc)
	if m.Filter.least() != document.Minor {
		m.minor += m.Filter.narrow(lines).LeftOut[document.Minor]
		lines = slices.DeleteFunc(lines, func(l marked) bool { return l.Worth == document.Minor })
	}
	letterAt := m.mail.of(doc)
	for _, p := range place(lines, doc.Written(), m.count) {
		group, at := groupOf(p.Line), p.Sources[0].Event.Start
		block := doc.BlockAt(at)
		if l := letterAt(at); l != nil && group == "" && p.Sources[0].Event.Span != (document.Span{}) && l.repeats(p, block) {
			continue
		}
		first := m.groups[group]
		if (first == nil || isRepeated(p.Line)) && block.Kind != document.Message {
			first = m.known.match(p)
		}
		if first != nil {
			first.absorb(p)
		} else {
			m.known.add(p)
			first, m.lines = p, append(m.lines, p)
		}
		if group != "" && !isRepeated(p.Line) {
			m.groups[group] = first
		}
	}
	m.count++
}

// View returns the merged lines that the Filter lets through.
func (m *Merger) View() View {
	m.sort()
	lines := make([]marked, len(m.lines))
	for i, p := range m.lines {
		lines[i] = p.marked
	}
	v := m.Filter.narrow(lines)
	v.LeftOut[document.Minor] += m.minor
	return v
}

// sort puts the lines in one zone, and then in order. A time that names no zone is taken to be in that one.
func (m *Merger) sort() {
	lines := make([]document.Line, len(m.lines))
	for i, p := range m.lines {
		lines[i] = p.Line
	}
	_, offset := time.Time{}.In(document.InOneZone(lines)).Zone()
	for i, p := range m.lines {
		p.Line = lines[i]
	}
	reading := func(p *placed) time.Time {
		if p.zoned {
			return p.at.Add(time.Duration(offset) * time.Second)
		}
		return p.at
	}
	slices.SortStableFunc(m.lines, func(a, b *placed) int { return cmp.Or(section(a.Line)-section(b.Line), reading(a).Compare(reading(b))) })
}

// A placed line has the moment by which it is sorted among other documents.
type placed struct {
	marked
	at    time.Time
	zoned bool     // at is
	words []string // the content words of the summary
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
		out[i] = &placed{marked: line, at: at, zoned: zoned, words: contentWords(splitWords(line.Summary))}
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

// absorb makes other's sources p's, and keeps the best of what each says.
func (p *placed) absorb(other *placed) {
	if len(other.words) > len(p.words) {
		p.Summary, p.words = other.Summary, other.words
	}
	if other.When.Within(p.When) && !p.When.Within(other.When) {
		p.When, p.Inferred = other.When, other.Inferred
		if other.When.IsBounded() {
			p.at, p.zoned = other.at, other.zoned
		}
	}
	if p.When.Label == "" && other.IsRelative() {
		p.When, p.Offset = other.When, other.Offset
	}
	if p.When.Label == other.When.Label {
		p.Inferred = p.Inferred && other.Inferred
	}
	p.Guessed = p.Guessed && other.Guessed
	p.Earliest = max(p.Earliest, other.Earliest)
	// "T24" makes a whole day sort after the moments within it.
	if l := other.Latest; l != "" && (p.Latest == "" || l+"T24" < p.Latest+"T24") {
		p.Latest = l
	}
	if p.IsRelative() {
		p.Earliest, p.Latest = "", ""
	}
	if isBelow(p.Worth, other.Worth) {
		p.Worth = other.Worth
	}
	// What one document states as a fact is no longer a mere claim.
	if other.AttributedTo == "" {
		p.AttributedTo = ""
	} else if p.AttributedTo != "" && !strings.Contains(p.AttributedTo, other.AttributedTo) {
		p.AttributedTo += " and " + other.AttributedTo
	}
	if p.Until.Label == "" {
		p.Until = other.Until
	}
	p.offTopic, p.outOfRange = p.offTopic && other.offTopic, p.outOfRange || other.outOfRange
	p.Sources = append(p.Sources, other.Sources...)
	if obeyPins(&p.Line); other.Sources[0].Event.Pinned.Date != "" {
		p.at = other.at
	}
}

// tellings holds the lines so far by their event's word, with and without
// their date, so that finding a match does not scan them all.
type tellings map[[2]string][]*placed

// maxCandidates is how many lines under one key are compared.
const maxCandidates = 64

func (p *placed) keys() [][2]string {
	word := strings.ToLower(p.Sources[0].Event.Text)
	if p.When.Label == "" {
		return [][2]string{{word}}
	}
	return [][2]string{{word, p.When.Label}, {word}}
}

func (t tellings) add(p *placed) {
	for _, key := range p.keys() {
		if len(t[key]) < maxCandidates {
			t[key] = append(t[key], p)
		}
	}
}

// match returns the one earlier line that tells the same event as p, or nil.
func (t tellings) match(p *placed) *placed {
	for _, key := range p.keys() {
		found := slices.DeleteFunc(slices.Clone(t[key]), func(other *placed) bool { return !p.isSameEvent(other) })
		if len(found) == 1 {
			return found[0]
		}
	}
	return nil
}

// isSameEvent reports whether two documents agree on a date and one's words
// hold all of the other's. The vaguer the dates, the more words must agree.
func (p *placed) isSameEvent(other *placed) bool {
	short, long := p, other
	if len(short.words) > len(long.words) {
		short, long = long, short
	}
	needed := 4
	if min(p.When.Unit, other.When.Unit) >= document.Day {
		needed = 2
	} else if p.When.IsBounded() && other.When.IsBounded() {
		needed = 3
	}
	switch {
	case other.Sources[len(other.Sources)-1].Index == p.Sources[0].Index, p.Status != other.Status, areParted(p.Line, other.Line):
		return false
	case p.IsRelative() && other.IsRelative() && p.When.Label != other.When.Label:
		return false
	case !p.When.Within(other.When) && !other.When.Within(p.When):
		return false
	case len(short.words) < needed:
		return false
	case slices.ContainsFunc(short.words, isPronoun) && needed > 2: // "he" may be anyone
		return false
	case p.isPassive() != other.isPassive():
		return isSubset(short.words, long.words)
	}
	return isSubsequence(short.words, long.words)
}

func isPronoun(word string) bool {
	return slices.Contains([]string{"i", "we", "he", "she", "it", "they", "him", "them"}, word)
}

func (p *placed) isPassive() bool {
	return slices.ContainsFunc(splitWords(p.Summary), func(word string) bool { return word == "was" || word == "were" || word == "been" })
}
