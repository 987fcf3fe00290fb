package chronology

import (
	"slices"
	"strings"
	"time"

	"thence/document"
	"thence/internal/read/timex"
)

// A Part is one document's share of a merged chronology.
type Part struct {
	Lines []Line
	Date  string // of writing, or ""
}

// Merge returns one chronology of all the parts. Each part keeps its own order,
// and an undated line stays beside its neighbours. An event that several parts
// report has one line with all their Reports.
func Merge(parts []Part) []Line {
	var all []*placed
	known := tellings{}
	for i, part := range parts {
		for _, p := range place(part, i) {
			if first := known.match(p); first != nil {
				first.absorb(p)
			} else {
				known.add(p)
				all = append(all, p)
			}
		}
	}
	slices.SortStableFunc(all, func(a, b *placed) int { return a.at.Compare(b.at) })
	lines := make([]Line, len(all))
	for i, p := range all {
		lines[i] = p.Line
	}
	sortSections(lines)
	return lines
}

// A placed line has the moment by which it is sorted among other documents.
type placed struct {
	Line
	at    time.Time
	words []string // the content words of the summary
}

// place gives a part's lines moments that never go backwards. An undated line
// takes that of the dated line before it, or else of the one after it.
func place(part Part, index int) []*placed {
	now := time.Date(10000, 1, 1, 0, 0, 0, 0, time.UTC)
	if written, ok := timex.Bounds(part.Date); ok {
		now = written.End.Add(-time.Second)
	}
	out := make([]*placed, len(part.Lines))
	var at time.Time
	for i, line := range part.Lines {
		line.Reports = slices.Clone(line.Reports)
		for r := range line.Reports {
			line.Reports[r].Document = index
		}
		switch {
		case line.When.IsBounded() && (line.When.Start.After(at) || !line.IsReal()):
			at = line.When.Start
		case line.Status == document.Future && part.Date != "" && now.After(at):
			at = now
		}
		out[i] = &placed{Line: line, at: at, words: contentWords(splitWords(line.Summary))}
	}
	for _, p := range slices.Backward(out) {
		if p.at.IsZero() {
			p.at = now
		}
		now = p.at
	}
	return out
}

// absorb makes other's reports p's, and keeps the best of what each says.
func (p *placed) absorb(other *placed) {
	if len(other.words) > len(p.words) {
		p.Summary, p.words = other.Summary, other.words
	}
	if other.When.within(p.When) && !p.When.within(other.When) {
		p.When = other.When
		if other.When.IsBounded() {
			p.at = other.at
		}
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
	p.Reports = append(p.Reports, other.Reports...)
}

// tellings holds the lines so far by their event's word, with and without
// their date, so that finding a match does not scan them all.
type tellings map[[2]string][]*placed

// maxCandidates is how many lines under one key are compared.
const maxCandidates = 64

func (p *placed) keys() [][2]string {
	word := strings.ToLower(p.Reports[0].Event.Text)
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
	if min(p.When.Unit, other.When.Unit) >= Day {
		needed = 2
	} else if p.When.IsBounded() && other.When.IsBounded() {
		needed = 3
	}
	switch {
	case other.Reports[len(other.Reports)-1].Document == p.Reports[0].Document, p.Status != other.Status:
		return false
	case !p.When.within(other.When) && !other.When.within(p.When):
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
