package server

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"slices"
	"sync"

	"thence/document"
	"thence/internal/files/export"
)

// solutions holds the documents behind the JSON that the page was last given. It
// sends that back after each correction, and parsing it would take longer than solving.
type solutions struct {
	mu   sync.Mutex
	kept []solution // the one that was used last is at the end
}

type solution struct {
	key  [sha256.Size]byte
	size int
	doc  *document.Document
}

// maxSolutions is in bytes of JSON: a case of about 100,000 words.
const maxSolutions = 24 << 20

func (s *solutions) keep(line []byte, doc *document.Document) {
	latest := solution{sha256.Sum256(line), len(line), doc}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.kept = append(slices.DeleteFunc(s.kept, func(old solution) bool { return old.key == latest.key }), latest)
	total := 0
	for i, each := range slices.Backward(s.kept) {
		if total += each.size; total > maxSolutions {
			s.kept = slices.Delete(s.kept, 0, i+1)
			return
		}
	}
}

func (s *solutions) find(line []byte) *document.Document {
	key := sha256.Sum256(line)
	s.mu.Lock()
	defer s.mu.Unlock()
	i := slices.IndexFunc(s.kept, func(each solution) bool { return each.key == key })
	if i < 0 {
		return nil
	}
	found := s.kept[i]
	s.kept = append(slices.Delete(s.kept, i, i+1), found)
	return found.doc
}

// read returns the entries of some lines of JSON. Its callers must not change them.
func (s *solutions) read(jsonl []byte) (entries []export.Entry, _ error) {
	for line := range bytes.Lines(jsonl) {
		if doc := s.find(line); doc != nil {
			entries = append(entries, export.Entry{Doc: doc})
			continue
		}
		some, err := export.ReadJSON(bytes.NewReader(line))
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", len(entries)+1, err)
		}
		if entries = append(entries, some...); len(some) == 1 && some[0].Err == nil {
			s.keep(line, some[0].Doc)
		}
	}
	return entries, nil
}
