package worker

import (
	"bytes"
	"compress/gzip"
	"encoding/gob"
	"errors"
	"fmt"

	"thence/document"
)

// A state is a whole document, which the caller holds and sends back. Unlike
// the document's JSON it has the words and the links, and it is far smaller.
type state []byte

func pack(doc *document.Document) (state, error) {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	err := errors.Join(gob.NewEncoder(w).Encode(doc), w.Close())
	return packed.Bytes(), err
}

func unpack(states []state) ([]*document.Document, error) {
	docs := make([]*document.Document, len(states))
	for i, packed := range states {
		r, err := gzip.NewReader(bytes.NewReader(packed))
		if err == nil {
			err = gob.NewDecoder(r).Decode(&docs[i])
		}
		if err != nil {
			return nil, fmt.Errorf("this result is from another version of Thence, and must be made again: %w", err)
		}
	}
	return docs, nil
}
