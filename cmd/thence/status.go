package main

import (
	"fmt"
	"io"
	"strings"
	"sync"
	"time"

	"thence/internal/files/ingest"
	"thence/internal/files/ingest/ocr"
	"thence/internal/progress"
	"thence/internal/serve/batch"
)

// barDelay keeps a short run free of progress lines.
const barDelay = 2 * time.Second

// flagAdvice names the flag that answers a warning, by the warning's code.
var flagAdvice = map[string]string{
	"no_date":       "; give it with --date",
	"encoding":      "; if that is wrong, name its charset with --encoding, such as windows-1250",
	"date_order":    "; give --date-order",
	"forwarded":     "; --date sets another",
	"long_sentence": " (raise it with --max-sentence-words)",
}

// A status tells standard error how a batch is going.
type status struct {
	stderr  io.Writer
	sources *ingest.Sources
	quiet   bool
	// scrolls says that results come to the terminal. They are progress enough and
	// a bar would garble them, so there is one only while a result is long in coming.
	scrolls bool
	total   int64 // bytes of input, or 0 if unknown

	mu      sync.Mutex // for the rest, which watch shares
	started time.Time
	bar     *progress.Bar
	reached int64 // the bytes that are done
	over    bool
	notes   int

	done, failed, recalled int
	warned                 map[string]int // how many documents had each code
	codes                  []string       // in the order first met
}

func newStatus(stderr io.Writer, sources *ingest.Sources, quiet bool) *status {
	return &status{stderr: stderr, sources: sources, quiet: quiet, started: time.Now(), warned: map[string]int{}}
}

// survey sizes the inputs, and says which files in folders will not be read.
func (s *status) survey() error {
	var files, skipped, images int
	var example string
	sized := true
	for file := range s.sources.Files() {
		switch {
		case file.NeedsOCR():
			images++
			continue
		case file.Skipped:
			if skipped++; skipped == 1 {
				example = file.Path
			}
			continue
		case file.Info != nil && file.Info.Mode().IsRegular():
			s.total += file.Info.Size()
		case file.Err == nil:
			sized = false
		}
		files++
	}
	if !sized {
		s.total = 0
	}
	if skipped > 0 {
		s.warn("skipped %s of no kind that Thence reads, such as %s", count(skipped, "file"), example)
	}
	if images > 0 {
		s.warn("skipped %s: for OCR, %s", count(images, "image"), ocr.Install)
	}
	if files == 0 {
		return fmt.Errorf("%s: no documents here", strings.Join(s.sources.Paths, ", "))
	}
	return nil
}

func (s *status) observe(r batch.Result) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.done, s.reached = s.done+1, max(s.reached, r.Progress)
	if s.scrolls || s.total == 0 && s.done == 1 {
		s.showBar()
		s.closeBar()
		s.started = time.Now()
	}
	if r.Recalled {
		s.recalled++
	}
	if r.Err != nil {
		s.failed++
		s.say("%v", r.Err)
	} else {
		s.noteWarnings(r)
	}
	if s.bar == nil && !s.quiet && s.done > 1 && !r.Recalled && time.Since(s.started) > barDelay {
		s.bar = progress.New(s.stderr, "timeline", s.total)
	}
	s.showBar()
}

// watch moves the bar within documents. On a terminal it also starts one.
func (s *status) watch(done, begun int64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.reached = max(s.reached, done)
	if s.bar == nil && !s.quiet && !s.over && done < begun && time.Since(s.started) > barDelay && isTerminal(s.stderr) {
		if s.total > 0 || s.done > 0 {
			begun = s.total
		}
		s.bar = progress.New(s.stderr, "timeline", begun) // A pipe has no size, but its first text has.
	}
	s.showBar()
}

func (s *status) showBar() {
	note := ""
	if s.done > 0 {
		note = count(s.done, "document")
	}
	if s.bar != nil {
		s.bar.Set(s.reached, note)
	}
}

func (s *status) closeBar() {
	if s.bar != nil {
		s.bar.Close()
		s.bar = nil
	}
}

// noteWarnings prints the first warning of each kind, and counts the rest.
func (s *status) noteWarnings(r batch.Result) {
	seen := map[string]bool{}
	for _, w := range r.Doc.Warnings {
		if seen[w.Code] {
			continue
		}
		seen[w.Code] = true
		if s.warned[w.Code]++; s.warned[w.Code] == 1 {
			s.codes = append(s.codes, w.Code)
			s.warn("%s: %s%s", r.Place, w.Message, flagAdvice[w.Code])
		}
	}
}

func (s *status) warn(format string, args ...any) {
	if !s.quiet {
		s.say("warning: "+format, args...)
	}
}

// note tells what an output leaves out, for the first few documents.
func (s *status) note(text string) {
	const most = 5
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.notes++; s.notes == most+1 {
		text = "more documents have parts that are not shown"
	}
	if !s.quiet && s.notes <= most+1 {
		s.say("%s", text)
	}
}

func (s *status) say(format string, args ...any) {
	if s.bar != nil && isTerminal(s.stderr) {
		_, _ = io.WriteString(s.stderr, "\r\x1b[K") // The bar draws itself again below.
	}
	report(s.stderr, format, args...)
}

// finish sums up a run that ended with err, and returns the command's error.
func (s *status) finish(err error) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.over = true // Work that was cancelled may still report.
	s.closeBar()
	if err != nil {
		return err
	}
	for _, code := range s.codes {
		if s.warned[code] > 1 && !s.quiet {
			s.say("%d of %d documents have the warning %s", s.warned[code], s.done, code)
		}
	}
	if s.done == 0 {
		s.warn("%s: no records here", strings.Join(s.sources.Paths, ", "))
	}
	if s.recalled > 0 && !s.quiet {
		s.say("resumed after %s", count(s.recalled, "document"))
	}
	switch {
	case s.failed > 0 && s.done > 1:
		return fmt.Errorf("%d of %d documents failed", s.failed, s.done)
	case s.failed > 0:
		return errReported
	}
	return nil
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
