package evaluate

import (
	"context"
	"io"
	"slices"

	"thence/document"
	"thence/internal/lab/corpus"
	"thence/internal/lab/score"
	"thence/internal/model"
	"thence/internal/pipeline"
	"thence/internal/solve/chronology"
)

// Merging analyses the articles of ECB+, merges them, and scores the pairs of
// default lines, from two articles, whose events both have a label.
func Merging(ctx context.Context, m *model.Model, split string, reports []corpus.Report, log io.Writer) (*Result, error) {
	docs := make([]*document.Document, len(reports))
	err := pipeline.InGroups(ctx, len(reports), log, corpus.ECB+" "+split, func(ctx context.Context, lo, hi int) error {
		for i := lo; i < hi; i++ {
			docs[i] = &document.Document{ID: reports[i].ID, Text: reports[i].Text}
			if err := pipeline.Analyze(ctx, m, docs[i], pipeline.Options{}); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	r := &Result{Schema: 1, Corpus: corpus.ECB, Split: split, Documents: len(reports), Skipped: []corpus.Skip{}}
	for _, way := range []struct {
		name, note string
		folder     func(corpus.Report) string
	}{
		{"story", "the articles on one story are merged", func(r corpus.Report) string { return r.Story }},
		{"topic", "with those on a second story of the same kind", func(r corpus.Report) string { return r.Topic }},
	} {
		folders := map[string][]int{}
		for i, report := range reports {
			folders[way.folder(report)] = append(folders[way.folder(report)], i)
		}
		var tallies []score.Tally
		for _, folder := range folders {
			tallies = append(tallies, mergedPairs(m, reports, docs, folder).Tally())
		}
		sum := score.Sum(tallies)
		r.Scores = append(r.Scores, Score{
			Task: merging, Name: way.name, Kind: f1, Note: way.note, Value: sum.F1(), Precision: sum.Precision(), Recall: sum.Recall(), Counts: sum,
		})
	}
	return r, nil
}

func mergedPairs(m *model.Model, reports []corpus.Report, docs []*document.Document, folder []int) (counts score.Counts) {
	merger := chronology.Merger{Model: m}
	for _, i := range folder {
		merger.Add(docs[i])
	}
	type account struct {
		line, document int
		happening      string
	}
	var accounts []account
	for line, l := range merger.View().Lines {
		for _, s := range l.Sources {
			mentions := reports[folder[s.Index]].Mentions
			if i := slices.IndexFunc(mentions, func(m corpus.Mention) bool { return m.Overlaps(s.Event.Span) }); i >= 0 {
				accounts = append(accounts, account{line, s.Index, mentions[i].Happening})
			}
		}
	}
	for i, a := range accounts {
		for _, b := range accounts[:i] {
			isSame, isJoined := a.document != b.document && a.happening == b.happening, a.document != b.document && a.line == b.line
			if isSame {
				counts.Gold++
			}
			if isJoined {
				counts.Predicted++
			}
			if isSame && isJoined {
				counts.Correct++
			}
		}
	}
	return counts
}
