// Package layout finds the blocks that a text shows by its characters alone:
// the heads of e-mails, the entries of logs and chats, marked headings, and
// signatures, disclaimers and stamps. It never changes the text.
package layout

import (
	"slices"
	"sort"
	"strings"
	"unicode"

	"thence/document"
)

// Find adds to doc.Blocks what the text shows, and cuts the blocks that a file
// gave around it. A plain text of mere paragraphs gets none, and blocks that
// already say who wrote them, or when, are left alone. A text that opens with
// the head of a message gets its Date, if it has none. Zone is that of the heads
// that name none, if it is known.
func Find(doc *document.Document, zone string) {
	if slices.ContainsFunc(doc.Blocks, func(b document.Block) bool { return b.Date != "" || b.Speaker != "" || b.Kind == document.Entry }) {
		return
	}
	s := newSheet(doc)
	s.zone = zone
	s.findMessages()
	s.findHeadings()
	s.findBylines()
	s.findEntries()
	s.findSignatures()
	s.findCitations()
	s.findNotices()
	if len(s.found) == 0 {
		return
	}
	base := doc.Blocks
	if len(base) == 0 {
		base = s.paragraphs()
	}
	doc.Blocks = s.overlay(base)
	foldCopies(doc)
}

// A sheet is a text's lines, and the blocks found in them so far.
type sheet struct {
	doc   *document.Document
	zone  string
	lines []line
	found []document.Block
}

// A line has no white space or quotation marks (">") at its ends.
type line struct {
	document.Span
	text          string
	depth, indent int
	taken         bool // by a block that was found
	voice         *voice
}

// A voice is the writer of a message's lines. It is nil in a text that is no mail.
type voice struct {
	speaker, date string
	quoted        bool
}

func newSheet(doc *document.Document) *sheet {
	s, at := &sheet{doc: doc}, 0
	for raw := range strings.Lines(doc.Text) {
		for part := range strings.SplitAfterSeq(strings.TrimRight(raw, "\r\n"), "\r") {
			s.lines = append(s.lines, newLine(part, at))
			at += len(part)
		}
		at += len(raw) - len(strings.TrimRight(raw, "\r\n"))
	}
	return s
}

func newLine(raw string, at int) line {
	text := strings.TrimLeftFunc(raw, func(r rune) bool { return r == '>' || isSpace(r) })
	margin := raw[:len(raw)-len(text)]
	text = strings.TrimRightFunc(text, isSpace)
	start := at + len(margin)
	return line{
		Span: document.Span{Start: start, End: start + len(text)}, text: text,
		depth: strings.Count(margin, ">"), indent: len(margin) - strings.LastIndex(margin, ">") - 1,
	}
}

// isSpace counts invisible marks too, such as those of direction that WhatsApp writes.
func isSpace(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) }

// text returns that of line i, which need not exist.
func (s *sheet) text(i int) string {
	if i < 0 || i >= len(s.lines) {
		return ""
	}
	return s.lines[i].text
}

// isFree reports whether line i has words that no block has taken.
func (s *sheet) isFree(i int) bool { return s.text(i) != "" && !s.lines[i].taken }

// filled returns the nearest line with words, going from i by step, or -1.
func (s *sheet) filled(i, step int) int {
	const reach = 8
	for range reach {
		if s.text(i) != "" {
			return i
		}
		i += step
	}
	return -1
}

// take makes a block of lines first to last.
func (s *sheet) take(first, last int, b document.Block) {
	b.Span = s.lines[first].Cover(s.lines[last].Span)
	s.found = append(s.found, b)
	for i := first; i <= last; i++ {
		s.lines[i].taken = true
	}
}

// runs yields the first and last line of each paragraph that passes the test.
func (s *sheet) runs(test func(i int) bool) func(func(first, last int) bool) {
	return func(yield func(first, last int) bool) {
		for first := 0; first < len(s.lines); first++ {
			if !test(first) {
				continue
			}
			last := first
			for test(last+1) && s.lines[last+1].voice == s.lines[first].voice {
				last++
			}
			if !yield(first, last) {
				return
			}
			first = last
		}
	}
}

func (s *sheet) paragraphs() (blocks []document.Block) {
	for first, last := range s.runs(func(i int) bool { return s.text(i) != "" }) {
		blocks = append(blocks, document.Block{Kind: document.Paragraph, Span: s.lines[first].Cover(s.lines[last].Span), Line: first + 1})
	}
	return blocks
}

// lineAt returns the line that holds a byte, or the next one.
func (s *sheet) lineAt(at int) int {
	return sort.Search(len(s.lines)-1, func(i int) bool { return s.lines[i].End > at })
}

// overlay returns the found blocks, and what they leave of the base ones.
func (s *sheet) overlay(base []document.Block) (blocks []document.Block) {
	slices.SortFunc(s.found, func(a, b document.Block) int { return a.Start - b.Start })
	found, at := s.found, 0
	for _, host := range base {
		add := func(b document.Block) {
			if b, ok := s.placed(b, host); ok {
				blocks = append(blocks, b)
			}
			at = max(at, b.End)
		}
		rest := func(end int) {
			b := host
			if b.Start, b.End = max(at, host.Start), end; b.Start < b.End {
				add(b)
			}
		}
		for ; len(found) > 0 && found[0].Start < host.End; found = found[1:] {
			rest(found[0].Start)
			add(found[0])
		}
		rest(host.End)
	}
	return blocks
}

// placed trims b, which starts in host, and gives it its place and its writer.
func (s *sheet) placed(b, host document.Block) (document.Block, bool) {
	text := strings.TrimRightFunc(s.doc.Text[b.Start:b.End], isSpace)
	trimmed := strings.TrimLeftFunc(text, func(r rune) bool { return r == '>' || isSpace(r) })
	b.Start, b.End = b.Start+len(text)-len(trimmed), b.Start+len(text)
	i := s.lineAt(b.Start)
	if b.Page = host.Page; host.Line > 0 {
		b.Line = host.Line + i - s.lineAt(host.Start)
	}
	if v := s.lines[i].voice; v != nil {
		if b.Quoted = v.quoted; b.Kind != document.Entry && b.Kind != document.Message {
			b.Speaker, b.Date = v.speaker, v.date
		}
	}
	return b, trimmed != ""
}

// findHeadings takes the headings that are marked as in Markdown.
func (s *sheet) findHeadings() {
	if len(s.doc.Blocks) > 0 {
		return
	}
	fenced := false
	for i, l := range s.lines {
		fenced = fenced != strings.HasPrefix(l.text, "```")
		title, below := strings.TrimLeft(l.text, "#"), s.text(i+1)
		isUnderlined := len(below) >= 3 && s.isFree(i+1) && s.text(i-1) == "" && len(l.text) <= 2*len(below) && !strings.HasSuffix(l.text, ".")
		switch level := len(l.text) - len(title); {
		case fenced || !s.isFree(i) || l.voice != nil:
		case level > 0 && level <= 6 && strings.HasPrefix(title, " "):
			s.take(i, i, document.Block{Kind: document.Heading, Level: level})
		case isUnderlined && strings.Trim(below, "=") == "":
			s.take(i, i+1, document.Block{Kind: document.Heading, Level: 1})
		case isUnderlined && strings.Trim(below, "-") == "":
			s.take(i, i+1, document.Block{Kind: document.Heading, Level: 2})
		}
	}
}
