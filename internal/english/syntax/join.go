package syntax

import "slices"

// Join returns the words of sentences as one Sentence, which has all their roots.
func Join(sentences []Sentence) (joined Sentence) {
	for _, s := range sentences {
		first := len(joined)
		for _, w := range s {
			if w.Head != Root {
				w.Head += first
			}
			joined = append(joined, w)
		}
	}
	return joined
}

// Only returns the words at the given places, which must be in order. One whose
// head is left out becomes a root.
func (s Sentence) Only(places []int) Sentence {
	kept := make(Sentence, len(places))
	for i, place := range places {
		kept[i] = s[place]
		if head, ok := slices.BinarySearch(places, s[place].Head); ok {
			kept[i].Head = head
		} else {
			kept[i].Head = Root
		}
	}
	return kept
}
