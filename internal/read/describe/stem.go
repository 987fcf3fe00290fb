package describe

// Stem returns what the lemma of a verb and that of the noun for it have in common.
func Stem(lemma string) string { return stem(lemma) }
