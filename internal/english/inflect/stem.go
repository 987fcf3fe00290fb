package inflect

import (
	"slices"
	"strings"
)

// derivedNouns pairs nouns with the verbs that no suffix rule finds.
const derivedNouns = ` death:die birth:bear explosion:explode collision:collide decision:decide invasion:invade sale:sell
 loss:lose theft:steal flight:fly marriage:marry admission:admit acquisition:acquire speech:speak burial:bury
 suspension:suspend expansion:expand expulsion:expel destruction:destroy injury:injure robbery:rob merger:merge
 cancellation:cancel acquittal:acquit complaint:complain submission:submit detention:detain withdrawal:withdraw `

// Stem returns what a verb and the noun for it have in common.
func Stem(lemma string) string {
	if _, rest, ok := strings.Cut(derivedNouns, " "+lemma+":"); ok {
		lemma = rest[:strings.IndexAny(rest, " \n")]
	}
	suffixes := []string{"ation", "ate", "ment", "ion", "ing", "ance", "ure", "al", "y", "e"}
	if i := slices.IndexFunc(suffixes, func(s string) bool { return len(lemma) >= len(s)+4 && strings.HasSuffix(lemma, s) }); i >= 0 {
		return strings.TrimSuffix(lemma, suffixes[i])
	}
	return lemma
}
