package train

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"encoding/gob"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"thence/document"
	"thence/internal/files/atomicfile"
	"thence/internal/lab/corpus"
	"thence/internal/lab/evaluate"
	"thence/internal/model"
	"thence/internal/model/builtin"
	"thence/internal/pipeline"
)

// consultTeacher has a source's teacher, if it has one, give the labels that the source lacks.
func (r *run) consultTeacher(ctx context.Context, s *source) error {
	if s.Teacher == "" {
		return nil
	}
	ids, err := builtin.TrainedOn(folderOf(s.Teacher))
	if err != nil {
		return err
	}
	r.inherited = append(r.inherited, ids...)
	if r.recipe.Task == taskQuestions {
		return r.haveAnswered(ctx, s)
	}
	return r.haveAnnotated(ctx, s)
}

// teacher loads each model once.
func (r *run) teacher(name string) (*model.Model, error) {
	if r.teachers[name] != nil {
		return r.teachers[name], nil
	}
	m, err := builtin.Or(folderOf(name))
	if err != nil {
		return nil, err
	}
	reader, err := m.Reader()
	for _, part := range []*model.Model{m, m.Parser, cmp.Or(reader, m)} {
		r.place(part.Params)
	}
	r.teachers[name] = m
	return m, err
}

// remembered returns what a teacher says about data with the given checksum,
// and keeps it, since a large teacher is slow. A file that is missing, damaged
// or cannot be written costs only time.
func remembered[T any](r *run, name string, sum uint32, ask func(*model.Model) (T, error)) (said T, err error) {
	stamp, err := builtin.Stamp(folderOf(name))
	if err != nil {
		return said, err
	}
	path := filepath.Join(cmp.Or(r.recipe.Memory.CacheDir, r.dir), fmt.Sprintf("teacher-%s-%08x.gob.gz", stamp, sum))
	if stored, err := recall[T](path); err == nil {
		return stored, nil
	}
	teacher, err := r.teacher(name)
	if err != nil {
		return said, err
	}
	if said, err = ask(teacher); err == nil && os.MkdirAll(filepath.Dir(path), 0o777) == nil {
		_ = atomicfile.Write(path, func(w io.Writer) error {
			checked, _ := gzip.NewWriterLevel(w, gzip.NoCompression) // The level is valid.
			return cmp.Or(gob.NewEncoder(checked).Encode(said), checked.Close())
		})
	}
	return said, err
}

func recall[T any](path string) (stored T, err error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return stored, err
	}
	checked, err := gzip.NewReader(bytes.NewReader(data))
	if err == nil {
		data, err = io.ReadAll(checked)
	}
	if err == nil {
		err = gob.NewDecoder(bytes.NewReader(data)).Decode(&stored)
	}
	return stored, err
}

// readEach has a model read documents, side by side, and calls use with each reading.
func readEach(ctx context.Context, m *model.Model, documents []*corpus.Document, log io.Writer, label string, use func(context.Context, int, *pipeline.Reading) error) error {
	return pipeline.InGroups(ctx, len(documents), log, label, func(ctx context.Context, lo, hi int) error {
		var texts [][]document.Sentence
		for _, d := range documents[lo:hi] {
			texts = append(texts, evaluate.WordsOf(d))
		}
		readings, err := pipeline.ReadAll(ctx, m, texts)
		for i := lo; i < hi && err == nil; i++ {
			err = use(ctx, i, readings[i-lo])
		}
		return err
	})
}
