package train

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"thence/document"
	"thence/internal/ask"
	"thence/internal/english/inflect"
	"thence/internal/english/segment"
	"thence/internal/lab/labels"
	"thence/internal/model/match"
)

// A riddle is some candidates, and phrases that each mean one of them or none.
type riddle struct {
	document   string
	candidates []match.Candidate
	phrases    [][]string
	meant      []int // for each phrase, a candidate or labels.Missing
}

func (r *riddle) ask(phrase []string, meant int) {
	r.phrases, r.meant = append(r.phrases, phrase), append(r.meant, meant)
}

func newRiddle(labelled *labels.Document) *riddle {
	doc := &document.Document{Text: labelled.Text, Sentences: segment.Split(labelled.Text)}
	numbers := map[int]int{labels.Missing: labels.Missing}
	for n, h := range labelled.Happenings {
		numbers[h.ID] = n
		lead := document.Event{ID: fmt.Sprint(h.ID), Span: h.At[0], Summary: h.Wording, Status: document.Status(h.Status), Worth: document.Minor}
		if h.Key {
			lead.Worth = document.Key
		}
		doc.Events = append(doc.Events, lead)
		for _, at := range h.At[1:] {
			doc.Events = append(doc.Events, document.Event{ID: "repeat", Span: at, SameAs: lead.ID})
		}
	}
	q := &riddle{document: labelled.ID}
	_, q.candidates = ask.Happenings(doc)
	for _, question := range labelled.Questions {
		words := slices.Concat(segment.Split(question.Text)...)
		for _, name := range question.Names {
			phrase := ask.Words(slices.DeleteFunc(slices.Clone(words), func(w document.Word) bool { return !w.Overlaps(name.At) }))
			if n, ok := numbers[name.ID]; ok && phrase != nil {
				q.ask(phrase, n)
			}
		}
	}
	return q
}

// varied returns r with what the labels lack, since they avoid the text's words and
// seldom ask briefly for what is nearly there. The foreign riddle is any other.
func (r *riddle) varied(rng *rand.Rand, foreign *riddle) *riddle {
	v := &riddle{r.document, slices.Clone(r.candidates), slices.Clone(r.phrases), slices.Clone(r.meant)}
	v.quote(rng)
	if foreign != r && rng.IntN(3) == 0 {
		v.ask(pick(foreign.phrases, rng), labels.Missing)
	}
	v.misname(rng)
	if rng.IntN(3) == 0 {
		v.takeOut(pick(v.meant, rng))
	}
	for i, c := range v.candidates {
		if rng.IntN(4) == 0 { // Thence's own lines may lack a name.
			v.candidates[i].Line = slices.DeleteFunc(slices.Clone(c.Line), func(w string) bool { return !slices.Contains(c.Sentence, w) })
		}
	}
	return v
}

// quote adds a short phrase in a line's own words.
func (r *riddle) quote(rng *rand.Rand) {
	n := rng.IntN(len(r.candidates))
	c, other := r.candidates[n], "the"
	if len(c.Line) > 0 && rng.IntN(3) > 0 {
		other = c.Line[rng.IntN(min(3, len(c.Line)))]
	}
	r.ask([]string{other, inflect.Plain(strings.ToLower(c.Heads[0]))}, n)
}

// misname asks again for one happening, with a stranger in place of the one whom its line names.
func (r *riddle) misname(rng *rand.Rand) {
	n := rng.IntN(len(r.phrases))
	isName := func(w string) bool {
		return len(w) > 2 && w[:1] != strings.ToLower(w[:1]) && w[1:] == strings.ToLower(w[1:])
	}
	at := slices.IndexFunc(r.phrases[n], isName)
	if r.meant[n] == labels.Missing || at < 0 || slices.ContainsFunc(r.phrases[n][at+1:], isName) || !slices.Contains(r.candidates[r.meant[n]].Line, r.phrases[n][at]) {
		return
	}
	r.ask(slices.Replace(slices.Clone(r.phrases[n]), at, at+1, pick(surnames, rng)), labels.Missing)
}

// takeOut makes r a text that lacks the sentence of a candidate, if others remain.
func (r *riddle) takeOut(n int) {
	if n == labels.Missing {
		return
	}
	gone := r.candidates[n]
	var kept []match.Candidate
	numbers := map[int]int{labels.Missing: labels.Missing}
	for i, c := range r.candidates {
		if numbers[i] = labels.Missing; !holds(c.Sentence, gone.Sentence) && !holds(gone.Sentence, c.Sentence) {
			if holds(c.Context, gone.Sentence) {
				c.Context = nil
			}
			numbers[i], kept = len(kept), append(kept, c)
		}
	}
	if len(kept) == 0 {
		return
	}
	r.candidates = kept
	for i, old := range r.meant {
		r.meant[i] = numbers[old]
	}
}

// holds reports whether some words have the first few of others, in a run.
func holds(words, others []string) bool {
	const few = 6
	run := others[:min(len(others), few)]
	for i := range len(words) - len(run) + 1 {
		if slices.Equal(words[i:i+len(run)], run) {
			return true
		}
	}
	return false
}
