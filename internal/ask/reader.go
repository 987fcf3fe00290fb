package ask

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"thence/document"
	"thence/internal/english/lexicon"
	"thence/internal/english/syntax"
)

// A Reader marks the words of a short passage that answer questions, as a
// network trained on TORQUE does.
type Reader interface {
	// Read returns, for each question of the bundle, the probability that each
	// word of the passage answers it. Words are counted through the sentences.
	Read(ctx context.Context, passage []document.Sentence, bundle []string) ([][]float32, error)
}

// maxPassages is how many a Reader reads of a text that is itself a passage. Of
// a longer text it reads one, of at most maxWords, which bounds what a question costs.
const maxPassages, maxWords = 6, 60

// A Reader accepts an event from the first probability up, and rejects it below
// the second. They were chosen on TORQUE's held-out training articles.
const accepts, rejects = 0.5, 0.3

// bundle returns the question, and then those that contrast with it. None has
// its side, since TDN learns that the answers in a bundle differ.
func (s *search) bundle() []string {
	others := []string{"What events have already finished?", "What events have begun but has not finished?", "What will happen in the future?"}
	if len(s.limits) > 0 {
		lead, object := s.lead.String(), s.limits[0].object
		if s.lead.at(0, lexicon.Auxiliaries) || len(s.lead) < 2 { // "Did anything happen", "What preceded"
			lead = "What happened"
		}
		isClause := slices.ContainsFunc(object, func(w token) bool { return w.POS == "VERB" || w.POS == "AUX" })
		right := choose(s.limits[0].adjacent, "right ", "")
		links := [...]string{right + "before", choose(isClause, "while", "during"), right + "after"}
		others = nil
		for _, side := range []side{before, after, during} {
			if side != s.limits[0].side {
				others = append(others, fmt.Sprintf("%s %s %s?", lead, links[side+1], object))
			}
		}
	}
	return append([]string{s.text}, slices.DeleteFunc(others, func(q string) bool { return q == s.text })...)
}

// passages returns the pairs of sentences to read, by their indices. With an
// event to go by, each has a mention of it and one other sentence: first its
// neighbours in the text, and then those of its neighbours in the timeline.
// Otherwise they are the sentences of the hits, and of any event if there is room.
func (t *Text) passages(s *search, hits []hit) [][]int {
	var chosen [][]int
	add := func(a, b int) {
		pair := slices.DeleteFunc([]int{min(a, b), max(a, b)}, func(i int) bool { return i < 0 || i >= len(t.sentences) })
		isNew := !slices.ContainsFunc(chosen, func(old []int) bool { return slices.Equal(old, pair) })
		if a != b && isNew && len(chosen) < choose(t.isPassage, maxPassages, 1) && len(pair) == min(2, len(t.sentences)) {
			chosen = append(chosen, pair)
		}
	}
	x := s.pivot()
	if x == nil {
		for _, e := range slices.Concat(eventsOf(s.nearest(hits, maxPassages)), t.events) {
			first := max(0, min(e.sentence-e.sentence%2, len(t.sentences)-2))
			add(first, first+1)
		}
		return chosen
	}
	add(x.sentence, x.sentence+1)
	add(x.sentence, x.sentence-1)
	for _, e := range t.events {
		if e.lead == x.lead && len(chosen) < maxPassages-2 {
			add(e.sentence, e.sentence+1)
		}
	}
	near := slices.Clone(hits)
	slices.SortStableFunc(near, func(a, b hit) int { return max(a.rank-x.rank, x.rank-a.rank) - max(b.rank-x.rank, x.rank-b.rank) })
	for _, h := range near {
		add(x.sentence, h.sentence)
	}
	return chosen
}

// affordable cuts a long text's passage down to its main sentence, or to nothing, if it has too many words.
func (t *Text) affordable(s *search, passages [][]int) [][]int {
	if t.isPassage || len(passages) == 0 {
		return passages
	}
	main, words := passages[0][0], 0
	if x := s.pivot(); x != nil {
		main = x.sentence
	}
	for _, i := range passages[0] {
		words += len(t.sentences[i])
	}
	switch {
	case words <= maxWords:
		return passages
	case len(t.sentences[main]) <= maxWords:
		return [][]int{{main}}
	}
	return nil
}

func eventsOf(hits []hit) []*event {
	events := make([]*event, len(hits))
	for i, h := range hits {
		events[i] = h.event
	}
	return events
}

// pivot returns the event of the first limit, if it has one.
func (s *search) pivot() *pivot {
	if len(s.landmarks) == 0 {
		return nil
	}
	x, _ := s.landmarks[0].(*pivot)
	return x
}

// read returns the mean probability of each word that was read, by sentence.
func (t *Text) read(ctx context.Context, passages [][]int, bundle []string) (map[int][]float64, error) {
	means, counts := map[int][]float64{}, map[int]float64{}
	for _, indices := range passages {
		var passage []document.Sentence
		for _, i := range indices {
			passage = append(passage, t.parse(i))
		}
		answers, err := t.opts.Reader.Read(ctx, passage, bundle)
		if err != nil {
			return nil, err
		}
		starts := syntax.Starts(passage)
		if len(answers) != len(bundle) || len(answers[0]) != starts[len(passage)] {
			return nil, fmt.Errorf("the reader did not score %d words for each of %d questions", starts[len(passage)], len(bundle))
		}
		for n, i := range indices {
			if counts[i]++; means[i] == nil {
				means[i] = make([]float64, len(t.sentences[i]))
			}
			for w := range means[i] {
				means[i][w] += (float64(answers[0][starts[n]+w]) - means[i][w]) / counts[i]
			}
		}
	}
	return means, nil
}

// consult lets the Reader revise the timeline's hits in the passages that it
// reads. It can add nothing that the timeline rules out, and drop nothing that is
// as sure as a date, nor any line of a longer text.
func (t *Text) consult(ctx context.Context, s *search, hits []hit) ([]hit, error) {
	isDate := func(l landmark) bool { _, ok := l.(*stretch); return ok }
	if slices.ContainsFunc(s.landmarks, isDate) || s.end != during || s.concerned != nil {
		return hits, nil // Dates, people, and what came first or last are the timeline's own matter.
	}
	odds, err := t.read(ctx, t.affordable(s, t.passages(s, hits)), s.bundle())
	if err != nil {
		return nil, err
	}
	confidences := make([]float64, len(t.events))
	for _, h := range hits {
		confidences[h.index] = h.confidence
	}
	for _, e := range t.events {
		if odds[e.sentence] == nil {
			continue
		}
		p, own := odds[e.sentence][e.word], &confidences[e.index]
		switch {
		case p >= accepts && s.allows(e):
			*own = max(*own, p)
		case p < rejects && *own < boundConfidence && s.wantedEnd() == during && (t.isPassage || e.Worth == ""):
			*own = 0
		}
	}

	hits = nil
	for _, e := range t.events {
		if confidences[e.index] > 0 {
			hits = append(hits, hit{e, confidences[e.index]})
		}
	}
	return append(hits, t.untagged(odds)...), nil
}

// allows reports whether e can be an answer without contradicting the timeline.
func (s *search) allows(e *event) bool {
	wants := func(status document.Status) bool { return slices.Contains(s.statuses, status) }
	switch {
	case s.names(e), e.Status == document.Negated && wants(document.Happened),
		e.Status == document.Future && wants(document.Ongoing) && !wants(document.Future),
		e.Status == document.Happened && s.statuses[0] == document.Future:
		return false
	}
	for i, l := range s.limits {
		if x, ok := s.landmarks[i].(*pivot); ok && x.standsIn {
			continue // What the question names has no place in the timeline.
		}
		p := s.landmarks[i].place(e)
		if p.confidence(l, s.Phase) == 0 && choose(l.side == during, isKnown(p.apart), p.side != l.side) {
			return false
		}
	}
	return true
}

// untagged returns the words that the Reader marks and that are in no event.
// They have no id and no place in the timeline, so they are guesses.
func (t *Text) untagged(odds map[int][]float64) []hit {
	var hits []hit
	for _, i := range slices.Sorted(maps.Keys(odds)) {
		for n, w := range t.sentences[i] {
			if odds[i][n] >= accepts && !slices.ContainsFunc(t.inSentence[i], func(e *event) bool { return e.Overlaps(w.Span) }) {
				e := &event{Event: &document.Event{Span: w.Span, Text: w.Text}, index: -1, rank: -1, sentence: i, word: n}
				hits = append(hits, hit{e, min(odds[i][n], guess)})
			}
		}
	}
	return hits
}
