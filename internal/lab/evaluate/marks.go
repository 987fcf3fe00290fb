package evaluate

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"unicode"

	"thence/document"
	"thence/internal/files/export"
	"thence/internal/lab/corpus"
	"thence/internal/lab/score"
)

// OfMarks scores the events and times in a file of Thence's JSON, which any
// system may have written. It must hold every text of the set. A layer that it
// never marks is not scored.
func OfMarks(set *corpus.Set, path string) (*Result, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	entries, err := export.ReadJSON(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	var all []*corpus.Document
	for _, e := range entries {
		if e.Err != nil {
			return nil, fmt.Errorf("%s: the document %s failed: %w", path, e.ID, e.Err)
		}
		all = append(all, &corpus.Document{Text: e.Doc.Text, Events: e.Doc.Events, Times: e.Doc.Times})
	}
	return ofMarked(set, path, all)
}

// OfTimeML is OfMarks for a folder of TimeML files, whose links are scored too.
func OfTimeML(set *corpus.Set, dir string) (*Result, error) {
	all, err := corpus.ReadTimeML(dir)
	if err != nil {
		return nil, err
	}
	return ofMarked(set, dir, all)
}

func ofMarked(set *corpus.Set, path string, all []*corpus.Document) (*Result, error) {
	byText := map[string]*corpus.Document{}
	var anyEvents, anyTimes, anyLinks bool
	for _, d := range all {
		byText[strings.TrimSpace(d.Text)] = d
		anyEvents, anyTimes, anyLinks = anyEvents || len(d.Events) > 0, anyTimes || len(d.Times) > 0, anyLinks || len(d.TLINKs) > 0
	}
	outcomes := make([]outcome, len(set.Documents))
	for i, gold := range set.Documents {
		marked := byText[strings.TrimSpace(gold.Text)]
		if marked == nil {
			return nil, fmt.Errorf("%s has no document with the very text of %s", path, gold.ID)
		}
		found := marksIn(gold.Text, marked)
		if gold.HasEvents && anyEvents {
			outcomes[i].events.Add(gold.Events, found.Events)
		}
		if gold.HasTimes && anyTimes {
			outcomes[i].times.Add(gold.Times, found.Times)
		}
		if gold.TLINKs != nil && anyLinks {
			links, goldID := slices.Clone(marked.TLINKs), score.Align(&document.Document{Events: gold.Events, Times: gold.Times}, found)
			for i, l := range links {
				links[i].From, links[i].To = goldID(l.From), goldID(l.To)
			}
			outcomes[i].awareness = score.Awareness(gold.TLINKs, links)
		}
	}
	result := newResult(set, outcomes)
	if len(result.Scores) == 0 {
		return nil, fmt.Errorf("%s marks nothing that the events and times in %s could be scored on", set.Name, path)
	}
	return result, nil
}

// marksIn returns d's events and times as they lie in text, which is d's but for
// the white space around it. Writers of TimeML differ in that.
func marksIn(text string, d *corpus.Document) *document.Document {
	margin := func(s string) int { return len(s) - len(strings.TrimLeftFunc(s, unicode.IsSpace)) }
	shift := margin(text) - margin(d.Text)
	found := &document.Document{Events: slices.Clone(d.Events), Times: slices.Clone(d.Times)}
	for i, e := range found.Events {
		found.Events[i].Span = document.Span{Start: e.Start + shift, End: e.End + shift}
	}
	for i, t := range found.Times {
		found.Times[i].Span = document.Span{Start: t.Start + shift, End: t.End + shift}
	}
	return found
}
