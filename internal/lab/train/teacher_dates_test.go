package train

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"thence/document"
	"thence/internal/english/segment"
	"thence/internal/model/builtin"
	"thence/internal/model/relation"
	"thence/internal/pipeline"
)

func TestDatesOverruleAnOpinionOnlyWhereTheySettleTheOrder(t *testing.T) {
	m, err := builtin.Or("")
	if err != nil {
		t.Fatal(err)
	}
	doc := &document.Document{Text: "The mill closed in 1950. The bank opened in 1920. The bridge collapsed in May 1950. The town did not grow in 1990."}
	r, err := pipeline.Read(t.Context(), m, segment.Split(doc.Text))
	if err != nil {
		t.Fatal(err)
	}
	r.FindMentions(doc)
	odds, err := r.AllOdds(t.Context(), doc)
	if err != nil || len(odds[relation.SchemeStart]) != 6 {
		t.Fatalf("got %v, and the error %v", odds, err)
	}
	opinions(odds).yieldToDates(doc)
	certain := map[pipeline.Pair]relation.Label{}
	for _, o := range odds[relation.SchemeStart] {
		if slices.Contains(o.Odds, 0) {
			certain[o.Pair] = relation.Labels(relation.SchemeStart)[slices.Index(o.Odds, 1)]
		}
	}
	if diff := cmp.Diff(map[pipeline.Pair]relation.Label{{From: "e1", To: "e2"}: relation.After, {From: "e2", To: "e3"}: relation.Before}, certain); diff != "" {
		t.Error(diff)
	}
}
