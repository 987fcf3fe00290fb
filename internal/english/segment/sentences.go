package segment

import (
	"slices"
	"strings"
	"unicode"

	"thence/document"
)

// sentenceLength returns how many of words make up their first sentence,
// judging by punctuation alone.
func sentenceLength(text string, words []document.Word) int {
	for i := 0; i < len(words); i++ {
		mark := words[i].Text
		if !strings.ContainsRune(terminals, lastRune(mark)) {
			continue
		}
		end := i + 1
		for end < len(words) && trails(text, words, end) {
			end++
		}
		end += citationLength(words, end)
		if end < len(words) && endsSentence(words[:i+1], end > i+1, words[end:]) {
			return end
		}
		i = end - 1
	}
	return len(words)
}

// trails reports whether words[i], which follows a terminal mark, still belongs
// to that mark's sentence, as a closing quote or bracket does.
func trails(text string, words []document.Word, i int) bool {
	w := words[i]
	space := text[words[i-1].End:w.Start]
	touchesNext := i+1 < len(words) && words[i+1].Start == w.End
	switch {
	case consistsOf(w.Text, ")]}”»"):
		return true
	case consistsOf(w.Text, `"'’*_`):
		return space == "" || !touchesNext && lineBreaks(space) == 0 && consistsOf(w.Text, `"'’`)
	}
	return !isAlphanumeric(firstRune(w.Text)) && lineBreaks(space) == 0 && emoticons.matches(w.Text)
}

// citationLength counts the words of the footnote marks, as in "ended.[3][4]", at words[i].
func citationLength(words []document.Word, i int) int {
	end := i
	for end+2 < len(words) && words[end].Start == words[end-1].End && words[end].Text == "[" && words[end+2].Text == "]" {
		end += 3
	}
	return end - i
}

// endsSentence reports whether the last word of sentence, a terminal mark or an
// abbreviation, ends it. Closed says that a quote or bracket closes before rest.
func endsSentence(sentence []document.Word, closed bool, rest []document.Word) bool {
	last := sentence[len(sentence)-1]
	if consistsOf(rest[0].Text, ",;:") || isTerminal(rest[0].Text) {
		return false
	}
	next := firstContent(rest)
	switch {
	case last.End == rest[0].Start && last.Text != "。" && !isCapitalized(rest[0].Text) && rest[0].Text != "I":
		return false
	case isItemNumber(sentence):
		return false
	case !isTerminal(last.Text):
		return abbreviationEnds(sentence, closed, rest)
	case isEllipsis(sentence):
		return startsUpper(next) && next != "I"
	case closed && strings.ContainsAny(last.Text, "!?"):
		return !startsLower(next) && !startsWithSpeaker(rest)
	case startsLower(next):
		return !closed && (last.Text != "." || !mayEndInAbbreviation(sentence))
	}
	return true
}

// firstContent returns the first of words that is no opening quote, bracket or other mark.
func firstContent(words []document.Word) string {
	const mostMarks = 4
	for _, w := range words[:min(len(words), mostMarks)] {
		if isAlphanumeric(firstRune(w.Text)) {
			return w.Text
		}
	}
	return ""
}

// isItemNumber reports whether sentence is no more than the "2." of a list item.
func isItemNumber(sentence []document.Word) bool {
	return len(sentence) <= 2 && markerLength(sentence) == len(sentence)
}

func isEllipsis(sentence []document.Word) bool {
	n := len(sentence)
	mark := sentence[n-1].Text
	return consistsOf(mark, ".…") && (mark != "." || n > 1 && sentence[n-2].Text == ".")
}

// mayEndInAbbreviation reports whether the full stop that ends sentence, with
// no capital after it, may be that of an abbreviation that we do not list.
func mayEndInAbbreviation(sentence []document.Word) bool {
	if len(sentence) < 2 {
		return true
	}
	const longest = 4
	word := sentence[len(sentence)-2].Text
	usesCapitals := isCapitalized(firstContent(sentence))
	return len(word) <= longest && unicode.IsLetter(firstRune(word)) &&
		(usesCapitals || !strings.ContainsAny(strings.ToLower(word), "aeiouy"))
}

// startsWithSpeaker reports whether words start like "Ann Lee asked."
func startsWithSpeaker(words []document.Word) bool {
	const longestName = 3
	verb := slices.IndexFunc(words[:min(len(words), longestName+1)], func(w document.Word) bool { return !startsUpper(w.Text) })
	return verb > 0 && speechVerbs.has(words[verb].Text) && (words[0].Text == "I" || !isOpener(words[0].Text))
}

// abbreviationEnds reports whether the abbreviation that is the last word of
// sentence also ends it, when rest follows.
func abbreviationEnds(sentence []document.Word, closed bool, rest []document.Word) bool {
	n := len(sentence)
	word, next := sentence[n-1].Text, firstContent(rest)
	if !startsUpper(next) {
		return false
	}
	if isLeadIn(word) {
		isStreet := (word == "St." || word == "Dr.") && n > 2 && isCapitalized(sentence[n-2].Text)
		return isStreet && isOpener(next)
	}
	// "At 5 p.m. Smith left" has had no room for a clause.
	const longestPhrase = 5
	if n <= longestPhrase && prepositions.has(sentence[0].Text) && !isOpener(next) {
		return false
	}
	// "U.S." and "Inc." can be part of a longer name; "p.m." and "etc." cannot.
	if startsLower(word) || meridiems.matches(word) || word == "B.C." || word == "A.D." {
		return next == "I" || isOpener(next) || isCapitalized(next) && !qualifiesTime(rest)
	}
	return isOpener(next) || closed && isCapitalized(next)
}

// qualifiesTime reports whether words start with a day or a time zone, as after "5 p.m.".
func qualifiesTime(words []document.Word) bool {
	const longestZone = 3
	for _, w := range words[:min(len(words), longestZone)] {
		if zoneWords.has(w.Text) {
			return true
		}
		if !startsUpper(w.Text) {
			break
		}
	}
	return isWeekday(words[0].Text) || isMonth(words[0].Text)
}
