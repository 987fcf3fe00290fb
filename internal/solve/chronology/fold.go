package chronology

import (
	"slices"
	"sort"
	"strings"

	"thence/document"
	"thence/internal/read/timex"
)

// reach is how many events on each side may take an event into their line.
const reach = 16

// SetWorth makes each event of doc Notable, or Minor if it adds nothing to the
// lines of the others.
func SetWorth(doc *document.Document) {
	items := newItems(doc)
	fold(items)
	for i, it := range items {
		if doc.Events[i].Worth = document.Notable; it.folded {
			doc.Events[i].Worth = document.Minor
		}
	}
}

// An item is a line that may yet be folded.
type item struct {
	document.Line
	Event    document.Event
	Sentence document.Span
	words    []string // of the summary
	folded   bool

	lead          string // the last few words before the event's
	isAsked       bool   // its sentence is a question
	isDatedInText bool   // its sentence gives its date
}

// newItems returns an item for each event, in text order.
func newItems(doc *document.Document) []*item {
	items := make([]*item, len(doc.Events))
	for i, e := range doc.Events {
		line := newLine(doc, e)
		items[i] = &item{Line: line, Event: e, Sentence: sentenceOf(doc, e), words: splitWords(line.Summary)}
		items[i].readSentence(doc)
	}
	return items
}

func (it *item) readSentence(doc *document.Document) {
	const leadBytes = 80
	it.lead = doc.Text[max(0, it.Event.Start-leadBytes):it.Event.Start]
	it.isAsked = strings.HasSuffix(strings.TrimRight(doc.Text[it.Sentence.Start:it.Sentence.End], `"”’')`), "?")
	first := sort.Search(len(doc.Times), func(i int) bool { return doc.Times[i].End > it.Sentence.Start })
	it.isDatedInText = it.When.Unit != document.NoUnit && slices.ContainsFunc(doc.Times[first:min(len(doc.Times), first+reach)], func(t document.Time) bool {
		bounds, ok := timex.Bounds(t.Value)
		return ok && t.Overlaps(it.Sentence) && bounds.Start.Equal(it.When.Start)
	})
}

// fold marks the items that add nothing to the other lines.
func fold(items []*item) {
	byID := map[string]*item{}
	for i, it := range items {
		byID[it.Event.ID] = it
		first := byID[it.Event.SameAs]
		it.folded = first != nil && first != it && !it.hasOwnDate(first) ||
			it.isPassingMention() || it.isSmallTalk() || it.isScaffolding(sentenceMates(items, i))
	}
	for i, it := range items {
		for _, mate := range sentenceMates(items, i) {
			it.takeDateOf(mate)
		}
	}
	// Going backwards leaves the first of two equal lines.
	for i, it := range slices.Backward(items) {
		it.folded = it.folded || slices.ContainsFunc(sentenceMates(items, i), it.isToldBy)
	}
	foldRetellings(items)
	foldBareFirstMentions(items, byID)
}

// sentenceMates returns the other items near items[i] in its sentence.
func sentenceMates(items []*item, i int) []*item {
	var mates []*item
	for _, other := range items[max(0, i-reach):min(len(items), i+reach+1)] {
		if other != items[i] && other.Sentence == items[i].Sentence {
			mates = append(mates, other)
		}
	}
	return mates
}

// hasOwnDate reports whether it has a date that host's line would not show.
func (it *item) hasOwnDate(host *item) bool {
	return it.When.Unit != document.NoUnit && !host.When.Within(it.When)
}

// takeDateOf dates "she refused to sign" by the signing. Otherwise the line
// would be listed, for its date's sake, among what did not happen.
func (it *item) takeDateOf(denied *item) {
	if it.Status == document.Happened && denied.Status == document.Negated && it.mentions(denied) && denied.mentions(it) &&
		it.When.Unit == document.NoUnit && denied.hasOwnDate(it) && denied.When.Within(it.When) {
		it.When = denied.When
	}
}

// isPassingMention reports whether the line would be a bare "the meeting".
func (it *item) isPassingMention() bool {
	if it.When.Unit != document.NoUnit || it.Event.Summary == "" || strings.Contains(it.Summary, "…") {
		return false
	}
	isBare := (it.IsReal() || len(it.words) == 1) && len(it.words) <= 2 && len(contentWords(it.words)) <= 1
	return isBare || it.IsReal() && it.isSetting()
}

// isSetting reports whether the line is only the noun of "in his farewell speech".
func (it *item) isSetting() bool {
	lead := splitWords(it.lead)
	at := len(lead) - len(it.words)
	return len(it.words) == 3 && len(contentWords(it.words[:1])) == 0 && at >= 0 && isPreposition(lead[at]) &&
		slices.Equal(lead[at+1:], it.words[:2]) && strings.EqualFold(it.words[2], it.Event.Text)
}

// isSmallTalk reports whether the line is a question or a letter's courtesy.
func (it *item) isSmallTalk() bool {
	line := " " + strings.Join(it.words, " ") + " "
	return it.isAsked && !it.IsReal() || it.Status != document.Happened && slices.ContainsFunc([]string{
		" i hope you ", " we hope you ", " hope this ", " i look forward ", " we look forward ", " thank you ",
		" let me know ", " let us know ", " not hesitate ", " feel free ",
	}, func(phrase string) bool { return strings.Contains(line, phrase) })
}

// isScaffolding reports whether it is a "said" that has no content, or whose
// content has its own line and hides no date of the saying.
func (it *item) isScaffolding(mates []*item) bool {
	verb := splitWords(it.Event.Text)
	if len(verb) == 0 || !it.IsReal() {
		return false
	}
	at := slices.Index(it.words, verb[0])
	isReporting := it.Event.Class == document.Reporting
	if verb[0] == "according" || isReporting && isBareSaying(verb[0]) && (at == 0 || at == len(it.words)-1 || isPreposition(it.words[at+1])) {
		return true
	}
	return at >= 0 && slices.ContainsFunc(mates, func(mate *item) bool {
		source := contentWords(splitWords(mate.AttributedTo))
		if len(source) == 0 || mate.AttributedTo == it.AttributedTo || it.isDatedInText && it.hasOwnDate(mate) {
			return false
		}
		isSpeaker := slices.Contains(it.words[:at], source[0]) || isBareSaying(verb[0]) && slices.Contains(it.words, source[0])
		return isSpeaker && (isReporting || isSubset(splitWords(mate.Event.Text), it.words[at:]))
	})
}

func isPreposition(word string) bool {
	return slices.Contains([]string{"in", "on", "at", "to", "from", "during", "by", "via"}, word)
}

func isBareSaying(verb string) bool {
	return slices.Contains([]string{"said", "says", "say", "saying", "added", "adding", "stated"}, verb)
}

// isToldBy reports whether host's line makes its own needless.
func (it *item) isToldBy(host *item) bool {
	if host.folded || it.hasOwnDate(host) || it.isRecountedBy(host) {
		return false
	}
	if it.Status == document.Hypothetical && host.Status == document.Happened && it.mentions(host) {
		return true // or "he left to buy milk" would list the leaving as hypothetical
	}
	if !host.mentions(it) {
		return it.Status == document.Hypothetical && it.mentions(host) && it.novelty(host) <= 3
	}
	if !it.mentions(host) {
		// A noun's own line may add a detail or two, but not enough for a line.
		return it.novelty(host) <= 3 && (host.IsReal() || !it.IsReal() || it.novelty(host) == 0)
	}
	// Each tells both events, so one line must go.
	if host.hasOwnDate(it) {
		return true
	}
	mine, theirs := it.novelty(host), host.novelty(it)
	isPlan := (it.Status == document.Future) != (host.Status == document.Future)
	switch {
	case mine > 0 && theirs > 0 && mine+theirs > 5:
		return false
	case it.IsReal() == host.IsReal() && mine != theirs && !isPlan:
		return mine < theirs
	}
	return host.weight() >= it.weight()
}

// isRecountedBy reports whether host tells of it from another time, as "she
// learned that he had left" does.
func (it *item) isRecountedBy(host *item) bool {
	return it.IsReal() && !it.mentions(host) && (host.isDatedInText && it.AttributedTo != host.AttributedTo ||
		slices.Contains(host.words, "that") && slices.Contains(it.words, "had"))
}

func (it *item) mentions(other *item) bool {
	return isSubset(splitWords(other.Event.Text), it.words)
}

// novelty counts the content words of its summary that other's lacks.
func (it *item) novelty(other *item) int {
	count := 0
	for _, word := range contentWords(it.words) {
		if !slices.Contains(other.words, word) {
			count++
		}
	}
	return count
}

// weight chooses between two events that share a line. "The board plans to add
// a roof" stands where the adding does, but "it agreed to sell" where the
// agreeing does, and "the alarm failed to sound" where the failing does.
func (it *item) weight() int {
	switch {
	case it.Event.Class == document.IntensionalState && it.Status == document.Ongoing:
		return 0
	case !it.IsReal():
		return 1
	case it.Status == document.Ongoing:
		return 2
	case it.Status == document.Future:
		return 3
	case it.Event.Class == document.Aspectual:
		return 4
	}
	return 5
}

// foldBareFirstMentions folds "the war" where a later mention of it is part of a
// line with the same date: "the war began".
func foldBareFirstMentions(items []*item, byID map[string]*item) {
	for i, it := range items {
		first := byID[it.Event.SameAs]
		if first == nil || first.folded || len(first.words) > 3 || len(first.words) == 0 || !it.mentions(first) ||
			!strings.EqualFold(first.words[len(first.words)-1], first.Event.Text) {
			continue
		}
		first.folded = slices.ContainsFunc(sentenceMates(items, i), func(host *item) bool {
			return host != first && !host.folded && host.IsReal() && host.mentions(it) && host.When.Label == first.When.Label
		})
	}
}

// foldRetellings folds a line that an earlier sentence has given word for word
// and with the same date, as a lead repeats its headline. An undated line may
// be a second event, unless it is one source's claim again.
func foldRetellings(items []*item) {
	type telling struct {
		words, when, source string
		status              document.Status
	}
	told := map[telling]bool{}
	for _, it := range items {
		key := telling{strings.Join(it.words, " "), it.When.Label, "", it.Status}
		isVague := it.IsReal() && it.When.Unit == document.NoUnit
		if it.folded || isVague && it.AttributedTo == "" {
			continue
		}
		if isVague { // "my watch" is reported as "his watch"
			key = telling{strings.Join(slices.DeleteFunc(slices.Clone(it.words), isPossessive), " "), "", it.AttributedTo, it.Status}
		}
		it.folded, told[key] = told[key], true
	}
}
