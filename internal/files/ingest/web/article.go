package web

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"thence/internal/files/ingest/prose"
)

// minPageLinks is how many links to other pages tell a web page from a document
// that was only saved as HTML, all of which is wanted.
const minPageLinks = 5

// Article returns a page's text without its menus, banners and footers. Nothing
// is dropped on a guess: only what the page says is not its content, and what is
// little but links.
func Article(root *html.Node) prose.Document {
	Prune(root, isUnread)
	isPage, whole := countLinks(root) >= minPageLinks, paragraphLength(root)
	Prune(root, func(n *html.Node) bool { return isFurniture(n, whole) })

	content, lost := markedContent(root), "" // lost is a sentence that was left out
	switch {
	case content == root:
	case !isPage && firstSentenceBeside(content, root) != "":
		content = root
	default:
		lost = firstSentenceBeside(content, root)
	}
	Prune(content, func(n *html.Node) bool {
		if !isSideMatter(n, isPage) || 10*paragraphLength(n) > 9*whole {
			return false
		}
		sentence := firstSentence(n)
		if sentence != "" && (!isPage || n.DataAtom == atom.Aside && isWithin(n, atom.Article)) {
			return false
		}
		lost = cmp.Or(lost, sentence)
		return true
	})
	if isPage {
		pruneLinkLists(content, func(n *html.Node) { lost = cmp.Or(lost, headline(n)) })
	}
	doc := Visible(content)
	if lost != "" {
		doc.Warn("left_out", "text beside the page's main content was left out, such as %.60q", lost)
	}
	return doc
}

// isNamed reports whether one of names is n's id or one of its classes.
func isNamed(n *html.Node, names ...string) bool {
	if len(n.Attr) == 0 {
		return false
	}
	own := strings.Fields(strings.ToLower(Attr(n, "id") + " " + Attr(n, "class")))
	return slices.ContainsFunc(own, func(name string) bool { return slices.Contains(names, name) })
}

// isFurniture reports whether n says that it belongs to the site. A name is not
// believed of what holds most of the page's paragraphs, whose length is whole.
func isFurniture(n *html.Node, whole int) bool {
	switch Attr(n, "role") {
	case "navigation", "banner", "contentinfo", "search", "dialog", "alertdialog", "menu":
		return true
	}
	switch n.DataAtom {
	case atom.Nav, atom.Dialog:
		return true
	case atom.Footer:
		return !isNotes(n) && (!isWithin(n, atom.Article, atom.Section, atom.Blockquote) || firstSentence(n) == "")
	case atom.Header:
		return n.Parent.DataAtom == atom.Body && countLinks(n) > 0 && firstSentence(n) == ""
	case atom.Div, atom.Ul, atom.Section, atom.Span, atom.Table:
		if title := Attr(n, "title"); title == "header" || title == "footer" { // as LibreOffice saves a page's
			return true
		}
		if isNamed(n, "nav", "navbar", "navbox", "navigation", "menu", "breadcrumb", "breadcrumbs", "mw-editsection") {
			return firstSentence(n) == ""
		}
		return isNamed(n, "footer", "site-footer", "cookie-banner", "cookie-notice", "advert", "advertisement") &&
			(2*paragraphLength(n) <= whole || firstSentence(n) == "")
	}
	return false
}

// isSideMatter reports whether n says that it stands beside the content.
func isSideMatter(n *html.Node, isPage bool) bool {
	return (n.DataAtom == atom.Aside || Attr(n, "role") == "complementary") && !isNotes(n) ||
		isNamed(n, "sidebar") || isPage && isNamed(n, "comments", "comment-list", "commentlist", "comments-area", "related-posts", "related-articles", "newsletter")
}

func isWithin(n *html.Node, names ...atom.Atom) bool {
	for outer := range n.Ancestors() {
		if slices.Contains(names, outer.DataAtom) {
			return true
		}
	}
	return false
}

// firstSentence returns the first piece of running text below n, outside links.
func firstSentence(n *html.Node) string { return firstSentenceBeside(nil, n) }

func firstSentenceBeside(skipped, n *html.Node) string {
	const fewestWords = 4
	if n == skipped || n.DataAtom == atom.A {
		return ""
	}
	if n.Type == html.TextNode {
		if words := strings.Fields(n.Data); len(words) >= fewestWords && slices.ContainsFunc(words, func(w string) bool { return strings.HasSuffix(w, ".") }) {
			return strings.Join(words, " ")
		}
	}
	for child := range n.ChildNodes() {
		if sentence := firstSentenceBeside(skipped, child); sentence != "" {
			return sentence
		}
	}
	return ""
}

// A tally counts what lies below a node.
type tally struct {
	links, linked, plain int  // links, and the letters within and outside them
	figures              bool // outside links, as in a list of dates
}

// pruneLinkLists removes the blocks below n that are little but links: menus, and
// the headlines of other pages. It calls dropped with each.
func pruneLinkLists(n *html.Node, dropped func(*html.Node)) (t tally) {
	switch {
	case n.Type == html.TextNode:
		return tally{plain: letters(n.Data), figures: strings.ContainsFunc(n.Data, unicode.IsDigit)}
	case n.DataAtom == atom.A && Attr(n, "href") != "":
		return tally{links: 1, linked: letters(textOf(n))}
	}
	for _, child := range slices.Collect(n.ChildNodes()) {
		c := pruneLinkLists(child, dropped)
		if c.links > 2 && 5*c.plain <= c.linked && !c.figures && isBlock(child) && child.DataAtom != atom.Tr && child.DataAtom != atom.P && !holdsSentence(child) {
			dropped(child)
			n.RemoveChild(child)
			continue
		}
		t = tally{t.links + c.links, t.linked + c.linked, t.plain + c.plain, t.figures || c.figures}
	}
	return t
}

func holdsSentence(n *html.Node) bool { return firstSentence(n) != "" }

func letters(text string) (n int) {
	for _, r := range text {
		if unicode.IsLetter(r) {
			n++
		}
	}
	return n
}

// headline returns the first link below n that is long enough to tell of something.
func headline(n *html.Node) string {
	const longestLabel = 4 // words
	for _, link := range outermost(n, atom.A) {
		if text := textOf(link); strings.Count(text, " ") >= longestLabel {
			return text
		}
	}
	return ""
}

// markedContent returns the one <main>, and in it the one <article>, where they
// hold most of the paragraphs; failing that, root.
func markedContent(root *html.Node) *html.Node {
	content := root
	for _, name := range []atom.Atom{atom.Main, atom.Article} {
		if found := outermost(content, name); len(found) == 1 && 2*paragraphLength(found[0]) >= paragraphLength(content) && textOf(found[0]) != "" {
			// What stands beside the article, within the main part, may be more of it.
			if content == root || firstSentenceBeside(found[0], content) == "" {
				content = found[0]
			}
		}
	}
	return content
}

func outermost(n *html.Node, name atom.Atom) []*html.Node {
	var found []*html.Node
	var walk func(*html.Node)
	walk = func(n *html.Node) {
		if n.DataAtom == name {
			found = append(found, n)
			return
		}
		for child := range n.ChildNodes() {
			walk(child)
		}
	}
	walk(n)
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
		href := Attr(link, "href")
		if href != "" && href[0] != '#' && !isWords(link.PrevSibling) && !isWords(link.NextSibling) {
			count++
		}
	}
	return count
}
