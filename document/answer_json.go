package document

import (
	"cmp"

	"thence/internal/schema"
)

// MarshalJSON gives the JSON of "thence ask --merge --format json".
func (m MergedAnswers) MarshalJSON() ([]byte, error) {
	out := schema.MergedAnswers{Schema: schema.Version, Answers: append([]schema.Answer{}, answerShapes(m.Answers, m.Documents...)...)}
	out.Documents = mapped(m.Documents, func(d *Document) schema.ID { return schema.ID{Text: cmp.Or(d.ID, d.File), Numeric: d.NumericID} })
	for i, a := range m.Answers {
		for j, f := range a.Events {
			out.Answers[i].Events[j].Document = new(f.Index)
		}
	}
	return schema.Marshal(out, "", "")
}

func answerShapes(answers []Answer, docs ...*Document) []schema.Answer {
	if answers == nil {
		return nil
	}
	events := mapped(docs, (*Document).EventsByID)
	counters := mapped(docs, func(d *Document) func(int) int { return schema.NewCodePoints(d.Text).FromByte })
	return mapped(answers, func(a Answer) schema.Answer {
		findings := mapped(a.Events, func(f Finding) schema.Finding {
			e, at := events[f.Index][f.ID], counters[f.Index]
			return schema.Finding{
				ID: f.ID, Text: f.Text, Start: at(f.Start), End: at(f.End), Confidence: schema.Rounded(f.Confidence),
				Summary: e.Summary, Status: string(e.Status), AttributedTo: e.AttributedTo,
				Sentence: docs[f.Index].Quote(f.Sentence, f.Span, QuoteMargin), SentenceStart: at(f.Sentence.Start), SentenceEnd: at(f.Sentence.End),
			}
		})
		return schema.Answer{
			Question: a.Question, Kind: string(a.Kind), Answer: a.Text, Confidence: schema.Rounded(a.Confidence),
			Events: findings, Lines: mapped(a.Lines, Line.shape), Omitted: a.Omitted,
		}
	})
}
