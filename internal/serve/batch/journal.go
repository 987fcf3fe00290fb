package batch

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math"
	"os"
	"strings"

	"thence/document"
	"thence/internal/files/export"
	"thence/internal/solve/chronology"
)

// A journal keeps a batch's results as they come, so that a run that is killed
// can go on. After a header, each line is a checksum and one result as JSON; a
// line that a kill or a power cut has torn ends it.
type journal struct {
	file       *os.File
	earlier    *bufio.Reader // the results not yet recalled; nil once inputs differ
	start, end int64         // of the results that belong to this run
}

const (
	journalMagic   = "thence journal "
	journalVersion = 1
)

// errJournalExists says that an unfinished run is in the way of a new one.
var errJournalExists = errors.New("an unfinished run is kept here: add --resume to go on with it, or delete the file to start again")

// openJournal creates the journal at path or, with resume, goes on with the one
// that is there. Settings name all that results depend on, besides the inputs.
func openJournal(path, settings string, resume bool) (*journal, error) {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return nil, err
	}
	j := &journal{file: file}
	if err := j.begin(settings, resume); err != nil {
		_ = file.Close()
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return j, nil
}

func (j *journal) begin(settings string, resume bool) error {
	if !lock(j.file) {
		return errors.New("another run is writing this output")
	}
	header := fmt.Sprintf("%s%d %q\n", journalMagic, journalVersion, settings)
	j.start, j.end = int64(len(header)), int64(len(header))
	j.earlier = bufio.NewReader(io.NewSectionReader(j.file, 0, math.MaxInt64))
	found, _ := j.earlier.ReadString('\n')
	_, err := j.earlier.Peek(1)
	var version int
	var before string
	_, _ = fmt.Sscanf(found, journalMagic+"%d %q", &version, &before) // What is not found stays zero.
	switch {
	case !strings.HasPrefix(found, journalMagic) && !strings.HasPrefix(journalMagic, found):
		return errors.New("this file is in the way, and Thence did not write it")
	case errors.Is(err, io.EOF): // It has no results to lose.
		j.earlier = nil
		if err := j.file.Truncate(0); err != nil {
			return err
		}
		_, err := j.file.WriteAt([]byte(header), 0)
		return err
	case !resume:
		return errJournalExists
	case version != journalVersion:
		return fmt.Errorf("the journal has version %d and this Thence reads version %d: delete it to start again", version, journalVersion)
	case found != header:
		return fmt.Errorf("the unfinished run had other settings (%s): repeat them, or delete the file to start again", before)
	}
	return nil
}

// A record is a Result as the journal spells it.
type record struct {
	Digest, ID, Place, Name string
	NumericID               bool               `json:",omitempty"`
	Doc                     *document.Document `json:",omitempty"`
	// A document's JSON leaves these out.
	Links []document.Relation `json:",omitempty"`
	// Source is where the first release kept a document's File and Pages.
	Source *struct {
		File  string
		Pages []int
	} `json:",omitempty"`
	Error string `json:",omitempty"`
}

func (j *journal) add(r Result) error {
	rec := record{Digest: r.digest, ID: r.ID, NumericID: r.NumericID, Place: r.Place, Name: r.Name, Doc: r.Doc}
	if r.Err != nil {
		rec.Error = r.Err.Error()
	} else {
		rec.Links = r.Doc.Links
	}
	data, err := json.Marshal(rec)
	if err != nil {
		return fmt.Errorf("%s: %w", r.Place, err)
	}
	line := fmt.Appendf(nil, "%08x %s\n", crc32.ChecksumIEEE(data), data)
	if _, err := j.file.WriteAt(line, j.end); err != nil {
		return err
	}
	j.end += int64(len(line))
	return nil
}

// readResult returns the next result and its size, which is 0 if it is damaged.
func readResult(r *bufio.Reader) (Result, int64) {
	line, err := r.ReadBytes('\n')
	sum, data, _ := bytes.Cut(bytes.TrimSuffix(line, []byte("\n")), []byte(" "))
	var rec record
	if err != nil || string(sum) != fmt.Sprintf("%08x", crc32.ChecksumIEEE(data)) || json.Unmarshal(data, &rec) != nil {
		return Result{}, 0
	}
	result := Result{Place: rec.Place, Name: rec.Name, Recalled: true, digest: rec.Digest}
	result.Entry = export.Entry{Doc: rec.Doc, ID: rec.ID, NumericID: rec.NumericID}
	if rec.Doc == nil {
		result.Err = errors.New(rec.Error)
	} else {
		rec.complete()
	}
	return result, int64(len(line))
}

// complete puts back in the document what the record holds beside it.
func (rec record) complete() {
	doc := rec.Doc
	if rec.Source == nil {
		doc.Links = rec.Links
		return
	}
	doc.ID, doc.NumericID, doc.File, doc.Pages = rec.ID, rec.NumericID, rec.Source.File, rec.Source.Pages
	*doc = *chronology.Whole(doc)
}

// recall returns the earlier run's next result if it was made from the same
// input. From the first input that differs, all is done again.
func (j *journal) recall(digest string) (Result, error) {
	if j.earlier == nil {
		return Result{}, nil
	}
	result, size := readResult(j.earlier)
	if size == 0 || result.digest != digest {
		j.earlier = nil
		return Result{}, j.file.Truncate(j.end)
	}
	j.end += size
	return result, nil
}

// replay calls emit with each result of a run that has ended.
func (j *journal) replay(ctx context.Context, emit func(Result) error) error {
	r := bufio.NewReader(io.NewSectionReader(j.file, j.start, j.end-j.start))
	for at := j.start; at < j.end; {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		result, size := readResult(r)
		if size == 0 {
			return fmt.Errorf("%s: the journal was changed during the run", j.file.Name())
		}
		if err := emit(result); err != nil {
			return err
		}
		at += size
	}
	return nil
}

// remove deletes the journal of a run that is complete.
func (j *journal) remove() error {
	return errors.Join(j.file.Close(), os.Remove(j.file.Name()))
}

func (j *journal) hasResults() bool {
	info, err := j.file.Stat()
	return err != nil || info.Size() > j.start
}
