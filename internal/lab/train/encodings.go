package train

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/gob"
	"fmt"
	"os"
	"path/filepath"

	"thence/document"
	"thence/internal/files/atomicfile"
	"thence/internal/model"
	"thence/internal/nn"
	"thence/internal/pipeline"
)

// encodings keeps what a finished model makes of texts in a folder, for other
// runs. A file that is missing, damaged or cannot be written costs only time.
type encodings struct {
	model *model.Model
	dir   string // empty for none
	owner uint32
}

func newEncodings(m *model.Model, dir string) encodings { return encodings{m, dir, m.Stored()} }

func (c encodings) read(ctx context.Context, sentences []document.Sentence) (*pipeline.Reading, error) {
	path := filepath.Join(c.dir, fmt.Sprintf("%x.safetensors", sha256.Sum256(fmt.Append(nil, c.owner, wordsOf(sentences)))))
	if e, ok := c.load(path); ok {
		return pipeline.Resume(c.model, e), nil
	}
	r, err := pipeline.Read(ctx, c.model, sentences)
	if err == nil && c.dir != "" {
		c.store(path, r.Encoding)
	}
	return r, err
}

// wordsOf spells all that the encoder and the parser are told of a text.
func wordsOf(sentences []document.Sentence) (spelling []byte) {
	for _, s := range sentences {
		for _, w := range s {
			spelling = fmt.Appendf(spelling, "%d %s ", w.Start, w.Text)
		}
		spelling = append(spelling, '\n')
	}
	return spelling
}

func (c encodings) store(path string, e pipeline.Encoding) {
	var parse bytes.Buffer
	out := gob.NewEncoder(&parse)
	if out.Encode(e.Sentences) != nil || out.Encode(e.Marks) != nil || os.MkdirAll(c.dir, 0o777) != nil {
		return
	}
	file, shape := nn.Weights{}, []int{e.Last.Rows, e.Last.Cols}
	file.SetBytes("parse", parse.Bytes())
	file.SetFloats("last", shape, e.Last.Data)
	file.SetFloats("middle", shape, e.Middle.Data)
	_ = atomicfile.Write(path, file.Write)
}

func (c encodings) load(path string) (e pipeline.Encoding, ok bool) {
	if c.dir == "" {
		return e, false
	}
	data, _ := os.ReadFile(path)
	file, _ := nn.ParseWeights(data)
	in := gob.NewDecoder(bytes.NewReader(file["parse"].Data()))
	if in.Decode(&e.Sentences) != nil || in.Decode(&e.Marks) != nil {
		return e, false
	}
	rows, cols := len(e.Marks), c.model.Encoder.Hidden
	last, _ := file.Floats("last", []int{rows, cols})
	middle, _ := file.Floats("middle", []int{rows, cols})
	if last == nil || middle == nil {
		return e, false
	}
	e.Last, e.Middle = nn.Constant(rows, cols, last), nn.Constant(rows, cols, middle)
	return e, true
}
