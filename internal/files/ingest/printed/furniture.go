package printed

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

var (
	// pageNumber matches what changes from page to page in a running head: the
	// page's number, a court's count of pages, or a Bates number.
	pageNumber = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i:\b(?:page ?id|page|pg|p)\W{0,3}\d+(?: ?(?:of|/) ?\d+)?\b)|\b[A-Z][A-Z_-]+ ?0\d{3,}\b|` +
			`(?:^|\t|[|•] )[-–—\[( ]*(?:\d{1,4}(?: ?(?:of|/) ?\d{1,3})?|[ivx]{1,5})[-–—\]) ]*(?:$|\t|[|•])`)
	})
	// stamp matches what a court's system, a library or a browser prints on a page.
	stamp = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)^(?:\w+ ){0,2}case\b.*\d.*\bfiled:? \d\d?/\d\d?/\d\d|^filed: .* clerk \d\d/|^nyscef doc|` +
			`^(?:electronically |e-)filed\b.*\d[^.]*$|^downloaded (?:from|by) .*\d{4}|^\d\d?/\d\d?/\d\d+,? \d\d?:\d\d(?: [AP]M)?\t[^\t.]*$`)
	})
	year = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?:1[5-9]|20)\d\d\W*$`) })
)

// edgeRows is how many rows at the top, and at the bottom, may be furniture.
const edgeRows = 4

// A runner is a row at the edge of a page, less its page number.
type runner struct {
	text string
	foot bool
}

// dropFurniture takes page numbers, stamps and running heads and feet out of the
// pages, where they would land in the middle of a sentence.
func dropFurniture(pages [][]row) {
	keyOf := func(r row, foot bool) runner {
		return runner{strings.Join(strings.Fields(pageNumber().ReplaceAllString(r.String(), " ")), " "), foot}
	}
	heights := map[runner][]float64{}
	for _, rows := range pages {
		for i, r := range rows {
			if i < edgeRows {
				heights[keyOf(r, false)] = append(heights[keyOf(r, false)], r[0].Baseline)
			}
			if i >= len(rows)-edgeRows {
				heights[keyOf(r, true)] = append(heights[keyOf(r, true)], r[0].Baseline)
			}
		}
	}
	for _, all := range heights {
		slices.Sort(all)
	}
	for p := range pages {
		for _, foot := range []bool{false, true} {
			rows := pages[p]
			if foot {
				slices.Reverse(rows)
			}
			var kept []row
			n := 0
			for ; n < min(edgeRows, len(rows)); n++ {
				r, key := rows[n], keyOf(rows[n], foot)
				from, _ := slices.BinarySearch(heights[key], r[0].Baseline-r[0].Size)
				to, _ := slices.BinarySearch(heights[key], r[0].Baseline+r[0].Size)
				apart := n+1 == len(rows) || max(r.step(rows[n+1]), rows[n+1].step(r)) > 2.2
				if isStamp(r, apart) || key.text == "" && !year().MatchString(r.String()) && (apart || to-from > 1 || len(r) > 1) {
					continue
				}
				if key.text == "" || !isRunning(key.text, to-from, len(pages), apart) || n+1 == len(rows) && !foot {
					break
				}
				if p == 0 && !foot { // The first head stays, since it may be the title or hold the date.
					kept = append(kept, r)
				}
			}
			if pages[p] = append(kept, rows[n:]...); foot {
				slices.Reverse(pages[p])
			}
		}
	}
}

// isStamp takes a bare date and time for a stamp only apart from the rest, since
// an entry of a log looks the same.
func isStamp(r row, apart bool) bool {
	return stamp().MatchString(r.String()) && (apart || !isDigit(r[0].Text[0]))
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// isRunning judges a text that stands at the same height on so many of the pages.
func isRunning(text string, repeats, pages int, apart bool) bool {
	if apart {
		return repeats > max(1, pages/3) || repeats > 2
	}
	return repeats > max(1, pages/3) && (repeats > 2 || !strings.HasSuffix(text, "."))
}
