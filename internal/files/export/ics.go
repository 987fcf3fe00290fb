package export

import (
	"bytes"
	"cmp"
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
func renderICS(buf *bytes.Buffer, v view, opts Options, _ bool) error {
	v = v.dated()
	writeICS(buf, "BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:-//Thence//Timeline//EN")
	if omissions := v.omissions(); len(omissions) > 0 {
		opts.tell(v.title, omissions)
		writeICS(buf, "X-WR-CALDESC:"+escapeICS(withoutTags(strings.Join(omissions, " "))))
	}
	if len(v.rows) == 0 { // A calendar must hold something, and this adds nothing to anyone's.
		writeICS(buf, "BEGIN:VTIMEZONE", "TZID:UTC", "BEGIN:STANDARD", "DTSTART:19700101T000000",
			"TZOFFSETFROM:+0000", "TZOFFSETTO:+0000", "END:STANDARD", "END:VTIMEZONE")
	}
	told := map[string]int{}
	for _, r := range v.rows {
		// The stamp is required, and must not come from the clock.
		stamp := r.When.Start
		if v.written.IsBounded() {
			stamp = v.written.Start
		}
		// An event is known by its words and its date, wherever its file lies.
		start, end := icsPeriod(r.When)
		p := r.places[0]
		key := fmt.Sprintln(start, end, p.Event.Text, cmp.Or(p.Sentence, r.Summary))
		told[key]++
		uid := sha256.Sum256(fmt.Append(nil, key, told[key]))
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

// icsDescription gives the sentence and its place.
func icsDescription(r row) string {
	notes := append([]string{r.When.Label}, r.notes()...)
	return withoutTags(strings.Join(notes, ", ") + "\n" + r.places[0].Sentence + "\n" + r.sources())
}

// withoutTags swaps angle brackets for look-alikes, since some calendars show a description as HTML.
func withoutTags(s string) string { return strings.NewReplacer("<", "‹", ">", "›").Replace(s) }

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
