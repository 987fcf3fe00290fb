// Package worker is the process behind the Python package. It answers each line
// of JSON that it reads with any number of lines, and then one that has "done"
// and any "error". It keeps nothing between requests but the model, so it may be
// killed at any time. The protocol is private: the wheel holds both of its ends.
package worker

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"thence"
	"thence/document"
	"thence/internal/files/export"
	"thence/internal/files/ingest"
	"thence/internal/serve/batch"
)

// A Setup is what a request's flags ask for.
type Setup struct {
	Input   thence.ReadOptions
	Model   *thence.Model
	Analyse batch.Analyser
}

type request struct {
	Do     string
	Folder string   // that paths are relative to
	Flags  []string // as those of "thence timeline"

	Paths   []string
	Records []json.RawMessage

	States    []state
	View      thence.View
	Merge     bool
	Format    string
	Questions []string
}

type reply map[string]any

// Serve answers requests until in ends.
func Serve(ctx context.Context, in io.Reader, out io.Writer, prepare func(flags []string) (Setup, error)) error {
	requests, w := json.NewDecoder(in), worker{json.NewEncoder(out), prepare}
	for ctx.Err() == nil {
		var r request
		if err := requests.Decode(&r); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		last := reply{"done": true}
		if err := w.answer(ctx, r); err != nil {
			last["error"] = err.Error()
		}
		if err := w.out.Encode(last); err != nil {
			return err
		}
	}
	return context.Cause(ctx)
}

type worker struct {
	out     *json.Encoder
	prepare func(flags []string) (Setup, error)
}

func (w worker) answer(ctx context.Context, r request) error {
	if err := os.Chdir(r.Folder); err != nil {
		return err
	}
	docs, err := unpack(r.States)
	if err != nil {
		return err
	}
	switch r.Do {
	case "analyse":
		return w.analyse(ctx, r)
	case "lines":
		return w.lines(r, docs)
	case "ask":
		return w.ask(ctx, r, docs)
	case "write":
		var text strings.Builder
		if err := thence.Write(&text, thence.WriteOptions{Format: r.Format, View: r.View, Merge: r.Merge}, docs...); err != nil {
			return err
		}
		if format, _ := export.Lookup(r.Format); format.Binary {
			return w.out.Encode(reply{"base64": []byte(text.String())})
		}
		return w.out.Encode(reply{"text": text.String()})
	}
	return fmt.Errorf("unknown request %q", r.Do)
}

const progressEvery = time.Second

// analyse names the files that it will skip. Then it gives a reply for each
// document, in order, with how much of the work is behind it. Replies that
// have only the "progress" come between.
func (w worker) analyse(ctx context.Context, r request) error {
	setup, err := w.prepare(r.Flags)
	if err != nil {
		return err
	}
	paths, size := r.Paths, int64(0)
	var skipped []string
	for file := range (&ingest.Sources{Paths: paths}).Files() {
		if file.Skipped {
			skipped = append(skipped, file.Path)
		} else if file.Info != nil {
			size += file.Info.Size()
		}
	}
	if err := w.out.Encode(reply{"skipped": skipped}); err != nil {
		return err
	}
	if r.Paths == nil {
		var lines bytes.Buffer
		for _, record := range r.Records {
			lines.Write(append(record, '\n'))
		}
		paths, size, setup.Input.Stdin, setup.Input.Format = []string{"-"}, int64(lines.Len()), &lines, "jsonl"
	}
	job := batch.Job{Analyse: setup.Analyse}
	if job.Inputs, err = thence.Find(ctx, setup.Input, paths...); err != nil {
		return err
	}
	share := func(done int64) float64 { return float64(done) / float64(max(size, done, 1)) }
	var mu sync.Mutex // for w.out, and these
	told, isOver := time.Now(), false
	job.Watch = func(done, _ int64) {
		mu.Lock()
		defer mu.Unlock()
		if !isOver && time.Since(told) > progressEvery {
			told = time.Now()
			_ = w.out.Encode(reply{"progress": share(done)}) // The next result fails too.
		}
	}
	defer func() {
		mu.Lock()
		defer mu.Unlock()
		isOver = true
	}()
	return job.Run(ctx, func(result batch.Result) (err error) {
		mu.Lock()
		defer mu.Unlock()
		out := reply{"id": result.ID, "progress": share(result.Progress)}
		if result.Err != nil {
			if out["error"] = result.Err.Error(); r.Paths == nil { // The caller knows of no standard input.
				out["error"] = strings.TrimPrefix(result.Err.Error(), result.Place+": ")
			}
			return w.out.Encode(out)
		}
		if r.Paths == nil {
			result.Doc.File = ""
		}
		out["warnings"] = result.Doc.Warnings
		if out["state"], err = pack(result.Doc); err != nil {
			return err
		}
		return w.out.Encode(out)
	})
}

// lines gives each line with the index of its first source's document, since ids may repeat.
func (w worker) lines(r request, docs []*document.Document) error {
	send := func(lines []document.Line, first int, err error) error {
		for i := 0; i < len(lines) && err == nil; i++ {
			var places []string
			for _, source := range lines[i].Sources {
				places = append(places, source.Cite())
			}
			err = w.out.Encode(reply{"line": lines[i], "places": places, "document": first + lines[i].Sources[0].Index})
		}
		return err
	}
	if r.Merge || len(docs) == 0 { // With no document, this checks the view.
		lines, err := thence.Merge(r.View, docs...)
		return send(lines, 0, err)
	}
	for i, doc := range docs {
		lines, err := thence.Lines(r.View, doc)
		if err := send(lines, i, err); err != nil {
			return err
		}
	}
	return nil
}

func (w worker) ask(ctx context.Context, r request, docs []*document.Document) error {
	setup, err := w.prepare(r.Flags)
	if err != nil {
		return err
	}
	for _, doc := range docs {
		if doc.Answers, err = setup.Model.Answer(ctx, doc, r.Questions...); err != nil {
			return err
		}
		var answers bytes.Buffer
		if err := thence.Write(&answers, thence.WriteOptions{Format: "jsonl", Answers: true}, doc); err != nil {
			return err
		}
		if err := w.out.Encode(json.RawMessage(answers.Bytes())); err != nil {
			return err
		}
	}
	return nil
}
