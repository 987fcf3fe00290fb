package thence

import (
	"context"
	"fmt"
	"iter"

	"thence/internal/advice"
	"thence/internal/files/ingest"
)

// A Source is a document that has been fetched and not yet parsed, so that the
// costly part can run on many processors, or be skipped.
type Source struct {
	File string
	Line int    // where a record starts; 0 if the whole file is the document
	Name string // the file's path within the folder that was given
	// Progress is about how many bytes of all the files lie before its end.
	Progress int64

	found ingest.Input
	opts  *ReadOptions
}

// Find gives the documents that Read would, for the caller to read. It fails if
// the options are wrong.
func Find(ctx context.Context, opts ReadOptions, paths ...string) (iter.Seq[Source], error) {
	checked, err := opts.check()
	if err != nil {
		return nil, advice.InFields(err)
	}
	sources := ingest.Sources{Paths: make([]string, len(paths)), Stdin: opts.Stdin, Output: opts.Except}
	for i, path := range paths {
		if sources.Paths[i] = path; path == "-" && opts.Stdin == nil {
			sources.Paths[i] = "./-"
		}
	}
	inputs, err := opts.Pins.share(ctx, sources.Inputs(ctx, checked), checked)
	if err != nil {
		return nil, err
	}
	return func(yield func(Source) bool) {
		for found := range inputs {
			if !yield(Source{found.File, found.Line, found.Name, found.Progress, found, &opts}) {
				return
			}
		}
	}, nil
}

// Place names the file and, for a record, its line.
func (s Source) Place() string { return s.found.Place() }

// Digest identifies the document's place and contents.
func (s Source) Digest() string { return s.found.Digest() }

// Read parses the document. An error starts with Place, and comes with an Input that has its ID.
func (s Source) Read(ctx context.Context) (Input, error) {
	doc, err := s.found.Read(ctx)
	in := Input{
		ID: doc.ID, NumericID: doc.NumericID, File: doc.File, Pages: doc.Pages, Warnings: doc.Warnings,
		Text: doc.Text, Date: doc.Date, Blocks: doc.Blocks, DateOrder: s.opts.DateOrder,
		Events: doc.Events, Times: doc.Times, Relations: doc.Relations, Pins: doc.Pins, Explain: doc.Explain,
	}
	if err == nil && s.opts.Questions {
		if in.Questions, err = doc.Questions(); err != nil {
			err = fmt.Errorf("%s: %w", s.Place(), err)
		}
	}
	return in, advice.InFields(err)
}
