package ask

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"thence/document"
)

// A referent is what a phrase means: most likely its event.
type referent struct {
	option
	options []option // all, the likeliest first, if the text has such a thing
	absent  float64  // the chance that it has not
	asked   phrase
	strange phrase // the names in the phrase that the text lacks
	// standsIn is set if the phrase quotes a word that is no event. The event is
	// then the nearest to that word, and lies on the side given.
	standsIn bool
	side     side
}

// An option is a happening, with the chance that it is the one meant.
type option struct {
	*event
	chance float64
}

func certain(e *event) referent { return referent{option: option{e, 1}} }

// These are added to the matcher's logits, or divide them. They were chosen on the dev split.
const (
	// The matcher learned from happenings, and an event with no line is seldom one.
	unlinedLogit = -1.5
	// It also learned from questions that avoid the text's words, and people do not.
	quotedLogit  = 1.5
	foreignLogit = 0.5 // the least for none, if the text has no word of the phrase
	strangeLogit = 1.0 // for none, if the phrase has a name that the text lacks
	// People ask when of what they do not know to have happened, but they compare
	// and count from what they do.
	doubtedLogit, presumedLogit = 2.0, -2.0
	// The matcher is less sure on Thence's own lines than it learned to be.
	temperature = 1.1
)

// find returns the happening that p means, or else the answer that says why
// there is none. The prior is added to the logit for none.
func (t *Text) find(p phrase, prior float64) (referent, *document.Answer) {
	p = p.bare()
	if !slices.ContainsFunc(p, func(w token) bool {
		return w.isContent() || w.POS == "NOUN" && !w.is(occurring) || w.POS == "VERB" && !w.is("happen occur do")
	}) {
		return referent{}, new(unknown("The question does not say which event it means."))
	}
	r := t.weigh(p, prior)
	if r.event != nil && r.isQuoted() && len(r.strange) > 0 && len(r.asked.content()) <= len(r.strange)+1 { // "Smith arrested" has only the name to go by.
		r.absent = max(r.absent, statusConfidence)
	}
	if r.absent > 0.5 {
		return r, new(t.notFound(r))
	}
	return t.counted(r), nil
}

// weigh gives each happening its chance of being what p means.
func (t *Text) weigh(p phrase, prior float64) referent {
	r := referent{absent: 1}
	r.asked, r.strange = t.respelled(p)
	among, logits := t.index.Match(Words(r.asked.words()))
	if len(among) == 0 {
		return r
	}
	words := r.asked.content()
	if !slices.ContainsFunc(words, t.hasTerm) {
		prior = max(prior, foreignLogit)
	}
	top, total := float64(slices.Max(logits)), 0.0
	weight := func(i int, bias float64) float64 { return math.Exp((float64(logits[i]) - top + bias) / temperature) }
	for i, n := range among {
		e := t.happenings[n]
		bias := choose(e.Worth == "", unlinedLogit, 0) + choose(len(words) > 0 && words[mainWord(words)].isFormOf(e.term), quotedLogit, 0)
		r.options = append(r.options, option{e, weight(i, bias)})
		total += r.options[i].chance
	}
	none := weight(len(among), prior+choose(len(r.strange) > 0, strangeLogit, 0))
	for i := range r.options {
		r.options[i].chance /= total
	}
	slices.SortStableFunc(r.options, func(a, b option) int { return cmp.Compare(b.chance, a.chance) })
	r.option, r.absent = r.options[0], none/(none+total)
	return r
}

// certainty is the chance that r's event is the one meant.
func (r referent) certainty() float64 { return r.chance * (1 - r.absent) }

// taking returns r with another of its options in the first place.
func (r referent) taking(e *event) referent {
	r.option = r.options[slices.IndexFunc(r.options, func(o option) bool { return o.event == e })]
	return r
}

// rival returns another happening that fits nearly as well, if one does.
func (r referent) rival() *option {
	if len(r.options) < 2 || r.event != r.options[0].event {
		return nil
	}
	next := &r.options[1]
	isAlike := r.isQuoted() && next.term.isFormOf(r.term)
	return choose(next.chance > r.chance/choose(isAlike, 8.0, 2), next, nil)
}

var ordinals = []string{"first", "second", "third", "fourth", "fifth"}

// counted picks "the second fire" among fires, unless the text itself calls one so.
func (t *Text) counted(r referent) referent {
	at := slices.IndexFunc(r.asked, func(w token) bool { return w.time == nil && (slices.Contains(ordinals, w.lower) || w.lower == "last") })
	if at < 0 || r.asked[at].isIn(t.termsIn(r.sentence)) || !r.isQuoted() {
		return r
	}
	alike := slices.DeleteFunc(slices.Clone(r.options), func(o option) bool { return !o.term.isFormOf(r.term) || o.chance < r.chance/20 })
	slices.SortFunc(alike, func(a, b option) int { return compare(a.event, b.event) })
	nth := choose(r.asked[at].lower == "last", len(alike)-1, slices.Index(ordinals, r.asked[at].lower))
	if nth >= len(alike) { // The others may be told in other words.
		r.chance = min(r.chance, likely)
		return r
	}
	r.option = option{event: alike[nth].event}
	for _, o := range alike {
		r.chance += o.chance
	}
	r.options = []option{r.option}
	return r
}

// notFound words the doubt that the text has what was asked about.
func (t *Text) notFound(r referent) document.Answer {
	line := fmt.Sprintf("Nothing in the text %s the words %q.", choose(r.absent < sure, "seems to fit", "fits"), r.asked.String())
	if len(r.strange) > 0 {
		line = fmt.Sprintf("The text does not mention %q.", r.strange.String())
	}
	answer := unknown(line)
	if r.event != nil && r.absent < sure {
		answer = t.about(document.AnswerUnknown, r.certainty(), line+" The closest is: "+r.told()+".", r.event)
	}
	answer.Confidence = r.absent
	return answer
}

// A pair is two happenings, with the chance that two phrases mean them.
type pair struct {
	a, b   *event
	chance float64
}

// pairs returns the ways in which two phrases can mean two happenings, the
// likeliest first. It gives the same ones, in the same order, if a and b change places.
func pairs(a, b referent) (all []pair) {
	const most, least = 12, 0.002
	total := 0.0
	for _, x := range a.options[:min(len(a.options), most)] {
		for _, y := range b.options[:min(len(b.options), most)] {
			if x.event != y.event {
				all = append(all, pair{x.event, y.event, x.chance * y.chance})
			}
		}
	}
	slices.SortFunc(all, func(p, q pair) int {
		return cmp.Or(cmp.Compare(q.chance, p.chance), min(p.a.index, p.b.index)-min(q.a.index, q.b.index), max(p.a.index, p.b.index)-max(q.a.index, q.b.index))
	})
	for _, p := range all {
		total += p.chance
	}
	if total < least || strings.EqualFold(a.asked.String(), b.asked.String()) {
		return nil
	}
	for i := range all {
		all[i].chance /= total
	}
	return all
}

// findTwo is find for two phrases that mean different happenings.
func (t *Text) findTwo(p, q phrase) (a, b referent, all []pair, failure *document.Answer) {
	if a, failure = t.find(p, presumedLogit); failure != nil {
		return a, b, nil, failure
	}
	if b, failure = t.find(q, presumedLogit); failure != nil {
		return a, b, nil, failure
	}
	if all = pairs(a, b); all == nil {
		failure = new(t.about(document.AnswerUnknown, a.certainty(), "Both parts of the question name one event: "+a.told()+".", a.event))
	}
	return a, b, all, failure
}
