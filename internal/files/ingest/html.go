package ingest

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

var charsetDeclaration = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)<(?:meta[^>]+charset|\?xml[^>]+encoding)\s*=\s*["']?([\w-]+)`)
})

// decodeMarkup reads HTML or XML in the charset that it declares.
func decodeMarkup(data []byte) string {
	charset := ""
	if match := charsetDeclaration().FindSubmatch(data[:min(len(data), headSize)]); match != nil {
		charset = string(match[1])
	}
	return strings.TrimPrefix(decodeDeclared(data, charset), byteOrderMark)
}

func readHTML(data []byte, limits Limits) (Document, error) {
	root, err := parseHTML(decodeMarkup(data), limits)
	if err != nil {
		return Document{}, err
	}
	date := publicationDate(root) // before the scripts that may hold it are gone
	return Document{Text: articleText(root), metaDate: date}, nil
}

func parseHTML(source string, limits Limits) (*html.Node, error) {
	root, err := html.Parse(strings.NewReader(source))
	if err != nil { // The parser's one complaint is its own limit on depth.
		return nil, fmt.Errorf("the nesting is over the limit of the HTML parser (%w)", err)
	}
	if depth(root) > limits.Nesting {
		return nil, limits.nestingError()
	}
	return root, nil
}

// depth returns how many levels of elements lie below n.
func depth(n *html.Node) int {
	deepest := 0
	for child := range n.ChildNodes() {
		if child.Type == html.ElementNode {
			deepest = max(deepest, 1+depth(child))
		}
	}
	return deepest
}

func attribute(n *html.Node, name string) (string, bool) {
	i := slices.IndexFunc(n.Attr, func(a html.Attribute) bool { return a.Key == name })
	if i < 0 {
		return "", false
	}
	return n.Attr[i].Val, true
}

func attr(n *html.Node, name string) string {
	value, _ := attribute(n, name)
	return value
}

// prune removes the nodes below n that are unwanted.
func prune(n *html.Node, unwanted func(*html.Node) bool) {
	for child := n.FirstChild; child != nil; {
		next := child.NextSibling
		if unwanted(child) {
			n.RemoveChild(child)
		} else {
			prune(child, unwanted)
		}
		child = next
	}
}

// isUnread reports whether a reader would not meet n as running text.
func isUnread(n *html.Node) bool {
	switch n.DataAtom {
	case atom.Head, atom.Title, atom.Script, atom.Style, atom.Noscript, atom.Template, atom.Svg, atom.Iframe,
		atom.Object, atom.Video, atom.Audio, atom.Canvas, atom.Button, atom.Select, atom.Textarea, atom.Del, atom.Rt:
		return true
	case atom.Sup: // a footnote's mark
		return n.FirstChild != nil && n.FirstChild.DataAtom == atom.A || n.Parent.DataAtom == atom.A
	}
	_, hidden := attribute(n, "hidden")
	style := strings.ToLower(strings.ReplaceAll(attr(n, "style"), " ", ""))
	return hidden || strings.Contains(style, "display:none") || strings.Contains(style, "visibility:hidden")
}

// visibleText returns all the text below root that a reader would see.
func visibleText(root *html.Node) string {
	prune(root, isUnread)
	var p prose
	render(&p, root, false)
	return p.String()
}

func render(p *prose, n *html.Node, preformatted bool) {
	if n.Type == html.TextNode {
		for line := range strings.Lines(n.Data) {
			p.write(line)
			if preformatted && strings.HasSuffix(line, "\n") {
				p.gap(lineGap)
			}
		}
		return
	}
	around := gapAround(n)
	p.gap(around)
	if around == cellGap {
		p.inCell++
	}
	for child := range n.ChildNodes() {
		render(p, child, preformatted || n.DataAtom == atom.Pre)
	}
	if around == cellGap {
		p.inCell--
	}
	if n.DataAtom != atom.Br {
		p.gap(around)
	}
}

func gapAround(n *html.Node) gap {
	switch n.DataAtom {
	case atom.Br:
		return lineGap
	case atom.Td, atom.Th:
		if isLayoutCell(n) {
			return paragraphGap
		}
		return cellGap
	case atom.P, atom.Div, atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6, atom.Li, atom.Dt, atom.Dd, atom.Ul,
		atom.Ol, atom.Tr, atom.Table, atom.Caption, atom.Blockquote, atom.Pre, atom.Hr, atom.Section, atom.Article,
		atom.Main, atom.Header, atom.Footer, atom.Aside, atom.Nav, atom.Figure, atom.Figcaption, atom.Address,
		atom.Details, atom.Summary, atom.Center, atom.Form, atom.Fieldset:
		return paragraphGap
	}
	return noGap
}

// isLayoutCell reports whether a cell holds several blocks, not one value.
func isLayoutCell(cell *html.Node) bool {
	blocks := 0
	for n := range cell.Descendants() {
		if n.DataAtom == atom.Td || n.DataAtom == atom.Th {
			return true
		}
		if gapAround(n) >= lineGap {
			blocks++
		}
	}
	return blocks > 1
}
