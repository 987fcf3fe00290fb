package pipeline

import (
	"context"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"thence/document"
	"thence/internal/english/segment"
	"thence/internal/model"
	"thence/internal/model/builtin"
	"thence/internal/nn"
)

func TestAShelfGivesAnyStretchHoweverLittleItKeeps(t *testing.T) {
	text := strings.Repeat("The pump fell in May. We left the shop, and it rained. ", 1500) // more than it lends
	whole, _ := reading(t, text)
	r, err := readWithin(t.Context(), whole.model, segment.Split(text), budget{shelf: 1 << 14}, nil)
	if err != nil || !cmp.Equal(r.Sentences, whole.Sentences) || !slices.Equal(r.Marks, whole.Marks) {
		t.Fatalf("it is parsed otherwise (%v)", err)
	}
	for _, words := range []nn.Run{{Hi: 1}, {Lo: 7, Hi: 900}, {Hi: len(r.Marks)}, {Lo: 7, Hi: 900}} {
		for layer, all := range []*nn.Tensor{whole.Last, whole.Middle} {
			got := r.shelf.layer(layer)(nn.NewTape(nn.Mode{}), words.Lo, words.Hi)
			if !slices.EqualFunc(got.Data, rowsOf(all, words.Lo, words.Hi).Data, func(a, b float32) bool { return math.Abs(float64(a-b)) < 2e-3 }) {
				t.Errorf("layer %d has other vectors for the words %v", layer, words)
			}
		}
	}
}

func TestEncodingAgainChangesNoResult(t *testing.T) {
	text := strings.Repeat("The pump failed on 3 May 2024, and the cellar flooded. Two days later the owner closed the shop for good. ", 14)
	cellar := strings.LastIndex(text, "cellar")
	pins := []document.Pin{{Event: document.Span{Start: cellar, End: cellar + len("cellar")}, Date: "2024-05-01"}}
	solve := func(m *model.Model, room budget, threads int) *document.Document {
		var told []float64
		ctx := context.WithValue(t.Context(), shareKey{}, threads)
		s, err := studyWithin(ctx, m, &document.Document{Text: text}, Options{Progress: func(done float64) { told = append(told, done) }}, room)
		if err != nil {
			t.Fatal(err)
		}
		doc, err := s.Solve(ctx, pins, false)
		if err != nil {
			t.Fatal(err)
		}
		if last := slices.Max(told); len(told) < 3 || !slices.IsSorted(told) || last < 0.95 || last >= 1 {
			t.Errorf("its progress is %v", told)
		}
		return doc
	}
	for _, dir := range []string{"", "../model/testdata/format-1"} { // The second borrows its heads.
		m, err := builtin.Or(dir)
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(solve(m, budget{shelf: math.MaxInt32}, 1), solve(m, budget{}, 3)); diff != "" {
			t.Errorf("model %q: %s", dir, diff)
		}
	}
}
