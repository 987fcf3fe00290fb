package pipeline

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"thence/document"
	"thence/internal/english/segment"
	"thence/internal/lab/corpus"
	"thence/internal/model/builtin"
)

func TestDatesOverruleAnOpinionOnlyWhereTheySettleTheOrder(t *testing.T) {
	m, err := builtin.Or("")
	if err != nil {
		t.Fatal(err)
	}
	doc := &document.Document{Text: "The mill closed in 1950. The bank opened in 1920. The bridge collapsed in May 1950. The town did not grow in 1990."}
	r, err := Read(t.Context(), m, segment.Split(doc.Text))
	if err != nil {
		t.Fatal(err)
	}
	r.FindMentions(doc)
	opinions, err := r.Opinions(t.Context(), doc)
	if err != nil || len(opinions[corpus.SchemeStart]) != 6 {
		t.Fatalf("got %v, and the error %v", opinions, err)
	}
	certain := map[Pair]corpus.Label{}
	for _, o := range opinions[corpus.SchemeStart] {
		if slices.Contains(o.Odds, 0) {
			certain[o.Pair] = corpus.Labels(corpus.SchemeStart)[slices.Index(o.Odds, 1)]
		}
	}
	if diff := cmp.Diff(map[Pair]corpus.Label{{"e1", "e2"}: corpus.After, {"e2", "e3"}: corpus.Before}, certain); diff != "" {
		t.Error(diff)
	}
}

func TestReadingManyTextsAtOnceChangesNothing(t *testing.T) {
	texts := []string{"The pump fell in May. We left.", "", "What fell?", "It rained, and the roof of the shop fell in."}
	var alone []*Reading
	var all [][]document.Sentence
	for _, text := range texts {
		r, _ := reading(t, text)
		alone, all = append(alone, r), append(all, segment.Split(text))
	}
	together, err := ReadAll(t.Context(), alone[0].model, all)
	if err != nil {
		t.Fatal(err)
	}
	for i, got := range together {
		if want := alone[i]; !cmp.Equal(got.Sentences, want.Sentences) || !slices.Equal(got.marks, want.marks) || !slices.Equal(got.words.Text.Data, want.words.Text.Data) {
			t.Errorf("%q is read otherwise among the others", texts[i])
		}
	}
}
