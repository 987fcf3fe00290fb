package export

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"thence/document"
	"thence/internal/schema"
	"thence/internal/solve/chronology"
)

// ReadJSON reads back what the json and jsonl formats wrote: one document, a
// list of them, or one a line. It refuses a schema newer than ours.
func ReadJSON(r io.Reader) ([]Entry, error) {
	var entries []Entry
	dec := json.NewDecoder(r)
	for {
		records, err := nextRecords(dec)
		if errors.Is(err, io.EOF) {
			return entries, nil
		}
		if err != nil {
			return nil, fmt.Errorf("document %d: %w", len(entries)+1, err)
		}
		for _, record := range records {
			entry, err := readEntry(record)
			if err != nil {
				return nil, fmt.Errorf("document %d: %w", len(entries)+1, err)
			}
			entries = append(entries, entry)
		}
	}
}

// nextRecords returns the next value, or its documents if it holds several.
func nextRecords(dec *json.Decoder) ([]json.RawMessage, error) {
	var value json.RawMessage
	if err := dec.Decode(&value); err != nil {
		return nil, err
	}
	var merged struct {
		Schema    int               `json:"schema"`
		Documents []json.RawMessage `json:"documents"`
	}
	if bytes.HasPrefix(value, []byte("[")) {
		err := json.Unmarshal(value, &merged.Documents)
		return merged.Documents, err
	}
	if json.Unmarshal(value, &merged) == nil && merged.Schema <= schema.Version && merged.Documents != nil {
		return merged.Documents, nil
	}
	return []json.RawMessage{value}, nil
}

func readEntry(record []byte) (Entry, error) {
	var head struct{ Schema int }
	if err := json.Unmarshal(record, &head); err != nil {
		return Entry{}, err
	}
	if head.Schema < 1 {
		var failure schema.Failure
		if err := json.Unmarshal(record, &failure); err != nil || failure.Error == "" {
			return Entry{}, errors.New(`no "schema" field: this is not the output of Thence`)
		}
		return Entry{ID: failure.ID.Text, NumericID: failure.ID.Numeric, Err: errors.New(failure.Error)}, nil
	}
	doc := new(document.Document)
	if err := doc.UnmarshalJSON(record); err != nil {
		return Entry{}, err
	}
	return Entry{Doc: chronology.Whole(doc)}, nil
}
