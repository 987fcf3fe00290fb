package layout

import (
	"strings"
	"time"

	"thence/document"
	"thence/internal/read/timex"
)

// banner is what a mail program writes above a message that it quotes.
var banner = pattern(`(?i)^(?:[-_]{2,} ?(?:original (?:message|appointment)|forwarded (?:message|by )|reply separator|inline attachment follows)|begin forwarded message:)`)

// strayField is left of a head too garbled to read. What follows it is someone else's.
var strayField = pattern(`(?:^|\s\s)(?:Subject|cc):(?:\s|$)`)

// findMessages takes the head of each message, and gives each line its voice. A
// head speaks for the lines below it that are as deeply quoted as its first.
func (s *sheet) findMessages() {
	top := s.filled(0, 1)
	var heads []head
	for i := range s.lines {
		if !s.isFree(i) {
			continue
		}
		h, ok := s.bannerAt(i)
		if !ok {
			h, ok = s.fieldsAt(i)
		}
		if !ok {
			h, ok = s.cellsAt(i)
		}
		if !ok {
			h, ok = s.attributionAt(i)
		}
		if !ok && len(heads) > 0 && strings.Contains(s.text(i), ":") && strayField().MatchString(s.text(i)) {
			h, ok = head{first: i, last: i, isReply: true}, true
		}
		if ok {
			s.take(h.first, h.last, document.Block{Kind: document.Furniture})
			h.block = len(s.found) - 1
			heads = append(heads, h)
		}
	}
	if len(heads) == 0 {
		return
	}
	voices, enclosing := []*voice{{}}, s.doc.Date // by depth
	for i := range s.lines {
		depth := s.lines[i].depth
		if len(heads) == 0 || i != heads[0].first {
			voices = reaching(voices, depth)
			s.lines[i].voice = voices[depth]
			continue
		}
		h := heads[0]
		heads = heads[1:]
		date := timex.InZone(headDate(h.date, timex.DateOrder(s.doc.DateOrder), enclosing), s.zone)
		v := &voice{speaker: h.from, date: date, quoted: i != top || h.isReply || depth > 0}
		if h.from != "" {
			b := &s.found[h.block]
			b.Kind, b.Speaker, b.Date, b.To, b.Subject = document.Message, v.speaker, v.date, strings.Join(h.to, "; "), h.subject
		}
		if !v.quoted {
			v.date = s.dateOfWriting(v.date)
		}
		if v.date != "" {
			enclosing = v.date
		}
		if body := s.filled(h.last+1, 1); body >= 0 && v.quoted && s.lines[body].depth > depth && h.isReply {
			depth = s.lines[body].depth
		}
		voices = append(reaching(voices, depth)[:depth], v)
		s.lines[i].voice = v
	}
}

// reaching adds unknown writers to voices until it has one for depth.
func reaching(voices []*voice, depth int) []*voice {
	for len(voices) <= depth {
		voices = append(voices, &voice{quoted: true})
	}
	return voices
}

// dateOfWriting settles between the document's date and that of the message
// which it is. A date that was given for another day wins.
func (s *sheet) dateOfWriting(sent string) string {
	if s.doc.Date == "" {
		s.doc.Date = sent
	}
	given, _ := timex.Bounds(s.doc.Date)
	own, known := timex.Bounds(sent)
	if known && (given.Start.Format(time.DateOnly) == own.Start.Format(time.DateOnly) || given.Start.Sub(own.Start).Abs() < time.Minute) {
		return sent
	}
	return s.doc.Date
}

// bannerAt reads a banner as a head that names no one, so that what follows is
// not taken for the words of whoever quotes it.
func (s *sheet) bannerAt(i int) (head, bool) {
	text := s.text(i)
	if !strings.ContainsAny(text[:1], "-_B") || !banner().MatchString(text) {
		return head{}, false
	}
	h := head{first: i, last: i, isReply: true}
	if !strings.HasSuffix(text, "--") && strings.HasSuffix(s.text(i+1), "--") && !banner().MatchString(s.text(i+1)) {
		h.last++
	}
	return h, true
}

var meridiem = pattern(`(?i)\d\s*[AP]M\b`)

// headDate reads the date of a message, which precedes that of the enclosing one.
func headDate(written string, order timex.DateOrder, enclosing string) string {
	if iso, err := timex.ParseMailDate(written, order); err == nil {
		return iso
	}
	monthFirst, _ := timex.ParseMailDate(written, timex.MonthFirst)
	dayFirst, _ := timex.ParseMailDate(written, timex.DayFirst)
	isLate := func(iso string) bool { return enclosing != "" && iso[:10] > enclosing[:10] }
	switch {
	case monthFirst == "" || dayFirst == "":
		return monthFirst + dayFirst
	case isLate(monthFirst) != isLate(dayFirst):
		return min(monthFirst, dayFirst)
	case meridiem().MatchString(written): // A twelve-hour clock goes with the month first.
		return monthFirst
	case enclosing == "" && !strings.Contains(written, "."):
		return monthFirst
	case enclosing == "":
		return dayFirst
	}
	return max(monthFirst, dayFirst)
}

// Own returns the top of a text, up to the first message that it quotes.
func Own(text string) string {
	const reach = 8000 // bytes
	s := newSheet(&document.Document{Text: text[:min(len(text), reach)]})
	s.findMessages()
	for _, l := range s.lines {
		if l.voice != nil && l.voice.quoted {
			return text[:l.Start]
		}
	}
	return text
}
