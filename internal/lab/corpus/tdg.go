package corpus

import (
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"thence/document"
	"thence/internal/model/relation"
)

// A temporal dependency graph ties each event to one time and one other event.
// Only "before" and "after" between events say which starts first. The times have
// neither type nor value, and not every event is marked.

var tdgHeader = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^filename:<doc id="(\d+)".*<paragraph:([\d_]*)>:SNT_LIST$`)
})

const tdgRoot = "-1_-1_-1"

// A tdgArticle is as much of an article as has been read.
type tdgArticle struct {
	id, date   string
	paragraphs []string // the numbers of the sentences that start one
	prose      prose
	spans      [][]document.Span
	inEdges    bool
	events     []mark
	edges      []tdgEdge
}

type tdgEdge struct {
	child, parent, relation string
	line                    int
}

func readTDG(set *Set, dataDir string) error {
	path := filepath.Join(dataDir, "tdg", set.Split+".txt")
	text, err := readText(path)
	if err != nil {
		return err
	}
	var articles []*tdgArticle
	for i, line := range strings.Split(text, "\n") {
		if header := tdgHeader().FindStringSubmatch(strings.TrimSpace(line)); header != nil {
			articles = append(articles, &tdgArticle{id: wikinewsID(header[1]), paragraphs: strings.Split(header[2], "_")})
		} else if len(articles) > 0 {
			err = articles[len(articles)-1].readLine(line, i+1)
		} else if strings.TrimSpace(line) != "" {
			err = errors.New(`want a line like filename:<doc id="1" ...><paragraph:1>:SNT_LIST`)
		}
		if err != nil {
			return fmt.Errorf("%s:%d: %w", path, i+1, err)
		}
	}
	for _, a := range articles {
		if !a.inEdges {
			return fmt.Errorf("%s: %s has no EDGE_LIST", path, a.id)
		}
		set.addTDG(path, a)
	}
	return nil
}

func (a *tdgArticle) readLine(line string, number int) error {
	switch trimmed := strings.TrimSpace(line); {
	case trimmed == "EDGE_LIST":
		a.inEdges = true
	case !a.inEdges:
		tokens := strings.Split(line, " ")
		if len(a.spans) == 0 {
			a.date = dateOfLine(tokens)
		}
		a.spans = append(a.spans, a.prose.add(tokens, slices.Contains(a.paragraphs, strconv.Itoa(len(a.spans)))))
	case trimmed != "":
		return a.readEdge(strings.Split(trimmed, "\t"), number)
	}
	return nil
}

func (a *tdgArticle) readEdge(row []string, line int) error {
	if len(row) != 4 {
		return fmt.Errorf("%d tab-separated columns, want 4", len(row))
	}
	child, kind, parent, relation := row[0], row[1], row[2], row[3]
	span, err := a.span(child)
	if err == nil && parent != tdgRoot {
		_, err = a.span(parent)
	}
	switch {
	case err != nil:
		return err
	case kind != "Event" && kind != "Timex":
		return fmt.Errorf("%q is neither Event nor Timex", kind)
	case !slices.Contains([]string{"before", "after", "overlap", "included", "Depend-on"}, relation):
		return fmt.Errorf("unknown label %q", relation)
	case kind == "Event":
		a.events = append(a.events, mark{key: child, Span: span})
	}
	a.edges = append(a.edges, tdgEdge{child, parent, relation, line})
	return nil
}

// span places a node, which is named by its sentence and its first and last token.
func (a *tdgArticle) span(node string) (document.Span, error) {
	var s, first, last uint
	_, err := fmt.Sscanf(strings.ReplaceAll(node, "_", " "), "%d %d %d", &s, &first, &last)
	if err != nil || s >= uint(len(a.spans)) || first > last || last >= uint(len(a.spans[s])) {
		return document.Span{}, fmt.Errorf("the text of %s has no words %q", a.id, node)
	}
	return document.Span{Start: a.spans[s][first].Start, End: a.spans[s][last].End}, nil
}

func (s *Set) addTDG(path string, a *tdgArticle) {
	doc := newStandoff(&Document{ID: a.id, Text: string(a.prose.text), Date: a.date}, a.events, nil)
	for _, e := range a.edges {
		var reason string
		switch label := relation.Label(e.relation); {
		case doc.ids[e.child] == "" || doc.ids[e.parent] == "":
			reason = "the edge does not join two events"
		case label != relation.Before && label != relation.After:
			reason = unmapped(e.relation, s.Scheme)
		default:
			reason = doc.link(e.child, e.parent, s.Scheme, label)
		}
		if reason != "" {
			s.skip(path, e.line, reason)
		}
	}
	s.Documents = append(s.Documents, doc.Document)
}
