package labels

import (
	"bytes"
	"cmp"
	"embed"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"strings"

	"thence/document"
)

//go:embed pool/*.jsonl
var poolFiles embed.FS

// A record is a row of pool/*.jsonl.
type record struct {
	Entry
	Split      string
	Text       string // only of a short text, which has no source
	Happenings []struct {
		ID                        int
		Key                       bool
		Status, On, From, To, How string
		At, Must                  []runeSpan
		By                        *runeSpan
		Offset                    *Offset
		Line                      []struct{ At, Name, For runeSpan }
	}
	Order     [][]int
	Questions []struct {
		Q, Kind string
		IDs     []int
		Names   []struct {
			At runeSpan
			ID *int
		}
	}
}

func readRecords(files fs.FS) ([]record, error) {
	names, err := fs.Glob(files, "pool/*.jsonl")
	if err != nil {
		return nil, err
	}
	var records []record
	for _, name := range names {
		data, err := fs.ReadFile(files, name)
		if err != nil {
			return nil, err
		}
		rows, err := decodeRows[record](bytes.NewReader(data))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		records = append(records, rows...)
	}
	return records, nil
}

func decodeRows[Row any](r io.Reader) ([]Row, error) {
	var rows []Row
	for decoder := json.NewDecoder(r); ; {
		var row Row
		if err := decoder.Decode(&row); err == io.EOF {
			return rows, nil
		} else if err != nil {
			return nil, err
		}
		rows = append(rows, row)
	}
}

func loadPool(files fs.FS, dataDir, split string) ([]Document, error) {
	records, err := readRecords(files)
	if err != nil {
		return nil, err
	}
	var docs []Document
	texts := map[string]map[string]string{} // by genre and ID
	for _, r := range records {
		if r.Split != split {
			continue
		}
		if texts[r.Genre] == nil && r.Text == "" {
			if texts[r.Genre], err = readTexts(dataDir, r.Genre); err != nil {
				return nil, fmt.Errorf("%w (%s)", err, fetchAdvice)
			}
		}
		text := cmp.Or(r.Text, texts[r.Genre][r.ID])
		if r.Text == "" && !r.Is(text) {
			return nil, fmt.Errorf("%s lacks the text that was labelled as %s (%s)", TextsPath(dataDir, r.Genre), r.ID, fetchAdvice)
		}
		doc, err := r.document(text)
		if err != nil {
			return nil, fmt.Errorf("the labels of %s: %w", r.ID, err)
		}
		docs = append(docs, doc)
	}
	return docs, nil
}

const fetchAdvice = "run 'thence data fetch pool'"

func (r record) document(text string) (Document, error) {
	doc := Document{ID: r.ID, Genre: r.Genre, Text: text, Date: r.Date, Order: r.Order}
	in := newRuler(text)
	for _, label := range r.Happenings {
		h := Happening{
			ID: label.ID, Key: label.Key, Status: orHappened(label.Status), At: in.spans(label.At), Must: in.spans(label.Must),
			On: label.On, From: label.From, To: label.To, Offset: label.Offset, Stated: label.How == "stated",
		}
		if label.By != nil {
			h.By = new(in.span(*label.By))
		}
		var words []string
		for _, p := range label.Line {
			piece := Piece{At: in.span(p.At), Name: in.span(p.Name), For: in.span(p.For)}
			h.Line = append(h.Line, piece)
			shown := cmp.Or(piece.At, piece.Name)
			words = append(words, strings.Fields(text[shown.Start:shown.End])...)
		}
		h.Wording = strings.Join(words, " ")
		for _, word := range h.Must {
			h.Needs = append(h.Needs, []string{text[word.Start:word.End]})
		}
		doc.Happenings = append(doc.Happenings, h)
	}
	for _, label := range r.Questions {
		q, inQuestion := Question{Text: label.Q, Kind: label.Kind, IDs: label.IDs}, newRuler(label.Q)
		for _, name := range label.Names {
			q.Names = append(q.Names, Name{At: inQuestion.span(name.At), ID: *cmp.Or(name.ID, new(Missing))})
		}
		in.err = cmp.Or(in.err, inQuestion.err)
		doc.Questions = append(doc.Questions, q)
	}
	return doc, in.err
}

// A runeSpan counts code points, as the labels' files do.
type runeSpan [2]int

// A ruler turns code points into bytes, and remembers a span that left its text.
type ruler struct {
	starts []int
	err    error
}

func newRuler(text string) *ruler {
	starts := make([]int, 0, len(text)+1)
	for i := range text {
		starts = append(starts, i)
	}
	return &ruler{starts: append(starts, len(text))}
}

func (r *ruler) span(s runeSpan) document.Span {
	if s[0] < 0 || s[1] < s[0] || s[1] >= len(r.starts) {
		r.err = fmt.Errorf("%v is outside the text", s)
		return document.Span{}
	}
	return document.Span{Start: r.starts[s[0]], End: r.starts[s[1]]}
}

func (r *ruler) spans(list []runeSpan) []document.Span {
	var spans []document.Span
	for _, s := range list {
		spans = append(spans, r.span(s))
	}
	return spans
}
