package happening

import (
	"maps"
	"slices"
	"sort"
	"strings"

	"thence/document"
	"thence/internal/model/chronicle"
	"thence/internal/nn"
)

// These bound the names that a word may stand for.
const (
	nounsBefore  = 12
	namesBefore  = 24
	namesAfter   = 3
	maxNameWords = 7
)

// A name is a short noun phrase that could take a pronoun's place.
type name struct {
	words  nn.Run
	head   int
	proper bool
	last   int // the code of its last word, which its other forms share
	// earlier and total count the names of the passage that end in that word.
	earlier, total int
	// subjects counts those that are a subject, and rank the proper names that are so more often.
	subjects, rank int
}

func (p *Passage) addNames() {
	counts, subjects := map[int]int{}, map[int]int{}
	for i, w := range p.words {
		if (w.POS == "PROPN" || w.POS == "NOUN") && w.time == none && !p.isNamePart(i) {
			n := name{words: p.nounPhrase(i), head: i, proper: w.POS == "PROPN"}
			n.last = p.words[n.words.Hi-1].lemma
			n.earlier = counts[n.last]
			counts[n.last]++
			subjects[n.last] += chronicle.Flag(n.proper && strings.HasPrefix(w.Rel, "nsubj"))
			p.names = append(p.names, n)
		}
	}
	ranked := slices.Sorted(maps.Values(subjects))
	for i, n := range p.names {
		p.names[i].total, p.names[i].subjects = counts[n.last], subjects[n.last]
		p.names[i].rank = len(ranked) - sort.SearchInts(ranked, subjects[n.last]+1)
	}
}

func (p *Passage) isNamePart(w int) bool {
	return p.words[w].Rel == "compound" || p.words[w].Rel == "flat" || p.words[w].Rel == "nmod:desc"
}

// nounPhrase returns a noun with the words next to it that are part of its
// name: "the district court", "Ilse Marr". A title is not.
func (p *Passage) nounPhrase(noun int) nn.Run {
	run, sentence := nn.Run{Lo: noun, Hi: noun + 1}, p.sentenceOf(noun)
	isPerson := p.child(noun, "flat") != none
	belongs := func(w int) bool {
		branch := p.path([]int{noun}, w)
		if branch.top != noun || p.words[w].time != none || isMark(p.words[w].Text) && !p.isGlued(w, w+1) {
			return false
		}
		switch p.words[branch.branch].Rel {
		case "flat":
			return true
		case "det", "amod", "compound", "nummod", "nmod:poss":
			return w < noun && (!isPerson || p.words[w].POS == "PROPN")
		}
		return p.isGlued(w-1, w) && p.isGlued(w, w+1) && p.words[w].Text == "-"
	}
	for run.Hi < sentence.Hi && run.Hi-run.Lo < maxNameWords && belongs(run.Hi) {
		run.Hi++
	}
	for run.Lo > sentence.Lo && (run.Hi-run.Lo < maxNameWords || p.isGlued(run.Lo-1, run.Lo)) && belongs(run.Lo-1) {
		run.Lo--
	}
	for run.Lo < noun && isMark(p.words[run.Lo].Text) {
		run.Lo++
	}
	return run
}

// isGlued reports whether no space parts two neighbouring words.
func (p *Passage) isGlued(a, b int) bool {
	return a >= 0 && b < len(p.words) && p.words[a].End == p.words[b].Start
}

func (p *Passage) spanOf(words nn.Run) document.Span {
	return p.words[words.Lo].Cover(p.words[words.Hi-1].Span)
}

// MayStandForName reports whether a word is a pronoun or a noun that Names can be asked about.
func (p *Passage) MayStandForName(i int) bool {
	w := &p.words[i]
	isArgument := strings.HasPrefix(w.Rel, "nsubj") || strings.HasPrefix(w.Rel, "obl") || w.Rel == "obj" || w.Rel == "iobj" || w.Rel == "nmod" || w.Rel == "conj"
	return w.Tag == "PRP" && !strings.Contains(w.Lemma, "sel") || isArgument && w.time == none && (w.POS == "NOUN" || w.POS == "PROPN")
}

// LacksSubject reports whether Names can be asked for a word's subject.
func (p *Passage) LacksSubject(w int) bool {
	return p.words[w].POS == "VERB" && p.child(w, "nsubj") == none
}

// Names asks which name each of the given words stands for or, if it is a verb,
// which is its missing subject. The empty span says that none is needed.
func (s *Pass) Names(words []int) Poll[document.Span] {
	var pairs chronicle.Pairs
	var options []document.Span
	seen := map[[2]int]bool{}
	for _, w := range words {
		pairs.Open()
		pairs.Pair(w, w)
		pairs.Add("itself", s.words[w].pos, chronicle.Flag(s.child(w, "flat") != none))
		if s.words[w].Tag == "PRP" {
			pairs.Add("pronoun", s.words[w].lemma, s.words[w].rel)
		}
		options = append(options, document.Span{})
		next := sort.Search(len(s.names), func(i int) bool { return s.names[i].head >= w })
		var nearer [2]int // proper names that are offered already: of anything, and as a subject
		offer := func(n name, rank int) {
			pairs.Pair(w, n.head)
			s.describeName(&pairs.Features, w, n, rank)
			isSubject := chronicle.Flag(strings.HasPrefix(s.words[n.head].Rel, "nsubj"))
			pairs.Add("rivals", min(nearer[0], 3), min(nearer[1], 2), chronicle.Flag(n.proper), isSubject, chronicle.Flag(s.words[w].Tag == "PRP"))
			if n.proper {
				nearer[0], nearer[1] = nearer[0]+1, nearer[1]+isSubject
			}
			options = append(options, s.spanOf(n.words))
		}
		clear(seen)
		nouns, propers := 0, 0
		for i := next - 1; i >= 0 && propers < namesBefore; i-- {
			n := s.names[i]
			form := [2]int{n.last, n.words.Hi - n.words.Lo}
			isRole := nouns < nounsBefore && s.words[w].POS != "PROPN" || n.total > 2 || n.earlier == 0 && i < firstNouns
			if (n.proper || isRole && s.words[w].POS != "NOUN") && !seen[form] {
				offer(n, next-i)
				seen[form], propers, nouns = true, propers+chronicle.Flag(n.proper), nouns+chronicle.Flag(!n.proper)
			}
		}
		for i, after := next, 0; i < len(s.names) && after < namesAfter; i++ {
			if n := s.names[i]; n.proper && n.head != w {
				after++
				offer(n, -after)
			}
		}
	}
	return Poll[document.Span]{s.net.Name.Score(s.tape, s.wordVectors, s.wordVectors, &pairs, s.net.IsNamed), options, pairs.Runs}
}

// firstNouns are those of a passage that may introduce its subject: "a 44-year-old woman".
const firstNouns = 3

func (p *Passage) describeName(f *chronicle.Features, i int, n name, rank int) {
	w, head := &p.words[i], &p.words[n.head]
	f.Add("rank", chronicle.Bucket(rank), w.pos)
	f.Add("apart", chronicle.Bucket(w.sentence-head.sentence), chronicle.Flag(w.paragraph == head.paragraph))
	f.Add("counts", min(n.earlier, 3), chronicle.Bucket(n.total), chronicle.Flag(n.proper))
	f.Add("lead", min(n.rank, 3), chronicle.Bucket(n.subjects), w.pos)
	f.Add("roles", head.rel, chronicle.Flag(w.rel == head.rel), chronicle.Flag(p.words[head.head].head == head.head))
	f.Add("length", n.words.Hi-n.words.Lo, chronicle.Flag(n.proper), chronicle.Flag(n.last == w.lemma))
	f.Add("likeness", p.likeness(i, n.head), w.pos)
	if w.Tag == "PRP" {
		f.Add("agrees", w.lemma, head.tag, chronicle.Flag(p.child(n.head, "flat") != none), chronicle.Flag(p.child(n.head, "det") != none))
	}
	// "The defendant, John Smith", or "Acme Ltd (the company)".
	const reach = 5
	for _, near := range p.words[max(0, n.words.Lo-reach):min(len(p.words), n.words.Hi+reach)] {
		if near.lemma == w.lemma && near.index != i && w.POS != "PRON" {
			f.Add("introduced", chronicle.Bucket(near.index-n.head))
		}
	}
	if w.sentence == head.sentence {
		way := p.path(p.ancestors(i), n.head)
		f.Add("steps", way.up, way.down, w.pos)
		f.Add("down", min(way.down, 2), way.downRel)
	}
}
