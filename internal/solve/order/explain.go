package order

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"thence/document"
	"thence/internal/english/syntax"
	"thence/internal/read/anchor"
	"thence/internal/read/timex"
)

// These bound the reasons of one event.
const (
	maxChain   = 4 // inferences from a bound back to its date
	maxPinned  = 3
	maxReasons = 12
)

// An explainer says why each event of a solved document is where it is.
type explainer struct {
	*reporter
	pins    map[string][]document.Relation // by the ids that they name
	direct  [][]step                       // by rank, every confident step from it
	arrival []step                         // by rank, the nearest step that leads to it
	names   map[string]string              // of events and times, by id
	values  map[string]string              // of pinned dates, by id

	event   int // that is being explained
	reasons []document.Reason
	told    [][2]int // the pairs of events whose order the reasons give
}

// explain sets the Reasons of each event. The relations derived are not the
// user's own, though they have the basis ByPin.
func (r *reporter) explain(derived []document.Relation) {
	if r == nil {
		return
	}
	x := &explainer{
		reporter: r, direct: r.line.confidentSteps(r.beliefs.pairs), pins: map[string][]document.Relation{}, arrival: make([]step, len(r.line.groups)),
		names: map[string]string{document.CreationTimeID: "the date of writing"}, values: map[string]string{},
	}
	x.index(derived)
	for e := range r.doc.Events {
		x.event, x.reasons, x.told = e, nil, x.told[:0]
		x.tellPins()
		x.tellBounds()
		x.tellCount()
		x.tellOrder()
		x.tellEnding()
		r.doc.Events[e].Reasons = x.reasons
	}
}

func (x *explainer) index(derived []document.Relation) {
	for _, e := range x.doc.Events {
		x.names[e.ID] = quoted(e.Text)
	}
	for _, t := range x.doc.Times {
		x.names[t.ID], x.values[t.ID] = quotedTime(t), t.Value
	}
	skip := make(map[document.Relation]bool, len(derived))
	for _, r := range derived {
		skip[r] = true
	}
	for _, r := range x.doc.Relations {
		if r.Basis == document.ByPin && !skip[r] {
			x.pins[r.From], x.pins[r.To] = append(x.pins[r.From], r), append(x.pins[r.To], r)
		}
	}
	for _, steps := range x.direct {
		for _, s := range steps {
			if a := &x.arrival[s.rank]; a.confidence == 0 || x.line.rank[a.from] != x.line.rank[s.from] {
				*a = s
			}
		}
	}
}

// say adds a reason, unless the event has it already.
func (x *explainer) say(basis document.Basis, confidence float64, span document.Span, text string, mentions ...string) {
	if len(x.reasons) == maxReasons || slices.ContainsFunc(x.reasons, func(r document.Reason) bool { return r.Text == text }) {
		return
	}
	x.reasons = append(x.reasons, document.Reason{
		Basis: basis, Text: text, Confidence: math.Round(confidence*1000) / 1000, Span: span,
		Mentions: slices.DeleteFunc(mentions, func(id string) bool { return id == x.id(x.event) }),
	})
}

func (x *explainer) id(event int) string { return x.doc.Events[event].ID }

// subject names an event at the start of a sentence.
func (x *explainer) subject(event int) string {
	if event == x.event {
		return "It"
	}
	return x.names[x.id(event)]
}

// object names an event within a sentence.
func (x *explainer) object(event int) string {
	if event == x.event {
		return "it"
	}
	return x.names[x.id(event)]
}

// pinPhrases says how From lies against To, and how To lies against From.
var pinPhrases = map[document.RelationType][2]string{
	document.Before:       {"it is over before %s", "it comes after %s"},
	document.StartsBefore: {"it starts before %s", "it starts after the start of %s"},
	document.StartsWith:   {"it starts with %s", "it starts with %s"},
	document.Includes:     {"it includes %s", "it lies within %s"},
	document.Simultaneous: {"it is simultaneous with %s", "it is simultaneous with %s"},
}

func (x *explainer) tellPins() {
	id := x.id(x.event)
	pins := x.pins[id]
	for _, r := range pins[:min(len(pins), maxPinned)] {
		other, phrase := r.To, pinPhrases[r.Type][0]
		if other == id {
			other, phrase = r.From, pinPhrases[r.Type][1]
		}
		if r.Type == dates {
			x.tellPinnedDate(x.event, r)
		} else {
			x.say(document.ByPin, 1, document.Span{}, "A pin says that "+fmt.Sprintf(phrase, x.names[other])+".", other)
		}
	}
}

func (x *explainer) tellPinnedDate(event int, pin document.Relation) {
	x.say(document.ByPin, 1, document.Span{}, fmt.Sprintf("A pin dates %s %s.", x.object(event), timex.Spell(x.values[pin.From])), x.id(event))
}

// pinOf returns one of the first pins of an event that passes the test.
func (x *explainer) pinOf(event int, test func(document.Relation) bool) (document.Relation, bool) {
	pins := x.pins[x.id(event)]
	if i := slices.IndexFunc(pins[:min(len(pins), maxPinned)], test); i >= 0 {
		return pins[i], true
	}
	return document.Relation{}, false
}

// tellBounds traces the earliest and the latest start back to the text.
func (x *explainer) tellBounds() {
	w := x.bounds[x.line.rank[x.event]]
	x.trace(x.event, w.lo, w.lo.cause, earliestSide, maxChain)
	x.trace(x.event, w.hi, w.hi.cause, latestSide, maxChain)
	for _, t := range x.openTies[x.event] {
		x.tellTie(t)
	}
}

// tellCount gives the words of an offset that stands in place of a date.
func (x *explainer) tellCount() {
	i, ok := x.frames.countOf[x.event]
	if label := x.doc.Events[x.event].Offset.Label; ok && label != "" && !x.groups[x.event].firm.closed() {
		c := x.frames.counts[i]
		x.say(document.ByWording, confidenceOf(c), c.Words, fmt.Sprintf("It is placed at %s: %s.", quoted(label), quotedSpan(x.doc, c.Words)))
	}
}

// The words for each bound of a window.
const (
	earliestSide = "no earlier than"
	latestSide   = "no later than"
)

// trace tells how an event came by the bound b, in at most the given number of inferences.
func (x *explainer) trace(event int, b bound, id causeID, side string, inferences int) {
	if b.open() {
		return
	}
	c, limit := x.causes[id], side+" "+timex.Spell(x.times.format(b))
	if x.times.format(b) == "" {
		limit = side + " that"
	}
	switch {
	case id == noCause:
		if pin, ok := x.pinOf(event, isPinnedDate); ok {
			x.tellPinnedDate(event, pin)
		} else {
			x.say(document.ByPin, 1, document.Span{}, fmt.Sprintf("By the pins, %s starts %s.", x.object(event), limit), x.id(event))
		}
		return
	case x.line.rank[c.event] != x.line.rank[event]:
		text := fmt.Sprintf("By the pins, %s starts %s %s.", x.object(event), side, x.object(c.event))
		x.say(document.ByPin, 1, document.Span{}, text, x.id(event), x.id(c.event))
	case c.event != event:
		x.tellTogether(event, c.event)
	}
	switch c.kind {
	case byTie:
		x.tellTie(c.tie)
	case byEnd:
		x.tellEnd(c.event, c.index)
	case byStatus:
		x.tellStatus(c.event)
	case byGap:
		link := x.found.Links[c.index]
		x.told = append(x.told, [2]int{c.event, c.source})
		text := fmt.Sprintf("%s is counted from %s: %s.", x.subject(c.event), x.object(c.source), quotedSpan(x.doc, link.Words))
		x.say(document.ByWording, link.Confidence, link.Words, text, x.id(c.event), x.id(c.source))
		x.traceOn(c, x.bounds[x.line.rank[c.source]].side(side), side, inferences)
	case byCount:
		words := x.frames.counts[c.index].Words
		x.told = append(x.told, [2]int{c.event, c.source})
		text := fmt.Sprintf("%s is counted from %s: %s.", x.subject(c.event), x.object(c.source), quotedSpan(x.doc, words))
		x.say(document.ByWording, anchor.Stated, words, text, x.id(c.event), x.id(c.source))
		x.traceOn(c, x.bounds[x.line.rank[c.source]].side(side), side, inferences)
	case byStep:
		x.tellStep(c.event, x.line.stepOf(x.beliefs.between(c.event, c.source)), ", so "+limit)
		x.traceOn(c, b, side, inferences)
	}
}

// traceOn goes on to the source of a bound. A long chain skips to its date.
func (x *explainer) traceOn(c cause, b bound, side string, inferences int) {
	if inferences > 1 {
		x.trace(c.source, b, c.prior, side, inferences-1)
		return
	}
	id := c.root
	if root := x.causes[id]; id == noCause {
		x.say(document.ByPin, 1, document.Span{}, fmt.Sprintf("Further steps lead from %s to a pin.", x.object(c.source)), x.id(c.source))
	} else if id == c.prior {
		x.trace(c.source, b, id, side, 0)
	} else {
		text := fmt.Sprintf("Further steps, which its own reasons give, lead from %s to %s.", x.object(c.source), x.object(root.event))
		x.say(document.ByDates, c.confidence, x.doc.Events[c.source].Span, text, x.id(c.source), x.id(root.event))
		x.trace(root.event, b, id, side, 0)
	}
}

func (w window) side(side string) bound {
	if side == earliestSide {
		return w.lo
	}
	return w.hi
}

var tiePhrases = map[anchor.Kind]string{
	anchor.During: "is dated", anchor.Begins: "runs from", anchor.Opens: "lasts throughout",
	anchor.NotBefore: "starts no earlier than", anchor.NotAfter: "starts no later than",
	anchor.Before: "comes before", anchor.After: "comes after",
}

var grainPhrases = map[timex.Unit]string{timex.Day: "the day of ", timex.Month: "the month of ", timex.Year: "the year of "}

func (x *explainer) tellTie(t anchor.Tie) {
	event, time := x.doc.Events[t.Event], x.timeOf(t)
	text := fmt.Sprintf("%s %s %s%s", x.subject(t.Event), tiePhrases[t.Kind], grainPhrases[t.Grain], x.names[time.ID])
	if t.Value != "" {
		text = fmt.Sprintf("%s %s %sthe timestamp of its message or entry (%s).", x.subject(t.Event), tiePhrases[t.Kind], grainPhrases[t.Grain], timex.Spell(t.Value))
		x.say(document.ByDates, t.Confidence, event.Span, text, event.ID)
		return
	}
	basis, span := document.ByDates, event.Cover(time.Span)
	switch t.Source {
	case anchor.FromLine:
		text, span = text+", which opens its line.", time.Span
	case anchor.FromHeading:
		text, span = text+", in the heading above it.", time.Span
	case anchor.FromModel:
		text, basis = text+", as the model reads "+quotedSpan(x.doc, span)+".", document.ByModel
	case anchor.FromContext:
		text, basis, span = text+", as the model infers from the context.", document.ByModel, cmp.Or(time.Span, event.Span)
	default:
		text += ": " + quotedSpan(x.doc, span) + "."
	}
	x.say(basis, t.Confidence, span, text, event.ID, time.ID)
}

func (x *explainer) tellEnding() {
	switch end := x.endings[x.event]; {
	case end.stated >= 0:
		x.tellEnd(x.event, end.stated)
	case end.next >= 0 && !x.groups[x.event].firm.closed():
		link := x.beliefs.between(x.event, end.next).link
		text := fmt.Sprintf("It is over before %s, so it ends %s %s.", x.object(end.next), latestSide, timex.Spell(x.times.format(end.hi)))
		x.say(document.ByWording, link.Confidence, link.Words, text, x.id(end.next))
	}
}

func (x *explainer) tellEnd(event, index int) {
	end := x.found.Ends[index]
	basis, phrase, other := document.ByWording, "ends with", ""
	switch end.Kind {
	case anchor.AtEvent:
		other = x.id(end.By)
	case anchor.AtTime:
		basis, phrase, other = document.ByDates, "lasts until", x.doc.Times[end.By].ID
	case anchor.AfterStart:
		phrase, other = "lasts", x.doc.Times[end.By].ID
	}
	text := fmt.Sprintf("%s %s %s: %s.", x.subject(event), phrase, x.names[other], quotedSpan(x.doc, end.Words))
	x.say(basis, end.Confidence, end.Words, text, x.id(event), other)
}

func (x *explainer) tellStatus(event int) {
	told := "as begun, so it starts " + latestSide
	if x.doc.Events[event].Status == document.Future {
		told = "as still to come, so it starts " + earliestSide
	}
	text := fmt.Sprintf("%s is told %s the date of writing (%s).", x.subject(event), told, timex.Spell(cmp.Or(x.found.Written[event], x.doc.Date)))
	x.say(document.ByTense, statusConfidence, x.doc.Events[event].Span, text, x.id(event), document.CreationTimeID)
}

// tellTogether says why two events are in one group.
func (x *explainer) tellTogether(a, b int) {
	first, second := x.doc.Events[a], x.doc.Events[b]
	x.told = append(x.told, [2]int{a, b})
	_, isPinned := x.pinOf(a, func(r document.Relation) bool { return r.From == second.ID || r.To == second.ID })
	switch {
	case isPinned && a == x.event: // tellPins has said so
	case first.ID != second.ID && first.First() == second.First():
		text := fmt.Sprintf("%s and %s are read as one event.", x.subject(a), x.object(b))
		if a != x.event && b != x.event && first.Text == second.Text {
			text = fmt.Sprintf("Both mentions of %s are read as one event.", x.object(a))
		}
		x.say(document.ByWording, sameEventConfidence, second.Span, text, first.ID, second.ID)
	case x.pins[first.ID] != nil && x.pins[second.ID] != nil:
		x.say(document.ByPin, 1, document.Span{}, fmt.Sprintf("By the pins, %s starts with %s.", x.object(a), x.object(b)), first.ID, second.ID)
	case !x.isJudgedTogether(a, b):
		x.say(document.ByWording, together, x.sentenceSpan(b), fmt.Sprintf("%s starts together with %s.", x.subject(a), x.object(b)), first.ID, second.ID)
	default:
		text := fmt.Sprintf("By the model, %s starts together with %s.", x.object(a), x.object(b))
		x.say(document.ByModel, together, x.sentenceSpan(b), text, first.ID, second.ID)
	}
}

func (x *explainer) isJudgedTogether(a, b int) bool {
	p := x.beliefs.between(a, b)
	return p != nil && p.odds.start().Equal >= together
}

// tellStep gives a step as the event at one end of it sees it.
func (x *explainer) tellStep(event int, s step, consequence string) {
	other, order := s.to, "before"
	if other == event {
		other, order = s.from, "after"
	}
	x.told = append(x.told, [2]int{event, other})
	if s.linked {
		words := x.beliefs.between(event, other).link.Words
		text := fmt.Sprintf("%s starts %s %s%s: %s.", x.subject(event), order, x.object(other), consequence, quotedSpan(x.doc, words))
		x.say(document.ByWording, s.confidence, words, text, x.id(event), x.id(other))
		return
	}
	text := fmt.Sprintf("By the model, %s starts %s %s%s.", x.object(event), order, x.object(other), consequence)
	x.say(document.ByModel, s.confidence, x.sentenceSpan(other), text, x.id(event), x.id(other))
}

// sentenceSpan returns the sentence of an event.
func (x *explainer) sentenceSpan(event int) document.Span {
	span, sentences := x.doc.Events[event].Span, x.doc.Sentences
	if len(sentences) == 0 {
		return span
	}
	return sentences[syntax.Locate(sentences, span).Sentence].Span()
}

func (x *explainer) hasTold(a, b int) bool {
	return slices.Contains(x.told, [2]int{a, b}) || slices.Contains(x.told, [2]int{b, a})
}
