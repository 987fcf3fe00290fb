package ocr

import (
	"bytes"
	"math"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"

	"thence/internal/files/ingest/printed"
	"thence/internal/files/ingest/web"
)

// parseHOCR returns the words of each page, with a pixel for a point.
func parseHOCR(data []byte) []printed.Page {
	root, err := html.Parse(bytes.NewReader(data))
	if err != nil {
		return nil
	}
	var pages []printed.Page
	for n := range root.Descendants() {
		if web.Attr(n, "class") == "ocr_page" {
			pages = append(pages, printed.Page{Words: wordsOf(n)})
		}
	}
	return pages
}

func wordsOf(page *html.Node) []printed.Word {
	var lines []*html.Node
	var sizes, slopes []float64
	for n := range page.Descendants() {
		if size := property(n, "x_size", 1)[0]; size > 0 {
			lines, sizes, slopes = append(lines, n), append(sizes, size), append(slopes, property(n, "baseline", 2)[0])
		}
	}
	if len(lines) == 0 {
		return nil
	}
	usual, skew := median(sizes), -math.Atan(median(slopes))
	var words []printed.Word
	for i, line := range lines {
		word := printed.Word{Size: sizes[i], Angle: skew + property(line, "textangle", 1)[0]*math.Pi/180, Spaced: true}
		// Sizes are only estimated. Small print is believed if it lasts to the end of the page.
		if math.Abs(word.Size/usual-1) < 0.18 && slices.Max(sizes[i:]) > 0.9*usual {
			word.Size = usual
		}
		box := property(line, "bbox", 4)
		if baseline := property(line, "baseline", 2); word.Angle == skew {
			_, word.Baseline = printed.Upright(box[0], -box[3]-baseline[1], skew)
		} else {
			_, _, word.Baseline = place(box, word.Angle)
		}
		for n := range line.ChildNodes() {
			if web.Attr(n, "class") != "ocrx_word" {
				continue
			}
			word.Left, word.Right, _ = place(property(n, "bbox", 4), word.Angle)
			// The edges of boxes are read as bars.
			if word.Text = web.Visible(n).Text; word.Text != "" && (word.Text != "|" || property(n, "x_wconf", 1)[0] > 85) {
				words = append(words, word)
			}
		}
	}
	return words
}

// place returns the edges of a box as they lie for text at an angle.
func place(box []float64, angle float64) (left, right, bottom float64) {
	x0, y0 := printed.Upright(box[0], -box[1], angle)
	x1, y1 := printed.Upright(box[2], -box[3], angle)
	return min(x0, x1), max(x0, x1), max(y0, y1)
}

// property returns the count numbers that an element's title gives for name, or zeros.
func property(n *html.Node, name string, count int) []float64 {
	numbers := make([]float64, count)
	for part := range strings.SplitSeq(web.Attr(n, "title"), ";") {
		if fields := strings.Fields(part); len(fields) > count && fields[0] == name {
			for i := range numbers {
				numbers[i], _ = strconv.ParseFloat(fields[i+1], 64)
			}
		}
	}
	return numbers
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }
