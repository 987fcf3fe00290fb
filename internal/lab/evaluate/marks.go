package evaluate

import (
	"fmt"
	"os"

	"thence/document"
	"thence/internal/files/export"
	"thence/internal/lab/corpus"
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
	byText, anyEvents, anyTimes := map[string]*document.Document{}, false, false
	for _, e := range entries {
		if e.Err != nil {
			return nil, fmt.Errorf("%s: the document %s failed: %w", path, e.ID, e.Err)
		}
		byText[e.Doc.Text], anyEvents, anyTimes = e.Doc, anyEvents || len(e.Doc.Events) > 0, anyTimes || len(e.Doc.Times) > 0
	}
	outcomes := make([]outcome, len(set.Documents))
	for i, gold := range set.Documents {
		found := byText[gold.Text]
		if found == nil {
			return nil, fmt.Errorf("%s has no document with the very text of %s", path, gold.ID)
		}
		if gold.HasEvents && anyEvents {
			outcomes[i].events.Add(gold.Events, found.Events)
		}
		if gold.HasTimes && anyTimes {
			outcomes[i].times.Add(gold.Times, found.Times)
		}
	}
	result := newResult(set, outcomes)
	if len(result.Scores) == 0 {
		return nil, fmt.Errorf("%s marks nothing that the events and times in %s could be scored on", set.Name, path)
	}
	return result, nil
}
