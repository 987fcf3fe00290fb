package ask

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"thence/document"
)

// A fakeReader gives each word a fixed probability for the first question.
type fakeReader struct {
	odds     map[string]float32
	err      error
	passages [][]document.Sentence
	bundle   []string
}

func (f *fakeReader) Read(_ context.Context, passage []document.Sentence, bundle []string) ([][]float32, error) {
	f.passages, f.bundle = append(f.passages, passage), bundle
	words := slices.Concat(passage...)
	answers := make([][]float32, len(bundle))
	for i := range answers {
		answers[i] = make([]float32, len(words))
	}
	for i, w := range words {
		answers[0][i] = f.odds[w.Text]
	}
	return answers, f.err
}

func TestBundles(t *testing.T) {
	for _, want := range [][]string{
		{"What happened after the fire?", "What happened before the fire?", "What happened during the fire?"},
		{"What began while he appeared?", "What began before he appeared?", "What began after he appeared?"},
		{"What will happen right after he appeared?", "What will happen right before he appeared?", "What will happen while he appeared?"},
		{"What will happen in the future?", "What events have already finished?", "What events have begun but has not finished?"},
	} {
		reader := &fakeReader{}
		answer(t, depot(Options{Reader: reader}), want[0])
		if diff := cmp.Diff(want, reader.bundle); diff != "" {
			t.Error(diff)
		}
	}
}

func TestALongTextsLongSentenceIsNotRead(t *testing.T) {
	reader := &fakeReader{}
	doc := story("The ship sailed. The ship burned"+strings.Repeat(" slowly", maxWords)+"."+strings.Repeat(" So it was.", passageSentences), "",
		[]string{"sailed|The ship sailed|happened", "burned|The ship burned|happened"}, []int{1, 2})
	if a := answer(t, ready(Options{Reader: reader}, doc), "What happened before the ship burned?"); len(a.Lines) != 1 || reader.passages != nil {
		t.Errorf("read %d passages for: %s", len(reader.passages), a.Text)
	}
}

func TestALongTextCostsOnePassage(t *testing.T) {
	for _, question := range []string{"What happened before the fire?", "What has finished?"} {
		reader := &fakeReader{}
		answer(t, diary(300, Options{Reader: reader}), question)
		if len(reader.passages) != 1 {
			t.Errorf("%s: read %d passages", question, len(reader.passages))
		}
		for _, p := range reader.passages {
			if len(p) != 2 || question != "What has finished?" && p[1][2].Text != "burned" {
				t.Errorf("%s: read %v", question, p)
			}
		}
	}
}

// asPassage has a text treated as the short ones are.
func asPassage(text *Text) *Text {
	text.isPassage = true
	return text
}

func TestTheReaderRevisesWithinTheTimeline(t *testing.T) {
	for _, c := range []struct {
		name, question string
		odds           map[string]float32
		want           string
	}{
		{"it confirms guesses", "What happened before the arrest?", map[string]float32{"hired": 0.8, "died": 0.4, "fire": 0.4, "bought": 0.4}, "events bought fire died hired hired"},
		{"it drops guesses", "What happened before the arrest?", map[string]float32{"hired": 0.2, "died": 0.4, "fire": 0.4, "bought": 0.4}, "events bought fire died"},
		{"it leaves what it is unsure of", "What happened before the arrest?", map[string]float32{"hired": 0.4}, "events bought fire died hired? hired?"},
		{"it cannot drop what dates give", "What happened before the arrest?", nil, "events bought fire died"},
		{"it cannot change what came first", "What happened first?", map[string]float32{"died": 1}, "events bought?"},
		{"it cannot skip the nearest", "What happened right after the lawyer was hired?", map[string]float32{"arrested": 1}, "events hired?"},
		{"it cannot reverse the order", "What happened before the fire?", map[string]float32{"bought": 0.9, "died": 1}, "events bought"},
		{"it cannot make a fact of a denial", "What happened after the arrest?", map[string]float32{"resist": 1}, "unknown"},
		{"it cannot join what is apart", "What happened during the fire?", map[string]float32{"bought": 1, "died": 0.9}, "events died"},
		{"it places what the timeline lacks", "What happened after the scandal?", map[string]float32{"hired": 0.9}, "events hired hired"},
		{"it adds words that are no event", "What happened during the fire?", map[string]float32{"destroyed": 0.9, "died": 0.9}, "events died destroyed?"},
	} {
		if got := gist(answer(t, asPassage(depot(Options{Reader: &fakeReader{odds: c.odds}})), c.question)); !slices.Equal(sorted(got), sorted(c.want)) {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}

func sorted(words string) []string { return slices.Sorted(strings.FieldsSeq(words)) }

func TestAReaderThatFails(t *testing.T) {
	const question = "What happened before the fire?"
	text := depot(Options{Reader: &fakeReader{err: context.Canceled}})
	if _, err := text.Answer(t.Context(), question, tagged(question)[0]); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
