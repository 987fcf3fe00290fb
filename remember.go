package thence

import (
	"crypto/sha256"
	"encoding/json"
	"slices"
	"sync"

	"thence/internal/pipeline"
)

// Remembering returns a model that keeps its work on the latest texts, so that
// analysing one again with other Pins only solves it. The results are the same,
// but those of one text share their Sentences and Blocks, which must not be changed.
//
// It keeps up to textBytes of text, each byte of which takes about 700 of memory,
// or 170 in a text of over 100 KB.
func (m *Model) Remembering(textBytes int) *Model {
	return &Model{network: m.network, memory: &memory{limit: textBytes}}
}

// A memory holds studies, with the one that was used last at the end. A nil one holds none.
type memory struct {
	limit int

	mu   sync.Mutex
	kept []remembered
}

type remembered struct {
	key   [sha256.Size]byte
	size  int
	study *pipeline.Study
}

// recall returns the study of an input, which it may have to make.
func (m *memory) recall(in Input, study func() (*pipeline.Study, error)) (_ *pipeline.Study, err error) {
	if m == nil || len(in.Text) > m.limit {
		return study()
	}
	in.Pins, in.Questions, in.Explain = nil, nil, false
	spelled, err := json.Marshal(in)
	if err != nil {
		return nil, err
	}
	const leastSize = 1000 // for all but the text
	r := remembered{key: sha256.Sum256(spelled), size: min(m.limit, max(len(in.Text), leastSize))}
	if r.study = m.find(r.key); r.study == nil {
		if r.study, err = study(); err != nil {
			return nil, err
		}
	}
	m.keep(r)
	return r.study, nil
}

func (m *memory) find(key [sha256.Size]byte) *pipeline.Study {
	m.mu.Lock()
	defer m.mu.Unlock()
	if i := slices.IndexFunc(m.kept, func(r remembered) bool { return r.key == key }); i >= 0 {
		return m.kept[i].study
	}
	return nil
}

func (m *memory) keep(latest remembered) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.kept = append(slices.DeleteFunc(m.kept, func(r remembered) bool { return r.key == latest.key }), latest)
	total := 0
	for i, r := range slices.Backward(m.kept) {
		if total += r.size; total > m.limit {
			m.kept = slices.Delete(m.kept, 0, i+1)
			return
		}
	}
}
