package web

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	goldmarkext "github.com/yuin/goldmark/extension"
	goldmarkhtml "github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/text"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"thence/internal/files/ingest/prose"
)

var (
	frontMatter = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?:---|\+\+\+)[ \t]*\n([\w-]+[ \t]*[:=](?s:.*?)\n)(?:---|\+\+\+|\.\.\.)[ \t]*(?:\n|$)`)
	})
	dateField = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?im)^date[ \t]*[:=][ \t]*["']?([^"'\n#]+)`)
	})
	itemOrRow = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\d*(?:\||[-*+.] )`) })
	markdown  = sync.OnceValue(func() goldmark.Markdown {
		// Raw HTML is let through to be read as text; nothing ever displays it.
		return goldmark.New(
			goldmark.WithExtensions(goldmarkext.Table, goldmarkext.Strikethrough, goldmarkext.Footnote, goldmarkext.TaskList),
			goldmark.WithRendererOptions(goldmarkhtml.WithUnsafe()),
		)
	})
)

// ReadMarkdown reads Markdown whose lines end with LF.
func ReadMarkdown(source string, bounds prose.Bounds) (prose.Document, error) {
	if err := bounds.Text.Check(len(source)); err != nil {
		return prose.Document{}, err
	}
	date := ""
	if front := frontMatter().FindStringSubmatch(source); front != nil {
		source = strings.Repeat("\n", strings.Count(front[0], "\n")) + source[len(front[0]):]
		if field := dateField().FindStringSubmatch(front[1]); field != nil {
			date = field[1]
		}
	}
	if err := bounds.Nesting.Check(blockNesting(source)); err != nil {
		return prose.Document{}, err
	}
	if inlineMarks(source) > maxInlineMarks {
		return prose.Document{}, fmt.Errorf("a paragraph is over the limit of %d Markdown marks (read it with --input-format text)", maxInlineMarks)
	}
	page, err := toHTML([]byte(source))
	if err != nil {
		return prose.Document{}, err
	}
	root, err := Parse(page, bounds)
	if err != nil {
		return prose.Document{}, err
	}
	Prune(root, isCodeListing)
	doc := (&renderer{keepLines: true}).document(root)
	doc.Date = date
	return doc, nil
}

// lineComment starts a comment that gives the line of the source at which the
// next text stands.
const lineComment = "source line "

func toHTML(source []byte) ([]byte, error) {
	var starts []int // of the lines after the first
	for at, c := range source {
		if c == '\n' {
			starts = append(starts, at+1)
		}
	}
	var mark func(ast.Node)
	mark = func(parent ast.Node) {
		for n := parent.FirstChild(); n != nil && n.Type() == ast.TypeBlock; n = n.NextSibling() {
			if n.Lines().Len() > 0 {
				before, _ := slices.BinarySearch(starts, n.Lines().At(0).Start+1)
				comment := ast.NewString(fmt.Appendf(nil, "<!--%s%d-->", lineComment, before+1))
				comment.SetCode(true) // It is written as it is.
				parent.InsertBefore(parent, n, comment)
			}
			mark(n)
		}
	}
	tree := markdown().Parser().Parse(text.NewReader(source))
	mark(tree)
	var page bytes.Buffer
	err := markdown().Renderer().Render(&page, source, tree)
	return page.Bytes(), err
}

// isCodeListing reports whether n is a fenced block in a programming language.
// Other blocks stay, since people put logs and indented prose in them.
func isCodeListing(n *html.Node) bool {
	language, named := strings.CutPrefix(Attr(n, "class"), "language-")
	return n.DataAtom == atom.Code && named && !strings.Contains(" text txt plain plaintext log logs syslog console output irc none ", " "+language+" ")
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
		if bare := strings.TrimSpace(line); bare == "" || itemOrRow().MatchString(bare) {
			marks = 0
		}
		marks += strings.Count(line, "[") + strings.Count(line, "*") + strings.Count(line, "_") + strings.Count(line, "~")
		most = max(most, marks)
	}
	return most
}
