package happening

import (
	"slices"
	"sort"

	"thence/document"
	"thence/internal/english/inflect"
	"thence/internal/model/chronicle"
	"thence/internal/nn"
	"thence/internal/read/people"
)

// A Verdict is what the network makes of one word that may tell of a happening.
type Verdict struct {
	document.Span
	// These are chances: that it is a mention of a happening, of a key one, and
	// the mention that the line should tell.
	mention, key, lead float32
	status             document.Status

	earlier document.Span // the likeliest earlier mention of the same happening
	repeats float32       // the chance that there is one
	// isStep says that the two are neighbouring verbs, which one line may tell though they start apart: "stopped and searched".
	isStep bool
	// isUnique says that the two name one thing that seldom happens twice, such as a dismissal.
	isUnique bool

	leanings []leaning
	dating
	line   string
	kept   []int // where the line's own words start
	source string
	// references are the words of the line that stand for a name.
	references []people.Reference
}

// References returns what the pronouns and nouns of all the lines stand for.
func (vs Verdicts) References() (all []people.Reference) {
	for _, v := range vs {
		all = append(all, v.references...)
	}
	return all
}

// A leaning is the log odds that a mention starts before one that is told later.
type leaning struct {
	later document.Span
	odds  float64
}

// A Part is the sentences [Lo, Hi) that one pass gives verdicts on.
type Part struct {
	Lo, Hi      int
	First, Last int // the sentences [First, Last) that it reads
}

// These bound a pass, in words, so that cost grows linearly with the text.
const (
	wholeWords = 1300 // of a text that is read at once, as those in training are
	partWords  = 800
	leadWords  = 400
	trailWords = 100
)

// Parts divides a text whose syntax.Starts are given.
func Parts(starts []int) (parts []Part) {
	count := len(starts) - 1
	at := func(word int) int { return min(count, sort.SearchInts(starts, word)) }
	for lo := 0; lo < count; {
		hi := at(starts[lo] + partWords)
		first := at(starts[lo] - leadWords)
		if starts[count]-starts[first] <= wholeWords {
			hi = count
		}
		parts, lo = append(parts, Part{lo, hi, first, at(starts[hi] + trailWords)}), hi
	}
	return parts
}

// Judge returns the verdicts on a part, in text order. There is one for each of
// the text's events, and for each wanted span. Those must be in order.
func (x Text) Judge(t *nn.Tape, net *chronicle.Model, part Part, starts []int, wanted []document.Span) []Verdict {
	p := x.Passage(part.First, part.Last, starts)
	var asked []int
	for _, span := range wanted[sort.Search(len(wanted), func(i int) bool { return wanted[i].Start >= p.span().Start }):] {
		if span.Start >= p.span().End {
			break
		}
		asked = append(asked, p.Head(span))
	}
	s := p.Read(t, net, asked)
	if len(s.Candidates) == 0 {
		return nil
	}
	var words []int
	var verdicts []Verdict
	worth, lead, status := s.Classify()
	for row, w := range s.Candidates {
		chances, sentence := nn.Probabilities(worth.Row(row)), part.First+s.words[w].sentence
		if sentence < part.Lo || sentence >= part.Hi || 1-chances[0] < leastMention && s.words[w].event == nil && !slices.Contains(asked, w) {
			continue
		}
		words = append(words, w)
		verdicts = append(verdicts, Verdict{
			Span: s.words[w].Span, mention: 1 - chances[0], key: chances[2], lead: chance(lead.Row(row)), status: Statuses[nn.ArgMax(status.Row(row))],
		})
	}
	if words == nil {
		return nil
	}
	s.judgeRepeats(words, verdicts)
	if !x.Lent {
		s.judgeOrder(words, verdicts)
	}
	s.judgeDates(words, verdicts)
	s.judgeLines(words, verdicts)
	return verdicts
}

// likely returns the indexes of the verdicts whose words may well be mentions, and those words.
func likely(words []int, verdicts []Verdict) (indexes, chosen []int) {
	for i, v := range verdicts {
		if v.mention >= leastMention {
			indexes, chosen = append(indexes, i), append(chosen, words[i])
		}
	}
	return indexes, chosen
}

func (s *Pass) judgeRepeats(words []int, verdicts []Verdict) {
	indexes, mentions := likely(words, verdicts)
	if mentions == nil {
		return
	}
	poll := s.Same(mentions)
	for n, i := range indexes {
		if options, chances := poll.Chances(n); len(options) > 1 {
			earlier := chances[:len(chances)-1]
			v, own, other := &verdicts[i], &s.words[words[i]], &s.words[options[nn.ArgMax(earlier)]]
			v.earlier, v.repeats = other.Span, 1-chances[len(earlier)]
			v.isUnique = own.POS == "NOUN" && other.POS == "VERB" && happensOnce(other.Lemma) && inflect.Stem(own.Lemma) == inflect.Stem(other.Lemma)
			v.isStep = own.POS == "VERB" && other.POS == "VERB" && own.lemma != other.lemma && own.sentence-other.sentence <= 1
		}
	}
}

func (s *Pass) judgeOrder(words []int, verdicts []Verdict) {
	var mentions []int
	for i, v := range verdicts {
		if v.mention >= sureMention {
			mentions = append(mentions, words[i])
		}
	}
	logits, asked := s.Order(mentions)
	for row, pair := range asked {
		v := &verdicts[sort.SearchInts(words, pair[0])]
		v.leanings = append(v.leanings, leaning{s.words[pair[1]].Span, logOdds(logits.Row(row))})
	}
}
