// Package web reads HTML and Markdown.
package web

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"sync"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"thence/internal/files/ingest/charset"
	"thence/internal/files/ingest/prose"
)

var declaration = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?is)<!--.*?(?:-->|$)|<(?:meta[^>]+charset|\?xml[^>]+encoding)\s*=\s*["']?([\w-]+)`)
})

// Decode is charset.Decode for HTML or XML, which declares its own charset.
func Decode(data []byte) (text []byte, assumed bool) {
	declared := ""
	for _, match := range declaration().FindAllSubmatch(data[:min(len(data), 4096)], -1) {
		if declared = string(match[1]); declared != "" {
			break
		}
	}
	text, assumed = charset.Decode(data, declared)
	return bytes.TrimPrefix(text, []byte("\uFEFF")), assumed
}

// Read reads a page or a document in UTF-8.
func Read(source []byte, bounds prose.Bounds) (prose.Document, error) {
	root, err := Parse(source, bounds)
	if err != nil {
		return prose.Document{}, err
	}
	date := publicationDate(root) // before the scripts that may hold it are gone
	doc := Article(root)
	doc.Date = date
	return doc, nil
}

// Parse returns the tree of HTML or XHTML in UTF-8.
func Parse(source []byte, bounds prose.Bounds) (*html.Node, error) {
	source, err := scan(source, bounds.Text)
	if err != nil {
		return nil, err
	}
	root, err := html.Parse(bytes.NewReader(source))
	if err != nil { // The parser's one complaint is its own limit on depth.
		return nil, fmt.Errorf("the nesting is over the limit of the HTML parser (%w)", err)
	}
	applyClasses(root)
	return root, bounds.Nesting.Check(depth(root))
}

// A tree takes about 200 bytes a node, so tags count against the limit on text
// too: so many bytes each, past the first few.
const (
	tagCost  = 8
	freeTags = 100_000
)

// scan refuses a page that is too long before its tree is built. It also gives
// an end tag to XHTML's <script/>, which in HTML would swallow the page.
func scan(source []byte, limit prose.Bound) ([]byte, error) {
	var mended []byte
	var last atom.Atom
	text, tags, at, copied := 0, 0, 0, 0
	for z := html.NewTokenizer(bytes.NewReader(source)); ; {
		kind := z.Next()
		at += len(z.Raw())
		switch kind {
		case html.ErrorToken:
			if mended == nil {
				return source, nil
			}
			return append(mended, source[copied:]...), nil
		case html.TextToken:
			if last != atom.Script && last != atom.Style {
				for word := range bytes.FieldsSeq(z.Text()) {
					text += len(word)
				}
			}
		case html.EndTagToken:
			last = 0
		case html.StartTagToken:
			name, _ := z.TagName()
			last, tags = atom.Lookup(name), tags+1
		case html.SelfClosingTagToken:
			z.NextIsNotRawText()
			if name, _ := z.TagName(); needsEndTag(atom.Lookup(name)) {
				mended = append(append(mended, source[copied:at-len("/>")]...), " ></"+string(name)+">"...)
				copied = at
			}
			tags++
		case html.CommentToken, html.DoctypeToken:
			tags++
		}
		if err := limit.Check(max(text, tagCost*(tags-freeTags))); err != nil {
			return nil, err
		}
	}
}

// needsEndTag reports whether an element left open would hide or change what follows.
func needsEndTag(name atom.Atom) bool {
	switch name {
	case atom.Style, atom.Script, atom.Title, atom.Textarea, atom.Iframe, atom.Noscript, atom.Noframes, atom.Template,
		atom.Object, atom.Video, atom.Audio, atom.Canvas, atom.Button, atom.Select, atom.Nav, atom.Aside, atom.Footer,
		atom.Div, atom.Span, atom.A, atom.Sup, atom.S, atom.Del:
		return true
	}
	return false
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

// Attr returns the value of an attribute, or "".
func Attr(n *html.Node, name string) string {
	value, _ := attribute(n, name)
	return value
}

// Prune removes the nodes below n that are unwanted.
func Prune(n *html.Node, unwanted func(*html.Node) bool) {
	for child := n.FirstChild; child != nil; {
		next := child.NextSibling
		if unwanted(child) {
			n.RemoveChild(child)
		} else {
			Prune(child, unwanted)
		}
		child = next
	}
}
