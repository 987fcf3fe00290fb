package train

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"strings"
	"unicode"

	"thence/internal/model/same"
)

// News has few lines that differ only in a verb or a name, and a case file has
// many: "approved the merger", "rejected the merger". So such pairs are made
// from labelled lines.

// A clause is a labelled line, cut at its verb.
type clause struct {
	before   []string
	verb     string
	after    []string
	sentence string     // empty if the line is all of it
	text     *same.Text // nil if the sentence is all of it
}

func pick[T any](items []T, rng *rand.Rand) T { return items[rng.IntN(len(items))] }

// invent returns some pairs made from the clauses of each matter.
func (c *mergingCourse) invent(matters []matter, rng *rand.Rand) (pairs []comparison) {
	const each = 0.8 // for a clause
	families := same.Verbs()
	for _, m := range matters {
		for range int(each*float64(len(m.clauses)) + rng.Float64()) {
			if a, b, isSame := m.invent(pick(families, rng), rng); isSame || a.line() != b.line() {
				pairs = append(pairs, comparison{same.Pair{a.account(c.lexicon), b.account(c.lexicon)}, isSame})
			}
		}
	}
	return pairs
}

// invent returns a clause, and another that retells it or differs in one part.
func (m matter) invent(family same.Family, rng *rand.Rand) (a, b clause, isSame bool) {
	a, stranger := pick(m.clauses, rng), pick(m.clauses, rng)
	elsewhere := m.apartFrom(a.text, rng)
	if rng.IntN(3) == 0 { // People also write far shorter lines than the corpus has.
		a.before, a.after, a.sentence = a.before[max(0, len(a.before)-1-rng.IntN(3)):], a.after[:min(len(a.after), 1+rng.IntN(4))], ""
		if rng.IntN(2) == 0 {
			a.text, elsewhere = nil, nil
		}
	}
	b, groups := a, rng.Perm(len(family))
	switch kind := rng.IntN(20); {
	case kind < 3:
		isSame = true
	case kind < 9:
		group := pick(slices.DeleteFunc(slices.Clone(family), func(g []string) bool { return len(g) < 2 && len(slices.Concat(family...)) > len(family) }), rng)
		a, b, isSame = a.with(pick(group, rng)), b.with(pick(group, rng)), true
	case kind < 16:
		a, b = a.with(pick(family[groups[0]], rng)), b.with(pick(family[groups[1]], rng))
	case kind < 18 && stranger.verb != a.verb:
		b = b.with(stranger.verb)
	case kind < 19 && !slices.Equal(stranger.after, a.after):
		b.after, b.sentence = stranger.after, ""
	case slices.ContainsFunc(stranger.before, isCapitalised) && !slices.ContainsFunc(stranger.before, func(w string) bool { return slices.Contains(a.before, w) }):
		b.before, b.sentence = stranger.before, ""
	default:
		isSame = true
	}
	b.text = elsewhere
	return a, b.retold(pick(m.clauses, rng), rng), isSame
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
	switch kind := rng.IntN(4); {
	case kind > 1 && c.text != nil:
		c.sentence = c.line() + " and " + stranger.line()
	case kind > 0:
		c.sentence = ""
	}
	return c
}

func (c clause) line() string {
	return strings.Join(slices.Concat(c.before, []string{c.verb}, c.after), " ")
}

func (c clause) account(lexicon *same.Lexicon) *same.Account {
	line := c.line()
	sentence := cmp.Or(c.sentence, line)
	if c.text == nil {
		c.text = same.NewText(sentence)
	}
	return lexicon.Account(line, c.verb, sentence, c.text)
}
