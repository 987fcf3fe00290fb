package model

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"thence/document"
	"thence/internal/english/segment"
	"thence/internal/english/syntax"
	"thence/internal/nn"
)

// The sample was trained, on the sample model, to give this answer.
func TestAnAdapterOfFormat1StillAnswers(t *testing.T) {
	files := sampleFiles(t)
	var err error
	if files[AdapterFile], err = os.ReadFile(filepath.Join("testdata/adapter-1", AdapterFile)); err != nil {
		t.Fatal(err)
	}
	base, err := loadFiles(files)
	if err != nil {
		t.Fatal(err)
	}
	m, err := base.Reader()
	if err != nil {
		t.Fatal(err)
	}
	parsed := func(text string) document.Sentence {
		sentences, tape := segment.Split(text), nn.NewTape(nn.Mode{})
		features := base.Tagger.Features(tape, base.Encode(tape, base.Windows(sentences)...), sentences)
		base.Tagger.Tag(tape, features, sentences)
		base.Tagger.Parse(tape, features, sentences)
		return syntax.Join(sentences)
	}
	passage := parsed("It rained and the shop closed. We left.")
	questions := []document.Sentence{parsed("What happened before the shop closed?"), parsed("What happened after the shop closed?")}
	logits := m.Deliberate(nn.NewTape(nn.Mode{}), m.Pose(passage, questions)[0])
	var got []string
	for row := range logits.Rows {
		if nn.ArgMax(logits.Row(row)) == 1 {
			got = append(got, passage[row%len(passage)].Text)
		}
	}
	if !slices.Equal(got, []string{"rained", "left"}) {
		t.Errorf("got %q", got)
	}
}
