package chronology

import (
	"thence/document"
	"thence/internal/read/people"
)

// A cast is the people, places and bodies that a document names.
type cast struct {
	words map[string]bool
	// given has, for each surname that only one person bears, the name before it.
	given map[string]string
}

func castOf(doc *document.Document) *cast {
	c := &cast{map[string]bool{}, map[string]string{}}
	for _, e := range Whole(doc).Entities {
		words := people.Fold(e.Name)
		for i, word := range words {
			if c.words[word] = true; i == 0 || !e.Person && len(words) > 2 {
				continue
			}
			if known, ok := c.given[word]; !ok {
				c.given[word] = words[i-1]
			} else if known != words[i-1] {
				c.given[word] = ""
			}
		}
	}
	return c
}
