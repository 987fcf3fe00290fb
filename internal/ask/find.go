package ask

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"thence/document"
	"thence/internal/english/lexicon"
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

// find returns the happening that p means, or else the answer that says why
// there is none. The prior is added to the logit for none.
func (t *Text) find(p phrase, prior float64) (referent, *document.Answer) {
	if !slices.ContainsFunc(p, func(w token) bool {
		return w.isContent() || w.POS == "NOUN" && !w.is(lexicon.Occurring) || w.POS == "VERB" && !w.is("happen occur do")
	}) {
		return referent{}, new(unknown("The question does not say which event it means."))
	}
	r := t.weigh(p, prior)
	if r.event != nil && r.isQuoted() && r.asked.hangsOnName() && (len(r.strange) > 0 || t.namesAnother(r.asked, r.event)) {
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
	words, best := r.asked.content(), t.happenings[among[slices.Index(logits, slices.Max(logits[:len(among)]))]]
	isUnsaid := func(w token) bool { return !w.isName() && !w.isIn(best.own()) }
	switch {
	case t.opposes(r.asked, best) || t.namesAnother(r.asked, best):
		prior = max(prior, contraryLogit)
	case !slices.ContainsFunc(words, t.hasTerm):
		prior = max(prior, foreignLogit)
	case len(r.strange) == 0 && best.term.isIn(words.terms()) && !slices.ContainsFunc(words, isUnsaid):
		prior = min(prior, presumedLogit) // It is the line's own words.
	}
	top, total := float64(slices.Max(logits)), 0.0
	weight := func(i int, bias float64) float64 { return math.Exp(float64(logits[i]) - top + bias) }
	for i, n := range among {
		e := t.happenings[n]
		bias := choose(e.Worth == document.Minor, minorLogit, 0) + choose(len(words) > 0 && words[mainWord(words)].isFormOf(e.term), quotedLogit, 0)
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

// opposes reports whether p tells of the same matter as e, but of another kind of
// happening: a resignation, where e is a dismissal.
func (t *Text) opposes(p phrase, e *event) bool {
	return t.index.Opposes(Words(p.words()), slices.Index(t.happenings, e)) > opposed
}

// certainty is the chance that r's event is the one meant.
func (r referent) certainty() float64 { return r.chance * (1 - r.absent) }

// certaintyOf is the chance that e is the one meant.
func (r referent) certaintyOf(e *event) float64 {
	if i := slices.IndexFunc(r.options, func(o option) bool { return o.event == e }); i >= 0 {
		return r.options[i].chance * (1 - r.absent)
	}
	return 0
}

// leaning returns r with the chance of each option multiplied by its odds, in proportion.
func (r referent) leaning(odds func(*event) float64) referent {
	total := 0.0
	r.options = slices.Clone(r.options)
	for i, o := range r.options {
		r.options[i].chance *= odds(o.event)
		total += r.options[i].chance
	}
	if len(r.options) < 2 { // One that was counted keeps its chance.
		total = odds(r.event)
	}
	for i := range r.options {
		r.options[i].chance /= total
	}
	slices.SortStableFunc(r.options, func(a, b option) int { return cmp.Compare(b.chance, a.chance) })
	r.option = r.options[0]
	return r
}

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
	return choose(next.chance > r.chance/choose(isAlike, 8.0, 2) && next.told() != r.told(), next, nil)
}

// counted picks "the second fire" among fires, unless the text itself calls one so.
func (t *Text) counted(r referent) referent {
	at := slices.IndexFunc(r.asked, func(w token) bool { return w.time == nil && (lexicon.Ordinals.Has(w.lower) || w.lower == "last") })
	if at < 0 || r.asked[at].isIn(t.termsIn(r.sentence)) || !r.isQuoted() {
		return r
	}
	alike := slices.DeleteFunc(slices.Clone(r.options), func(o option) bool { return !o.term.isFormOf(r.term) || o.chance < r.chance/20 })
	slices.SortFunc(alike, func(a, b option) int { return compare(a.event, b.event) })
	nth := choose(r.asked[at].lower == "last", len(alike)-1, slices.Index(lexicon.Ordinals.Words(), r.asked[at].lower))
	if nth >= len(alike) { // The others may be told in other words.
		r.chance = min(r.chance, likely)
		r.options = []option{r.option}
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
	confidence := r.absent * r.absent // which is near the share of such answers that are right on the dev split
	line := fmt.Sprintf("Nothing in the text %s the words %q.", choose(confidence < sure, "seems to fit", "fits"), r.asked.String())
	if len(r.strange) > 0 {
		line = fmt.Sprintf("The text does not mention %q.", r.strange.String())
	}
	answer := unknown(line)
	if r.event != nil && confidence < sure {
		answer = t.about(document.AnswerUnknown, r.certainty(), line+" The closest is: "+r.told()+".", r.event)
	}
	answer.Confidence = confidence
	return answer
}
