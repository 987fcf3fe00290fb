package order

import (
	"math"
	"slices"

	"thence/document"
	"thence/internal/read/anchor"
)

// sameEventConfidence is that of a relation between two mentions of one event.
const sameEventConfidence = 0.9

// A reporter writes the relations and bounds of a timeline. It first works out
// one concrete history, a start and an end for every group, and then reports
// only relations that hold in it. So they cannot contradict each other.
type reporter struct {
	*dating
	line *timeline

	// All of these are by rank.
	steps  [][]step
	starts []instant
	ends   []int    // the last rank that starts before the group ends
	dated  []window // the start and the end, as far as relations to times tell
	bounds []window
	// endsLate is the instant before which the text says that the group is not over.
	endsLate []instant

	endings []ending // by event
}

func report(d *dating, line *timeline, given pins) *reporter {
	doc, times := d.doc, d.times
	r := &reporter{dating: d, line: line, steps: line.confidentSteps(d.beliefs.pairs)}
	r.bounds = r.carryBounds()
	r.openBoundsAgainst(given)
	for e, rank := range line.rank {
		doc.Events[e].SetStarts(times.dates(r.bounds[rank].lo, r.bounds[rank].hi))
		doc.Events[e].Inferred = d.causes.infers(r.bounds[rank].lo) || d.causes.infers(r.bounds[rank].hi)
	}
	r.setOffsets()
	r.findEndings()
	r.starts = line.earliestStarts()
	r.relateToTimes()
	r.fixEnds()
	reduce(r.steps)
	room := len(doc.Events) // for the relations that are no steps
	for _, steps := range r.steps {
		room += len(steps)
	}
	doc.Relations = slices.Grow(doc.Relations, room)
	for rank, g := range line.groups {
		r.relateMembers(g)
		for _, s := range r.steps[rank] {
			r.addStep(s)
		}
	}
	r.relateToWriting()
	r.relateOngoing()
	ordered := len(doc.Relations) > 0 || given.relations != nil
	for e, event := range doc.Events {
		for _, t := range d.openTies[e] { // Nothing bounds such a time, so it can always hold its events.
			if event.Status != document.Ongoing {
				r.add(doc.Times[t.Time].ID, event.ID, document.Includes, t.Confidence, document.ByDates)
			}
		}
	}
	doc.Relations = given.beside(withoutRepeats(doc.Relations), line)
	if !ordered && len(line.groups) > 1 {
		r.addStep(r.likeliestStep())
	}
	return r
}

func relation(from, to string, kind document.RelationType, confidence float64, basis document.Basis) document.Relation {
	return document.Relation{From: from, To: to, Type: kind, Confidence: math.Round(confidence*1000) / 1000, Basis: basis}
}

func (r *reporter) add(from, to string, kind document.RelationType, confidence float64, basis document.Basis) {
	r.doc.Relations = append(r.doc.Relations, relation(from, to, kind, confidence, basis))
}

func (r *reporter) addStep(s step) {
	r.add(r.doc.Events[s.from].ID, r.doc.Events[s.to].ID, s.kind, s.confidence, document.ByModel)
}

// relateToTimes reports the ties that date each group.
func (r *reporter) relateToTimes() {
	for rank, g := range r.line.groups {
		dated := always
		for _, t := range g.ties {
			event, time, w := r.doc.Events[t.Event], r.doc.Times[t.Time].ID, r.times.times[t.Time].window
			switch {
			case t.Kind == anchor.NotAfter: // no relation says "by"
			case t.Kind == anchor.Before:
				if r.readsBefore(rank, w) && r.endsLate[rank] < w.lo.at {
					r.add(event.ID, time, document.Before, t.Confidence, document.ByDates)
					dated = dated.intersect(allowed(t.Kind, w))
				}
			case !r.readsAfter(rank, w):
			case t.Kind == anchor.During && event.Status != document.Ongoing && r.endsLate[rank] <= w.hi.at:
				r.add(time, event.ID, document.Includes, t.Confidence, document.ByDates)
				dated = dated.intersect(w)
			case t.Kind == anchor.After && !w.lo.clock:
				r.add(time, event.ID, document.Before, t.Confidence, document.ByDates)
				dated = dated.intersect(allowed(t.Kind, w))
			default:
				r.add(time, event.ID, document.StartsBefore, t.Confidence, document.ByDates)
				dated = dated.intersect(from(w.lo))
			}
		}
		r.dated = append(r.dated, dated)
	}
}

// readsBefore reports whether a group's bounds, as written, let it start before
// the time w. With several zones they may not, though the instants do.
func (r *reporter) readsBefore(rank int, w window) bool {
	return !w.hi.reading().Before(r.bounds[rank].lo.reading()) || r.bounds[rank].lo.open()
}

// readsAfter is the converse of readsBefore.
func (r *reporter) readsAfter(rank int, w window) bool {
	return !r.bounds[rank].hi.reading().Before(w.lo.reading()) || r.bounds[rank].hi.open()
}

// fixEnds ends each group as early as what it includes allows, weakens the
// steps that then fail, and drops those that the dates give anyway.
func (r *reporter) fixEnds() {
	r.ends = make([]int, len(r.steps))
	for rank, steps := range slices.Backward(r.steps) {
		steps = slices.DeleteFunc(steps, func(s step) bool { return r.dated[rank].precedes(r.dated[s.rank]) })
		end, limit := rank, len(r.steps)
		for i, s := range steps {
			switch {
			case r.endsLate[rank] > r.starts[s.rank], s.kind == document.Includes && max(r.endsLate[rank], r.endsLate[s.rank]) > farPast:
				steps[i].kind = document.StartsBefore
			case s.kind == document.Includes && r.ends[s.rank] < limit && r.starts[r.ends[s.rank]] <= r.dated[rank].hi.at:
				end = max(end, r.ends[s.rank])
			case s.kind == document.Before && s.rank > end:
				limit = min(limit, s.rank)
			default:
				steps[i].kind = document.StartsBefore
			}
		}
		r.steps[rank], r.ends[rank] = steps, end
	}
}

// relateMembers reports why the events of a group start together.
func (r *reporter) relateMembers(g *group) {
	if len(g.events) == 1 {
		return
	}
	earlier := map[string]bool{}
	for i, e := range g.events {
		event := r.doc.Events[e]
		if earlier[event.SameAs] {
			r.add(event.SameAs, event.ID, document.Simultaneous, sameEventConfidence, document.ByModel)
		} else if i > 0 {
			r.add(r.doc.Events[g.events[0]].ID, event.ID, document.StartsWith, together, document.ByModel)
		}
		earlier[event.ID] = true
	}
}

// relateToWriting reports what is over by the time of writing and what starts
// after it, where no other relation says so.
func (r *reporter) relateToWriting() {
	now := r.times.writing
	if !now.known {
		return
	}
	over, ahead := make([]bool, len(r.steps)), make([]bool, len(r.steps))
	for rank, steps := range slices.Backward(r.steps) {
		e := r.line.groups[rank].events[0]
		over[rank] = r.dated[rank].precedes(now.window) ||
			slices.ContainsFunc(steps, func(s step) bool { return s.kind == document.Before && over[s.rank] })
		p := r.beliefs.writing[e].Before
		if !over[rank] && p >= confident && r.doc.Events[e].Status == document.Happened &&
			max(r.starts[r.ends[rank]], r.endsLate[rank]) < now.lo.at && r.readsBefore(rank, now.window) {
			over[rank] = true
			r.add(r.doc.Events[e].ID, document.CreationTimeID, document.Before, p, document.ByModel)
		}
	}
	for rank, steps := range r.steps {
		e := r.line.groups[rank].events[0]
		ahead[rank] = ahead[rank] || now.precedes(r.dated[rank])
		p := r.beliefs.writing[e].After
		if r.doc.Events[e].Status == document.Future && p >= likelyType {
			p = max(p, statusConfidence)
		}
		if !ahead[rank] && p >= confident && r.starts[rank] > now.hi.at && r.readsAfter(rank, now.window) {
			ahead[rank] = true
			r.add(document.CreationTimeID, r.doc.Events[e].ID, document.Before, p, document.ByModel)
		}
		for _, s := range steps {
			ahead[s.rank] = ahead[s.rank] || ahead[rank]
		}
	}
}

// relateOngoing reports what is going on at the time of writing. That moves the
// event's end, so it passes over any whose end another relation speaks of.
func (r *reporter) relateOngoing() {
	now := r.times.writing
	if !now.known {
		return
	}
	inside := make([]bool, len(r.steps))
	for rank, g := range r.line.groups {
		free := !inside[rank] && len(g.events) == 1 && r.dated[rank].hi.open() && r.endings[g.events[0]].stated < 0
		for _, s := range r.steps[rank] {
			free = free && s.kind != document.Before
			inside[s.rank] = inside[s.rank] || s.kind == document.Includes
		}
		event, odds := r.doc.Events[g.events[0]], r.beliefs.writing[g.events[0]]
		if free && event.Status == document.Ongoing && event.Class != document.Reporting && odds.Includes > max(odds.Before, odds.After) &&
			r.starts[rank] < now.lo.at && r.readsBefore(rank, now.window) {
			r.add(event.ID, document.CreationTimeID, document.Includes, statusConfidence, document.ByModel)
		}
	}
}

// likeliestStep returns the best that can be said when nothing is confident.
func (r *reporter) likeliestStep() step {
	best := step{confidence: -1}
	for i := range r.beliefs.pairs {
		p := &r.beliefs.pairs[i]
		s := r.line.stepOf(p)
		if !p.isJudged() {
			s.confidence = max(s.confidence, 0.5)
		}
		if r.line.rank[s.from] != s.rank && s.confidence > best.confidence {
			best = s
		}
	}
	best.kind = document.StartsBefore
	return best
}
