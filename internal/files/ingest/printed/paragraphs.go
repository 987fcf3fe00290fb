package printed

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode"

	"thence/document"
	"thence/internal/files/ingest/prose"
)

// A line is a printed line of one column, or a whole row of a table.
type line struct {
	words    row
	pieces   []prose.Piece
	measure  interval // of its column
	size     float64
	baseline float64
	page     int

	kind   document.BlockKind // if it is known
	starts bool               // it surely starts a block
}

func lineOf(r row, measure interval) line {
	return line{words: r, pieces: r.pieces(), measure: measure, size: r.chief().Size, baseline: r.chief().Baseline}
}

func flow(rows []row, measure interval) []line {
	lines := make([]line, len(rows))
	for i, r := range rows {
		if lines[i] = lineOf(r, measure); r[0].running {
			lines[i].kind = document.Furniture
		}
	}
	return lines
}

// lastWord returns the line's last word that is not raised.
func (l line) lastWord() string {
	for _, p := range slices.Backward(l.pieces) {
		if !p.Raised {
			return p.Text
		}
	}
	return ""
}

func endsSentence(word string) bool {
	word = strings.TrimRight(word, `"'”’)]`)
	return word != strings.TrimRight(word, ".!?:;") && !slices.Contains([]string{"Mr.", "Mrs.", "Ms.", "Dr.", "v.", "No."}, word)
}

// hangs reports whether no heading, entry or paragraph would end with a word.
func hangs(word string) bool {
	return strings.HasSuffix(word, "-") && word != "-" || slices.Contains([]string{
		"a", "an", "the", "and", "or", "of", "on", "in", "at", "by", "to", "for", "from", "with", "until", "since", "that",
	}, word)
}

type paragraph struct {
	block document.Block
	lines []line
}

// paragraphs gathers lines into blocks, which may cross columns and pages.
func (r *reader) paragraphs(lines []line) []paragraph {
	var all []paragraph
	pitches := usualSteps(lines)
	for from, i := 0, 1; i <= len(lines); i++ {
		if i < len(lines) && !breaks(lines[i-1], lines[i], cmp.Or(pitches[lines[i].page], pitches[0])) {
			before := lines[i-1].pieces
			r.words.link(&before[len(before)-1], &lines[i].pieces[0])
			continue
		}
		all, from = append(all, r.paragraphOf(lines[from:i])), i
	}
	rankHeadings(all)
	return all
}

// usualSteps returns, for each page, the step in ems from line to line within a paragraph,
// and under 0 that for all the pages.
func usualSteps(lines []line) map[int]float64 {
	steps := map[int][]float64{}
	for i := 1; i < len(lines); i++ {
		if a, b := lines[i-1], lines[i]; a.page == b.page && b.baseline-a.baseline > 0.8*b.size && !endsSentence(a.lastWord()) && sameSize(a, b) && b.size > 0 {
			step := (b.baseline - a.baseline) / b.size
			steps[b.page], steps[0] = append(steps[b.page], step), append(steps[0], step)
		}
	}
	usual := map[int]float64{}
	for page, all := range steps {
		slices.Sort(all)
		usual[page] = min(all[(len(all)-1)/2], 2.6)
	}
	return usual
}

func sameSize(a, b line) bool { return max(a.size, b.size) <= 1.12*min(a.size, b.size) }

// breaks reports whether a block ends between two lines. pitch is the usual step.
func breaks(a, b line, pitch float64) bool {
	if b.starts || a.words == nil || (a.kind == document.Furniture) != (b.kind == document.Furniture) {
		return true
	}
	ended, below := endsSentence(a.lastWord()), a.page == b.page && b.baseline > a.baseline && a.measure.overlaps(b.measure)
	if a.kind == document.TableRow {
		return below || ended || !b.words.startsLow()
	}
	step := (b.baseline - a.baseline) / b.size
	if b.words.startsLow() && !(ended && below && step > 1.3*max(pitch, 1.2)) || hangs(a.lastWord()) && sameSize(a, b) && (!below || step < 3) {
		return false
	}
	first, end := b.words[0], a.words.extent().right
	room := a.measure.right - end - first.extent().width()
	switch {
	case !sameSize(a, b), below && step > 1.2*max(pitch, 1.15), a.isBold() != b.isBold() && len(a.words) > 1 && len(b.words) > 1:
		return true
	case !ended && room < 0.25*a.measure.width() && isDigit(first.Text[0]) && month().MatchString(a.lastWord()):
		return false
	case b.words.isItem():
		return ended || isBullet(first.Text) || room > 2*b.size || b.words.stands(interval{first.Right, b.words[1].Left}, 1.8)
	case isDigit(first.Text[0]) && len(a.words) > 1 && len(b.words) > 1 && shape(first.Text) == shape(a.words[0].Text) && len(shape(first.Text)) > 2:
		return true // They are entries, each with its date or time.
	case ended:
		indented := first.Left-b.measure.left > a.words[0].Left-a.measure.left+b.size && !a.words.isItem()
		return indented || first.Typed || room > 1.5*b.size
	}
	return room > 0.25*a.measure.width() && !strings.HasSuffix(a.lastWord(), ",")
}

func (l line) isBold() bool {
	return !slices.ContainsFunc(l.words, func(w Word) bool { return !w.Bold })
}

func isBullet(mark string) bool {
	return !strings.ContainsFunc(mark, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.Is(unicode.Dash, r) })
}

func (r *reader) paragraphOf(lines []line) paragraph {
	first := &lines[0]
	block := document.Block{Kind: first.kind, Page: first.page}
	if first.words != nil {
		block.Line = first.words[0].line
	}
	switch {
	case block.Kind != "":
	case r.isHeading(lines):
		block.Kind = document.Heading
	case first.words.isItem():
		if block.Kind = document.ListItem; isBullet(first.words[0].Text) {
			first.pieces = first.pieces[1:]
		}
	}
	return paragraph{block, lines}
}

// isHeading reports whether lines are a few words that stand out and are no sentence.
func (r *reader) isHeading(lines []line) bool {
	const mostWords = 14
	first, last := lines[0], lines[len(lines)-1].lastWord()
	if len(lines) > 2 || len(lines)*len(first.words) > mostWords || last != strings.TrimRight(last, ".,;") {
		return false
	}
	text := first.words.String()
	capitals := !strings.ContainsFunc(text, unicode.IsLower) && len(strings.TrimFunc(text, isNotLetter)) > 3
	return first.size > 1.12*r.bodySize || first.isBold() || capitals
}

// rankHeadings gives larger headings the higher levels.
func rankHeadings(all []paragraph) {
	var sizes []float64
	for _, p := range all {
		if p.block.Kind == document.Heading {
			sizes = append(sizes, math.Round(p.lines[0].size))
		}
	}
	slices.Sort(sizes)
	sizes = slices.Compact(sizes)
	for i, p := range all {
		if p.block.Kind == document.Heading {
			all[i].block.Level = len(sizes) - slices.Index(sizes, math.Round(p.lines[0].size))
		}
	}
}
