package ask

import (
	"thence/document"
	"thence/internal/model/form"
)

// Bundle returns the questions that a Reader is given for one that asks for a
// list of events, itself first. Any other question stays alone.
func Bundle(forms *form.Model, question string, words document.Sentence) []string {
	q := Options{Forms: forms}.parse(question, words)
	if q.Kind != form.List {
		return []string{question}
	}
	return (&search{query: q}).bundle()
}
