package anchor

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"thence/document"
	"thence/internal/english/lexicon"
)

// maxTitleWords is how many words besides its date a heading may have.
const maxTitleWords = 8

// loneReach is how many sentences a document's only dated heading covers. It
// may be no more than a dateline, so it is not trusted far.
const loneReach = 5

// maxTies bounds the times of one stamp: a day, an hour, a range.
const maxTies = 3

// A stamp is the times that date a sentence by their place alone.
type stamp struct {
	times   []int
	kind    Kind
	until   int  // if the kind is Begins: the time that closes the range
	heading bool // it stands on a line of its own and dates the lines below
	end     int  // of a heading: the first sentence that it cannot cover
}

// findStamps returns the stamp, if any, of each sentence.
func (r *reader) findStamps() []stamp {
	stamps := make([]stamp, len(r.sentences))
	headings, last := 0, 0
	for s := range r.sentences {
		if kind := r.blockOf(r.sentences[s]).Kind; kind == document.Message || kind == document.Furniture {
			continue
		}
		if stamps[s] = r.heading(s); stamps[s].heading && !r.isListed(s) {
			headings, last = headings+1, s
		} else {
			stamps[s] = r.leadingStamp(s)
		}
	}
	r.diary = headings > 1
	// One date at the top says when the text was written, not when things happened.
	if headings == 1 && (r.isDateOfWriting(stamps[last].times[0]) || r.isDateline(last)) {
		stamps[last] = stamp{}
	} else if headings == 1 && !r.isMarkedHeading(r.sentences[last]) {
		stamps[last].end = last + 1 + loneReach
	}
	return stamps
}

func (r *reader) isDateOfWriting(t int) bool {
	day, _, _ := strings.Cut(r.doc.Times[t].Value, "T")
	return day != "" && strings.HasPrefix(r.doc.Date, day)
}

// isDateline reports whether the heading s is a bare date at the top, and the
// first sentence below tells of another day, as the lead of a news story does.
func (r *reader) isDateline(s int) bool {
	if s > 0 || len(r.sentences) == 1 {
		return false
	}
	hasOtherWords := slices.ContainsFunc(r.words[:r.sentences[0].end], func(w word) bool { return w.time == none && hasLetter(w.Text) })
	lead := r.words[r.sentences[1].first:r.sentences[1].end]
	return !hasOtherWords && slices.ContainsFunc(lead, func(w word) bool { return w.time != none && strings.HasSuffix(w.lower, "day") && w.lower != "today" })
}

// heading reads a line such as "## 3 March 2024" or "Clinic visit, 3 March".
func (r *reader) heading(s int) stamp {
	if !r.isTitle(s) {
		return stamp{}
	}
	p := r.sentences[s]
	for i := p.first; i < p.end; i++ {
		if t := r.words[i].time; t != none && r.isPoint(t) {
			if r.labelsOtherDate(p.first, i) || r.hasOwnEvent(p, i) || r.opensWithCode(p) {
				break
			}
			found, _ := r.timesFrom(t)
			found.heading, found.end = true, len(r.sentences)
			return found
		}
	}
	return stamp{}
}

// isListed reports whether s is one of several lines in a row that each give a date and a figure: "May 2014: 388 users".
func (r *reader) isListed(s int) bool {
	isFigure := func(s int) bool {
		if s < 0 || s >= len(r.sentences) || r.isMarkedHeading(r.sentences[s]) {
			return false
		}
		words := r.words[r.sentences[s].first:r.sentences[s].end]
		return words[0].time != none && slices.ContainsFunc(words, func(w word) bool { return w.time == none && w.POS == "NUM" })
	}
	return isFigure(s) && (isFigure(s-1) || isFigure(s+1))
}

// isTitle reports whether sentence s is a short line without a finite verb.
func (r *reader) isTitle(s int) bool {
	if kind := r.blockOf(r.sentences[s]).Kind; kind == document.Heading || kind == document.Entry {
		return kind == document.Heading
	}
	if !r.opensLine(s) || s+1 < len(r.sentences) && !r.opensLine(s+1) {
		return false
	}
	p, others := r.sentences[s], 0
	for _, w := range r.words[p.first:p.end] {
		if w.time == none && hasLetter(w.Text) {
			others++
			if oneOf(w.Tag, "VBD", "VBZ", "VBP", "VBN", "MD") {
				return false
			}
		}
	}
	return others == 0 || others <= maxTitleWords && r.words[p.end-1].Text != "."
}

// labelsOtherDate tells a field such as "Date of birth: ..." from a heading.
func (r *reader) labelsOtherDate(first, time int) bool {
	for _, w := range r.words[first:time] {
		if oneOf(w.lower, "birth", "dob", "d.o.b.", "born", "due", "deadline", "updated", "published", "copyright",
			"©", "expires", "expiry", "next", "since", "until", "by", "before", "after") {
			return true
		}
	}
	return false
}

// opensWithCode tells the row "550208 - 3/15/01" from a heading, which may have a smaller number.
func (r *reader) opensWithCode(p phrase) bool {
	const shortest = 4 // digits
	w := r.words[p.first]
	return w.time == none && len(w.Text) >= shortest && strings.Trim(w.Text, "0123456789") == "" && !r.isMarkedHeading(p)
}

// hasOwnEvent tells the list item "09:14 rollback of the release" from a heading.
func (r *reader) hasOwnEvent(p phrase, time int) bool {
	if r.isMarkedHeading(p) {
		return false
	}
	for _, w := range r.words[time:p.end] {
		if w.event != none {
			return true
		}
	}
	return false
}

// leadingStamp reads the start of a log line or list item: "- 09:14 UTC: ...".
func (r *reader) leadingStamp(s int) stamp {
	p := r.sentences[s]
	i := p.first
	for i < p.end && r.words[i].time == none && (!hasLetter(r.words[i].Text) || isLogLevel(r.words[i].Text)) {
		i++
	}
	if i == p.end || r.words[i].time == none || !r.isPoint(r.words[i].time) {
		return stamp{}
	}
	found, end := r.timesFrom(r.words[i].time)
	entry := r.blockOf(p)
	isEntry := entry.Kind == document.Entry && entry.Start >= r.words[p.first].Start
	if end >= p.end && !isEntry {
		return stamp{}
	}
	next := r.words[min(end, p.end-1)]
	initial, _ := utf8.DecodeRuneInString(next.Text)
	numeric := unicode.IsDigit(rune(r.words[i].Text[0])) && strings.ContainsAny(r.doc.Times[found.times[0]].Text, ":-/")
	separated := lexicon.Dashes.Has(next.Text) || oneOf(next.Text, ":", "|", "]", ")", "*", "**", ">")
	restarts := unicode.IsUpper(initial) && unicode.IsDigit(rune(r.words[end-1].Text[0])) // "1998 Moved to Lyon"
	if stamped := isEntry || separated || r.opensLine(s) && (numeric || restarts); !stamped {
		return stamp{}
	}
	for t := found.times[0]; t < len(r.times) && r.times[t].first < end; t++ {
		r.spent[t] = true
	}
	return found
}

// timesFrom gathers a run of times such as "Monday, 09:14-09:20", and returns
// the word after it.
func (r *reader) timesFrom(t int) (found stamp, end int) {
	for {
		found.times = append(found.times, t)
		p := r.times[t]
		if last := r.rangeEnd(t, ""); last != none && r.doc.Times[last].Type == r.doc.Times[t].Type {
			found.kind, found.until = Begins, last
			return found, r.times[last].end
		}
		if t++; t == len(r.times) || len(found.times) == maxTies || !r.isPoint(t) {
			return found, p.end
		}
		next, joint := r.times[t], r.lowerAt(p.head, p.end)
		adjoins := next.first == p.end || next.first == p.end+1 && (lexicon.Dashes.Has(joint) || oneOf(joint, ",", "at", "|"))
		if !adjoins || r.lowerAt(p.head, next.first) == "" {
			return found, p.end
		}
	}
}

func (r *reader) isMarkedHeading(sentence phrase) bool {
	return r.blockOf(sentence).Kind == document.Heading
}

func (r *reader) blockOf(sentence phrase) document.Block {
	return r.doc.BlockAt(r.words[sentence.end-1].Start)
}

func (r *reader) opensLine(s int) bool {
	if s == 0 {
		return true
	}
	first := r.sentences[s].first
	return strings.ContainsAny(r.doc.Text[r.words[first-1].End:r.words[first].Start], "\n\r")
}

// firstVerb returns the event that a log line is about, whatever the parse
// makes of its clipped grammar: its first verb, if no subordinate clause opens.
func (r *reader) firstVerb(s int) int {
	p := r.sentences[s]
	for _, w := range r.words[p.first:p.end] {
		if oneOf(w.Tag, "WDT", "WP", "WRB", "TO") || oneOf(w.lower, "that", "after", "before", "because", "since", "following") {
			break
		}
		if w.event != none && oneOf(w.Tag, "VBD", "VBN", "VBZ", "VBP") && w.rel != "amod" && !isLogLevel(w.Text) {
			return w.event
		}
	}
	return none
}

// applyStamp dates the main events of sentence s, and hints at the others.
func (r *reader) applyStamp(s int, from stamp, confidence float64) {
	if from.times == nil {
		return
	}
	for _, e := range r.mains[s] {
		r.stampEvent(e, from, confidence)
	}
	p := r.sentences[s]
	for _, w := range r.words[p.first:p.end] {
		if w.event != none && len(r.ties[w.event]) == 0 {
			r.stampEvent(w.event, from, Hinted)
		}
	}
}

func (r *reader) stampEvent(e int, from stamp, confidence float64) {
	event := r.doc.Events[e]
	if !r.undated(e) && !r.onlyEndsAfter(e, from.times[0]) || event.Status == document.Future && !r.isUpcoming(from.times[0]) {
		return
	}
	kind := from.kind
	switch {
	case r.isPastPerfect(r.events[e]):
		kind = NotAfter
	case r.shifts[e] == away:
		confidence = Hinted
	case confidence == Stated:
	case event.Class == document.State, r.shifts[e] == soon && r.doc.Times[from.times[len(from.times)-1]].Type == document.TimeOfDay:
		confidence = Hinted
	}
	r.ties[e] = nil
	for _, t := range from.times {
		r.tie(e, t, kind, confidence)
	}
	if kind == Begins && !from.heading && confidence == Stated && r.ties[e] != nil {
		r.endAt(e, from.until, confidence)
	}
	for i := range r.ties[e] {
		if r.ties[e][i].Source = FromLine; from.heading {
			r.ties[e][i].Source = FromHeading
		}
	}
}

// onlyEndsAfter reports whether all that dates an event is a limit beyond the
// time t, as in "09:14 Suspended until Friday".
func (r *reader) onlyEndsAfter(event, t int) bool {
	stamp, known := r.doc.Times[t].Bounds()
	return known && !slices.ContainsFunc(r.firstTies(event), func(own Tie) bool {
		limit, ok := r.doc.Times[own.Time].Bounds()
		return own.Kind != NotAfter || !ok || limit.Start.Before(stamp.End)
	})
}

func hasLetter(s string) bool { return strings.ContainsFunc(s, unicode.IsLetter) }

func isLogLevel(s string) bool {
	return oneOf(s, "TRACE", "DEBUG", "INFO", "NOTICE", "WARN", "WARNING", "ERROR", "FATAL", "CRITICAL")
}

// undated reports whether nothing better than a hint dates the event.
func (r *reader) undated(event int) bool {
	return !slices.ContainsFunc(r.firstTies(event), func(t Tie) bool { return t.Confidence > Hinted })
}

func (r *reader) firstTies(event int) []Tie {
	return r.ties[event][:min(len(r.ties[event]), maxTies)]
}
