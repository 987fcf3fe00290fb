package order

import (
	"cmp"
	"slices"
	"strings"

	"thence/document"
	"thence/internal/read/anchor"
	"thence/internal/read/timex"
)

const (
	firm = anchor.Firm
	// certain is the confidence from which a date overrules any judgement.
	certain = 0.9
	// statusConfidence is how far a status places an event against the time of writing.
	statusConfidence = 0.88
	// patience is how many times its own log odds a claim may cost in judgements.
	patience = 4.0
	// together is the chance from which two events are taken to start at once.
	together = 0.8
	// shortly is the most seconds that "shortly before" a clock time may mean.
	shortly = 3600
)

// A group is events that start together, and what is known of when.
type group struct {
	events []int
	firm   window       // what may be reported
	likely window       // within firm: what the order keeps to
	ties   []anchor.Tie // those that firm rests on
	pinned bool
}

func (g *group) narrow(firm, likely window) {
	g.firm, g.likely = g.firm.intersect(firm), g.likely.intersect(likely)
}

// dating narrows the window of each event, surest evidence first. Evidence
// that would empty a window is dropped, so windows never conflict.
type dating struct {
	doc     *document.Document
	times   *calendar
	beliefs *beliefs
	found   anchor.Evidence
	groups  []*group // of each event
	stages  stages
	frames  *frames
	// misdated are the counts of frames that dates rule out.
	misdated map[int]bool
	// openTies are to times such as XXXX-XX-XXT09:14, which give no bounds.
	openTies map[int][]anchor.Tie
	// statedEnds are, for each event, indexes into found.Ends. It is nil if there are none.
	statedEnds [][]int
	// leanings are the surest doubtful tie that each event keeps to.
	leanings map[int]anchor.Tie
	causes   ledger
}

func date(doc *document.Document, times *calendar, b *beliefs, relative *frames, found anchor.Evidence, given pins) *dating {
	d := &dating{
		doc: doc, times: times, beliefs: b, found: found, groups: make([]*group, len(doc.Events)), stages: given.stages(),
		frames: relative, misdated: map[int]bool{},
		openTies: map[int][]anchor.Tie{}, leanings: map[int]anchor.Tie{}, causes: newLedger(),
	}
	for e := range d.groups {
		d.groups[e] = &group{events: []int{e}, firm: always, likely: always}
	}
	d.stages.startGroups(d.groups)
	ties, waiting := d.yieldToCounts(d.surestFirst(found.Ties))
	ties = d.applyTies(ties, certain)
	d.correctStatuses()
	d.joinGroups()
	d.gatherEnds(given)
	d.applyCounts()
	d.applyGaps(found.Links)
	d.correctStatuses()
	d.applyStatuses()
	ties = d.applyTies(ties, firm)
	d.applyCounts()
	waiting = d.applyTies(waiting, firm)
	d.applyGaps(found.Links)
	d.applyCounts()
	d.applyEnds()
	d.applySuddenEvents()
	d.applyTies(slices.Concat(ties, waiting), 0)
	d.findMisdated()
	d.separatePastFromFuture()
	return d
}

// surestFirst sorts a copy of the ties.
func (d *dating) surestFirst(found []anchor.Tie) []anchor.Tie {
	ties := slices.Clone(found)
	for i, t := range ties { // A night runs past its value's midnight, so "last night at 3am" goes by the clock.
		if strings.HasSuffix(d.timeOf(t).Value, "TNI") && t.Confidence >= anchor.Stated {
			ties[i].Confidence = certain
		}
	}
	slices.SortStableFunc(ties, func(a, b anchor.Tie) int { return cmp.Compare(b.Confidence, a.Confidence) })
	return ties
}

// applyTies applies the ties down to a confidence, and returns the rest.
func (d *dating) applyTies(ties []anchor.Tie, least float64) []anchor.Tie {
	for ; len(ties) > 0 && ties[0].Confidence >= least; ties = ties[1:] {
		t := ties[0]
		m, g := d.momentOf(t), d.groups[t.Event]
		if isOpen(d.timeOf(t)) && t.Kind == anchor.During && t.Confidence >= firm {
			d.openTies[t.Event] = append(d.openTies[t.Event], t)
		}
		if !m.known {
			continue
		}
		w := allowed(t.Kind, m.window)
		if t.Near && m.lo.clock && m.hi.at-m.lo.at < shortly {
			w = w.intersect(window{m.lo.plus(-shortly), m.hi.plus(shortly)})
		}
		if t.Confidence < firm || m.guessed {
			if _, has := d.leanings[t.Event]; d.lean(t.Event, w, t.Confidence) && !has {
				d.leanings[t.Event] = t
			}
		} else if news := !g.firm.within(w); d.settle(w, cause{kind: byTie, event: t.Event, confidence: t.Confidence, tie: t}) && news && t.Time != anchor.Writing && t.Grain == 0 {
			g.ties = append(g.ties, t)
		}
	}
	d.obeyPins()
	return ties
}

// timeOf returns the time of a tie.
func (d *dating) timeOf(t anchor.Tie) document.Time {
	if t.Time == anchor.Writing {
		written := document.Time{ID: document.CreationTimeID}
		written.SetValue(cmp.Or(t.Value, d.doc.Date))
		return written
	}
	return d.doc.Times[t.Time]
}

// momentOf returns that time on the calendar, as widely as the tie takes it.
func (d *dating) momentOf(t anchor.Tie) moment {
	if t.Time != anchor.Writing && t.Grain == 0 {
		return d.times.times[t.Time]
	}
	interval, known := d.timeOf(t).Bounds()
	if t.Value == "" || t.Grain != 0 {
		interval = max(t.Grain, timex.Day).Widen(interval)
	}
	return moment{window: d.times.window(interval), known: known}
}

func isOpen(t document.Time) bool {
	day, _, _ := strings.Cut(t.Value, "T")
	return strings.Contains(day, "-XX") || strings.HasPrefix(day, "XXXX")
}

// obeyPins ends each step of the dating, so that surer evidence wins where two
// pieces conflict only through the pins.
func (d *dating) obeyPins() { d.stages.reconcile(d.groups) }

// allowed returns the starts that a tie to the time w allows.
func allowed(kind anchor.Kind, w window) window {
	switch {
	case kind == anchor.NotBefore, kind == anchor.After && w.lo.clock: // "just after 9:00" may be 9:00:30
		return from(w.lo)
	case kind == anchor.After:
		return from(w.hi.plus(1))
	case kind == anchor.Opens:
		return window{w.lo, w.lo}
	case kind == anchor.NotAfter:
		return until(w.hi)
	case kind == anchor.Before:
		return until(w.lo.plus(-1))
	}
	return w
}

// lean narrows where the order may put an event, unless too much speaks against it.
func (d *dating) lean(event int, w window, confidence float64) bool {
	g := d.groups[event]
	narrowed := g.likely.intersect(w)
	if narrowed.empty() || confidence < certain && d.cost(event, narrowed) > patience*logit(confidence) {
		return false
	}
	g.likely = narrowed
	return true
}

// settle is lean for evidence that is good enough to report.
func (d *dating) settle(w window, why cause) bool {
	if !d.lean(why.event, w, why.confidence) {
		return false
	}
	if g := d.groups[why.event]; !g.firm.within(w) {
		g.firm = g.firm.intersect(d.causes.credit(w.trusted(why.confidence), why))
	}
	return true
}

// cost is the weight of the judgements that narrowing an event's window to w
// would newly rule out.
func (d *dating) cost(event int, w window) float64 {
	old, total := d.groups[event].likely, 0.0
	for _, i := range d.beliefs.byEvent[event] {
		other, first := d.beliefs.pairs[i].other(event)
		switch theirs := d.groups[other].likely; {
		case first > 0 && theirs.precedes(w) && !theirs.precedes(old):
			total += first
		case first < 0 && w.precedes(theirs) && !old.precedes(theirs):
			total -= first
		}
	}
	return total
}

// joinGroups joins mentions of one event, and events that surely start at once.
func (d *dating) joinGroups() {
	index := make(map[string]int, len(d.groups))
	for e, event := range d.doc.Events {
		if earlier, ok := index[event.SameAs]; ok {
			d.join(earlier, e)
		}
		index[event.ID] = e
	}
	for _, p := range d.found.Together {
		d.join(p[0], p[1])
	}
	for _, p := range d.beliefs.pairs {
		if p.odds.start().Equal >= together {
			d.join(p.a, p.b)
		}
	}
	d.obeyPins()
}

func (d *dating) join(a, b int) {
	big, small := d.groups[a], d.groups[b]
	if big == small || big.pinned && small.pinned || side(d.doc.Events[a]) != side(d.doc.Events[b]) || big.likely.intersect(small.likely).empty() || d.frames.part(big, small) {
		return
	}
	if p := d.beliefs.between(a, b); p != nil && p.link.Confidence > 0 {
		return
	}
	if len(big.events) < len(small.events) {
		big, small = small, big
	}
	big.narrow(small.firm, small.likely)
	big.pinned = big.pinned || small.pinned
	big.events, big.ties = append(big.events, small.events...), append(big.ties, small.ties...)
	for _, e := range small.events {
		d.groups[e] = big
	}
}
