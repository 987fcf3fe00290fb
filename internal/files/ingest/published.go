package ingest

import (
	"cmp"
	"regexp"
	"strings"
	"sync"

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
		name := cmp.Or(attr(n, "itemprop"), attr(n, "property"), attr(n, "name"))
		value := cmp.Or(attr(n, "content"), attr(n, "datetime"))
		switch {
		case n.DataAtom == atom.Script && attr(n, "type") == "application/ld+json" && n.FirstChild != nil:
			if date := linkedDate().FindStringSubmatch(n.FirstChild.Data); date != nil {
				name, value = "datePublished", date[1]
			}
		case n.DataAtom == atom.Time && name == "" && isByline(n):
			name = "pubdate"
		}
		if key := columnKey(name); value != "" && found[key] == "" {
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

// isByline tells the <time> of an article from one that its story mentions.
func isByline(n *html.Node) bool {
	if _, ok := attribute(n, "pubdate"); ok {
		return true
	}
	marked, inArticle := false, false
	for a := n; a != nil; a = a.Parent {
		class := strings.ToLower(attr(a, "class"))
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
