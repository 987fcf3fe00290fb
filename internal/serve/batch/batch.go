// Package batch analyses any number of documents on all cores, in input order
// and constant memory, and puts the results where they cannot be half-written.
package batch

import (
	"context"
	"fmt"
	"iter"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"

	"thence"
	"thence/document"
	"thence/internal/advice"
	"thence/internal/files/export"
)

// An Analyser makes the timeline of a document. It is called concurrently.
type Analyser func(context.Context, thence.Input) (*document.Document, error)

// A Result is the outcome of one input.
type Result struct {
	export.Entry
	Place    string // the input's file and line
	Name     string // a relative path, less its extension, for a file of its own
	Progress int64  // as in thence.Source
	Recalled bool   // it comes from the journal of an earlier run

	digest string
}

// A Job is a batch of documents to analyse.
type Job struct {
	Inputs  iter.Seq[thence.Source]
	Analyse Analyser
	Workers int // 0 means one for each core
	// Watch, if set, is told how many bytes of input are done and how many are begun,
	// one call at a time, as the work within each document goes on.
	Watch func(done, begun int64)

	journal *journal // if set, it supplies the results that it has and keeps the rest
}

// lookahead is how many results a worker may have waiting behind a slow one.
const lookahead = 4

// Run calls emit with each result in input order. A document that fails is a
// result too; Run itself fails only if emit or the journal does, or ctx ends.
func (j Job) Run(ctx context.Context, emit func(Result) error) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	if j.Workers <= 0 {
		j.Workers = runtime.GOMAXPROCS(0)
	}
	// Run does not wait for start, which may be stuck reading a terminal.
	queue := make(chan chan Result, lookahead*j.Workers)
	go func() {
		defer close(queue)
		if err := j.start(ctx, queue); err != nil {
			cancel(err)
		}
	}()
	for {
		pending, ok := receive(ctx, queue)
		if !ok {
			return context.Cause(ctx)
		}
		result, ok := receive(ctx, pending)
		if !ok {
			return context.Cause(ctx)
		}
		if j.journal != nil && !result.Recalled {
			if err := j.journal.add(result); err != nil {
				return err
			}
		}
		if err := emit(result); err != nil {
			return err
		}
	}
}

// start begins work on each input as a worker comes free, and queues the
// channel on which its result will come.
func (j Job) start(ctx context.Context, queue chan<- chan Result) error {
	busy := make(chan struct{}, j.Workers)
	progress := &tally{watch: j.Watch}
	for input := range j.Inputs {
		ctx, report := ctx, func(float64) {}
		if j.Watch != nil {
			report = progress.begin(input.Progress)
			ctx = context.WithValue(ctx, progressKey{}, report)
		}
		pending := make(chan Result, 1)
		if !send(ctx, queue, pending) {
			return nil
		}
		digest := ""
		if j.journal != nil {
			digest = input.Digest()
			result, err := j.journal.recall(digest)
			if err != nil {
				return err
			}
			if result.Recalled {
				result.Progress = input.Progress
				report(1)
				pending <- result
				continue
			}
		}
		if !send(ctx, busy, struct{}{}) {
			return nil
		}
		go func() {
			result := j.process(ctx, input)
			result.digest, result.Progress = digest, input.Progress
			report(1)
			pending <- result
			<-busy
		}()
	}
	return nil
}

func (j Job) process(ctx context.Context, input thence.Source) Result {
	read, err := input.Read(ctx)
	result := Result{Place: input.Place(), Name: outputName(input, read.ID)}
	result.ID, result.NumericID, result.Err = read.ID, read.NumericID, advice.InFlags(err)
	if err != nil {
		return result
	}
	doc, err := j.analyseSafely(ctx, read)
	if err != nil {
		result.Err = fmt.Errorf("%s: %w", input.Place(), err)
		return result
	}
	result.Doc = doc
	return result
}

// analyseSafely keeps a fault that one document meets from ending the batch.
func (j Job) analyseSafely(ctx context.Context, read thence.Input) (doc *document.Document, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("internal error, please report it: %v", cause)
		}
	}()
	return j.Analyse(ctx, read)
}

// outputName names a document after its file, and a record after its id or line.
func outputName(input thence.Source, id string) string {
	stem := input.Name
	if ext := filepath.Ext(stem); strings.EqualFold(ext, ".gz") {
		stem = strings.TrimSuffix(stem, ext)
	}
	stem = strings.TrimSuffix(stem, filepath.Ext(stem))
	switch {
	case input.Line == 0 && stem != "":
		return stem
	case id == input.Place():
		id = filepath.Base(stem) + "-" + strconv.Itoa(input.Line)
	}
	return filepath.Join(filepath.Dir(stem), safeName(id))
}

// receive fails if c is closed or ctx has ended, even if a value is ready: work
// that was cut short must not pass for a result.
func receive[T any](ctx context.Context, c <-chan T) (value T, ok bool) {
	select {
	case value, ok = <-c:
	case <-ctx.Done():
	}
	return value, ok && ctx.Err() == nil
}

func send[T any](ctx context.Context, c chan<- T, value T) bool {
	select {
	case c <- value:
		return true
	case <-ctx.Done():
		return false
	}
}
