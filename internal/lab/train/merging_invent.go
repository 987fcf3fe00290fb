package train

import (
	"cmp"
	_ "embed" // for the verbs
	"math/rand/v2"
	"slices"
	"strings"
	"unicode"

	"thence/internal/model/same"
)

// News has few lines that differ only in a verb or a name, and a case file has
// many: "approved the merger", "rejected the merger". So such pairs are made
// from labelled lines.

//go:embed verbs.txt
var verbList string

// verbFamilies returns each row of verbs.txt, as its groups of verbs.
func verbFamilies() (families [][][]string) {
	for row := range strings.Lines(verbList) {
		if row[0] == '#' {
			continue
		}
		var groups [][]string
		for group := range strings.SplitSeq(row, "|") {
			groups = append(groups, strings.Fields(group))
		}
		families = append(families, groups)
	}
	return families
}

// A clause is a labelled line, cut at its verb.
type clause struct {
	before   []string
	verb     string
	after    []string
	sentence string
}

func pick[T any](items []T, rng *rand.Rand) T { return items[rng.IntN(len(items))] }

// invent returns some pairs for each clause.
func (c *mergingCourse) invent(clauses []clause, rng *rand.Rand) (pairs []comparison) {
	const each = 4
	families := verbFamilies()
	for range each * len(clauses) {
		a, family := pick(clauses, rng), pick(families, rng)
		if rng.IntN(2) == 0 { // People also write far shorter lines than the corpus has.
			a.before, a.after, a.sentence = a.before[max(0, len(a.before)-1-rng.IntN(3)):], a.after[:min(len(a.after), 1+rng.IntN(4))], ""
		}
		b, groups, isSame := a, rng.Perm(len(family)), false
		switch kind := rng.IntN(20); {
		case kind < 2:
			isSame = true
		case kind < 9:
			group := pick(slices.DeleteFunc(slices.Clone(family), func(g []string) bool { return len(g) < 2 && len(slices.Concat(family...)) > len(family) }), rng)
			a, b, isSame = a.with(pick(group, rng)), b.with(pick(group, rng)), true
		case kind < 15:
			a, b = a.with(pick(family[groups[0]], rng)), b.with(pick(family[groups[1]], rng))
		case kind < 16:
			b = b.with(pick(clauses, rng).verb)
			isSame = a.verb == b.verb
		case kind < 18:
			b.after, b.sentence = pick(clauses, rng).after, ""
		default:
			b.before, b.sentence = pick(clauses, rng).before, ""
			if !slices.ContainsFunc(b.before, isCapitalised) || slices.Equal(a.before, b.before) {
				continue
			}
			pairs = append(pairs, comparison{Pair: same.Pair{a.account(c.lexicon), b.account(c.lexicon)}})
			continue
		}
		pairs = append(pairs, comparison{same.Pair{a.account(c.lexicon), b.retold(pick(clauses, rng), rng).account(c.lexicon)}, isSame})
	}
	return pairs
}

func isCapitalised(word string) bool { return strings.IndexFunc(word, unicode.IsUpper) == 0 }

func (c clause) with(verb string) clause {
	c.sentence, c.verb = strings.Replace(c.sentence, c.verb, verb, 1), verb
	return c
}

// retold changes a clause as another writer might, with the help of a stranger's words.
func (c clause) retold(stranger clause, rng *rand.Rand) clause {
	if len(c.after) > 3 && rng.IntN(2) == 0 {
		c.after = c.after[:3+rng.IntN(len(c.after)-3)]
	}
	if len(c.before) > 1 && rng.IntN(3) == 0 {
		c.before = c.before[1+rng.IntN(len(c.before)-1):]
	}
	if len(c.after) <= 4 && len(c.before) <= 3 && rng.IntN(3) == 0 {
		agent := append([]string{"by"}, c.before...)
		if c.before, c.after = append(slices.Clone(c.after), pick([]string{"was", "were"}, rng)), agent; rng.IntN(2) == 0 {
			c.after = nil
		}
	}
	if rng.IntN(4) == 0 {
		detail := stranger.after[max(0, len(stranger.after)-1-rng.IntN(2)):]
		c.after = slices.Concat(c.after, []string{pick([]string{"at", "in", "for", "with", "over"}, rng)}, detail)
	}
	if rng.IntN(4) > 0 {
		c.sentence = ""
	}
	return c
}

func (c clause) account(lexicon *same.Lexicon) *same.Account {
	line := strings.Join(slices.Concat(c.before, []string{c.verb}, c.after), " ")
	return lexicon.Account(line, c.verb, cmp.Or(c.sentence, line))
}
