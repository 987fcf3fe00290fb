package evaluate

import (
	"context"
	"encoding/json"

	"thence/document"
	"thence/internal/files/ingest"
	"thence/internal/lab/labels"
)

// AsRead returns a labelled text as it would be read from a user's JSONL, with its layout and dateline.
func AsRead(ctx context.Context, d *labels.Document) (*document.Document, error) {
	record, err := json.Marshal(map[string]string{"text": d.Text, "date": d.Date})
	if err != nil {
		return nil, err
	}
	read, err := ingest.Record(record, ingest.Options{Limits: ingest.DefaultLimits()}).Read(ctx)
	return &document.Document{Text: read.Text, Date: read.Date, Blocks: read.Blocks}, err
}
