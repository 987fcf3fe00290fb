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
			if c.words[word] = true; i == 0 {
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

// overlap is the share of the smaller cast that the other has too, or a half if one is empty.
func (c *cast) overlap(other *cast) float32 {
	if len(c.words) > len(other.words) {
		c, other = other, c
	}
	shared := 0
	for word := range c.words {
		if other.words[word] {
			shared++
		}
	}
	return (float32(shared) + 0.5) / float32(len(c.words)+1)
}
