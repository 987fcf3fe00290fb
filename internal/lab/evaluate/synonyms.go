package evaluate

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"thence/internal/lab/corpus"
	"thence/internal/model"
	"thence/internal/model/mulco"
	"thence/internal/model/relation"
)

// newExam finds the head that answers for a set. For a user's labels that the
// model never learned, that is the head whose own mean the same on most pairs.
func newExam(m *model.Model, set *corpus.Set) (x exam, err error) {
	x = exam{model: m, set: set}
	if set.Scheme == "" && m.Tagger != nil {
		return x, nil
	}
	if x.head, err = Head(m, set); err == nil || set.Scheme != relation.SchemeOwn {
		return x, err
	}
	own, most := corpus.SchemeOf(set), 0
	for i, scheme := range m.Schemes() {
		names := synonyms(scheme, own)
		covered := countPairs(set, names)
		if !slices.ContainsFunc(scheme.Means(), func(m string) bool { return m != relation.MeansVague && slices.Contains(own.Meanings, m) }) {
			continue // It could say nothing but vague.
		}
		if covered > most || covered == most && x.synonyms != nil && fitsBetter(scheme, m.Schemes()[x.head]) {
			x.head, x.synonyms, most = i, names, covered
		}
	}
	if x.synonyms == nil {
		return x, fmt.Errorf("%w, nor on any that mean the same", err)
	}
	return x, nil
}

// fitsBetter breaks a tie: for fewer labels to rule out, and then against the
// head that knows far pairs only.
func fitsBetter(a, b mulco.Scheme) bool {
	return len(a.Labels) < len(b.Labels) || len(a.Labels) == len(b.Labels) && b.Name == relation.SchemeDiscourse
}

// synonyms returns own's label, or "", for each of a head's. Of several with one
// meaning it takes the one that is called so, or else the first.
func synonyms(head, own mulco.Scheme) []relation.Label {
	names := make([]relation.Label, len(head.Labels))
	for i, meaning := range head.Means() {
		for j, label := range own.Labels {
			if own.Meanings[j] == meaning && (names[i] == "" || strings.EqualFold(label, meaning)) {
				names[i] = relation.Label(label)
			}
		}
	}
	return names
}

// countPairs counts the set's pairs of events that have one of the labels.
func countPairs(set *corpus.Set, labels []relation.Label) (n int) {
	for _, d := range set.Documents {
		for _, link := range d.Links {
			if link.JoinsEvents() && slices.Contains(labels, link.Label) {
				n++
			}
		}
	}
	return n
}

// explainSynonyms says which head answers, and which labels it can never give.
func (x exam) explainSynonyms(log io.Writer) {
	if x.synonyms == nil {
		return
	}
	text := fmt.Sprintf("the model answers with its %q labels, matched to the corpus's by meaning\n", x.model.Schemes()[x.head].Name)
	for _, label := range x.set.Labels {
		if n := countPairs(x.set, []relation.Label{label}); n > 0 && !slices.Contains(x.synonyms, label) {
			text += fmt.Sprintf("warning: it never answers %q, so the pairs with that label (%d) count as wrong\n", label, n)
		}
	}
	_, _ = io.WriteString(cmp.Or(log, io.Discard), text) // The scores matter more than the log.
}
