package tagger

import (
	"maps"
	"slices"

	"thence/document"
	"thence/internal/nn"
)

// Learn fills in the inventories of c from gold trees.
func (c *Config) Learn(trees []document.Sentence) {
	pos, tags, relations := map[string]bool{}, map[string]bool{}, map[string]bool{rootRelation: true}
	for _, s := range trees {
		for _, w := range s {
			pos[w.POS], tags[w.Tag], relations[w.Rel] = true, true, true
		}
	}
	c.POS, c.Tags, c.Relations = slices.Sorted(maps.Keys(pos)), slices.Sorted(maps.Keys(tags)), slices.Sorted(maps.Keys(relations))
	c.Lemmas = learnLemmaRules(trees)
}

// Tag fills in the parts of speech and the lemma of every word.
func (m *Model) Tag(t *nn.Tape, features *nn.Tensor, sentences []document.Sentence) {
	pos, tag, lemma := m.pos.Forward(t, features), m.tag.Forward(t, features), m.lemma.Forward(t, features)
	row := 0
	for _, s := range sentences {
		for i := range s {
			s[i].POS = m.POS[nn.ArgMax(pos.Row(row))]
			s[i].Tag = m.Tags[nn.ArgMax(tag.Row(row))]
			s[i].Lemma = checkedLemma(s[i], bestLemma(m.Lemmas, lemma.Row(row), s[i].Text), m.isWord)
			row++
		}
	}
}

// TreeLoss sums, over the words of gold trees, the losses of all that a
// treebank teaches.
func (m *Model) TreeLoss(t *nn.Tape, features *nn.Tensor, trees []document.Sentence) *nn.Tensor {
	var pos, tags, lemmas []int
	for _, s := range trees {
		for _, w := range s {
			// A label outside the inventory gets -1, which is nn.Unlabelled.
			pos = append(pos, slices.Index(m.POS, w.POS))
			tags = append(tags, slices.Index(m.Tags, w.Tag))
			lemmas = append(lemmas, slices.Index(m.Lemmas, lemmaRule(w)))
		}
	}
	return t.Add(
		t.CrossEntropy(m.pos.Forward(t, features), pos),
		t.CrossEntropy(m.tag.Forward(t, features), tags),
		t.CrossEntropy(m.lemma.Forward(t, features), lemmas),
		m.parseLoss(t, features, trees),
	)
}
