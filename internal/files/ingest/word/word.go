// Package word reads Word's DOCX files.
package word

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"path"
	"strings"

	"thence/document"
	"thence/internal/files/ingest/charset"
	"thence/internal/files/ingest/prose"
)

// An Embedded reads a file of another format that a document holds as part of its body.
type Embedded func(name string, data []byte) (prose.Document, error)

// Read reads a document as it stands with all changes accepted: its body, then its notes.
func Read(data []byte, bounds prose.Bounds, embedded Embedded) (prose.Document, error) {
	job := &job{bounds: bounds, embedded: embedded}
	blocks, err := job.read(data)
	if err != nil {
		return prose.Document{}, err
	}
	for _, b := range blocks {
		b.writeTo(&job.out)
	}
	doc := job.out.Document()
	doc.Warnings = append(doc.Warnings, job.warned.Warnings...)
	if doc.Text == "" && job.sawPicture {
		return doc, errors.New("the document holds only pictures, so it needs OCR: save it as PDF")
	}
	return doc, nil
}

// A job is what a document shares with those embedded in it.
type job struct {
	bounds   prose.Bounds
	embedded Embedded

	out        prose.Builder
	warned     prose.Document
	sawPicture bool

	unpacked, text, depth int // so far
}

// A reader reads one archive.
type reader struct {
	*job
	parts  map[string]*zip.File
	styles map[string]*style
	links  map[string]string // the part that each relationship names
	noted  map[string]bool   // the notes that the text refers to, as "footnote2"

	xml *xml.Decoder
	err error // the first; after it, no more elements come
}

func (j *job) read(data []byte) ([]block, error) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, errors.New("not a valid DOCX file: it is damaged, cut short or of another kind")
	}
	r := &reader{job: j, parts: map[string]*zip.File{}, styles: map[string]*style{}, links: map[string]string{}, noted: map[string]bool{}}
	for _, f := range archive.File {
		r.parts[f.Name] = f
	}
	body := cmp.Or(r.parts["word/document.xml"], r.parts["word/document2.xml"])
	if body == nil {
		return nil, errors.New("this is a binary file, a ZIP archive with no Word document in it: unpack it, or save it as DOCX or CSV")
	}
	var blocks []block
	r.readXML("word/styles.xml", r.readStyle)
	r.readXML("word/_rels/"+path.Base(body.Name)+".rels", func(e xml.StartElement) {
		if target := attr(e, "Target"); strings.HasPrefix(target, "/") {
			r.links[attr(e, "Id")] = target[1:]
		} else {
			r.links[attr(e, "Id")] = path.Join("word", target)
		}
	})
	r.readXML(body.Name, func(e xml.StartElement) {
		if e.Name.Local == "body" {
			blocks = append(blocks, r.story()...)
		}
	})
	for _, name := range []string{"word/footnotes.xml", "word/endnotes.xml"} {
		r.readXML(name, func(e xml.StartElement) {
			if !r.noted[e.Name.Local+attr(e, "id")] {
				return
			}
			for _, b := range r.story() {
				b.kind, b.level = document.Footnote, 0
				blocks = append(blocks, b)
			}
		})
	}
	return blocks, r.err
}

func (r *reader) fail(err error) {
	if r.err == nil {
		r.err = err
	}
}

// unpack returns the contents of a part, or nil if there is none.
func (r *reader) unpack(name string) []byte {
	f := r.parts[name]
	if f == nil || r.err != nil {
		return nil
	}
	// The zip reader fails on a part that outgrows its stated size.
	r.unpacked += int(min(f.UncompressedSize64, 1<<40))
	if r.fail(r.bounds.Unpacked.Check(r.unpacked)); r.err != nil {
		return nil
	}
	var data bytes.Buffer
	data.Grow(int(f.UncompressedSize64) + bytes.MinRead)
	opened, err := f.Open()
	if err == nil {
		_, err = data.ReadFrom(opened)
		err = errors.Join(err, opened.Close())
	}
	if err != nil {
		r.fail(fmt.Errorf("not a valid DOCX file: %s: %w", name, err))
		return nil
	}
	return data.Bytes()
}

// readXML calls visit for each child of a part's root.
func (r *reader) readXML(name string, visit func(xml.StartElement)) {
	data := r.unpack(name)
	if len(data) == 0 {
		return
	}
	text, err := charset.Reader(bytes.NewReader(data), data[:min(len(data), 200)], "")
	if r.fail(err); err != nil {
		return
	}
	r.xml = xml.NewDecoder(text)
	r.xml.Entity = xml.HTMLEntity
	r.xml.CharsetReader = func(_ string, text io.Reader) (io.Reader, error) { return text, nil }
	for range r.children() {
		for e := range r.children() {
			visit(e)
		}
	}
}

// chunk reads the part that an altChunk puts in the body.
func (r *reader) chunk(id string) []block {
	const archiveCost = 100 // levels of nesting
	name := r.links[id]
	data := r.unpack(name)
	if bytes.HasPrefix(data, []byte("PK\x03\x04")) {
		r.depth += archiveCost
		blocks, err := r.read(data)
		r.depth -= archiveCost
		r.fail(err)
		return blocks
	}
	doc, err := r.embedded(name, data)
	if data == nil {
		err = errors.New("it is missing")
	}
	if err != nil {
		r.warned.Warn("left_out", "the embedded part %.60q was left out (%v): save the document from Word once, which merges it", name, err)
	}
	r.warned.Warnings = append(r.warned.Warnings, doc.Warnings...)
	r.count(len(doc.Text))
	var blocks []block
	for _, b := range doc.Blocks {
		blocks = append(blocks, block{kind: b.Kind, level: b.Level, pieces: piecesOf(doc.Text[b.Start:b.End])})
	}
	if doc.Blocks == nil {
		blocks = append(blocks, block{pieces: piecesOf(doc.Text)})
	}
	return blocks
}

// count notes that the text grows by n bytes.
func (r *reader) count(n int) {
	r.text += n
	r.fail(r.bounds.Text.Check(r.text))
}
