package ingest

import (
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"thence/internal/files/ingest/prose"
)

// breakHyphen stands where PDFium has joined two lines at a hyphen.
const breakHyphen = "\x02"

// A printedLine is a line of a PDF.
type printedLine struct {
	text   string
	page   int
	spaced bool // a blank line follows it
}

// joinPages turns printed lines back into paragraphs, which may cross pages.
func joinPages(pages []string) Document {
	glyphs := strings.NewReplacer("\uFFFE", breakHyphen, "\u00AD\r\n", "",
		"ﬀ", "ff", "ﬁ", "fi", "ﬂ", "fl", "ﬃ", "ffi", "ﬄ", "ffl")
	split := make([][]printedLine, len(pages))
	for i, page := range pages {
		for line := range strings.Lines(glyphs.Replace(page)) {
			if line = strings.TrimSpace(line); line != "" {
				split[i] = append(split[i], printedLine{text: line, page: i})
			} else if n := len(split[i]); n > 0 {
				split[i][n-1].spaced = true
			}
		}
	}
	lines := bodyLines(split)
	words := wordsOf(lines)
	var doc Document
	var p prose.Builder
	for i, line := range lines {
		if i > 0 && endsParagraph(lines, i-1) {
			p.Gap(prose.BlockGap)
		}
		p.Gap(prose.WordGap)
		text := words.mend(line.text)
		_, first := utf8.DecodeRuneInString(text)
		p.Write(text[:first])
		for len(doc.Pages) <= line.page {
			doc.Pages = append(doc.Pages, max(0, p.Len()-first))
		}
		p.Write(text[first:])
	}
	for len(doc.Pages) < len(pages) {
		doc.Pages = append(doc.Pages, p.Len())
	}
	doc.Text = p.Document().Text
	return doc
}

var pageNumber = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)^[-– ]*(?:page )?\d{1,3}(?: ?(?:of|/) ?\d+)?[-– ]*$|\bpage \d+(?: of \d+)?\b`)
})

// bodyLines drops page numbers, and the repeats of running heads and feet, which
// would otherwise land in the middle of a sentence.
func bodyLines(pages [][]printedLine) []printedLine {
	atEdge := func(page []printedLine, i int) bool { return i < 2 || i >= len(page)-2 }
	key := func(line printedLine) string { return pageNumber().ReplaceAllString(line.text, "") }
	repeats := map[string]int{}
	for _, page := range pages {
		onPage := map[string]bool{}
		for i, line := range page {
			if atEdge(page, i) && !onPage[key(line)] {
				onPage[key(line)] = true
				repeats[key(line)]++
			}
		}
	}
	var lines []printedLine
	for _, page := range pages {
		for i, line := range page {
			if atEdge(page, i) {
				running := repeats[key(line)] > max(1, len(pages)/3) && !strings.HasSuffix(line.text, ".")
				// The first head stays, since it may be the title or hold the date.
				if key(line) == "" || running && len(lines) > 1 {
					continue
				}
			}
			lines = append(lines, line)
		}
	}
	return lines
}

var numbered = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\(?\d{1,3}(\.\d+)*[.)] `) })

// endsParagraph reports whether space follows line i, or it ended although there
// was room for more.
func endsParagraph(lines []printedLine, i int) bool {
	next := lines[i+1].text
	first, _ := utf8.DecodeRuneInString(next)
	if unicode.IsLower(first) {
		return false
	}
	if lines[i].spaced && lines[i].page == lines[i+1].page { // The space above a page's foot says nothing.
		return true
	}
	if strings.ContainsRune("•◦▪●■‣", first) || unicode.Is(unicode.Co, first) ||
		numbered().MatchString(next) && strings.TrimRight(lines[i].text, ".:;") != lines[i].text {
		return true
	}
	width := 0
	for _, line := range lines[max(0, i-2):min(len(lines), i+3)] {
		printed, _, _ := strings.Cut(line.text, breakHyphen)
		width = max(width, utf8.RuneCountInString(printed))
	}
	last := lines[i].text[strings.LastIndex(lines[i].text, breakHyphen)+1:]
	word, _, _ := strings.Cut(next, " ")
	// Letters differ in width, so a full line may have a fifth fewer than another.
	return 5*utf8.RuneCountInString(last+" "+word) < 4*width
}

// A vocabulary holds a document's whole words, in lower case.
type vocabulary map[string]bool

func isNotLetter(r rune) bool { return !unicode.IsLetter(r) }

func wordsOf(lines []printedLine) vocabulary {
	words := vocabulary{}
	for _, line := range lines {
		for word := range strings.FieldsSeq(strings.ToLower(line.text)) {
			words[strings.TrimFunc(word, isNotLetter)] = true
		}
	}
	return words
}

// mend joins words broken at a line's end, and keeps the hyphen of a compound.
func (v vocabulary) mend(line string) string {
	var out strings.Builder
	parts := strings.Split(line, breakHyphen)
	for i, part := range parts {
		if i > 0 {
			before := parts[i-1]
			left := before[len(strings.TrimRightFunc(before, unicode.IsLetter)):]
			right := part[:len(part)-len(strings.TrimLeftFunc(part, unicode.IsLetter))]
			if v.isCompound(strings.ToLower(left), right) {
				out.WriteByte('-')
			}
		}
		out.WriteString(part)
	}
	return out.String()
}

func (v vocabulary) isCompound(left, right string) bool {
	const firstHalves = " well self non half mid long short high year month week day hour minute " +
		"two three five twenty thirty forty fifty sixty seventy eighty ninety "
	first, _ := utf8.DecodeRuneInString(right)
	right = strings.ToLower(right)
	switch {
	case v[left+right] && left != "" && right != "":
		return false
	case left == "" || !unicode.IsLower(first) || v[left+"-"+right]:
		return true
	}
	return strings.Contains(firstHalves, " "+left+" ") && len(right) > 2 || len(left) > 3 && v[left] && v[right]
}
