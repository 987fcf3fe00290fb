package document

// An Entity is a person, a body or a place that the text names.
type Entity struct {
	// Name is the fullest that the text has, without a title.
	Name string
	// Person says that the text shows it to be one, as by a title or a "she".
	Person bool
	// Mentions are its names, and the pronouns and nouns that are known to stand
	// for it, in text order. One who only writes a message may have none.
	Mentions []Span
}
