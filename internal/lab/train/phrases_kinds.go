package train

import (
	_ "embed"
	"math/rand/v2"
	"slices"
	"strings"

	"thence/internal/english/inflect"
	"thence/internal/model/match"
)

//go:embed kinds.txt
var kindsText string

// A kind is one of the kinds of happening in kinds.txt. Kinds and matters count from 1.
type kind struct {
	number, matter int
	covers         []*kind // itself, and any that it may also mean
	wordings       [][]string
	asked          [][]string // only by a question: "the end of the outage"
}

// A thesaurus makes up lines, and phrases that mean them or only nearly do.
type thesaurus struct {
	kinds   []*kind
	matters [][]*kind // in the order of the file, which keeps a field together
	roots   map[string]bool
	others  []match.Wording // real ones, whose head is in no kind
}

func newThesaurus() *thesaurus {
	th := &thesaurus{roots: map[string]bool{}}
	for _, row := range rowsOf(kindsText) {
		states, rest, hasStates := strings.Cut(row, "::")
		if !hasStates {
			states, rest = "", row
		}
		var matter []*kind
		var general *kind
		for text := range strings.SplitSeq(rest, "|") {
			k, mark := &kind{number: len(th.kinds) + 1, matter: len(th.matters) + 1}, strings.TrimSpace(text)[0]
			if k.covers = []*kind{k}; mark == '*' {
				general = k
			} else if mark == '+' {
				general.covers = append(general.covers, k)
			}
			for wording := range strings.SplitSeq(strings.TrimLeft(text, " *+"), ",") {
				k.wordings = append(k.wordings, tokensOf(wording))
			}
			th.kinds, matter = append(th.kinds, k), append(matter, k)
			for _, w := range slices.Concat(k.wordings...) {
				th.roots[inflect.Root(strings.ToLower(w))] = true
			}
		}
		for state := range strings.SplitSeq(states, ",") {
			matter[0].addState(tokensOf(state), "start", "began", "started")
			matter[min(1, len(matter)-1)].addState(tokensOf(state), "end", "ended", "finished")
		}
		th.matters = append(th.matters, matter)
	}
	return th
}

// addState gives k the wordings that say that a state reached one of its edges.
func (k *kind) addState(state []string, edge string, verbs ...string) {
	if len(state) == 0 {
		return
	}
	k.asked = append(k.asked, slices.Concat([]string{"the", edge, "of"}, state))
	if isNoun := len(state) == 2 && state[0] == "the" || slices.Index(state, "'s") == 1; isNoun {
		for _, verb := range verbs {
			k.wordings = append(k.wordings, append(slices.Clone(state), verb))
		}
	}
	if edge == "start" { // "When was the outage?"
		k.asked = append(k.asked, state)
	}
}

// meet keeps the wordings of real lines that no kind has.
func (th *thesaurus) meet(r *riddle) {
	for _, c := range r.candidates {
		if !th.roots[inflect.Root(strings.ToLower(c.Heads[0]))] {
			th.others = append(th.others, c.Wording())
		}
	}
}

// A person is the words for someone, as a subject and as an owner.
type person struct{ name, owner []string }

func named(name ...string) person { return person{name, append(slices.Clone(name), "'s")} }

var (
	surnames = strings.Fields(`Reed Lopez Novak Okafor Chen Patel Smith Jones Haddad Kowalska Marr Voss Tanaka Murphy Silva Brandt Ivanov Nguyen
		Garcia Brown Wold Orlo Dubois Rossi Khan Cohen Larsen Mott Adeyemi Walsh Keller Baptiste Anna Tom Maria Raj Dana Priya John Ilse`)
	pronouns = []person{{[]string{"he"}, []string{"his"}}, {[]string{"she"}, []string{"her"}}}
	roles    = strings.Fields("man woman patient applicant claimant defendant employee manager suspect")
)

func someone(rng *rand.Rand) person {
	if rng.IntN(3) == 0 {
		return named("the", pick(roles, rng))
	}
	return pick(pronouns, rng)
}

// fill puts people into a wording.
func fill(wording []string, p, a person) (words []string) {
	for i := 0; i < len(wording); i++ {
		who, isSlot := map[string]person{"P": p, "A": a}[wording[i]]
		switch {
		case !isSlot:
			words = append(words, wording[i])
		case i+1 < len(wording) && wording[i+1] == "'s":
			words, i = append(words, who.owner...), i+1
		default:
			words = append(words, who.name...)
		}
	}
	return words
}

// phrase returns a wording of k as a question has it: "she resign", "he arrested".
func (k *kind) phrase(rng *rand.Rand, p, a person) []string {
	if len(k.asked) > 0 && rng.IntN(4) == 0 {
		return fill(pick(k.asked, rng), p, a)
	}
	return asQuestion(rng, pick(k.wordings, rng), p, a)
}

func asQuestion(rng *rand.Rand, wording []string, p, a person) []string {
	words := slices.Clone(wording)
	if be := slices.IndexFunc(words, func(w string) bool { return w == "was" || w == "were" }); rng.IntN(4) == 0 {
		return fill(words, p, a)
	} else if be >= 0 {
		words = slices.Delete(words, be, be+1)
	} else if verb := slices.IndexFunc(words, isPast); verb > 0 {
		words[verb] = inflect.Plain(words[verb])
	}
	return fill(words, p, a)
}

func isPast(word string) bool {
	return inflect.Plain(word) != word && !strings.HasSuffix(word, "s") && !strings.HasSuffix(word, "ing")
}

// tell returns a candidate of kind k, and its wording.
func (th *thesaurus) tell(rng *rand.Rand, k *kind, p, a person) (match.Candidate, []string) {
	wording := pick(k.wordings, rng)
	if !slices.ContainsFunc(wording, isPast) { // Most lines have a verb.
		wording = pick(k.wordings, rng)
	}
	line := fill(wording, p, a)
	head := slices.IndexFunc(line, func(w string) bool { return isPast(w) && w != "was" && w != "were" })
	if head < 0 {
		head = len(line) - 1
	}
	if tail := pick(th.others, rng); rng.IntN(3) == 0 {
		line = slices.Concat(line, []string{pick([]string{"at", "in", "for", "with", "over"}, rng)}, tail.Words[tail.Head+1:])
	}
	sentence := append(slices.Clone(line), tokensOf(pick([]string{"on 3 May 2021", "in June", "on Tuesday", "the next day", "at 14:10", "in 1998", "later", ""}, rng))...)
	c := match.Candidate{Heads: []string{line[head]}, Line: line, Near: sentence, Sentence: sentence}
	c.Traits = [match.Traits]float32{float32(min(1, rng.IntN(3))), 0, 0.25, rng.Float32(), float32(len(line)) / 30}
	return c, wording
}

// drill returns a wording for the classifier, with its kind and its matter.
func (th *thesaurus) drill(rng *rand.Rand) (w match.Wording, kind, matter int) {
	if rng.IntN(5) == 0 {
		if w = pick(th.others, rng); rng.IntN(2) == 0 {
			w.Head = -1
		}
		return w, 0, 0
	}
	k := pick(th.kinds, rng)
	if other := pick(th.kinds, rng); len(other.wordings) > len(k.wordings) {
		k = other
	}
	p, a := pick([]person{someone(rng), named(pick(surnames, rng))}, rng), named(pick(surnames, rng))
	if w = (match.Wording{Words: k.phrase(rng, p, a), Head: -1}); rng.IntN(2) == 0 {
		c, _ := th.tell(rng, k, p, a)
		w = c.Wording()
	}
	k = pick(k.covers, rng)
	return w, k.number, k.matter
}
