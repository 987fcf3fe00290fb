package web

import (
	"cmp"
	"regexp"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// linkedDate finds the date in JSON-LD, which on real pages is often not valid JSON.
var linkedDate = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`"datePublished"\s*:\s*"([^"]+)"`)
})

// publicationDate returns the date that the page gives for itself, or "".
func publicationDate(root *html.Node) string {
	found := map[string]string{}
	for n := range root.Descendants() {
		name := cmp.Or(Attr(n, "itemprop"), Attr(n, "property"), Attr(n, "name"))
		value := cmp.Or(Attr(n, "content"), Attr(n, "datetime"))
		switch {
		case n.DataAtom == atom.Script && Attr(n, "type") == "application/ld+json" && n.FirstChild != nil:
			if date := linkedDate().FindStringSubmatch(n.FirstChild.Data); date != nil {
				name, value = "datePublished", date[1]
			}
		case n.DataAtom == atom.Time && name == "" && isByline(n) && !isRevision(n):
			name = "pubdate"
		}
		if key := nameKey(name); value != "" && found[key] == "" {
			found[key] = value
		}
	}
	const names = "articlepublishedtime datepublished ogpublishedtime citationpublicationdate citationdate " +
		"dctermsissued dcdateissued publishdate publicationdate parselypubdate date dcdate dctermsdate pubdate"
	for name := range strings.FieldsSeq(names) {
		if found[name] != "" {
			return found[name]
		}
	}
	return ""
}

// nameKey makes "DC.date", "dc:date" and "dcDate" alike.
func nameKey(name string) string {
	return strings.ToLower(strings.Join(strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) }), ""))
}

var dateRole = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)(updat|modif|revis|edited|correct|review)|publish|posted|created`)
})

// isRevision reports whether the nearest label of a <time> says that the page was changed then.
func isRevision(n *html.Node) bool {
	labels := []string{Attr(n, "class"), textOf(n)}
	for _, from := range []*html.Node{n, n.Parent} {
		for before, left := from.PrevSibling, 3; before != nil && left > 0 && before.DataAtom != atom.Time && !isBlock(before); before, left = before.PrevSibling, left-1 {
			if len(outermost(before, atom.Time)) > 0 {
				break
			}
			labels = append(labels, before.Data+" "+textOf(before))
		}
		labels = append(labels, Attr(from.Parent, "class"))
	}
	for i, label := range labels {
		if roles := dateRole().FindAllStringSubmatch(label, -1); roles != nil {
			// WordPress gives the class "published updated" to a page that never changed.
			return roles[len(roles)-1][1] != "" && (i > 0 || !strings.Contains(label, "publish"))
		}
	}
	return false
}

// isByline tells the <time> of an article from one that its story mentions.
func isByline(n *html.Node) bool {
	if _, ok := attribute(n, "pubdate"); ok {
		return true
	}
	marked, inArticle := false, false
	for a := n; a != nil; a = a.Parent {
		class := strings.ToLower(Attr(a, "class"))
		near := a == n || a == n.Parent
		marked = marked || a.DataAtom == atom.Header && !inArticle ||
			near && (strings.Contains(class, "publish") || strings.Contains(class, "byline"))
		inArticle = inArticle || a.DataAtom == atom.Article || a.DataAtom == atom.Main
		if a.DataAtom == atom.Aside || a.DataAtom == atom.Nav {
			return false
		}
	}
	return marked && inArticle
}
