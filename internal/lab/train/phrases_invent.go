package train

import (
	"math/rand/v2"
	"slices"

	"thence/internal/lab/labels"
	"thence/internal/model/match"
)

// invent returns a few lines of one field about one or two people. Its phrases
// mean one of them, or another kind of the same matter, or another person.
func (th *thesaurus) invent(rng *rand.Rand) *riddle {
	const reach = 2 // matters
	r, order := new(riddle), rng.Perm(len(surnames))
	people := []person{named(surnames[order[0]]), named(surnames[order[1]]), named(surnames[order[2]])}
	a, centre := named(surnames[order[3]]), pick(th.kinds, rng).matter-1
	type told struct {
		*kind
		who       int
		wording   []string
		isUnnamed bool
	}
	var lines []told
	for range 2 + rng.IntN(6) {
		matter := th.matters[max(0, min(len(th.matters)-1, centre+rng.IntN(2)*(rng.IntN(2*reach+1)-reach)))]
		l := told{kind: pick(matter[:min(len(matter), 2+rng.IntN(2)*len(matter))], rng), who: rng.IntN(4) / 3} // The first two are often a start and an end.
		if len(l.covers) > 1 || slices.ContainsFunc(lines, func(old told) bool { return old.kind == l.kind }) {
			continue
		}
		p := people[l.who]
		if l.isUnnamed = l.who == 0 && len(lines) > 0 && rng.IntN(3) == 0; l.isUnnamed {
			p = someone(rng)
		}
		var c match.Candidate
		c, l.wording = th.tell(rng, l.kind, p, a)
		for _, earlier := range r.candidates[max(0, len(lines)-2):] {
			c.Context = append(c.Context, earlier.Sentence...)
		}
		lines, r.candidates = append(lines, l), append(r.candidates, c)
	}
	for range min(3, len(lines)) {
		n := rng.IntN(len(lines))
		l := lines[n]
		p := pick([]person{people[l.who], someone(rng)}, rng)
		r.ask(l.phrase(rng, p, a), n)
		if len(l.asked) > 0 && rng.IntN(2) == 0 {
			r.ask(fill(pick(l.asked, rng), p, a), n)
		}
		other := pick(th.matters[l.matter-1], rng)
		meant := slices.DeleteFunc(slices.Clone(lines), func(l told) bool { return !slices.Contains(other.covers, l.kind) })
		if len(meant) == 0 {
			r.ask(other.phrase(rng, p, a), labels.Missing)
		} else if len(meant) == 1 {
			r.ask(other.phrase(rng, someone(rng), a), slices.IndexFunc(lines, func(l told) bool { return l.kind == meant[0].kind }))
		}
		if wording := pick([][]string{l.wording, pick(l.wordings, rng)}, rng); !l.isUnnamed && slices.Contains(l.wording, "P") && slices.Contains(wording, "P") {
			r.ask(asQuestion(rng, wording, people[(l.who+1+rng.IntN(2))%3], a), labels.Missing)
		}
	}
	return r
}

// plant adds a made-up line to a real riddle, with a phrase for it and one that only nearly is.
func (th *thesaurus) plant(rng *rand.Rand, r *riddle) {
	k, p, a := pick(th.kinds, rng), named(pick(surnames, rng)), named(pick(surnames, rng))
	c, _ := th.tell(rng, k, p, a)
	c.Context = pick(r.candidates, rng).Sentence
	p = pick([]person{p, someone(rng)}, rng)
	r.ask(k.phrase(rng, p, a), len(r.candidates))
	r.candidates = append(r.candidates, c)
	if other := pick(th.matters[k.matter-1], rng); !slices.Contains(other.covers, k) && !slices.Contains(k.covers, other) {
		r.ask(other.phrase(rng, p, a), labels.Missing)
	}
}
