package ask

import "thence/document"

// Bundle returns the questions that a Reader is given for one that asks for a
// list of events, itself first. Any other question stays alone.
func Bundle(question string, words document.Sentence) []string {
	q := parse(question, new(Text).tokens(question, words))
	if q.form != askList {
		return []string{question}
	}
	return (&search{query: q}).bundle()
}
