package export

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"strings"
	"time"
	"unicode/utf8"

	"thence/document"
)

const (
	icsDay    = "20060102"
	icsMoment = "20060102T150405"
)

// renderICS writes an iCalendar (RFC 5545) of the real events that have a date.
func renderICS(buf *bytes.Buffer, v view, _ Options, _ bool) error {
	writeICS(buf, "BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:-//Thence//Timeline//EN")
	for _, r := range v.rows {
		if !r.IsReal() || !r.When.IsBounded() {
			continue
		}
		// The stamp is required, and must not come from the clock.
		stamp := r.When.Start
		if v.written.IsBounded() {
			stamp = v.written.Start
		}
		p := r.places[0]
		uid := sha256.Sum256(fmt.Appendln(nil, p.Document, p.Characters.Start, p.Characters.End, p.Sentence))
		start, end := icsPeriod(r.When)
		writeICS(buf, "BEGIN:VEVENT", fmt.Sprintf("UID:%x@thence", uid[:16]), "DTSTAMP:"+stamp.UTC().Format(icsMoment)+"Z",
			"DTSTART"+start, "DTEND"+end, "SUMMARY:"+escapeICS(r.Summary), "DESCRIPTION:"+escapeICS(icsDescription(r)), "TRANSP:TRANSPARENT")
		if r.Status == document.Future {
			writeICS(buf, "STATUS:TENTATIVE")
		}
		writeICS(buf, "END:VEVENT")
	}
	writeICS(buf, "END:VCALENDAR")
	return nil
}

// icsPeriod returns what follows DTSTART and DTEND. A time without a zone
// floats, so that it reads as in the text wherever the calendar is opened.
func icsPeriod(w document.When) (start, end string) {
	format := func(t time.Time) string { return ":" + t.Format(icsMoment) }
	if isWholeDays(w) {
		format = func(t time.Time) string { return ";VALUE=DATE:" + t.Format(icsDay) }
	} else if w.Zoned {
		format = func(t time.Time) string { return ":" + t.UTC().Format(icsMoment) + "Z" }
	}
	return format(w.Start), format(w.End)
}

func isWholeDays(w document.When) bool {
	return w.Start.Format(time.TimeOnly) == "00:00:00" && w.End.Format(time.TimeOnly) == "00:00:00"
}

// icsDescription gives the sentence and its place. Some calendars show a
// description as HTML, so its angle brackets are swapped for look-alikes.
func icsDescription(r row) string {
	notes := append([]string{r.When.Label}, r.notes()...)
	text := strings.Join(notes, ", ") + "\n" + r.places[0].Sentence + "\n" + r.sources()
	return strings.NewReplacer("<", "‹", ">", "›").Replace(text)
}

func escapeICS(s string) string {
	return strings.NewReplacer(`\`, `\\`, ";", `\;`, ",", `\,`, "\n", `\n`).Replace(s)
}

// writeICS writes content lines, folded between characters at 75 bytes.
func writeICS(buf *bytes.Buffer, lines ...string) {
	for _, line := range lines {
		for room := 75; len(line) > room; room = 74 {
			for !utf8.RuneStart(line[room]) {
				room--
			}
			buf.WriteString(line[:room] + "\r\n ")
			line = line[room:]
		}
		buf.WriteString(line + "\r\n")
	}
}
