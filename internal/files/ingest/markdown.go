package ingest

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"
	"sync"

	"github.com/yuin/goldmark"
	goldmarkext "github.com/yuin/goldmark/extension"
	goldmarkhtml "github.com/yuin/goldmark/renderer/html"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

var (
	frontMatter = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?:---|\+\+\+)[ \t]*\n([\w-]+[ \t]*[:=](?s:.*?)\n)(?:---|\+\+\+|\.\.\.)[ \t]*(?:\n|$)`)
	})
	dateField = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?im)^date[ \t]*[:=][ \t]*["']?([^"'\n#]+)`)
	})
	markdown = sync.OnceValue(func() goldmark.Markdown {
		// Raw HTML is let through to be read as text; nothing ever displays it.
		return goldmark.New(
			goldmark.WithExtensions(goldmarkext.Table, goldmarkext.Strikethrough, goldmarkext.Footnote, goldmarkext.TaskList),
			goldmark.WithRendererOptions(goldmarkhtml.WithUnsafe()),
		)
	})
)

func readMarkdown(data []byte, limits Limits) (Document, error) {
	if Size(len(data)) > limits.Text {
		return Document{}, limits.textError()
	}
	var doc Document
	source := tidy(decodeText(data))
	if front := frontMatter().FindStringSubmatch(source); front != nil {
		source = source[len(front[0]):]
		if date := dateField().FindStringSubmatch(front[1]); date != nil {
			doc.metaDate = date[1]
		}
	}
	if blockNesting(source) > limits.Nesting {
		return Document{}, limits.nestingError()
	}
	if inlineMarks(source) > maxInlineMarks {
		return Document{}, fmt.Errorf("a paragraph is over the limit of %d Markdown marks (read it with --input-format text)", maxInlineMarks)
	}
	var page bytes.Buffer
	if err := markdown().Convert([]byte(source), &page); err != nil {
		return Document{}, err
	}
	root, err := parseHTML(page.String(), limits)
	if err != nil {
		return Document{}, err
	}
	prune(root, isCodeListing)
	doc.Text = visibleText(root)
	return doc, nil
}

// isCodeListing reports whether n is a fenced block in a programming language.
// Other blocks stay, since people put logs and indented prose in them.
func isCodeListing(n *html.Node) bool {
	language, named := strings.CutPrefix(attr(n, "class"), "language-")
	return n.DataAtom == atom.Code && named && !strings.Contains(" text txt plain plaintext log ", " "+language+" ")
}

// blockNesting returns the most quotes and lists that one line opens. The parser
// is slow on thousands, so they are counted first.
func blockNesting(source string) int {
	deepest := 0
	for line := range strings.Lines(source) {
		marks := line[:len(line)-len(strings.TrimLeft(line, "> \t-+*.)0123456789"))]
		levels := 0
		for _, mark := range []string{">", "- ", "+ ", "* ", ". ", ") "} {
			levels += strings.Count(marks, mark)
		}
		deepest = max(deepest, levels)
	}
	return deepest
}

// The parser's time grows with the square of the unmatched marks in a paragraph.
const maxInlineMarks = 10_000

// inlineMarks returns the most marks in one paragraph, list item or table row.
func inlineMarks(source string) int {
	most, marks := 0, 0
	for line := range strings.Lines(source) {
		if bare := strings.TrimSpace(line); bare == "" || hasAnyPrefix(strings.TrimLeft(bare, "0123456789"), "|", "- ", "* ", "+ ", ". ") {
			marks = 0
		}
		marks += strings.Count(line, "[") + strings.Count(line, "*") + strings.Count(line, "_") + strings.Count(line, "~")
		most = max(most, marks)
	}
	return most
}
