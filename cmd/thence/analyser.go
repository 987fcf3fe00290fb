package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"thence"
	"thence/document"
	"thence/internal/batch"
	"thence/internal/ingest"
)

// loadAnalyser loads the model in dir, or the built-in one if dir is empty.
func loadAnalyser(dir string) (batch.Analyser, error) {
	model, err := thence.Load(dir)
	if err != nil {
		return nil, err
	}
	return func(ctx context.Context, doc ingest.Document) (*document.Document, error) {
		input := thence.Input{ID: doc.ID, Text: doc.Text, Date: doc.Date, Times: doc.Times}
		if doc.Events != nil {
			input.Events = make([]document.Span, len(doc.Events))
			for i, event := range doc.Events {
				input.Events[i], input.Classes = event.Span, append(input.Classes, event.Class)
			}
		}
		return model.Analyze(ctx, input)
	}, nil
}

// modelStamp changes when the model in dir is trained again.
func modelStamp(dir string) string {
	if dir == "" {
		return "built-in"
	}
	weights, _ := filepath.Glob(filepath.Join(dir, "*.safetensors")) // With no match, the path must do.
	for _, path := range weights {
		if info, err := os.Stat(path); err == nil {
			dir += fmt.Sprintf(" of %s", info.ModTime().UTC().Format("2006-01-02T15:04:05Z"))
		}
	}
	return dir
}
