package lexicon

import "testing"

func TestHasOnlyWholeWords(t *testing.T) {
	const list List = "reset set\n\t\tup n't"
	for word, want := range map[string]bool{"reset": true, "set": true, "up": true, "n't": true, "": false, "re": false, "et": false, "reset set": false} {
		if got := list.Has(word); got != want {
			t.Errorf("%q: got %v", word, got)
		}
	}
}
