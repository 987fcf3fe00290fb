package happening

import (
	"cmp"
	"slices"
	"sort"

	"thence/document"
	"thence/internal/model/chronicle"
	"thence/internal/nn"
	"thence/internal/read/timex"
)

// These bound the times that may date a mention.
const (
	timesBefore = 14
	timesAfter  = 6
	firstTimes  = 2 // of a passage, which often date all the rest
)

// asGiven is the grain that leaves a time as it is.
const asGiven timex.Unit = 0

// An Edge is one way in which a time may bound the start of an event.
type Edge struct {
	time int           // none if this is the option of no bound
	by   document.Span // of its time; zero for the date of writing
	// grain is the unit to which the time is widened: "on 3 May" may tell only
	// that something else happened in May.
	grain timex.Unit
	// beyond says that the event starts after the time, or before it.
	beyond bool
	// At is the bound, in seconds from 1970 by the clock. An upper one is excluded.
	At int64
}

// IsOpen reports whether the edge is the option of no bound.
func (e Edge) IsOpen() bool { return e.time == none }

// Dates asks, of each of the given candidates, what bounds its start from below
// and from above.
func (s *Pass) Dates(mentions []int) (earliest, latest Poll[*Edge]) {
	var pairs chronicle.Pairs
	var known []int
	for i, t := range s.times[:s.writing()] {
		if t.known {
			known = append(known, i)
		}
	}
	open := slices.Repeat([]*Edge{{time: none}}, chronicle.Edges)
	offer := func(w, row, t int) {
		pairs.Pair(s.rows[w], row)
		if t == none {
			earliest.Options, latest.Options = append(earliest.Options, open...), append(latest.Options, open...)
			return
		}
		for i := range chronicle.Edges {
			earliest.Options, latest.Options = append(earliest.Options, &s.times[t].edges[0][i]), append(latest.Options, &s.times[t].edges[1][i])
		}
	}
	for _, w := range mentions {
		pairs.Open()
		offer(w, s.noTimeRow, none)
		pairs.Add("open", chronicle.Flag(s.times[s.writing()].known), min(len(known), 3))
		next := sort.Search(len(known), func(i int) bool { return s.times[known[i]].words.Lo > w })
		if s.times[s.writing()].known {
			offer(w, s.timeRows[s.writing()], s.writing())
			pairs.Add("written", min(len(known), 3))
			pairs.Add("written, tense", s.tense(w), chronicle.Flag(s.words[w].quoted))
			if next > 0 {
				pairs.Add("written, last", s.against(known[next-1], s.writing()))
			}
		}
		above := s.ancestors(w)
		for i, t := range known {
			if (i < firstTimes || i >= next-timesBefore && i < next+timesAfter) && s.words[w].Start < s.times[t].last {
				offer(w, s.timeRows[t], t)
				s.describeAnchor(&pairs.Features, above, known, i, next)
			}
		}
	}
	for _, run := range pairs.Runs {
		earliest.Runs = append(earliest.Runs, nn.Run{Lo: run.Lo * chronicle.Edges, Hi: run.Hi * chronicle.Edges})
	}
	earliest.Scores, latest.Scores = s.net.Dates(s.tape, s.mentionVectors, &pairs)
	latest.Runs = earliest.Runs
	return earliest, latest
}

// edgesOf returns the lower and the upper edges of a known time, which all its bounds share.
func edgesOf(t *time, index int) *[2][chronicle.Edges]Edge {
	var edges [2][chronicle.Edges]Edge
	for i, grain := range [chronicle.Edges]timex.Unit{asGiven, timex.Day, timex.Month, timex.Year, asGiven} {
		within := grain.Widen(t.interval.Reading())
		if within == t.interval.Reading() {
			grain = asGiven
		}
		lower := Edge{time: index, by: t.Span, grain: grain, beyond: i == chronicle.Edges-1}
		upper := lower
		if lower.At, upper.At = within.Start.Unix(), within.End.Unix(); lower.beyond {
			lower.At, upper.At = upper.At, lower.At
		}
		edges[0][i], edges[1][i] = lower, upper
	}
	return &edges
}

// describeAnchor is for the word above[0] and the time known[i]. The first
// time after the word is known[next].
func (s *Pass) describeAnchor(f *chronicle.Features, above, known []int, i, next int) {
	w, t := &s.words[above[0]], &s.times[known[i]]
	at := &s.words[t.head]
	rank, apart := i-next+chronicle.Flag(i >= next), chronicle.Bucket(at.sentence-w.sentence)
	f.Add("rank", chronicle.Bucket(rank), chronicle.Flag(apart == 0))
	f.Add("apart", apart, chronicle.Flag(at.paragraph == w.paragraph))
	f.Add("paragraphs", chronicle.Bucket(at.paragraph-w.paragraph), min(i, firstTimes))
	f.Add("grain", t.grain(), chronicle.Flag(apart == 0))
	f.Add("writing", s.against(known[i], s.writing()))
	f.Add("tense", s.tense(w.index), s.against(known[i], s.writing())%4, chronicle.Flag(apart == 0), chronicle.Flag(rank > 0))
	f.Add("preposition", s.childLemma(t.head, "case"), chronicle.Flag(apart == 0))
	f.Add("aside", chronicle.Flag(at.bracketed), chronicle.Flag(at.quoted), chronicle.Flag(w.quoted), chronicle.Flag(apart == 0))
	f.Add("its role", at.rel, chronicle.Flag(s.words[at.head].head == at.head), chronicle.Flag(apart == 0))
	f.Add("its happening", int(4*s.chances[at.head]), chronicle.Bucket(rank))
	if next > 0 {
		f.Add("last", s.against(known[i], known[next-1]), chronicle.Flag(rank == -1))
	}
	if next < len(known) {
		f.Add("coming", s.against(known[i], known[next]), chronicle.Flag(rank == 1))
	}
	otherDays := 0
	for _, between := range known[min(i+1, next):max(i, next)] {
		otherDays += chronicle.Flag(s.times[between].day != t.day)
	}
	f.Add("other days", min(otherDays, 3), chronicle.Flag(rank > 0))

	own := 0
	for _, tie := range w.ties {
		if tie.Time == known[i] {
			own = 1
			f.Add("tie", int(tie.Kind), int(tie.Source), int(10*tie.Confidence))
		}
	}
	f.Add("ties", own, min(len(w.ties), 2), min(len(t.tied), 2), chronicle.Flag(apart == 0))
	if others := slices.DeleteFunc(slices.Clone(t.tied), func(o int) bool { return o == w.index }); len(others) > 0 {
		other := &s.words[others[0]]
		f.Add("its event", s.likeness(w.index, other.index), chronicle.Flag(other.lemma == w.lemma))
		f.Add("its tense", other.tag, w.tag)
		f.Add("its subject", chronicle.Flag(s.childLemma(other.index, "nsubj") == s.childLemma(w.index, "nsubj")), chronicle.Flag(apart == 0))
	}
	if apart != 0 {
		s.describeEcho(f, w.index, t.head)
	} else {
		way := s.path(above, t.head)
		f.Add("words", chronicle.Bucket(t.head-w.index), chronicle.Flag(t.words.Lo-s.sentenceOf(t.head).Lo < 3))
		f.Add("steps", way.up, way.down, way.events)
		f.Add("up", min(way.up, 2), way.upRel, chronicle.Flag(rank > 0))
		f.Add("down", min(way.down, 2), way.downRel, min(way.up, 1))
	}
}

// tense is a code for the form of a word and of its first auxiliary.
func (p *Passage) tense(w int) int {
	if aux := p.child(w, "aux"); aux != none {
		return p.words[w].tag ^ p.words[aux].tag>>1 ^ p.words[aux].lemma>>2
	}
	return p.words[w].tag
}

// describeEcho tells what the words around w have in common with the sentence
// of another: "died during the fire" echoes "a fire broke out on Monday".
func (p *Passage) describeEcho(f *chronicle.Features, w, other int) {
	sentence := p.sentenceOf(other)
	echoes := func(lemma int) bool {
		for i := sentence.Lo; i < sentence.Hi; i++ {
			if p.words[i].lemma == lemma {
				return true
			}
		}
		return false
	}
	shared := 0
	for _, c := range p.words[w].children {
		if !isContent(p.words[c].POS) || p.words[c].time != none {
			continue
		}
		found := chronicle.Flag(echoes(p.words[c].lemma))
		if shared += found; found == 1 || p.words[c].event != nil {
			f.Add("landmark", cmp.Or(p.childLemma(c, "case"), p.childLemma(c, "mark"), p.words[c].rel), found)
		}
	}
	f.Add("echo", min(shared, 3), chronicle.Flag(echoes(p.words[w].lemma)))
}
