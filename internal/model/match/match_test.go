package match

import (
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"thence/internal/nn"
)

const width = 32

// random gives each word an embedding that says nothing of its meaning.
func random(_ *nn.Tape, words []string) *nn.Tensor {
	var values []float32
	for _, w := range words {
		rng := rand.New(rand.NewPCG(uint64(crc32.ChecksumIEEE([]byte(w))), 0))
		for range width {
			values = append(values, float32(rng.NormFloat64()))
		}
	}
	return nn.Constant(len(words), width, values)
}

// unchanged stands in for an encoder, and takes the first word for the whole.
func unchanged(texts [][]string) (encoded []*nn.Tensor) {
	for _, words := range texts {
		encoded = append(encoded, random(nil, append(slices.Clone(words), words[0])))
	}
	return encoded
}

var small = Config{Size: 8, Hidden: 8, Kinds: 3, Matters: 2}

func told(lines ...string) (candidates []Candidate) {
	for _, line := range lines {
		words := strings.Fields(line)
		candidates = append(candidates, Candidate{Heads: words[1:2], Line: words, Sentence: words})
	}
	return candidates
}

func TestItLearnsParaphrasesAndNone(t *testing.T) {
	params := new(nn.Params)
	m := New(params.Random(1), small, width, random, unchanged)
	optimiser := &nn.AdamW{Beta1: 0.9, Beta2: 0.99, Epsilon: 1e-6, Threads: 1}
	for _, p := range params.List {
		optimiser.Add(p, 0.02)
	}
	index := m.Index(told("police arrested Novak", "jurors convicted Novak"))
	var queries []Query
	var choices []nn.Choice
	for i, phrase := range []string{"his detention", "the verdict", "the flood"} {
		queries = append(queries, Query{strings.Fields(phrase), []int{0, 1}})
		choices = append(choices, nn.Choice{Run: nn.Run{Lo: 3 * i, Hi: 3*i + 3}, Right: []int{i}, Weight: 1})
	}
	for range 100 {
		tape := nn.NewTape(nn.Mode{Threads: 1, Learn: true})
		tape.Backward(tape.ChoiceLoss(index.Logits(tape, queries...), choices))
		if err := optimiser.Step(1); err != nil {
			t.Fatal(err)
		}
	}
	for i, q := range queries {
		if logits := index.Logits(nn.NewTape(nn.Mode{Threads: 1}), q).Values(); nn.ArgMax(logits) != i {
			t.Errorf("%v got %v, want number %d", q.Words, logits, i)
		}
	}
}

func TestALongListIsCutToThoseWithThePhrasesWords(t *testing.T) {
	lines := make([]string, 5*MostScored)
	for i := range lines {
		lines[i] = fmt.Sprint("clerks filed form", i)
	}
	lines[200] = "thieves stole paintings"
	m := New(new(nn.Params).Random(1), small, width, random, unchanged)
	if among := m.Index(told(lines...)).Shortlist(nn.NewTape(nn.Mode{Threads: 1}), []string{"the", "paintings"}).Among; len(among) != MostScored || !slices.Contains(among, 200) {
		t.Errorf("got %v", among)
	}
}

func TestTheEncoderReadsAFewLinesOnce(t *testing.T) {
	lines, read := make([]string, 5*MostScored), 0
	for i := range lines {
		lines[i] = fmt.Sprint("clerks filed form", i)
	}
	index := New(new(nn.Params).Random(1), small, width, random, func(texts [][]string) []*nn.Tensor {
		read += len(texts)
		return unchanged(texts)
	}).Index(told(lines...))
	among, logits := index.Match([]string{"the", "filing"})
	again, same := index.Match([]string{"the", "filing"})
	if len(among) != mostHeard || len(logits) != mostHeard+1 || read != mostHeard+2 || !slices.Equal(among, again) || !slices.Equal(logits, same) {
		t.Errorf("%d texts were read for %v: %v, and then %v", read, among, logits, same)
	}
}
