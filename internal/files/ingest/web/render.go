package web

import (
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"thence/document"
	"thence/internal/files/ingest/prose"
)

// Visible returns all the text below root that a reader would see.
func Visible(root *html.Node) prose.Document {
	return new(renderer).document(root)
}

type renderer struct {
	prose.Builder
	// keepLines keeps the source's line ends, by which a place in a block is found.
	keepLines bool
	repeated  int // bytes of cells that span rows
}

// A setting is what the elements around a node say about it.
type setting struct {
	preformatted, raised, inCell bool
}

func (r *renderer) document(root *html.Node) prose.Document {
	Prune(root, isUnread)
	r.render(root, setting{})
	return r.Document()
}

func (r *renderer) render(n *html.Node, s setting) {
	switch {
	case n.Type == html.TextNode:
		r.text(n.Data, s)
	case n.Type == html.CommentNode:
		if line, ok := strings.CutPrefix(n.Data, lineComment); ok && r.keepLines {
			r.Next.Line, _ = strconv.Atoi(line)
		}
	case isStruck(n):
		r.Strike(textOf(n))
	case n.DataAtom == atom.Br && s.inCell:
		r.Gap(prose.WordGap)
	case n.DataAtom == atom.Br:
		r.lineBreak(n)
	case isBlock(n) && s.inCell:
		r.Gap(prose.CellGap)
		r.children(n, s)
		r.Gap(prose.CellGap)
	case n.DataAtom == atom.Table && !isLayout(n):
		r.table(n, s)
	case isBlock(n) || isCell(n):
		r.block(n, s)
	default:
		s.raised = s.raised || isRaised(n)
		r.children(n, s)
	}
}

func (r *renderer) children(n *html.Node, s setting) {
	for child := range n.ChildNodes() {
		r.render(child, s)
	}
}

func (r *renderer) text(text string, s setting) {
	if s.raised {
		r.Raise(text)
		return
	}
	for line := range strings.Lines(text) {
		r.Write(line)
		ended := strings.HasSuffix(line, "\n")
		if ended && !s.inCell && (s.preformatted || r.keepLines) {
			r.Gap(prose.LineGap)
		}
		if ended && r.Next.Line > 0 {
			r.Next.Line++
		}
	}
}

func (r *renderer) lineBreak(br *html.Node) {
	// Markdown's hard break is written as <br> and a line end, which are one break.
	if next := br.NextSibling; !r.keepLines || next == nil || next.Type != html.TextNode || !strings.HasPrefix(next.Data, "\n") {
		r.Gap(prose.LineGap)
	}
}

func (r *renderer) block(n *html.Node, s setting) {
	kind, level := r.Next.Kind, r.Next.Level
	r.Gap(prose.BlockGap)
	if own, depth := kindOf(n); own != "" && kind != document.Footnote && kind != document.Furniture {
		r.Next.Kind, r.Next.Level = own, depth
	}
	s.preformatted = s.preformatted || n.DataAtom == atom.Pre || hasStyle(n, "white-space:pre")
	r.children(n, s)
	r.Gap(prose.BlockGap)
	r.Next.Kind, r.Next.Level = kind, level
}

// kindOf returns the kind of the blocks in n, if it says.
func kindOf(n *html.Node) (kind document.BlockKind, level int) {
	switch {
	case isHeading(n):
		return document.Heading, int(n.Data[1] - '0')
	case Attr(n, "role") == "heading":
		level, _ = strconv.Atoi(Attr(n, "aria-level"))
		return document.Heading, max(1, level)
	case isNotes(n):
		return document.Footnote, 0
	case isCredit(n):
		return document.Furniture, 0
	case n.DataAtom == atom.Li:
		return document.ListItem, 0
	}
	return "", 0
}

func isHeading(n *html.Node) bool {
	switch n.DataAtom {
	case atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6:
		return true
	}
	return false
}

func isNotes(n *html.Node) bool {
	return strings.HasPrefix(Attr(n, "role"), "doc-endnote") || Attr(n, "role") == "doc-footnote" ||
		isNamed(n, "footnote", "footnotes", "endnote", "endnotes", "references") && n.DataAtom != atom.Body ||
		hasStyle(n, "mso-element:footnote") || strings.HasPrefix(Attr(n, "id"), "sdfootnote")
}

// isCredit reports whether n says who wrote the page and when.
func isCredit(n *html.Node) bool {
	return isNamed(n, "byline", "entry-meta", "post-meta", "article-meta") && len(textOf(n)) < 200
}

func isBlock(n *html.Node) bool {
	switch n.DataAtom {
	case atom.P, atom.Div, atom.Li, atom.Dl, atom.Dt, atom.Dd, atom.Ul, atom.Ol, atom.Tr, atom.Table, atom.Caption,
		atom.Blockquote, atom.Pre, atom.Hr, atom.Section, atom.Article, atom.Main, atom.Header, atom.Footer, atom.Aside,
		atom.Nav, atom.Figure, atom.Figcaption, atom.Address, atom.Details, atom.Summary, atom.Center, atom.Form,
		atom.Fieldset, atom.Legend:
		return true
	}
	return isHeading(n)
}
