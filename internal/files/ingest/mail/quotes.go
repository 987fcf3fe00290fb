package mail

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"thence/internal/files/ingest/web"
)

// These private characters carry the edges of a quotation through the rendering of HTML.
const opensQuote, closesQuote = "\uF8F0", "\uF8F1"

// html returns the text of an HTML body, with its quotations marked as in plain mail.
func (r *reader) html(source string) (string, error) {
	root, err := web.Parse([]byte(source), r.bounds)
	if err != nil {
		return "", err
	}
	if r.isPage {
		return web.Article(root).Text, nil
	}
	for _, n := range slices.Collect(root.Descendants()) {
		if isQuotation(n) {
			n.InsertBefore(&html.Node{Type: html.TextNode, Data: opensQuote}, n.FirstChild)
			n.AppendChild(&html.Node{Type: html.TextNode, Data: closesQuote})
		}
	}
	visible := web.Visible(root)
	r.Warnings = append(r.Warnings, visible.Warnings...)
	var text strings.Builder
	unmark, depth, isBlank := strings.NewReplacer(opensQuote, "", closesQuote, ""), 0, true
	for line := range strings.Lines(visible.Text) {
		depth += strings.Count(line, opensQuote)
		if words := strings.TrimSpace(unmark.Replace(line)); words != "" {
			text.WriteString(quoted(words, depth) + "\n")
			isBlank = false
		} else if !isBlank {
			text.WriteString("\n")
			isBlank = true
		}
		depth = max(0, depth-strings.Count(line, closesQuote))
		if err := r.bounds.Text.Check(text.Len()); err != nil {
			return "", err
		}
	}
	return strings.TrimSpace(text.String()), nil
}

// isQuotation tells an earlier message from a passage that is merely indented.
func isQuotation(n *html.Node) bool {
	class := web.Attr(n, "class")
	return n.DataAtom == atom.Blockquote && (web.Attr(n, "type") == "cite" || strings.Contains(class, "_quote")) || strings.Contains(class, "yahoo_quoted")
}

func quoted(line string, depth int) string {
	if depth == 0 {
		return line
	}
	return strings.TrimRight(strings.Repeat(">", depth)+" "+line, " ")
}

// unflowed joins the lines that RFC 3676 ends with a space, but never across a
// change in the depth of quoting, or at the line above a signature.
func unflowed(text string, deleteSpace bool) string {
	const signature = "-- "
	var lines []string
	var open strings.Builder
	openDepth := 0
	end := func() {
		lines = append(lines, quoted(open.String(), openDepth))
		open.Reset()
	}
	for line := range strings.SplitSeq(text, "\n") {
		words := strings.TrimLeft(line, ">")
		depth := len(line) - len(words)
		words = strings.TrimPrefix(words, " ")
		if open.Len() > 0 && (depth != openDepth || words == signature) {
			end()
		}
		flows := strings.HasSuffix(words, " ") && words != signature
		if flows && deleteSpace {
			words = words[:len(words)-1]
		}
		open.WriteString(words)
		if openDepth = depth; !flows {
			end()
		}
	}
	end()
	return strings.Join(lines, "\n")
}
