package printed

import (
	"math"
	"regexp"
	"slices"
	"strconv"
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
	// numberedFoot matches a foot that shows itself on one page alone.
	numberedFoot = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^[^.]{0,80}(?:\pL [-–—|] \d{1,3}|(?i:\bpage \d+ of \d+))$`)
	})
	// dated matches a head that may say which day the pages are about.
	dated = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.? \d|\b\d{1,4}[-/.]\d\d?[-/.]\d{2,4}\b`)
	})
	// counted matches what a diary or a course may give a page each.
	counted = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)^(?:day|week|month|year|pod|chapter)$`) })
	year    = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?:1[5-9]|20)\d\d\W*$`) })
)

// edgeRows is how many rows at the top, and at the bottom, may be furniture.
const edgeRows = 4

// dropFurniture takes page numbers, stamps and running heads and feet out of the
// pages, where they would land in the middle of a sentence.
func dropFurniture(pages [][]row) {
	dropEdge(pages, true)
	for _, rows := range pages {
		slices.Reverse(rows)
	}
	dropEdge(pages, false)
	for _, rows := range pages {
		slices.Reverse(rows)
	}
}

// dropEdge drops the furniture with which the pages' rows start.
func dropEdge(pages [][]row, top bool) {
	heights := map[string][]float64{}
	for p, rows := range pages {
		for _, r := range rows[:min(edgeRows, len(rows))] {
			for _, key := range keysOf(r, p) {
				heights[key] = append(heights[key], r[0].Baseline)
			}
		}
	}
	for _, all := range heights {
		slices.Sort(all)
	}
	for p, rows := range pages {
		var kept []row
		n := 0
		for ; n < min(edgeRows, len(rows)); n++ {
			r, keys, repeats := rows[n], keysOf(rows[n], p), 0
			for _, key := range keys {
				from, _ := slices.BinarySearch(heights[key], r[0].Baseline-r[0].Size)
				to, _ := slices.BinarySearch(heights[key], r[0].Baseline+r[0].Size)
				repeats = max(repeats, to-from)
			}
			apart := isApart(rows[n:], 1)
			if isStamp(r, apart) || keys[0] == "" && !year().MatchString(r.String()) && (apart || repeats > 1 || len(r) > 1) {
				continue
			}
			if !top && apart && n+1 < len(rows) && numberedFoot().MatchString(r.String()) {
				continue
			}
			if keys[0] == "" || !isRunning(keys[0], repeats, len(pages), isApart(rows[n:], 2)) || n+1 == len(rows) && top {
				break
			}
			if p == 0 && top { // The first head stays, since it may be the title or hold the date.
				r[0].running = !dated().MatchString(r.String())
				kept = append(kept, r)
			}
		}
		pages[p] = append(kept, rows[n:]...)
	}
}

// isApart reports whether a wide space, or the end, comes within so many rows.
func isApart(rows []row, within int) bool {
	for i := range within {
		if i+1 == len(rows) || math.Abs(rows[i].step(rows[i+1])) > 2.2 {
			return true
		}
	}
	return false
}

// keysOf spells a row in ways that its repeats on other pages would share: less
// its page number, and with a number at either end counted from the page's index.
func keysOf(r row, page int) []string {
	words := strings.Fields(pageNumber().ReplaceAllString(r.String(), " "))
	keys := []string{strings.Join(words, " ")}
	if len(words) < 2 {
		return keys
	}
	for _, at := range [][2]int{{0, 1}, {len(words) - 1, len(words) - 2}} {
		beside := words[at[1]]
		if n, err := strconv.Atoi(words[at[0]]); err == nil && !year().MatchString(words[at[0]]) && !month().MatchString(beside) && !counted().MatchString(beside) {
			counting := slices.Clone(words)
			counting[at[0]] = "#" + strconv.Itoa(n-page)
			keys = append(keys, strings.Join(counting, " "))
		}
	}
	return keys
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
