package chronology

import (
	"runtime"
	"slices"
	"strings"

	"thence/document"
	"thence/internal/english/inflect"
	"thence/internal/english/lexicon"
	"thence/internal/english/segment"
	"thence/internal/english/syntax"
	"thence/internal/model"
	"thence/internal/nn"
	"thence/internal/read/people"
)

// A clause is who did what to whom in a line. It comes from a parse of the line
// itself, which has names where its sentence has pronouns, and which JSON keeps.
type clause struct {
	verb           string // its root
	agent, patient party
	numbers        map[string][]string // by the word that each counts
	// before and after are the names and nouns on each side of an active verb. They
	// serve where the parser misreads a terse line, such as "Acme sued Bolt".
	before, after []string
	// things are the roots of the nouns in each further role, such as the object or what follows "about".
	things   map[string][]string
	told     []string // the roots of all the words of its line and its sentence
	isDenied bool
	isVague  bool // it names no one and nothing
}

// A party is those who have one part in a happening.
type party struct {
	words []string // the nouns, folded
	names []people.Name
	// among is the cast of its document, if the party is a pronoun that the line has no name for.
	among *cast
}

// readClauses parses the lines of the couples.
func readClauses(parser *model.Model, memo *Memo, lines []*placed, couples []couple) map[int]*clause {
	trees := map[string]document.Sentence{}
	var sentences []document.Sentence
	for _, c := range couples {
		for _, i := range c {
			summary := lines[i].Summary
			if trees[summary] == nil {
				trees[summary] = memo.treeOf(summary)
			}
			if trees[summary] == nil {
				words := syntax.Join(segment.Split(summary + "."))
				trees[summary] = words[:min(len(words), segment.MaxWords)]
				sentences = append(sentences, trees[summary])
			}
		}
	}
	for some := range slices.Chunk(sentences, 64) {
		var windows []model.Window
		for i := range some {
			windows = append(windows, parser.Windows(some[i:i+1])...)
		}
		t := nn.NewTape(nn.Mode{Threads: runtime.GOMAXPROCS(0)})
		features := parser.Tagger.Features(t, parser.Encode(t, windows...), some)
		parser.Tagger.Tag(t, features, some)
		parser.Tagger.Parse(t, features, some)
		t.Release()
	}
	for summary, tree := range trees {
		memo.keepTree(summary, tree)
	}
	clauses := map[int]*clause{}
	for _, c := range couples {
		for _, i := range c {
			if clauses[i] == nil {
				clauses[i] = newClause(trees[lines[i].Summary], lines[i])
			}
		}
	}
	return clauses
}

func newClause(s document.Sentence, p *placed) *clause {
	event, _, _ := strings.Cut(p.Sources[0].Event.Text, " ")
	verb := slices.IndexFunc(s, func(w document.Word) bool { return strings.EqualFold(w.Text, event) })
	if verb < 0 {
		verb = max(0, slices.IndexFunc(s, func(w document.Word) bool { return w.Head == document.Root }))
	}
	c := &clause{verb: inflect.Root(strings.ToLower(s[verb].Text)), isVague: true, numbers: map[string][]string{}}
	for i, w := range s {
		if w.POS == "NUM" {
			counted := ""
			if w.Head != document.Root && w.Head != verb {
				counted = s[w.Head].Lemma
			}
			c.numbers[counted] = append(c.numbers[counted], strings.ReplaceAll(w.Lemma, ",", ""))
		}
		c.isDenied = c.isDenied || w.Head == verb && (w.Lemma == "not" && (i+1 == len(s) || s[i+1].Lemma != "only") || w.Lemma == "never")
		c.isVague = c.isVague && (i == verb || !isNoun(w))
	}
	if s[verb].POS != "NOUN" && dependents(s, verb, "aux:pass", "obl:agent") == nil {
		c.before, c.after = nounsOf(s[:verb]), nounsOf(s[verb+1:])
	}
	c.things, c.told = thingsOf(s, verb), rootsOf(p.Summary+" "+p.Sources[0].Sentence)
	var agents, patients, owners []int
	for _, i := range arguments(s, verb) {
		switch rel, marker := s[i].Rel, markerOf(s, i); {
		case rel == "nsubj", rel == "obl:agent", marker == "by", rel == "nsubj:pass" && isPerfectActive(s, verb):
			agents = append(agents, i)
		case rel == "nsubj:pass", rel == "obj", rel == "iobj", marker == "to", marker == "against", rel == "nmod" && (marker == "of" || marker == "on"):
			patients = append(patients, i)
		case rel == "nmod:poss":
			owners = append(owners, i)
		}
	}
	if agents != nil { // "Smith's arrest by police", but "Smith's attack on Jones".
		patients = append(patients, owners...)
	} else if patients != nil {
		agents = owners
	}
	c.agent, c.patient = newParty(s, agents, p), newParty(s, patients, p)
	return c
}

// isPerfectActive reports whether a verb is as in "has captured them", which the parser may take for a passive.
func isPerfectActive(s document.Sentence, verb int) bool {
	aux := dependents(s, verb, "aux", "aux:pass")
	return aux != nil && s[aux[len(aux)-1]].Lemma == "have"
}

func isNoun(w document.Word) bool { return w.POS == "NOUN" || w.POS == "PROPN" || w.POS == "NUM" }

func nounsOf(words []document.Word) (folded []string) {
	for _, w := range words {
		if isNoun(w) || w.POS != "DET" && w.Text != strings.ToLower(w.Text) {
			folded = append(folded, people.Fold(w.Text)...)
		}
	}
	return folded
}

// arguments returns the words that depend on a verb, with a subject that it shares with another.
func arguments(s document.Sentence, verb int) (found []int) {
	isSubject := func(i int) bool { return strings.HasPrefix(s[i].Rel, "nsubj") }
	found = dependents(s, verb)
	if w := s[verb]; !slices.ContainsFunc(found, isSubject) && (w.Rel == "conj" || w.Rel == "xcomp" || w.Rel == "advcl") && w.Head != document.Root {
		found = append(found, slices.DeleteFunc(dependents(s, w.Head), func(i int) bool { return !isSubject(i) || s[i].Rel != "nsubj" && w.Rel != "conj" })...)
	}
	return found
}

func dependents(s document.Sentence, head int, relations ...string) (found []int) {
	for i, w := range s {
		if w.Head == head && (relations == nil || slices.Contains(relations, w.Rel)) {
			found = append(found, i)
		}
	}
	return found
}

// markerOf returns the preposition of a noun, if it has one.
func markerOf(s document.Sentence, noun int) string {
	if markers := dependents(s, noun, "case"); markers != nil {
		return s[markers[0]].Lemma
	}
	return ""
}

func newParty(s document.Sentence, heads []int, p *placed) (who party) {
	for n := 0; n < len(heads); n++ {
		i := heads[n]
		heads = append(heads, dependents(s, i, "conj", "appos")...)
		own := nameAt(s, i)
		if s[i].Lemma == "i" {
			own = people.ParseName(p.Sources[0].Author)
		}
		if len(own.Words) == 1 && p.cast.given[own.Words[0]] != "" {
			own.Words = []string{p.cast.given[own.Words[0]], own.Words[0]}
		}
		if who.words = append(who.words, own.Words...); len(own.Words) > 0 {
			who.names = append(who.names, own)
		} else if isNoun(s[i]) {
			who.words = append(who.words, people.Fold(s[i].Lemma)...)
		} else if s[i].Tag == "PRP" {
			who.among = p.cast
		}
	}
	return who
}

// nameAt returns the proper name that a word heads, if any.
func nameAt(s document.Sentence, head int) (n people.Name) {
	if s[head].POS != "PROPN" || lexicon.Titles.Has(strings.ToLower(s[head].Text)) && dependents(s, head, "flat") == nil {
		return n
	}
	parts := dependents(s, head, "flat")
	if parts == nil {
		parts = slices.DeleteFunc(dependents(s, head, "compound", "amod"), func(i int) bool { return s[i].Text == strings.ToLower(s[i].Text) })
	}
	parts = append(parts, head)
	var words []string
	for _, w := range s[max(0, slices.Min(parts)-1) : slices.Max(parts)+1] {
		if title := strings.TrimSuffix(strings.ToLower(w.Text), "."); lexicon.Courtesies.Has(title) {
			n.Courtesy = title
		}
	}
	for _, w := range s[slices.Min(parts) : slices.Max(parts)+1] {
		words = append(words, w.Text)
	}
	n.Words = people.ParseName(strings.Join(words, " ")).Words
	return n
}

// contradicts reports whether two lines cannot tell one happening, however alike they read.
func (c *clause) contradicts(other *clause) bool {
	return c.isDenied != other.isDenied ||
		c.countsOtherwise(other) ||
		c.agent.isOther(other.agent) || c.patient.isOther(other.patient) ||
		c.reverses(other) || other.reverses(c) || c.verb == other.verb && c.crosses(other) && other.crosses(c)
}

// crosses reports whether a word before the verb of c is only after the other's.
func (c *clause) crosses(other *clause) bool {
	return slices.ContainsFunc(c.before, func(w string) bool { return slices.Contains(other.after, w) && !slices.Contains(other.before, w) })
}

// reverses reports whether the one who acts in c is acted on in the other.
func (c *clause) reverses(other *clause) bool {
	if !c.agent.meets(other.patient) || c.agent.meets(other.agent) {
		return false
	}
	if c.verb == other.verb {
		return c.patient.words != nil || c.agent.names != nil // "The door opened" is "the door was opened".
	}
	return other.agent.meets(c.patient) || c.patient.words != nil && !c.patient.meets(other.patient)
}

func (p party) meets(other party) bool {
	return slices.ContainsFunc(p.words, func(w string) bool { return slices.Contains(other.words, w) })
}

// isOther reports whether the parties are different people.
func (p party) isOther(other party) bool {
	hasStranger := func(own, known []people.Name) bool {
		return slices.ContainsFunc(own, func(n people.Name) bool { return !slices.ContainsFunc(known, n.MayBe) })
	}
	return hasStranger(p.names, other.names) && hasStranger(other.names, p.names) || p.cannotMean(other) || other.cannotMean(p)
}

// cannotMean reports whether p is a pronoun whose document never names the other party.
func (p party) cannotMean(other party) bool {
	return p.among != nil && slices.ContainsFunc(other.names, func(n people.Name) bool {
		return slices.ContainsFunc(n.Words, func(w string) bool { return !p.among.words[w] })
	})
}
