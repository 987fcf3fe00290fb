package anchor

import (
	"slices"
	"sort"
	"strings"

	"thence/document"
	"thence/internal/english/lexicon"
	"thence/internal/read/timex"
)

// An Origin is what counts start from. Equal origins are one.
type Origin struct {
	Event int    // or Unnamed
	Name  string // "admission"
	Round int    // tells apart those that have one name and no event, from 0
}

// Unnamed is the Event of an origin that no event of the text stands for.
const Unnamed = none

// A Count places the start of an event against an origin, with no calendar: "on day 3".
type Count struct {
	Event  int
	Origin Origin
	// Earliest and Latest lead from the origin to the event.
	Earliest, Latest timex.Period
	Label            string // empty if the origin has no name that a reader would know
	// Follows says that it was counted from the event told before it, which no calendar date rests on.
	Follows bool
	// Retold says that its words do not count from the date of writing, as they seem to.
	Retold bool
	// Recalled says that it is an age in the history of someone whose present age is given, so the story's dates are not its own.
	Recalled bool
	Words    document.Span // that say so
}

// A counter reads the counts of a text, in order.
type counter struct {
	*reader
	tallies     []tally
	inCount     []bool // by word
	lead        []int  // by event, the mention that stands for all of its own
	origins     map[string][]int
	last        map[string]tally // by the name of its origin
	bare        *tally           // the last day with a number and no more
	movedOn     int              // the word at which a count last went forward
	isReport    bool             // it is a case report, which opens with the patient's age
	hasAge      bool             // it opens with someone's age
	hasCalendar bool
	isCase      bool           // the text is about a patient
	numbered    *tally         // the last day with a number
	rounds      map[string]int // by name, the Round that the story has reached
	placed      map[int]tally  // by event
	counts      []Count
}

// readCounts returns the counts, and the words of each phrase that may be one.
func (r *reader) readCounts() (counts []Count, phrases []document.Span) {
	c := &counter{reader: r, inCount: make([]bool, len(r.words)), last: map[string]tally{}, rounds: map[string]int{}, placed: map[int]tally{}}
	hasPatient := slices.ContainsFunc(r.words, func(w word) bool { return oneOf(w.lower, "patient", "pt", "hospital", "clinic") })
	c.hasAge = strings.Contains(strings.ReplaceAll(r.doc.Text[:r.span(r.sentences[0]).End], "-", " "), " year old")
	c.isCase, c.isReport = hasPatient || c.hasAge, c.hasAge && slices.ContainsFunc(r.words, func(w word) bool { return w.lower == "patient" })
	for s := range r.sentences {
		c.findTallies(s)
	}
	if len(c.tallies) == 0 {
		return nil, nil
	}
	c.hasCalendar = r.doc.Date != "" || slices.ContainsFunc(r.doc.Times, func(t document.Time) bool {
		_, isKnown := timex.Bounds(t.Value)
		return isKnown
	})
	c.findOrigins()
	for i := range c.tallies {
		t := &c.tallies[i]
		events := c.counted(t)
		if len(events) > 0 && t.Kind != timex.Lasting || t.Kind == timex.Numbered {
			phrases = append(phrases, c.span(t.phrase))
		}
		if len(events) > 0 && c.resolve(t, events[0]) {
			for _, e := range events {
				c.place(e, *t)
			}
		}
		if !t.Back && t.Most > 0 && t.Kind != timex.Age {
			c.movedOn = t.first
		}
	}
	return c.counts, phrases
}

func (r *reader) span(p phrase) document.Span { return r.words[p.first].Cover(r.words[p.end-1].Span) }

func (c *counter) findTallies(s int) {
	sentence := c.sentences[s]
	words := c.words[sentence.first:sentence.end]
	if !slices.ContainsFunc(words, func(w word) bool { return w.time != none || mayCount(w.lower) }) {
		return
	}
	found := timex.FindCounts(c.doc.Text, c.span(sentence))
	for i, w := range words { // "On admission" is a count of no days.
		if oneOf(w.lower, "admission", "presentation") && i > 0 && oneOf(words[i-1].lower, "on", "at", "upon") && c.lowerAt(sentence.first, sentence.first+i+1) != "day" {
			found = append(found, timex.Count{Span: words[i-1].Span, Kind: timex.Away, Distance: timex.Distance{Unit: timex.Day}, Open: true})
		}
	}
	slices.SortStableFunc(found, func(a, b timex.Count) int { return a.Start - b.Start })
	for _, count := range found {
		t := tally{Count: count, landmark: none}
		t.first = sentence.first + sort.Search(len(words), func(i int) bool { return words[i].End > count.Start })
		t.end = sentence.first + sort.Search(len(words), func(i int) bool { return words[i].Start >= count.End })
		isClinical := count.Kind == timex.Elapsed || count.Kind == timex.Lasting || count.Kind == timex.Numbered && count.End-count.Start <= len("D10")
		if t.first >= t.end || isClinical && !c.isCase || count.Open && !c.findLandmark(&t) {
			continue
		}
		c.findPreposition(&t)
		for w := t.first; w < t.end; w++ {
			c.inCount[w] = true
		}
		c.tallies = append(c.tallies, t)
	}
}

func mayCount(w string) bool {
	return strings.Contains(w, "day") || strings.HasPrefix(w, "pod") || strings.HasPrefix(w, "hd") || len(w) > 1 && w[0] == 'd' && w[1] <= '9' || strings.HasPrefix(w, "age") ||
		oneOf(w, "admission", "presentation", "when", "history", "after", "before", "post", "later", "prior")
}

// findPreposition widens a phrase to its preposition, and finds its head.
func (c *counter) findPreposition(t *tally) {
	i := t.first - 1
	if c.lowerAt(t.first, i) == "of" && lexicon.PartsOfTimes.Has(c.lowerAt(t.first, i-1)) { // "on the morning of day 3"
		i -= 2
	}
	for lexicon.TimeModifiers.Has(c.lowerAt(t.first, i)) && c.words[i].lower != "least" || oneOf(c.lowerAt(t.first, i), "just", "only") {
		i--
	}
	if w := c.lowerAt(t.first, i); lexicon.BeforeTimes.Has(w) || oneOf(w, "within", "least", "under", "past", "every") {
		t.preposition, t.first = w, i
	}
	t.head = none
	for w := t.first; w < t.end; w++ {
		if head := c.words[w].head; (head < t.first || head >= t.end) && (t.head == none || !c.isContent(t.head)) {
			t.head = w
		}
	}
	t.head = max(t.head, t.first)
}

// place records the first count of an event.
func (c *counter) place(event int, t tally) {
	if _, has := c.placed[event]; has || c.lead[event] == t.origin.Event || c.doc.Events[event].Status == document.Hypothetical {
		return
	}
	count := Count{Event: event, Origin: t.origin, Label: t.label(), Follows: t.follows, Retold: t.Kind == timex.Ago, Words: c.span(t.phrase)}
	count.Recalled = t.Kind == timex.Age && c.hasAge
	count.Earliest, count.Latest = t.periods()
	c.placed[event], c.counts = t, append(c.counts, count)
}
