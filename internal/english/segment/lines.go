package segment

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"thence/document"
)

// A line is one line of text that is not blank.
type line struct {
	words []document.Word // a slice of all the words, so it can be extended over later lines
	body  []document.Word // words, less the ">" marks of quoted e-mail; never empty
	text  string          // from the first word to the last
	width int             // in characters
}

// paragraphs groups words into lines, and the lines into runs with no blank line.
func paragraphs(text string, words []document.Word) [][]line {
	var all [][]line
	var lines []line
	first := 0
	for i, w := range words {
		breaks := 2
		if i+1 < len(words) {
			breaks = lineBreaks(text[w.End:words[i+1].Start])
		}
		if breaks > 0 {
			lines = append(lines, newLine(text, words[first:i+1]))
			first = i + 1
		}
		if breaks > 1 {
			all, lines = append(all, lines), nil
		}
	}
	return undoubled(all)
}

// undoubled joins the lines of double-spaced text, as courts type it, which
// blank lines part in the middle of their sentences.
func undoubled(all [][]line) (joined [][]line) {
	const reach, narrowest = 4, 35 // lines on each side; characters
	runsOn := func(i int) bool {   // from paragraph i to the next
		above := all[i][len(all[i])-1]
		return i+1 < len(all) && len(all[i]) == 1 && above.width >= narrowest && !above.isHeading() && !above.isRow() &&
			!strings.ContainsAny(above.lastWord(), ":;") && startsLower(all[i+1][0].body[0].Text) && markerLength(all[i+1][0].body) == 0
	}
	for i, lines := range all {
		broken := 0
		for near := max(0, i-reach); near < min(len(all), i+reach); near++ {
			broken += countIf(runsOn(near) && !isTerminal(all[near][0].lastWord()), 1)
		}
		if i > 0 && broken >= 2 && len(all[i-1]) == 1 && all[i-1][0].width >= narrowest {
			joined[len(joined)-1] = append(joined[len(joined)-1], lines...)
		} else {
			joined = append(joined, lines)
		}
	}
	return joined
}

func newLine(text string, words []document.Word) line {
	l := line{words: words, body: words, text: text[words[0].Start:words[len(words)-1].End]}
	l.width = utf8.RuneCountInString(l.text)
	for len(l.body) > 1 && consistsOf(l.body[0].Text, ">") {
		l.body = l.body[1:]
	}
	return l
}

// wordAt returns the text of words[i], or "" if there is none.
func wordAt(words []document.Word, i int) string {
	if i < len(words) {
		return words[i].Text
	}
	return ""
}

func (l line) lastWord() string { return l.body[len(l.body)-1].Text }

// isHeading reports whether l is a Markdown heading.
func (l line) isHeading() bool {
	return consistsOf(l.body[0].Text, "#") && len(l.body) > 1 && l.body[0].End < l.body[1].Start
}

// isRule reports whether l only draws something, as "-----" does.
func (l line) isRule() bool {
	return strings.Trim(l.text, "-–—=_*~#+|:>`─━═ \t") == ""
}

// isRow reports whether l has cells, set apart by bars, tabs or wide spaces.
func (l line) isRow() bool {
	const wide = 3
	bars, wideSpaces, origin := 0, 0, l.words[0].Start
	cells := l.body[markerLength(l.body):]
	for i, w := range cells {
		if w.Text == "|" || w.Text == "│" {
			bars++
		}
		if i == 0 {
			continue
		}
		space := l.text[cells[i-1].End-origin : w.Start-origin]
		if strings.Contains(space, "\t") {
			return true
		}
		if strings.Count(space, " ") >= wide && !isTerminal(cells[i-1].Text) {
			wideSpaces++
		}
	}
	return bars >= 2 || wideSpaces >= 2
}

var itemNumbers = newPattern(`\d{1,3}(?:\.\d\d?)*`, `[a-zA-Z]`, `[ivx]{2,4}`, `[IVX]{2,4}`)

// markerLength counts the words of the bullet or item number that words start with.
func markerLength(words []document.Word) int {
	first, second := wordAt(words, 0), wordAt(words, 1)
	switch {
	case utf8.RuneCountInString(first) == 1 && strings.Contains("•◦▪▫■□●○‣⁃·►▶➢➤→✓✔☐☑\uf0b7", first):
		return 1
	case first == "-" || first == "*" || first == "+" || first == "–":
		if second == "" || words[0].End < words[1].Start {
			return 1
		}
	case (second == "." || second == ")") && itemNumbers.matches(first):
		return 2
	case first == "(" && wordAt(words, 2) == ")" && itemNumbers.matches(second):
		return 3
	}
	return 0
}

var (
	days  = newPattern(`[0-3]?\d(?i:st|nd|rd|th)?`)
	years = newPattern(`[12]\d{3}s?`)
	// shortDates are dates, or times of day, only if they head a line.
	shortDates = newPattern(`\d\d?/\d\d?(?:\d\d)?`, `\d{4}-\d\d`, `[0-2]\d[0-5]\dZ?`, `[0-2]?\d[.h][0-5]\d`)
	meridiems  = newPattern(`(?i:[ap]\.?m\.?)`)
)

// dateLength counts the words of the date or time that words start with.
// It is 0 if there is none.
func dateLength(words []document.Word) int {
	n, dated := 0, false
	const longest = 12
	for ; n < min(len(words), longest); n++ {
		w, next := words[n].Text, wordAt(words, n+1)
		switch {
		case startsWithDigit(w) && (timestamps.matches(w) || years.matches(w) || shortDates.matches(w)),
			startsWithDigit(w) && days.matches(w) && (isMonth(next) || meridiems.matches(next)),
			startsUpper(w) && (isMonth(w) || periods.has(w)) && startsWithDigit(next),
			startsUpper(w) && (isMonth(w) || isWeekday(w)) && (next == "" || next == ":" || isDash(next)):
			dated = true
		case dated && (startsWithDigit(w) || isMonth(w) || meridiems.matches(w)):
		case w == "," && n > 0, startsUpper(w) && isWeekday(w), n == 0 && consistsOf(w, "[*~"):
		default:
			return countIf(dated, n)
		}
	}
	return countIf(dated, n)
}

func countIf(ok bool, n int) int {
	if ok {
		return n
	}
	return 0
}

// isLog reports whether l starts with a log level or has, near its start, a time with seconds.
func (l line) isLog() bool {
	if level := firstContent(l.body); logLevels.has(level) && (level == strings.ToUpper(level) || l.body[0].Text == "[") {
		return true
	}
	const head = 10
	return slices.ContainsFunc(l.body[:min(len(l.body), head)], func(w document.Word) bool {
		return startsWithDigit(w.Text) && timestamps.matches(w.Text) && strings.Count(w.Text, ":") >= 2
	})
}

// isField reports whether l starts with a label, as "Reported by: Ann" does.
func (l line) isField() bool {
	const longest = 4
	for i, w := range l.body[:min(len(l.body), longest+1)] {
		if w.Text == ":" {
			return i > 0 && startsUpper(l.body[0].Text) && !speechVerbs.has(l.body[i-1].Text)
		}
		if !isAlphanumeric(firstRune(w.Text)) && w.Text != "-" && w.Text != "/" {
			break
		}
	}
	return false
}

// isCapitals reports whether l has letters and all are capitals.
func (l line) isCapitals() bool {
	return strings.ContainsFunc(l.text, unicode.IsUpper) && !strings.ContainsFunc(l.text, unicode.IsLower)
}

// isTitleCase reports whether all but the little words of l have capitals.
func (l line) isTitleCase() bool {
	const little = 3
	return !slices.ContainsFunc(l.body, func(w document.Word) bool {
		return w.Text == "," || startsLower(w.Text) && len(w.Text) > little
	})
}

// dangles reports whether the last word of l needs another after it.
func (l line) dangles() bool {
	w := l.lastWord()
	inTitle := !startsLower(w) && (!isCapitalized(w) || len(l.body) == 1 || isAlphanumeric(firstRune(l.body[len(l.body)-2].Text)))
	if !inTitle && (danglers.has(w) || prepositions.has(w) || conjunctions.has(w)) {
		return true
	}
	return isLeadIn(w) || consistsOf(w, "-([“‘`&/$")
}
