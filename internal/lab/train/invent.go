package train

import (
	"context"
	"fmt"
	"hash/crc32"
	"io"
	"math/rand/v2"
	"slices"
	"strings"

	"thence/document"
	"thence/internal/english/syntax"
	"thence/internal/lab/corpus"
	"thence/internal/model"
	"thence/internal/pipeline"
)

// These make invented questions about as long, and as varied, as TORQUE's.
const (
	passageWords = 90
	phraseWords  = 12
	groups       = 2   // at most, about the events of one passage
	warmUpShare  = 0.3 // of passages
)

var (
	finiteTags  = []string{"VBD", "VBP", "VBZ", "MD"}
	warmUps     = []string{"What events have already finished?", "What events have begun but has not finished?", "What will happen in the future?"}
	pastLeads   = append(slices.Repeat([]string{"What happened"}, 12), "What started", "What began", "What was happening", "What did not happen", "What will happen", "What might happen")
	futureLeads = append(slices.Repeat([]string{"What will happen"}, 4), "What happened", "What happened", "What might happen", "What may happen", "What will not happen")
)

// invent cuts documents into passages of two sentences, and asks what happens
// before, after and during some of their events.
func invent(ctx context.Context, parser *model.Model, documents []*corpus.Document, log io.Writer) error {
	return readEach(ctx, parser, documents, log, "inventing questions", func(ctx context.Context, i int, reading *pipeline.Reading) error {
		d := documents[i]
		doc, sentences := &document.Document{Text: d.Text, Date: d.Date}, reading.Sentences
		reading.FindMentions(doc)
		if err := reading.Describe(ctx, doc); err != nil {
			return err
		}
		rng := rand.New(rand.NewPCG(uint64(crc32.ChecksumIEEE([]byte(d.Text))), 0))
		for lo := 0; lo+2 <= len(sentences); lo += 2 {
			first, second, events := sentences[lo], sentences[lo+1], pipeline.Events(doc, sentences, lo, lo+2)
			if len(events) < 2 || len(first)+len(second) > passageWords {
				continue
			}
			p := corpus.Passage{ID: fmt.Sprint(i, "_", lo), Text: d.Text[first.Span().Start:second.Span().End]}
			for g, group := range inventGroups(events, sentences, rng) {
				p.Bundles = append(p.Bundles, nil)
				for n, text := range group {
					p.Bundles[g] = append(p.Bundles[g], corpus.Question{ID: fmt.Sprint(p.ID, "_", g, "_", n), Text: text})
				}
			}
			d.Passages = append(d.Passages, p)
		}
		return nil
	})
}

func inventGroups(events []document.Event, sentences []document.Sentence, rng *rand.Rand) (all [][]string) {
	for _, i := range rng.Perm(len(events)) {
		e := events[i]
		s, words := sentences[syntax.Locate(sentences, e.Span).Sentence], strings.Fields(e.Summary)
		if len(all) == groups || len(words) == 0 || len(words) > phraseWords {
			continue
		}
		if !slices.ContainsFunc(s, func(w document.Word) bool { return w.Text == words[0] && (w.POS == "PROPN" || w.Text == "I") }) {
			words[0] = strings.ToLower(words[0])
		}
		leads, links := pastLeads, []string{"before", "after", "while"}
		if e.Status == document.Future || e.Status == document.Hypothetical {
			leads = futureLeads
		}
		if !slices.ContainsFunc(s, func(w document.Word) bool {
			return slices.Contains(finiteTags, w.Tag) && slices.Contains(words, w.Text)
		}) {
			links[2] = "during"
		}
		lead, group := leads[rng.IntN(len(leads))], links[:2+rng.IntN(2)]
		for n, link := range group {
			group[n] = fmt.Sprintf("%s %s %s?", lead, link, strings.Join(words, " "))
		}
		all = append(all, group)
	}
	if rng.Float64() < warmUpShare {
		all = append(all, warmUps)
	}
	return all
}
