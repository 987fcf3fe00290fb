package printed

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"sort"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"thence/internal/files/ingest/prose"
)

// A row holds the words on one baseline, from the left. It is never empty.
type row []Word

// An interval is a stretch across the page.
type interval struct{ left, right float64 }

func (i interval) width() float64 { return i.right - i.left }

func (i interval) overlaps(other interval) bool { return i.left < other.right && other.left < i.right }

func (i interval) cover(other interval) interval {
	return interval{min(i.left, other.left), max(i.right, other.right)}
}

func (w Word) extent() interval { return interval{w.Left, w.Right} }

func (r row) extent() interval { return interval{r[0].Left, r[len(r)-1].Right} }

func extentOf(rows []row) interval {
	all := rows[0].extent()
	for _, r := range rows {
		all = all.cover(r.extent())
	}
	return all
}

// chief returns the row's longest word, whose size and baseline are the row's.
func (r row) chief() Word {
	weight := func(w Word) int {
		if w.raised {
			return 0
		}
		return len(w.Text)
	}
	return slices.MaxFunc(r, func(a, b Word) int { return weight(a) - weight(b) })
}

// step returns how many ems lower than r the other row lies.
func (r row) step(other row) float64 {
	return (other.chief().Baseline - r.chief().Baseline) / min(r.chief().Size, other.chief().Size)
}

// rowsOf sorts words into rows, with marks and drop caps in those that they belong to.
func rowsOf(words []Word) []row {
	exact := group(words, 0.1)
	for i, r := range exact {
		for j := range r {
			seat(&r[j], exact[max(0, i-3):min(len(exact), i+4)])
		}
	}
	words = slices.Concat(exact...)
	joinDropCaps(words)
	return group(words, 0.35)
}

// group puts in one row the words whose baselines are within so many ems.
func group(words []Word, ems float64) []row {
	words = slices.DeleteFunc(slices.Clone(words), func(w Word) bool { return w.Text == "" })
	slices.SortStableFunc(words, func(a, b Word) int { return cmp.Compare(a.Baseline, b.Baseline) })
	var rows []row
	for len(words) > 0 {
		n := 1
		for n < len(words) && words[n].Baseline-words[0].Baseline <= ems*min(words[0].Size, words[n].Size) {
			n++
		}
		r := row(words[:n:n])
		slices.SortStableFunc(r, func(a, b Word) int { return cmp.Compare(a.Left, b.Left) })
		// Some programs make bold type by printing twice.
		rows = append(rows, slices.CompactFunc(r, func(a, b Word) bool { return a.Text == b.Text && math.Abs(a.Left-b.Left) < 0.1*a.Size }))
		words = words[n:]
	}
	return rows
}

// seat moves a superscript or subscript onto the baseline of the word beside it.
func seat(w *Word, near []row) {
	for _, r := range near {
		at := sort.Search(len(r), func(i int) bool { return r[i].Left >= w.Left })
		for _, host := range r[max(0, at-1):min(len(r), at+1)] {
			apart := max(w.Left-host.Right, host.Left-w.Right) / host.Size
			rise, scale := (host.Baseline-w.Baseline)/host.Size, w.Size/host.Size
			touches := math.Abs(apart) < 0.15
			raised := scale < 0.9 && rise > 0.15 && touches || scale < 0.8 && rise > 0.22 && apart > -0.15 && apart < 0.7 ||
				scale < 1.01 && rise > 0.25 && touches && len(w.Text) <= 2 && host.Left < w.Left
			if raised && rise < 0.65 && scale > 0.4 || touches && scale < 0.9 && rise < -0.1 && rise > -0.4 {
				w.Baseline, w.Size, w.raised = host.Baseline, host.Size, raised || host.raised
				return
			}
		}
	}
}

// joinDropCaps puts each large initial before the highest word beside it.
func joinDropCaps(words []Word) {
	const reach = 300 // words, which are in order from the top
	for i, initial := range words {
		if utf8.RuneCountInString(strings.TrimLeft(initial.Text, `"“‘`)) != 1 || !strings.ContainsFunc(initial.Text, unicode.IsUpper) {
			continue
		}
		for j := max(0, i-reach); j < i; j++ {
			w := &words[j]
			if rise := initial.Baseline - w.Baseline; initial.Size > 1.8*w.Size && rise > 0.7*w.Size && rise < 0.8*initial.Size && math.Abs(w.Left-initial.Right) < w.Size {
				w.Text, w.Left, words[i].Text = initial.Text+w.Text, initial.Left, ""
				break
			}
		}
	}
}

var itemMark = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:[•◦▪●■‣○·*–—\p{Co}-]|[(\[]?(?:\d{1,3}(?:\.\d{1,2})*|[A-Za-z]|[ivx]{1,4})[.)\]]|\d{1,2}\.\d)$`)
})

// isItem reports whether the row starts with a bullet or a number in a list.
func (r row) isItem() bool {
	return len(r) > 1 && len(r[0].Text) < 12 && itemMark().MatchString(r[0].Text)
}

// startsLow reports whether the row seems to go on with a sentence.
func (r row) startsLow() bool { return !r.isItem() && startsLow(r[0].Text) }

func startsLow(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return unicode.IsLower(first)
}

// stands reports whether a gap is much wider than the row's spaces, which in
// justified text are all wide.
func (r row) stands(gap interval, times float64) bool {
	var spaces []float64
	for i := 1; i < len(r); i++ {
		if space := r[i].Left - r[i-1].Right; space > 0.1*r[i].Size && r[i].Left != gap.right {
			spaces = append(spaces, space)
		}
	}
	return len(spaces) == 0 || gap.width() > min(times*slices.Min(spaces), 4*r[0].Size)
}

// pieces returns the row's words with the gaps between them.
func (r row) pieces() []prose.Piece {
	pieces := make([]prose.Piece, len(r))
	for i, w := range r {
		pieces[i] = prose.Piece{Text: w.Text, Raised: w.raised, Struck: w.Struck}
		if i == 0 {
			continue
		}
		before := r[i-1]
		if gap := w.Left - before.Right; gap > 0.12*w.Size || gap < -w.Size || before.Spaced && !w.raised && !before.raised {
			pieces[i].Gap = prose.WordGap
		}
	}
	return pieces
}

// String spells the row, with a tab for each wide gap.
func (r row) String() string {
	var text strings.Builder
	for i, p := range r.pieces() {
		if i > 0 && r[i].Left-r[i-1].Right > 1.5*r[i].Size {
			text.WriteByte('\t')
		} else if p.Gap > prose.NoGap {
			text.WriteByte(' ')
		}
		text.WriteString(p.Text)
	}
	return text.String()
}

// within returns the parts of rows that start in a stretch.
func within(rows []row, stretch interval) []row {
	var parts []row
	for _, r := range rows {
		if part := r.within(stretch); len(part) > 0 {
			parts = append(parts, part)
		}
	}
	return parts
}

func (r row) within(stretch interval) row {
	from := sort.Search(len(r), func(i int) bool { return r[i].Left >= stretch.left })
	to := sort.Search(len(r), func(i int) bool { return r[i].Left >= stretch.right })
	return r[from:max(from, to)]
}

func leftOf(gutter interval) interval  { return interval{math.Inf(-1), gutter.left + gutter.width()/2} }
func rightOf(gutter interval) interval { return interval{gutter.left + gutter.width()/2, math.Inf(1)} }
