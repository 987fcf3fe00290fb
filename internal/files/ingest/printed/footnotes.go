package printed

import (
	"regexp"
	"strings"
	"sync"

	"thence/document"
)

var (
	noteMark = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?:\[?(\d{1,3})[.)\]]?|([*†‡]+))([\p{Lu}"“].*)?$`)
	})
	month = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?i:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)(?i:\b|uary|ruary|ch\b|il\b|e\b|y\b|ust\b|t\b|tember|ober|ember)`)
	})
)

// splitNotes parts the lines of a page into its text and its footnotes, which
// would otherwise cut the sentence that runs on to the next page.
func (r *reader) splitNotes(lines []line) (text, notes []line) {
	called := map[string]bool{} // the marks in the text so far
	var note *line              // the last line, if it is of a note
	for i, l := range lines {
		mark, rest, marked := l.mark(called)
		small := l.size < 0.93*r.bodySize
		switch {
		case note != nil && l.baseline > note.baseline && l.size < 1.1*note.size:
		case len(text) == 0:
			note = nil
		case marked && called[mark] && l.words[0].raised && l.baseline-lines[i-1].baseline > 1.5*l.size,
			small && isLowest(lines, i, r.bodySize) && (marked || interrupts(text[len(text)-1], l)):
			note = &lines[i]
		default:
			note = nil
		}
		if note == nil {
			for _, w := range l.words[1:] {
				for mark := range strings.SplitSeq(w.Text, ",") {
					called[mark] = called[mark] || w.raised
				}
			}
			text = append(text, l)
			continue
		}
		if marked && (note == &lines[i] || l.words[0].raised || called[mark] || endsSentence(note.lastWord())) {
			l.pieces[0].Text, l.pieces[0].Raised, l.starts = rest, false, true
		}
		l.kind, note = document.Footnote, &lines[i]
		notes = append(notes, l)
	}
	return text, notes
}

// mark returns the mark of a note with which the line starts, and what is left of its first word.
func (l line) mark(called map[string]bool) (mark, rest string, ok bool) {
	first := l.words[0]
	if first.raised {
		return first.Text, "", len(first.Text) <= 4
	}
	match := noteMark().FindStringSubmatch(first.Text)
	if match == nil || len(l.pieces) < 2 {
		return "", "", false
	}
	mark = match[1] + match[2]
	return mark, match[3], called[mark] || len(match[3]) > 2 && !month().MatchString(match[3]) || match[3] == "" && !month().MatchString(l.pieces[1].Text) && !startsLow(l.pieces[1].Text)
}

// isLowest reports whether line i stands under text of the body's size, with none under it.
func isLowest(lines []line, i int, bodySize float64) bool {
	const reach = 200 // lines
	under := false
	for _, other := range lines[max(0, i-reach):min(len(lines), i+reach)] {
		if other.size >= 0.93*bodySize && other.measure.overlaps(lines[i].words.extent()) {
			if other.baseline > lines[i].baseline {
				return false
			}
			under = under || other.size < 1.12*bodySize
		}
	}
	return under
}

// interrupts reports whether small print stands apart under a sentence that is not finished.
func interrupts(above, small line) bool {
	full := above.words.extent().right > above.measure.right-0.25*above.measure.width()
	return full && !endsSentence(above.lastWord()) && above.size > small.size && small.baseline-above.baseline > 1.6*above.size && small.kind != document.TableRow
}
