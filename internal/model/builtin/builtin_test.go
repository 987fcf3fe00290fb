package builtin

import (
	"testing"

	"thence/internal/lab/corpus"
)

func TestTheModelAnswersQuestionsWithinItsBudget(t *testing.T) {
	if size := len(manifest) + len(weights) + len(tokenizer) + len(adapter); size > 45_000_000 {
		t.Errorf("the model takes %d bytes", size)
	}
	m, err := Or("")
	if err != nil {
		t.Fatal(err)
	}
	if reader, err := m.Reader(); reader == nil || err != nil {
		t.Errorf("the model has no reader, and the error %v", err)
	}
}

func TestNoExcludedDocumentWasTrainedOn(t *testing.T) {
	excluded, err := corpus.Excluded(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	ids, err := TrainedOn("")
	if err != nil || len(ids) < 1000 {
		t.Fatalf("%d documents, and the error %v", len(ids), err)
	}
	for _, id := range ids {
		if excluded(id) {
			t.Errorf("%s is on the exclusion list", id)
		}
	}
}
