package ask

import (
	"slices"
	"testing"
)

func TestBundleIsWhatAReaderIsGiven(t *testing.T) {
	forms := depot(Options{}).opts.Forms
	for _, question := range []string{"What happened after the fire?", "What will happen in the future?"} {
		reader := &fakeReader{}
		answer(t, depot(Options{Reader: reader}), question)
		if got := Bundle(forms, question, tagged(question)[0]); len(got) < 3 || !slices.Equal(got, reader.bundle) {
			t.Errorf("got %q, and the reader got %q", got, reader.bundle)
		}
	}
	const other = "When was the fire?"
	if got := Bundle(forms, other, tagged(other)[0]); !slices.Equal(got, []string{other}) {
		t.Errorf("got %q", got)
	}
}
