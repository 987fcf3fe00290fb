package segment

import (
	"slices"
	"strings"
	"unicode/utf8"

	"thence/document"
)

// passages cuts a paragraph at the line ends that no sentence runs over.
func passages(lines []line) [][]document.Word {
	var all [][]document.Word
	first, words := 0, 0
	for i, l := range lines {
		words += len(l.words)
		if i+1 == len(lines) || (lineEnd{lines, i, lines[first]}).separates() {
			all = append(all, lines[first].words[:words])
			first, words = i+1, 0
		}
	}
	return all
}

// A lineEnd is the place between lines[at] and the next line of a paragraph.
type lineEnd struct {
	lines []line
	at    int
	head  line // the line that began the current passage
}

// separates reports whether the line end is the writer's, and not that of a
// program that wrapped the text.
func (e lineEnd) separates() bool {
	above, below := e.lines[e.at], e.lines[e.at+1]
	next := firstContent(below.body)
	switch {
	case above.isRule(), below.isRule(), above.isHeading(), below.isHeading():
		return true
	case below.isRow() && (above.isRow() || !above.dangles()), above.isRow() && !startsLower(next):
		return true
	case below.isLog() && e.head.isLog():
		return true
	case markerLength(below.body) > 0:
		return e.startsItem()
	case dateLength(below.body) > 0:
		return e.startsEntry()
	case below.isField() && e.head.isField():
		return true
	case above.dangles(), strings.ContainsRune(",;:.)]", firstRune(below.body[0].Text)):
		return false
	case below.isLog() && !e.wrapped():
		return true
	case startsLower(next):
		return above.lastWord() == ":" && !e.wrapped()
	case above.lastWord() == ",":
		const longestGreeting = 4 // "Dear Ms. Lee,"
		return len(above.body) <= longestGreeting && (isOpener(next) || !e.wrapped())
	}
	first := below.body[0].Text
	if below.isField() && !startsUpper(above.lastWord()) { // not "New" and "York: ..."
		return true
	}
	return isOpener(first) && !isLeadIn(first) || e.endsTitle() || !e.wrapped()
}

// startsItem reports whether the marker that starts the line below is a list's.
// Wrapping can put a dash there, or the number that ends a sentence.
func (e lineEnd) startsItem() bool {
	above, below := e.lines[e.at], e.lines[e.at+1]
	marker := markerLength(below.body)
	switch last := above.lastWord(); {
	case markerLength(e.head.body) > 0:
		return !startsWithDigit(below.body[0].Text) || !isMonth(last)
	case last == ":" || last == ";" || isTerminal(last):
		return true
	case marker == 1 && !isDash(below.body[0].Text):
		return true
	case e.at+2 < len(e.lines) && markerLength(e.lines[e.at+2].body) == marker:
		return true
	}
	return !above.dangles() && !e.wrapped()
}

// startsEntry reports whether the date that starts the line below heads an
// entry of its own. Wrapping can put one there in the middle of a sentence.
func (e lineEnd) startsEntry() bool {
	above, below := e.lines[e.at], e.lines[e.at+1]
	n := dateLength(below.body)
	follower := wordAt(below.body, n)
	labels := follower == ":" || follower == "]" || follower == "|" ||
		isDash(follower) && below.body[n-1].End < below.body[n].Start && !startsWithDigit(wordAt(below.body, n+1))
	last := above.lastWord()
	switch {
	case dateLength(e.head.body) > 0 && startAlike(e.head, below):
		// "logged in" can end an entry, but only wrapping ends a line with "at".
		return !needsTime.has(last) || labels || isCapitalized(follower)
	case above.dangles(), isTerminal(follower):
		return false
	case last == "," || isMonth(last) || isWeekday(last):
		return labels
	case days.matches(last) && isMonth(below.body[0].Text):
		return labels || !e.wrapped()
	}
	return labels || last == ":" || isCapitalized(follower) || below.isLog() || e.endsTitle() || !e.wrapped()
}

// startAlike reports whether two lines both start with a digit, or both do not.
func startAlike(a, b line) bool {
	return startsWithDigit(firstContent(a.body)) == startsWithDigit(firstContent(b.body))
}

// endsTitle reports whether the line above is a title by its letters.
func (e lineEnd) endsTitle() bool {
	above, below := e.lines[e.at], e.lines[e.at+1]
	if above.words[0].Start != e.head.words[0].Start {
		return false
	}
	const longestName = 45 // a shorter line of capitalised words may be a name
	return above.isCapitals() && !below.isCapitals() || above.width > longestName && above.isTitleCase() && !below.isTitleCase()
}

// wrapped reports whether the line above looks like a full line of wrapped prose.
func (e lineEnd) wrapped() bool {
	const (
		reach  = 4   // how many lines on each side show the width of the column
		widest = 200 // no one wraps at more characters
	)
	above, below := e.lines[e.at], e.lines[e.at+1]
	column := 0
	for _, l := range e.lines[max(0, e.at-reach):min(len(e.lines), e.at+1+reach)] {
		if len(l.words) > 1 { // a long address overflows the column
			column = max(column, l.width)
		}
	}
	moved := utf8.RuneCountInString(below.text[:prefixLength(below.text, func(r rune) bool { return !isSpace(r) })])
	// The slack allows for proportional type, whose lines differ in characters.
	full := above.width <= widest && 4*(above.width+1+moved) > 3*column
	return full && slices.ContainsFunc(e.lines[e.at+1:min(len(e.lines), e.at+1+reach)], isProse)
}

// isProse tells a line of running text from one of a plain list.
func isProse(l line) bool {
	return startsLower(l.body[0].Text) || slices.ContainsFunc(l.body, func(w document.Word) bool {
		return strings.ContainsRune(terminals, lastRune(w.Text))
	})
}
