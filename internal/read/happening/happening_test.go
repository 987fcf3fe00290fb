package happening

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"thence/document"
	"thence/internal/english/segment"
	"thence/internal/english/syntax"
	"thence/internal/nn"
	"thence/internal/read/anchor"
	"thence/internal/read/timex"
)

// passageOf reads one sentence. Its words are untagged and hang on the first,
// but for those that parse gives as "word/POS/tag/head/relation".
func passageOf(text string, parse ...string) *Passage {
	doc := &document.Document{Text: text, Sentences: segment.Split(text)}
	s := doc.Sentences[0]
	find := func(word string) int {
		return slices.IndexFunc(s, func(w document.Word) bool { return w.Text == word })
	}
	for i := range s {
		s[i].Lemma, s[i].Head = strings.ToLower(s[i].Text), min(i-1, 0)
	}
	for _, p := range parse {
		f := strings.Split(p, "/")
		w := &s[find(f[0])]
		w.POS, w.Tag, w.Head, w.Rel = f[1], f[2], find(f[3]), f[4]
	}
	vectors := nn.Constant(len(s), 1, make([]float32, len(s)))
	return Text{Doc: doc, Last: vectors, Middle: vectors}.Passage(0, 1, syntax.Starts(doc.Sentences))
}

// lineOf chooses among the words as if the network wanted just the liked ones.
func lineOf(p *Passage, mention, liked string, names map[int]document.Span) string {
	d := &draft{Passage: p, cut: []float64{0}, skip: func(int, int) float64 { return 0 }}
	for i, w := range p.words {
		if w.Text == mention {
			d.mention = i
		}
		if !isMark(w.Text) {
			keep := -2.0
			if slices.Contains(strings.Fields(liked), w.Text) {
				keep = 3
			}
			d.offered, d.keep, d.cut = append(d.offered, i), append(d.keep, keep), append(d.cut, 0)
		}
	}
	d.bind()
	d.choose(0)
	return d.spell(names)
}

func TestALineIsCutOnlyWhereItStaysTrue(t *testing.T) {
	for _, c := range []struct {
		text, mention, liked, want string
		parse                      []string
	}{
		{"Then the bank, sadly, failed.", "failed", "the bank", "The bank failed", nil},
		{"He did not sign it.", "sign", "He did it", "He did not sign it", []string{"not/PART/RB/sign/advmod"}},
		{"We lost two to three hundred cars.", "lost", "We two to three cars", "We lost two to three hundred cars",
			[]string{"two/NUM/CD/cars/nummod", "three/NUM/CD/hundred/compound", "hundred/NUM/CD/cars/nummod"}},
		{"Ilse Marr left.", "left", "Ilse", "Ilse Marr left", []string{"Ilse/PROPN/NNP/left/nsubj", "Marr/PROPN/NNP/Ilse/flat"}},
		{"The 44-year-old fell.", "fell", "The 44 old", "The 44-year-old fell", nil},
		{`She called it "a witch hunt" today.`, "called", "She it a witch hunt", `She called it "a witch hunt"`, nil},
		{`She called it "a sad witch hunt".`, "called", "She it a witch hunt", "She called it a witch hunt", nil},
		{`I was sorry," wrote Ann, "and left.`, "wrote", "I was sorry Ann", "I was sorry, wrote Ann", nil},
		{"A scan (CT) showed it.", "showed", "A scan CT it", "A scan (CT) showed it", nil},
		{"Then eu-west-1 failed.", "failed", "eu west 1 eu-west-1", "eu-west-1 failed", nil},
	} {
		if got := lineOf(passageOf(c.text, c.parse...), c.mention, c.liked, nil); got != c.want {
			t.Errorf("%s: got %q, want %q", c.text, got, c.want)
		}
	}
}

func TestANameStandsForAWholePhrase(t *testing.T) {
	const text = "Ilse Marr, who was late, saw that the young defendant sued."
	p := passageOf(text, "the/DET/DT/defendant/det", "young/ADJ/JJ/defendant/amod", "defendant/NOUN/NN/sued/nsubj", "Marr/PROPN/NNP/Ilse/flat")
	names := map[int]document.Span{p.Head(document.Span{Start: strings.Index(text, "defendant"), End: strings.Index(text, " sued")}): {End: len("Ilse Marr")}}
	if got := lineOf(p, "sued", "the young defendant", names); got != "Ilse Marr sued" {
		t.Errorf("got %q", got)
	}
}

func TestTwoPartiesNeverGetOneName(t *testing.T) {
	p := passageOf("Ann heard that Defendant demoted Plaintiff.", "Defendant/NOUN/NN/demoted/nsubj", "Plaintiff/NOUN/NN/demoted/obj")
	ann := document.Span{End: len("Ann")}
	p.words[0].POS = "PROPN"
	if got := lineOf(p, "demoted", "Defendant Plaintiff", map[int]document.Span{3: ann, 5: ann}); got != "Defendant demoted Plaintiff" {
		t.Errorf("got %q", got)
	}
}

func TestDoubtWidensADate(t *testing.T) {
	p := passageOf("It fell.")
	for _, value := range []string{"2024-03-05", "2024-03-20"} {
		interval, _ := timex.Bounds(value)
		p.times = slices.Insert(p.times, p.writing(), time{known: true, interval: interval})
	}
	var lower, upper Poll[*Edge]
	for i := range 2 {
		edges := edgesOf(&p.times[i], i)
		lower.Options, upper.Options = append(lower.Options, &edges[0][0]), append(upper.Options, &edges[1][0])
	}
	lower.Runs, lower.Scores = []nn.Run{{Hi: 2}}, nn.Constant(1, 2, []float32{float32(math.Log(0.7)), float32(math.Log(0.3))})
	upper.Runs, upper.Scores = lower.Runs, lower.Scores
	s := &Pass{Passage: p}
	d := newDating(s.bounds(0, lower, 0, -1), s.bounds(0, upper, 0, 1))

	if b, ok := d.within(0.6); !ok || b.time != 0 {
		t.Errorf("at 60%% it is within %+v, %v", b, ok)
	}
	if w := d.bounded(0.9); w.lo != p.times[0].interval.Start.Unix() || w.hi != p.times[1].interval.End.Unix() {
		t.Errorf("at 90%% the window is %v, and not from the one day to the other", w)
	}
	if got := d.support(anchor.During, p.times[1].interval); math.Abs(float64(got)-0.3) > 1e-3 {
		t.Errorf("the second day has the support %g", got)
	}
}

func TestPartsCoverEachSentenceOnceAtABoundedCost(t *testing.T) {
	for _, count := range []int{0, 1, 65, 66, 1000} {
		t.Run(strconv.Itoa(count), func(t *testing.T) {
			starts := make([]int, count+1)
			for i := range starts {
				starts[i] = 20 * i
			}
			next := 0
			for _, part := range Parts(starts) {
				if part.Lo != next || part.First > part.Lo || part.Last < part.Hi || starts[part.Last]-starts[part.First] > wholeWords {
					t.Fatalf("after sentence %d comes %+v", next, part)
				}
				next = part.Hi
			}
			if next != count {
				t.Errorf("the parts end at %d", next)
			}
		})
	}
}
