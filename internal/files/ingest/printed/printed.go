// Package printed reads pages by the position of their words. It finds columns,
// tables, paragraphs and notes, and leaves out line numbers and running heads.
//
// Lengths called ems are multiples of the size of the type.
package printed

import (
	"context"
	"math"
	"slices"
	"strings"

	"thence/document"
	"thence/internal/files/ingest/prose"
)

// A Page holds words in any order.
type Page struct {
	Words []Word
	Notes []string // typed onto the page, outside its flow
}

// A Word is a run of characters in one size on one baseline. Its place is in
// points, as seen when it is upright: to the right, and down.
type Word struct {
	Text                  string
	Left, Right, Baseline float64
	Size                  float64
	Angle                 float64 // of the text on the page, in radians anticlockwise
	Bold                  bool
	Typed                 bool // into a field
	Struck                bool // out, so that it only takes up its place
	Spaced                bool // a space is known to follow

	raised  bool
	running bool // it opens the first of the running heads
	line    int  // the number in the margin
}

// Upright returns where a point of the page, whose y grows upwards, lies for
// text at an angle.
func Upright(x, y, angle float64) (right, down float64) {
	sin, cos := math.Sincos(angle)
	return x*cos + y*sin, x*sin - y*cos
}

// Read returns the text of pages in reading order, and then their notes.
func Read(ctx context.Context, pages []Page) (prose.Document, error) {
	r := reader{words: vocabularyOf(pages), bodySize: bodySize(pages)}
	sheets := make([][]row, len(pages))
	var margin interval
	var asides []line
	for i, page := range pages {
		if err := ctx.Err(); err != nil {
			return prose.Document{}, err
		}
		upright, turned := byDirection(page.Words)
		sheets[i] = withoutLineNumbers(rowsOf(upright), &margin)
		asides = append(asides, r.asides(turned, page.Notes, i+1)...)
	}
	dropFurniture(sheets)
	var body, notes []line
	for i, rows := range sheets {
		if err := ctx.Err(); err != nil {
			return prose.Document{}, err
		}
		lines := r.linesOf(rows, 0)
		for j := range lines {
			lines[j].page = i + 1
		}
		text, below := r.splitNotes(lines)
		body, notes = append(body, text...), append(notes, below...)
	}
	return r.write(len(pages), body, slices.Concat(notes, asides)), nil
}

// A reader knows what holds for all the pages.
type reader struct {
	words    vocabulary
	bodySize float64
}

// bodySize returns the largest size in which a fair share of the text is set.
func bodySize(pages []Page) float64 {
	lengths, total := map[float64]int{}, 0
	for _, page := range pages {
		for _, w := range page.Words {
			lengths[math.Round(2*w.Size)/2] += len(w.Text)
			total += len(w.Text)
		}
	}
	body := 0.0
	for size := range lengths {
		larger := 0
		for other, n := range lengths {
			if other >= size {
				larger += n
			}
		}
		if 3*larger >= total {
			body = max(body, size)
		}
	}
	return body
}

// byDirection returns the words that run as most do, and those at each other
// right angle. Slanting words are a watermark, and are dropped.
func byDirection(words []Word) (main []Word, others [][]Word) {
	const mostSkew = 0.12 // of a right angle
	var turns [4][]Word
	for _, w := range words {
		if quarters := w.Angle / (math.Pi / 2); math.Abs(quarters-math.Round(quarters)) < mostSkew {
			turn := int(math.Round(quarters)) & 3
			turns[turn] = append(turns[turn], w)
		}
	}
	slices.SortStableFunc(turns[:], func(a, b []Word) int { return len(b) - len(a) })
	if len(turns[0]) == 0 {
		return words, nil
	}
	return turns[0], turns[1:]
}

// asides returns the lines of sideways text, which if short is a stamp, and of typed notes.
func (r *reader) asides(turned [][]Word, notes []string, page int) []line {
	const longestStamp = 20 // words
	var all []line
	for _, words := range turned {
		for _, l := range r.linesOf(rowsOf(words), 0) {
			if l.page = page; len(words) <= longestStamp {
				l.kind = document.Furniture
			}
			all = append(all, l)
		}
	}
	for _, note := range notes {
		all = append(all, line{pieces: []prose.Piece{{Text: note}}, kind: document.Footnote, starts: true, page: page})
	}
	return all
}

func (r *reader) write(pages int, body, notes []line) prose.Document {
	var out prose.Builder
	var starts []int
	for _, p := range r.paragraphs(body) {
		out.Start(p.block)
		for _, l := range p.lines {
			for len(starts) < l.page {
				starts = append(starts, out.Len())
			}
			out.Add(l.pieces...)
		}
	}
	out.Gap(prose.BlockGap)
	for len(starts) < pages {
		starts = append(starts, out.Len())
	}
	for _, p := range r.paragraphs(notes) {
		out.Start(p.block)
		for _, l := range p.lines {
			out.Add(l.pieces...)
		}
	}
	doc := out.Document()
	for _, at := range starts {
		doc.Pages = append(doc.Pages, len(doc.Text)-len(strings.TrimLeft(doc.Text[at:], " \t\n")))
	}
	return doc
}
