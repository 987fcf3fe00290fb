package tagger

import (
	"slices"
	"strings"
	"unicode/utf8"

	"thence/document"
	"thence/internal/english/inflect"
)

// A LemmaRule turns a word in lower case into its lemma by changing its
// ending: {"ies", "y"}, or {"was", "be"}. The empty rule keeps the word.
type LemmaRule struct {
	Cut string `json:"cut"`
	Add string `json:"add"`
}

// minRuleCount keeps out rules that only mend one writer's typing error.
const minRuleCount = 2

// noLemma is a treebank's mark for a lemma that it does not give.
const noLemma = "_"

func fold(word string) string { return strings.ReplaceAll(strings.ToLower(word), "’", "'") }

func lemmaRule(w document.Word) LemmaRule {
	rule := LemmaRule{Cut: fold(w.Text), Add: fold(w.Lemma)}
	for rule.Cut != "" {
		_, size := utf8.DecodeRuneInString(rule.Cut)
		rest, shared := strings.CutPrefix(rule.Add, rule.Cut[:size])
		if !shared {
			break
		}
		rule = LemmaRule{Cut: rule.Cut[size:], Add: rest}
	}
	return rule
}

func learnLemmaRules(trees []document.Sentence) []LemmaRule {
	rules, counts := []LemmaRule{{}}, map[LemmaRule]int{{}: minRuleCount}
	for _, s := range trees {
		for _, w := range s {
			rule := lemmaRule(w)
			if counts[rule]++; counts[rule] == minRuleCount && rule.Add != noLemma {
				rules = append(rules, rule)
			}
		}
	}
	return rules
}

// bestLemma applies the highest-scoring rule that fits the word.
func bestLemma(rules []LemmaRule, scores []float32, word string) string {
	word = fold(word)
	best := -1
	for i, rule := range rules {
		if (best < 0 || scores[i] > scores[best]) && strings.HasSuffix(word, rule.Cut) && len(word)+len(rule.Add) > len(rule.Cut) {
			best = i
		}
	}
	if best < 0 {
		return word
	}
	return strings.TrimSuffix(word, rules[best].Cut) + rules[best].Add
}

// checkedLemma returns a lemma that suits the spelling and the tag of w, and if
// possible is a known word. The guess, from the rules, often fails at that for
// a word that the treebank lacks: "fir" for "fired".
func checkedLemma(w document.Word, guess string, isWord func(string) bool) string {
	word := fold(w.Text)
	bases := inflect.Bases(word, w.Tag)
	switch {
	case len(bases) == 0:
		return guess
	case len(bases) == 1:
		return bases[0]
	case slices.Contains(bases, guess) && isWord(guess):
		return guess
	}
	return bases[max(0, slices.IndexFunc(bases, isWord))]
}
