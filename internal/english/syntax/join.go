package syntax

import (
	"slices"

	"thence/document"
)

// Join returns the words of sentences as one Sentence, which has all their roots.
func Join(sentences []document.Sentence) (joined document.Sentence) {
	for _, s := range sentences {
		first := len(joined)
		for _, w := range s {
			if w.Head != document.Root {
				w.Head += first
			}
			joined = append(joined, w)
		}
	}
	return joined
}

// Only returns the words at the given places, which must be in order. One whose
// head is left out becomes a root.
func Only(s document.Sentence, places []int) document.Sentence {
	kept := make(document.Sentence, len(places))
	for i, place := range places {
		kept[i] = s[place]
		if head, ok := slices.BinarySearch(places, s[place].Head); ok {
			kept[i].Head = head
		} else {
			kept[i].Head = document.Root
		}
	}
	return kept
}
