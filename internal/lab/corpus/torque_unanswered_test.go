package corpus

import (
	"os"
	"slices"
	"testing"
)

func TestTheUnansweredQuestionsCompleteTORQUE(t *testing.T) {
	dataDir := os.Getenv("THENCE_DATA")
	if dataDir == "" {
		t.Skip("THENCE_DATA is not set")
	}
	answered, ids := 0, map[string]bool{}
	for _, split := range []string{Train, HeldOut} {
		set, err := LoadTORQUE(dataDir, split)
		if err != nil || !set.Partial {
			t.Skip("there is no partial training file")
		}
		if err := AddUnanswered(dataDir, set.Documents); err != nil {
			t.Fatal(err)
		}
		for _, d := range set.Documents {
			for _, p := range d.Passages {
				for _, q := range slices.Concat(p.Bundles...) {
					if ids[q.ID] = true; q.Gold != nil {
						answered++
					}
				}
			}
		}
	}
	// Their ratio is that of PartialNote.
	if answered != 11_102 || len(ids) != 23_672 {
		t.Errorf("%d of %d questions have answers", answered, len(ids))
	}
}
