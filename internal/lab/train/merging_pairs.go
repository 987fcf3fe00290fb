package train

import (
	"context"
	"fmt"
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
	told, cache := make([][]document.Event, len(reports)), newEncodings(c.model, c.recipe.Memory.CacheDir)
	sentences := make([][]document.Sentence, len(reports))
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
			told[i], sentences[i], reports[i].Text = doc.Events, doc.Sentences, doc.Text
		}
		return nil
	})
	var topics [][]telling
	for i, report := range reports {
		if i == 0 || report.Topic != reports[i-1].Topic {
			topics = append(topics, nil)
		}
		if split == corpus.Train {
			c.learnsFrom(report.ID, report.Text)
		}
		for n, e := range told[i] {
			account := c.lexicon.Account(e.Summary, e.Text, sentenceAt(report.Text, sentences[i], e.Span))
			topics[len(topics)-1] = append(topics[len(topics)-1], telling{account, report.Mentions[n].Happening, report.ID})
		}
	}
	return topics, err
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

// stories returns the tellings of each labelled chronology: its lines, and the
// words around its further mentions. It also returns the lines that new ones can be made from.
func (c *mergingCourse) stories(docs []labels.Document) (stories [][]telling, clauses []clause) {
	const reach = 5 // words on each side of a mention
	for _, doc := range docs {
		c.learnsFrom(doc.ID, doc.Text)
		var story []telling
		sentences := segment.Split(doc.Text)
		for _, h := range doc.Happenings {
			for i, at := range h.At {
				line, word, sentence := h.Wording, doc.Text[at.Start:at.End], sentenceAt(doc.Text, sentences, at)
				where := syntax.Locate(sentences, at)
				if s := sentences[where.Sentence]; i > 0 {
					line = doc.Text[s[max(0, where.First-reach)].Start:s[min(len(s)-1, where.First+reach)].End]
				} else if before, after, ok := strings.Cut(line, " "+word+" "); ok && strings.HasSuffix(word, "ed") {
					clauses = append(clauses, clause{strings.Fields(before), word, strings.Fields(after), sentence})
				}
				story = append(story, telling{c.lexicon.Account(line, word, sentence), fmt.Sprint(h.ID), fmt.Sprint(where.Sentence)})
			}
		}
		stories = append(stories, story)
	}
	return stories, clauses
}

// drawPairs compares each telling of ECB+ with some of its own happening, and with more of others.
func drawPairs(topics [][]telling, rng *rand.Rand) (pairs []comparison) {
	for _, topic := range topics {
		for _, own := range topic {
			pairs = append(pairs, own.draw(topic, 3, 8, rng)...)
		}
	}
	return pairs
}

// drawRepeats does so for a share of the tellings in chronologies. What one
// document tells apart has the same people, and is the hardest to tell apart.
func drawRepeats(stories [][]telling, rng *rand.Rand) (pairs []comparison) {
	const share = 0.3
	for _, story := range stories {
		for _, own := range story {
			if rng.Float64() < share {
				pairs = append(pairs, own.draw(story, 1, 2, rng)...)
			}
		}
	}
	return pairs
}

// draw picks most of the other happenings from those that share most words, as merging does.
func (own telling) draw(all []telling, alike, unlike int, rng *rand.Rand) (pairs []comparison) {
	const considered = 6 // for each that is taken
	var others []comparison
	for _, i := range rng.Perm(len(all)) {
		switch other := all[i]; {
		case other.place == own.place:
		case other.happening == own.happening && len(pairs) < alike:
			pairs = append(pairs, comparison{same.Pair{own.Account, other.Account}, true})
		case other.happening != own.happening && len(others) < considered*unlike:
			others = append(others, comparison{Pair: same.Pair{own.Account, other.Account}})
		}
	}
	slices.SortStableFunc(others[min(1, len(others)):], func(a, b comparison) int { return b.Overlap() - a.Overlap() })
	return append(pairs, others[:min(unlike, len(others))]...)
}
