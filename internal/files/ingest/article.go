package ingest

import (
	"strings"

	readability "codeberg.org/readeck/go-readability/v2"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// Readability's cost grows faster than the page, so it sees no page past these.
const (
	maxScoredElements = 20_000
	maxScoredDepth    = 60
)

// minPageLinks is how many links to other pages tell a web page from a document
// that was only saved as HTML, all of which is wanted.
const minPageLinks = 5

// articleText returns a page's text without its menus, banners and footers.
// The page's own markup is believed first, since guessing can lose text.
func articleText(root *html.Node) string {
	prune(root, isUnread)
	prune(root, isFurniture)
	marked := markedContent(root)
	if countLinks(marked) < minPageLinks || depth(root) > maxScoredDepth {
		return visibleText(marked)
	}
	page := &html.Node{Type: html.DocumentNode}
	if marked == root {
		page = root
	} else {
		marked.Parent.RemoveChild(marked)
		page.AppendChild(newElement(atom.Html, newElement(atom.Body, marked)))
	}
	parser := readability.NewParser()
	parser.MaxElemsToParse = maxScoredElements
	if article, err := parser.ParseDocument(page, nil); err == nil && article.Node != nil {
		if text := visibleText(article.Node); text != "" {
			return text
		}
	}
	return visibleText(page)
}

func newElement(name atom.Atom, child *html.Node) *html.Node {
	n := &html.Node{Type: html.ElementNode, DataAtom: name, Data: name.String()}
	n.AppendChild(child)
	return n
}

// isFurniture reports whether n says that it belongs to the site.
func isFurniture(n *html.Node) bool {
	switch attr(n, "role") {
	case "navigation", "banner", "contentinfo", "complementary", "search", "dialog", "alertdialog", "menu":
		return true
	}
	switch n.DataAtom {
	case atom.Nav, atom.Aside, atom.Footer, atom.Dialog:
		return true
	case atom.Header:
		return n.Parent.DataAtom == atom.Body && countLinks(n) > 0
	case atom.Div, atom.Ul, atom.Section:
		if title := attr(n, "title"); title == "header" || title == "footer" { // as LibreOffice saves a page's
			return true
		}
		for name := range strings.FieldsSeq(strings.ToLower(attr(n, "id") + " " + attr(n, "class"))) {
			switch name {
			case "nav", "navbar", "navigation", "menu", "sidebar", "footer", "breadcrumb", "breadcrumbs",
				"cookie-banner", "cookie-notice", "advert", "advertisement":
				return true
			}
		}
	}
	return false
}

// markedContent returns the one <article>, else the one <main>, that holds most
// of the page's paragraphs; failing that, root.
func markedContent(root *html.Node) *html.Node {
	for _, name := range []atom.Atom{atom.Article, atom.Main} {
		if found := outermost(root, name); len(found) == 1 && 2*paragraphLength(found[0]) >= paragraphLength(root) {
			return found[0]
		}
	}
	return root
}

func outermost(n *html.Node, name atom.Atom) []*html.Node {
	if n.DataAtom == name {
		return []*html.Node{n}
	}
	var found []*html.Node
	for child := range n.ChildNodes() {
		found = append(found, outermost(child, name)...)
	}
	return found
}

func paragraphLength(root *html.Node) int {
	length := 0
	for _, paragraph := range outermost(root, atom.P) {
		for n := range paragraph.Descendants() {
			if n.Type == html.TextNode {
				length += len(n.Data)
			}
		}
	}
	return length
}

// countLinks counts the links to other pages, other than those within a
// sentence, which any document may have.
func countLinks(root *html.Node) int {
	isWords := func(n *html.Node) bool {
		return n != nil && n.Type == html.TextNode && len(strings.TrimSpace(n.Data)) > 3
	}
	count := 0
	for _, link := range outermost(root, atom.A) {
		href := attr(link, "href")
		if href != "" && href[0] != '#' && !isWords(link.PrevSibling) && !isWords(link.NextSibling) {
			count++
		}
	}
	return count
}
