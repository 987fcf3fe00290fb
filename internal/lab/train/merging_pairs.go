package train

import (
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"thence/document"
	"thence/internal/english/segment"
	"thence/internal/english/syntax"
	"thence/internal/lab/corpus"
	"thence/internal/lab/labels"
	"thence/internal/model/same"
	"thence/internal/pipeline"
)

// A telling is a line of a labelled happening. Tellings of one place are never compared.
type telling struct {
	*same.Account
	happening, place string
}

// topics returns, for each topic of ECB+, the lines that the model gives to its events.
func (c *mergingCourse) topics(ctx context.Context, split string) ([][]telling, error) {
	reports, err := corpus.LoadECB(c.dataDir, split)
	if err != nil {
		return nil, err
	}
	told, cache := make([]*document.Document, len(reports)), newEncodings(c.model, c.recipe.Memory.CacheDir)
	err = pipeline.InGroups(ctx, len(reports), c.log, "reading "+split, func(ctx context.Context, lo, hi int) error {
		for i := lo; i < hi; i++ {
			doc := checkedPart(reports[i])
			r, err := cache.read(ctx, segment.Split(doc.Text))
			if err != nil {
				return err
			}
			r.FindMentions(doc)
			if err := r.Describe(ctx, doc); err != nil {
				return err
			}
			told[i] = doc
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	var topics [][]telling
	for i, report := range reports {
		if i == 0 || report.Topic != reports[i-1].Topic {
			topics = append(topics, nil)
		}
		if split == corpus.Train {
			c.learnsFrom(report.ID, report.Text)
		}
		doc, text := told[i], same.NewText(report.Text)
		for n, e := range doc.Events {
			account := c.lexicon.Account(e.Summary, e.Text, sentenceAt(doc.Text, doc.Sentences, e.Span), text)
			topics[len(topics)-1] = append(topics[len(topics)-1], telling{account, report.Mentions[n].Happening, report.ID})
		}
	}
	return topics, nil
}

// checkedPart returns the sentences of a report that have labels, with their events.
func checkedPart(report corpus.Report) *document.Document {
	doc, sentences := new(document.Document), segment.Split(report.Text)
	var last document.Span
	for _, m := range report.Mentions {
		if m.End > last.End {
			start := max(last.End, sentences[syntax.Locate(sentences, m.Span).Sentence].Span().Start)
			last = document.Span{Start: start, End: max(m.End, sentences[syntax.Locate(sentences, m.Span).Sentence].Span().End)}
			doc.Text += "\n\n" + report.Text[last.Start:last.End]
		}
		shift := len(doc.Text) - last.End
		doc.Events = append(doc.Events, document.Event{Span: document.Span{Start: m.Start + shift, End: m.End + shift}})
	}
	return doc
}

func sentenceAt(text string, sentences []document.Sentence, at document.Span) string {
	span := sentences[syntax.Locate(sentences, at).Sentence].Span()
	return text[span.Start:span.End]
}

// A matter is a labelled chronology. Its sentences are dealt out to two texts,
// which stand for two documents of one folder.
type matter struct {
	whole    *same.Text
	halves   [2]*same.Text
	tellings []telling // its lines, and the words around its further mentions
	clauses  []clause  // the lines that new ones can be made from
}

// apartFrom returns the text of another document: the other half, or at times the whole.
func (m matter) apartFrom(half *same.Text, rng *rand.Rand) *same.Text {
	switch {
	case rng.IntN(3) == 0:
		return m.whole
	case half == m.halves[0]:
		return m.halves[1]
	}
	return m.halves[0]
}

func (c *mergingCourse) matter(doc labels.Document) (m matter) {
	const reach = 5 // words on each side of a mention
	c.learnsFrom(doc.ID, doc.Text)
	sentences := segment.Split(doc.Text)
	var halves [2]string
	for i, s := range sentences {
		halves[i%2] += doc.Text[s.Span().Start:s.Span().End] + "\n"
	}
	m.whole, m.halves = same.NewText(doc.Text), [2]*same.Text{same.NewText(halves[0]), same.NewText(halves[1])}
	for _, h := range doc.Happenings {
		for i, at := range h.At {
			line, word, sentence := h.Wording, doc.Text[at.Start:at.End], sentenceAt(doc.Text, sentences, at)
			where := syntax.Locate(sentences, at)
			side := where.Sentence % 2
			if s := sentences[where.Sentence]; i > 0 {
				line = doc.Text[s[max(0, where.First-reach)].Start:s[min(len(s)-1, where.First+reach)].End]
			} else if before, after, ok := strings.Cut(line, " "+word+" "); ok && strings.HasSuffix(word, "ed") {
				m.clauses = append(m.clauses, clause{strings.Fields(before), word, strings.Fields(after), sentence, m.halves[side]})
			}
			m.tellings = append(m.tellings, telling{c.lexicon.Account(line, word, sentence, m.halves[side]), fmt.Sprint(h.ID), fmt.Sprint(side)})
		}
	}
	return m
}

// drawPairs compares each telling of ECB+ with some others of its topic.
func drawPairs(topics [][]telling, rng *rand.Rand) (pairs []comparison) {
	for _, topic := range topics {
		for _, own := range topic {
			pairs = append(pairs, own.draw(topic, 8, rng)...)
		}
	}
	return pairs
}

// drawRepeats does so for a share of the tellings in chronologies. What one
// document tells apart has the same people, and is the hardest to tell apart.
func drawRepeats(matters []matter, rng *rand.Rand) (pairs []comparison) {
	const share = 0.3
	for _, m := range matters {
		for _, own := range m.tellings {
			if rng.Float64() < share {
				pairs = append(pairs, own.draw(m.tellings, 2, rng)...)
			}
		}
	}
	return pairs
}

// draw picks others from those that share most words, as merging does. It does
// not look at their labels, so that the odds come out true.
func (own telling) draw(all []telling, count int, rng *rand.Rand) (pairs []comparison) {
	byOverlap := map[int][]comparison{}
	for _, i := range rng.Perm(len(all)) {
		if other := all[i]; other.place != own.place {
			pair := same.Pair{own.Account, other.Account}
			byOverlap[pair.Overlap()] = append(byOverlap[pair.Overlap()], comparison{pair, other.happening == own.happening})
		}
	}
	for _, overlap := range slices.Backward(slices.Sorted(maps.Keys(byOverlap))) {
		pairs = append(pairs, byOverlap[overlap]...)
	}
	pairs = pairs[:min(len(pairs), 2*count)]
	rng.Shuffle(len(pairs), func(a, b int) { pairs[a], pairs[b] = pairs[b], pairs[a] })
	return pairs[:min(len(pairs), count)]
}
