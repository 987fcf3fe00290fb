package corpus

import (
	"cmp"
	"embed"
	"fmt"
	"io/fs"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	"thence/document"
	"thence/internal/model/relation"
)

// The narratives are short model-written, model-labelled texts. Each starts
// with a line "# news-12 2024-09-12": its id and the date of writing. Every event
// is marked [word|rank] or [word|rank|class]. The rank orders the events by
// their start, and is "?" for one with no place in the order.
//
//go:embed narratives/*.txt
var narrativeFiles embed.FS

var (
	narrativeHeader = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^# (\S*\d) (\d{4}-\d\d-\d\d)\s*$`) })
	eventMark       = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`\[([^\[\]|]+)\|(-?\d{1,9}|\?)(?:\|([^\[\]]*))?\]`)
	})
)

var classLetters = map[string]document.EventClass{
	"": document.Occurrence, "R": document.Reporting, "P": document.Perception, "A": document.Aspectual,
	"I": document.IntensionalAction, "W": document.IntensionalState, "S": document.State,
}

func readNarratives(set *Set, _ string) error {
	paths, err := fs.Glob(narrativeFiles, "narratives/*.txt")
	if err != nil {
		return err
	}
	// The number that ends an id is a multiple of ten for dev.
	inSplit := func(id string) bool { return strings.HasSuffix(id, "0") == (set.Split == Dev) }
	for _, path := range paths {
		data, err := narrativeFiles.ReadFile(path)
		if err != nil {
			return err
		}
		docs, err := parseNarratives(string(data), inSplit)
		if err != nil {
			return fmt.Errorf("%s:%w", path, err)
		}
		set.Documents = append(set.Documents, docs...)
	}
	return nil
}

// parseNarratives returns the records of one file whose ids it should keep.
// An error starts with the line number of its record.
func parseNarratives(data string, keep func(id string) bool) ([]*Document, error) {
	var docs []*Document
	lines := strings.SplitAfter(data, "\n")
	for start, end := 0, 0; start < len(lines); start = end {
		for end = start + 1; end < len(lines) && !narrativeHeader().MatchString(lines[end]); {
			end++
		}
		header := narrativeHeader().FindStringSubmatch(lines[start])
		if header == nil && strings.TrimSpace(strings.Join(lines[start:end], "")) != "" {
			return nil, fmt.Errorf(`%d: text before the first line of the form "# news-1 2024-09-12"`, start+1)
		}
		if header == nil || !keep(header[1]) {
			continue
		}
		doc, err := parseNarrative(header[1], header[2], strings.TrimSpace(strings.Join(lines[start+1:end], "")))
		if err != nil {
			return nil, fmt.Errorf("%d: %s: %w", start+1, header[1], err)
		}
		docs = append(docs, doc)
	}
	return docs, nil
}

// A rankedEvent has a place in the order of its narrative.
type rankedEvent struct {
	id   string
	rank int
}

func parseNarrative(id, date, marked string) (*Document, error) {
	if _, err := time.Parse(time.DateOnly, date); err != nil {
		return nil, err
	}
	doc := &Document{ID: id, Date: date, HasEvents: true}
	var text strings.Builder
	var ranked []rankedEvent
	done := 0
	for _, m := range eventMark().FindAllStringSubmatchIndex(marked, -1) {
		word, rank, letter := marked[m[2]:m[3]], marked[m[4]:m[5]], marked[max(0, m[6]):max(0, m[7])]
		class, ok := classLetters[letter]
		if !ok {
			return nil, fmt.Errorf("unknown class in %s", marked[m[0]:m[1]])
		}
		text.WriteString(marked[done:m[0]])
		event := document.Event{
			ID:   "e" + strconv.Itoa(len(doc.Events)+1),
			Span: document.Span{Start: text.Len(), End: text.Len() + len(word)},
			Text: word, Class: class,
		}
		text.WriteString(word)
		done = m[1]
		doc.Events = append(doc.Events, event)
		if n, err := strconv.Atoi(rank); err == nil {
			ranked = append(ranked, rankedEvent{event.ID, n})
		}
	}
	doc.Text = text.String() + marked[done:]
	doc.Links = rankLinks(id, ranked)
	return doc, nil
}

// rankLinks links every pair of events, in text order.
func rankLinks(docID string, events []rankedEvent) []Link {
	var links []Link
	byComparison := [...]relation.Label{relation.Before, relation.Simultaneous, relation.After}
	for i, a := range events {
		for _, b := range events[i+1:] {
			links = append(links, Link{a.id, b.id, relation.SchemeStart, byComparison[cmp.Compare(a.rank, b.rank)+1], []string{docID, a.id, b.id}})
		}
	}
	return links
}
