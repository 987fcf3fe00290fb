package builtin

import (
	"testing"

	"thence/internal/corpus"
)

func TestTheModelLeavesRoomForQuestionAnswering(t *testing.T) {
	const budget, forQuestions = 45_000_000, 7_000_000
	if size := len(manifest) + len(weights) + len(tokenizer); size > budget-forQuestions || len(adapter) > forQuestions {
		t.Errorf("the model takes %d bytes, and its adapter %d", size, len(adapter))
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
