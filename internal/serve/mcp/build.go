package mcp

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"time"

	"thence"
	"thence/document"
	"thence/internal/files/ingest"
	"thence/internal/read/timex"
)

// An identity tells documents apart. Records may share an id, and a file may change.
type identity struct {
	file, id string
	text     [sha256.Size]byte
	copy     int // how many in the same build have all the rest in common
}

// An entry is a document as it stands.
type entry struct {
	ref   string // such as "d3"
	input thence.Input
	pins  []json.RawMessage // the assistant's, as it spelled them
	doc   *document.Document
}

// A build is one run over some files. The session's lock guards it.
type build struct {
	request buildInput
	stop    context.CancelFunc
	done    chan struct{}
	told    bool // a call has given its outcome

	files, filesRead  int
	entries           []*entry
	failures, skipped []string
}

type buildInput struct {
	Paths     []string `json:"paths,omitempty" nullable:"false" doc:"Files or folders, as list_files names them. The default is all."`
	Date      string   `json:"date,omitempty" doc:"The day on which the documents were written, such as 2024-09-12. It overrules their metadata, so give it only for documents that have none."`
	DateOrder string   `json:"date_order,omitempty" enum:"dmy,mdy" doc:"How to read a date such as 01/02/2024."`
	Zone      string   `json:"zone,omitempty" doc:"The time zone of times that name none, such as UTC, +02:00 or Europe/Paris."`
	Encoding  string   `json:"encoding,omitempty" doc:"The charset of text files that are not Unicode, such as windows-1250."`
}

func (s *session) build(ctx context.Context, in buildInput) (string, error) {
	b, err := s.begin(ctx, in)
	if err != nil {
		return "", err
	}
	select {
	case <-b.done:
	case <-time.After(s.patience):
	case <-ctx.Done():
		return "", ctx.Err()
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case b != s.latest:
		return "", errors.New("another call of build_chronology has taken this one's place")
	case !b.isDone():
		return b.progress(), nil
	}
	if b.told = true; len(b.entries) == 0 {
		return "", errors.New("no document could be read" + b.notes())
	}
	lines, err := thence.Merge(thence.View{}, documentsOf(b.entries)...)
	return fmt.Sprintf("Documents read: %d. Lines: %d. Call get_lines to see them.%s", len(b.entries), len(lines), b.notes()), err
}

// begin starts a build, unless the same one is under way.
func (s *session) begin(ctx context.Context, in buildInput) (*build, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if b := s.latest; b != nil && !b.told && reflect.DeepEqual(b.request, in) {
		return b, nil
	}
	if err := timex.CheckZone(in.Zone); err != nil {
		return nil, err
	}
	opts := thence.ReadOptions{Date: in.Date, DateOrder: thence.DateOrder(in.DateOrder), Encoding: in.Encoding}
	for _, err := range thence.Read(ctx, opts) { // With no paths, this only checks the options.
		if err != nil {
			return nil, err
		}
	}
	files, skipped, err := s.folders.documents(ctx, in.Paths)
	if err != nil {
		return nil, err
	}
	if len(files) == 0 {
		return nil, errors.New("there are no documents here" + (&build{skipped: skipped}).notes())
	}
	if s.latest != nil {
		s.latest.stop()
	}
	life, stop := context.WithCancel(s.life)
	s.latest = &build{request: in, stop: stop, done: make(chan struct{}), files: len(files), skipped: skipped}
	go s.run(life, s.latest, opts, files)
	return s.latest, nil
}

func (s *session) run(ctx context.Context, b *build, opts thence.ReadOptions, files []ingest.File) {
	defer close(b.done)
	copies := map[identity]int{}
	for i := 0; i < len(files) && ctx.Err() == nil; i++ {
		if _, ok := s.folders.readable(files[i]); !ok { // A link may have changed since the listing.
			s.locked(func() { b.skipped = append(b.skipped, s.folders.name(files[i].Path)) })
			continue
		}
		for input, err := range thence.Read(ctx, opts, files[i].Path) {
			input.ID, input.File, input.Explain = s.folders.name(input.ID), s.folders.name(input.File), true
			input.Zone = b.request.Zone
			who := identity{file: input.File, id: input.ID, text: sha256.Sum256([]byte(input.Text))}
			copies[who]++
			who.copy = copies[who]
			if err == nil {
				err = s.take(ctx, b, who, input)
			}
			if err != nil {
				s.locked(func() { b.failures = append(b.failures, s.folders.name(err.Error())) })
			}
		}
		s.locked(func() { b.filesRead = i + 1 })
	}
}

// take adds a document to a build, and analyses it unless that has been done.
func (s *session) take(ctx context.Context, b *build, who identity, input thence.Input) (err error) {
	var old entry
	s.locked(func() {
		if e := s.known[who]; e != nil {
			old = *e
		}
	})
	doc := old.doc
	if doc == nil || !reflect.DeepEqual(old.input, input) {
		if doc, err = s.analyse(ctx, input, old.pins); err != nil {
			return fmt.Errorf("%s: %w", input.ID, err)
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if b != s.latest {
		return nil
	}
	if s.known[who] == nil {
		s.known[who] = &entry{ref: fmt.Sprintf("d%d", len(s.known)+1)}
	}
	e := s.known[who]
	e.input, e.doc, b.entries = input, doc, append(b.entries, e)
	return nil
}

// analyse reads pins as those of a person's file are read.
func (s *session) analyse(ctx context.Context, input thence.Input, pins []json.RawMessage) (doc *document.Document, err error) {
	parsed, err := ingest.ParsePins([]byte(spell(pins)))
	if err != nil {
		return nil, err
	}
	located, err := ingest.LocatePins(parsed, input.Text)
	if err != nil {
		return nil, err
	}
	input.Pins = slices.Concat(input.Pins, located)
	err = safely(func() (err error) {
		doc, err = s.model.Analyze(ctx, input)
		return err
	})
	return doc, err
}

func (s *session) locked(work func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	work()
}

// entries returns the documents of the chronology, or only the one that has the
// given ref or name. The caller holds the lock.
func (s *session) entries(only string) ([]*entry, error) {
	switch b := s.latest; {
	case b == nil:
		return nil, errors.New("there is no chronology yet: call build_chronology")
	case !b.isDone():
		return nil, errors.New(b.progress())
	case only == "":
		return b.entries, nil
	}
	found := slices.DeleteFunc(slices.Clone(s.latest.entries), func(e *entry) bool { return e.ref != only })
	if len(found) == 0 {
		found = slices.DeleteFunc(slices.Clone(s.latest.entries), func(e *entry) bool { return e.input.ID != only })
	}
	if len(found) != 1 {
		return nil, fmt.Errorf("%d documents of the chronology are called %q: name one by the start of a line's ref, such as d1", len(found), only)
	}
	return found, nil
}

func documentsOf(entries []*entry) (docs []*document.Document) {
	for _, e := range entries {
		docs = append(docs, e.doc)
	}
	return docs
}

func (b *build) isDone() bool {
	select {
	case <-b.done:
		return true
	default:
		return false
	}
}

func (b *build) progress() string {
	return fmt.Sprintf("Still working: %d of %d files and %d documents are done. Call build_chronology again with the same arguments to wait for the rest.",
		b.filesRead, b.files, len(b.entries))
}

// notes says what the chronology lacks.
func (b *build) notes() string {
	var warnings []string
	for _, e := range b.entries {
		for _, w := range slices.CompactFunc(slices.Clone(e.doc.Warnings), func(a, b document.Warning) bool { return a.Code == b.Code }) {
			warnings = append(warnings, e.input.ID+": "+w.Message)
		}
	}
	return some("Failed", b.failures) + some("Skipped, as unreadable, of no known kind or outside the folders", b.skipped) + some("Warnings", warnings)
}
