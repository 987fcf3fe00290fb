package web

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// classRule matches a rule for one class, whatever it lies in.
var classRule = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\s*\w*\.([\w-]+)\s*$`) })

// applyClasses turns what a page's own style sheets raise or strike out into
// inline styles. Google Docs and Word say both in that way.
func applyClasses(root *html.Node) {
	styles := map[string]string{}
	for _, sheet := range outermost(root, atom.Style) {
		for rule := range strings.SplitSeq(textOf(sheet), "}") {
			selectors, body, _ := strings.Cut(rule, "{")
			for _, effect := range []string{struckStyle, raisedStyle} {
				if !strings.Contains(compact(body), effect) {
					continue
				}
				for selector := range strings.SplitSeq(selectors, ",") {
					if match := classRule().FindStringSubmatch(selector); match != nil && !strings.Contains(styles[match[1]], effect) {
						styles[match[1]] += effect + ";"
					}
				}
			}
		}
	}
	if len(styles) == 0 {
		return
	}
	for n := range root.Descendants() {
		added := ""
		for class := range strings.FieldsSeq(Attr(n, "class")) {
			if !strings.Contains(added, styles[class]) {
				added += styles[class]
			}
		}
		if added != "" {
			n.Attr = slices.Insert(n.Attr, 0, html.Attribute{Key: "style", Val: added + Attr(n, "style")})
		}
	}
}

const (
	struckStyle = "line-through"
	raisedStyle = "vertical-align:super"
)

func compact(style string) string { return strings.ToLower(strings.Join(strings.Fields(style), "")) }

func hasStyle(n *html.Node, effect string) bool {
	style := Attr(n, "style")
	return style != "" && strings.Contains(compact(style), effect)
}

func isStruck(n *html.Node) bool {
	return n.DataAtom == atom.S || n.DataAtom == atom.Strike || hasStyle(n, struckStyle)
}

func isRaised(n *html.Node) bool {
	return n.DataAtom == atom.Sup || !isBlock(n) && hasStyle(n, raisedStyle)
}

// isUnread reports whether a reader would not meet n as running text.
func isUnread(n *html.Node) bool {
	switch n.DataAtom {
	case atom.Head, atom.Title, atom.Script, atom.Style, atom.Noscript, atom.Template, atom.Svg, atom.Iframe,
		atom.Object, atom.Video, atom.Audio, atom.Canvas, atom.Button, atom.Select, atom.Textarea, atom.Del, atom.Rt:
		return true
	case atom.A:
		if role := Attr(n, "role"); role == "doc-backlink" || role == "doc-noteref" || isNoteLink(n) {
			return true
		}
	}
	state, hidden := attribute(n, "hidden")
	return hidden && !strings.EqualFold(state, "until-found") || hasStyle(n, "display:none") || hasStyle(n, "visibility:hidden")
}

var linkedMark = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?:\[\w{1,3}\]|[¶↩↑^#*†])$`) })

// isNoteLink reports whether a link within the page shows only a mark, such as [1].
func isNoteLink(a *html.Node) bool {
	return strings.HasPrefix(Attr(a, "href"), "#") && linkedMark().MatchString(textOf(a))
}

// textOf returns the words below n, with no regard to layout.
func textOf(n *html.Node) string {
	var text strings.Builder
	for below := range n.Descendants() {
		if below.Type == html.TextNode {
			text.WriteString(below.Data)
		} else if isBlock(below) || isCell(below) || below.DataAtom == atom.Br {
			text.WriteByte(' ')
		}
	}
	return strings.Join(strings.Fields(text.String()), " ")
}
