package segment

import (
	"os"
	"strings"
	"testing"

	"thence/document"
	"thence/internal/english/syntax"
	"thence/internal/lab/corpus"
	"thence/internal/lab/score"
)

func load(tb testing.TB, name, split string) []*corpus.Document {
	tb.Helper()
	dir := os.Getenv("THENCE_DATA")
	if dir == "" {
		tb.Skip("set THENCE_DATA to the folder of corpora")
	}
	set, err := corpus.Load(dir, name, split)
	if err != nil {
		tb.Fatal(err)
	}
	return set.Documents
}

func atLeast(t *testing.T, what string, got, floor float64) {
	t.Helper()
	t.Logf("%s: %.2f", what, got)
	if got < floor {
		t.Errorf("%s is below %.2f", what, floor)
	}
}

func spans(sentences []document.Sentence) (ofSentences, ofWords map[document.Span]bool) {
	ofSentences, ofWords = map[document.Span]bool{}, map[document.Span]bool{}
	for _, s := range sentences {
		ofSentences[s.Span()] = true
		for _, w := range s {
			ofWords[w.Span] = true
		}
	}
	return ofSentences, ofWords
}

func tally(c *score.Counts, gold, predicted map[document.Span]bool) {
	c.Gold += len(gold)
	c.Predicted += len(predicted)
	for span := range predicted {
		if gold[span] {
			c.Correct++
		}
	}
}

// Many of the treebank's sentences end with neither a mark nor a line break.
func TestAgreementWithEWTDev(t *testing.T) {
	var sentences, words score.Counts
	for _, doc := range load(t, "ewt", corpus.Dev) {
		goldSentences, goldWords := spans(doc.Sentences)
		gotSentences, gotWords := spans(Split(doc.Text))
		tally(&sentences, goldSentences, gotSentences)
		tally(&words, goldWords, gotWords)
	}
	atLeast(t, "word F1", words.F1(), 99.2)
	atLeast(t, "sentence F1", sentences.F1(), 85.5)
}

func TestTimeMLSpansAreWholeWords(t *testing.T) {
	var events, times score.Counts
	for _, doc := range append(load(t, "tempeval3", corpus.Train), load(t, "tempeval3", corpus.Dev)...) {
		sentences := Split(doc.Text)
		check := func(c *score.Counts, span document.Span, text string) {
			r := syntax.Locate(sentences, span)
			found := sentences[r.Sentence][r.First:r.End].Span()
			c.Gold++
			if doc.Text[found.Start:found.End] == strings.TrimSpace(text) {
				c.Correct++
			}
		}
		for _, e := range doc.Events {
			check(&events, e.Span, e.Text)
		}
		for _, x := range doc.Times {
			check(&times, x.Span, x.Text)
		}
	}
	atLeast(t, "events that are whole words of one sentence", events.Recall(), 100)
	atLeast(t, "times that are whole words of one sentence", times.Recall(), 99.8)
}

// The paragraphs of a news story are long lines. Wrapping them should change no sentence.
func TestWrappingKeepsSentences(t *testing.T) {
	docs := load(t, "tempeval3", corpus.Train)
	for _, width := range []int{40, 72} {
		var same score.Counts
		for _, doc := range docs {
			want, _ := spans(Split(doc.Text))
			got, _ := spans(Split(wrap(doc.Text, width)))
			tally(&same, want, got)
		}
		atLeast(t, "F1 against the unwrapped sentences", same.F1(), 99.5)
	}
}

// wrap turns spaces into line ends, so that offsets stay as they are.
func wrap(text string, width int) string {
	out := []byte(text)
	lineStart, lastSpace := 0, -1
	for i, b := range out {
		switch {
		case b == '\n':
			lineStart = i + 1
		case b == ' ':
			lastSpace = i
		case i-lineStart >= width && lastSpace > lineStart:
			out[lastSpace], lineStart = '\n', lastSpace+1
		}
	}
	return string(out)
}
