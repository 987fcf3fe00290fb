package chronology

import (
	"maps"
	"slices"
	"strings"

	"thence/document"
	"thence/internal/english/inflect"
	"thence/internal/model/same"
)

// thingsOf returns the roots of the nouns that a verb and its object govern, by their role.
func thingsOf(s document.Sentence, verb int) map[string][]string {
	things := map[string][]string{}
	governed := dependents(s, verb)
	for _, object := range dependents(s, verb, "obj", "nsubj:pass") {
		governed = append(governed, dependents(s, object, "nmod")...)
	}
	for _, i := range governed {
		role, _, _ := strings.Cut(s[i].Rel, ":")
		switch marker := markerOf(s, i); {
		case s[i].Rel == "nsubj:pass":
			role = "obj"
		case marker == "by":
			role = "nsubj"
		case marker != "":
			role = marker
		case role != "obj" && role != "nsubj" && role != "xcomp":
			continue
		}
		if !isNoun(s[i]) && role != "xcomp" {
			continue
		}
		for _, k := range append(dependents(s, i, "flat", "appos", "conj"), i) {
			things[role] = append(things[role], rootsOf(s[k].Text)...)
		}
	}
	return things
}

func rootsOf(text string) []string {
	words := same.Words(strings.ToLower(text))
	for i, w := range words {
		words[i] = inflect.Root(w)
	}
	return words
}

// differs reports whether the lines have different things in one role: "paid the
// deposit", "paid the rent". They may be two names for one thing, so a third line can still link them.
func (c *clause) differs(other *clause) bool {
	isTold := func(roots []string, in *clause) bool {
		return slices.ContainsFunc(roots, func(root string) bool { return slices.Contains(in.told, root) })
	}
	for role, own := range c.things {
		if theirs := other.things[role]; own != nil && theirs != nil && !isTold(own, other) && !isTold(theirs, c) {
			return true
		}
	}
	return clash(slices.Concat(slices.Collect(maps.Values(c.numbers))...), slices.Concat(slices.Collect(maps.Values(other.numbers))...))
}

// countsOtherwise reports whether the lines give one thing different numbers.
func (c *clause) countsOtherwise(other *clause) bool {
	for counted, own := range c.numbers {
		if clash(own, other.numbers[counted]) {
			return true
		}
	}
	return false
}

// clash reports whether each list has a number that the other lacks.
func clash(a, b []string) bool {
	exceeds := func(own, other []string) bool {
		return slices.ContainsFunc(own, func(n string) bool { return !slices.Contains(other, n) })
	}
	return exceeds(a, b) && exceeds(b, a)
}
