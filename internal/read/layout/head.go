package layout

import (
	"cmp"
	"slices"
	"strings"
)

// A head says who sent a message, to whom, when and about what.
type head struct {
	first, last   int // lines
	block         int // among those found
	from          string
	to            []string
	date, subject string // as written
	isReply       bool   // its form shows that another message quotes it
}

var (
	field = pattern(`^\*{0,2}([A-Za-z][\w-]*(?: by)?)\*{0,2}:\*{0,2}\s*(.*)$`)
	// notesSender is how Lotus Notes opens a head: "Tom Vane on 11/30/2001 05:58 PM".
	notesSender = pattern(`^(?:.*\bFrom:)?\s*(\S.*?)(?:\s+on)?\s+(\d\d?[/.]\d\d?[/.]\d{2,4}\s+\d\d?:\d\d(?::\d\d)?(?:\s*[AP]M)?(?: [A-Z]{3})?)(?:\s+(?:Please respond to|Sent by:).*)?$`)
	// attribution is "On 9 January 2024 at 08:15, Lev Oram <lev@example.org> wrote:".
	attribution = pattern(`^(?:-+ ?)?(?:On|At) (.*\d:\d\d(?::\d\d)?(?:[ \pZ]?[APap]\.?[Mm]\.?)?(?: [\d/]{6,10})?(?: ?\(?(?:[A-Z]{1,4}T|UTC)\)?)?(?: ?[+-]\d\d?:?\d*)?|.*\d{4}|.*\d/\d\d|\w+day),? (\S.*?),? wrote:$`)
	// namedFirst is "Lev Oram <lev@example.org> wrote on 9 January 2024:", with or without the date.
	namedFirst = pattern(`^(?:--- )?(\S.*?@\S+) (?:wrote|writes)(?: on (.+?))?:$`)
	// aolReply is "In a message dated 11/13/01 11:10:20 PM Pacific Standard Time, lev@example.org writes:".
	aolReply   = pattern(`^In a message dated (.+?)(?:(?: [A-Z][a-z]+)+ Time)?, (\S+) writes:$`)
	notesReply = pattern(`^(\S.*?) (\d\d?/\d\d?/\d{2,4} \d\d?:\d\d ?[AP]M) >>>$`)
)

var (
	mainFields  = []string{"from", "to", "date", "sent", "subject"}
	otherFields = []string{
		"cc", "bcc", "re", "reply-to", "importance", "attachments", "sensitivity", "when", "where", "sent by",
		"message-id", "return-path", "received", "delivered-to", "mime-version", "references", "in-reply-to", "sender",
	}
)

// fieldAt returns the name, in lower case, and the value of the header field on line i.
func (s *sheet) fieldAt(i int) (name, value string) {
	if text := s.text(i); !s.isFree(i) || !strings.Contains(text[:min(len(text), 40)], ":") {
		return "", ""
	}
	m := field().FindStringSubmatch(s.text(i))
	if m == nil {
		return "", ""
	}
	name = strings.ToLower(m[1])
	if slices.Contains(mainFields, name) || slices.Contains(otherFields, name) || strings.Contains(name, "-") {
		return name, m[2]
	}
	return "", ""
}

// fieldsAt reads a head of fields, as RFC 5322, Outlook, Notes and memos write them.
func (s *sheet) fieldsAt(first int) (head, bool) {
	const mostFields = 200
	name, value := s.fieldAt(first)
	h, fields := head{first: first, last: first}, map[string]string{}
	if name == "" {
		return h, false
	}
	for range mostFields {
		for end := s.fieldEnd(h.last, name); h.last < end; h.last++ {
			value += " " + s.text(h.last+1)
		}
		fields[name] = cmp.Or(fields[name], strings.TrimSpace(value))
		next := s.filled(h.last+1, 1)
		name, value = s.fieldAt(next)
		_, seen := fields[name]
		_, hasSubject := fields["subject"]
		isApart := next > h.last+1
		if name == "" || seen && slices.Contains(mainFields, name) ||
			isApart && (seen || strings.Contains(name, "-") || hasSubject && fields["from"] != "" && fields["date"]+fields["sent"] != "" && name != "to") {
			break
		}
		h.last = next
	}
	from, to := fields["from"], fields["to"]
	h.date, h.subject = cmp.Or(fields["sent"], fields["date"]), strings.Join(strings.Fields(cmp.Or(fields["subject"], fields["re"])), " ")
	_, hasTo := fields["to"]
	_, hasSubject := fields["subject"]
	if h.date == "" && hasTo {
		if sender, ok := s.senderAbove(&h, from); ok {
			from, h.isReply = sender, true
		}
	}
	// An archive may keep bare addresses in the fields, and the names beside them.
	h.from, h.to = nameOf(cmp.Or(fields["x-from"], from)), namesOf(cmp.Or(fields["x-to"], to))
	isMail := hasSubject || h.subject != "" || fields["sent"] != "" || strings.Contains(from, "@") // "From: Leeds", "To: York" is a journey.
	return h, h.from != "" && isMail && (h.date != "" || hasTo)
}

// fieldEnd returns the last line of the field that starts on line i.
func (s *sheet) fieldEnd(i int, name string) int {
	const mostLines, fullLine = 200, 60
	end := i
	for ; end < i+mostLines && s.isFree(end+1) && !banner().MatchString(s.text(end+1)); end++ {
		if next, _ := s.fieldAt(end + 1); next != "" {
			if name == "subject" && end > i+1 {
				break
			}
			return end
		}
	}
	isList := name == "to" || name == "cc" || name == "bcc"
	if after, _ := s.fieldAt(s.filled(end+1, 1)); after == "subject" && name != "subject" && (isList || end <= i+2) || after == "sent" && name == "from" && end <= i+3 {
		return end
	}
	if end == i+1 && (s.lines[end].indent > s.lines[i].indent || name == "subject" && len(s.text(i)) >= fullLine && len(s.text(end)) < fullLine/2) {
		return end
	}
	return i
}

// senderAbove finds the sender and the date in the From field, or in the lines above the fields.
func (s *sheet) senderAbove(h *head, from string) (string, bool) {
	const mostLines = 5
	text, first := from, h.first
	for range mostLines {
		m := notesSender().FindStringSubmatch(text)
		isCut := m != nil && from == "" && s.isFree(first-1) && (m[1] == "on" || strings.HasPrefix(m[1], "<") || strings.HasPrefix(m[1], "Sent by:"))
		if m != nil && !isCut {
			h.first, h.date = first, strings.Join(strings.Fields(m[2]), " ")
			sender, _, _ := strings.Cut(m[1], "Sent by:")
			return sender, len(m[1]) < 200
		}
		if first = s.filled(first-1, -1); from != "" || !s.isFree(first) {
			break
		}
		text = strings.TrimSpace(s.text(first) + " " + text)
	}
	return "", false
}

// attributionAt reads the line, which may be wrapped, that a reply puts above a quotation.
func (s *sheet) attributionAt(i int) (head, bool) {
	const longest = 250
	h, text := head{first: i, last: i, isReply: true}, s.text(i)
	opens := strings.HasPrefix(text, "On ") || strings.HasPrefix(text, "--- ") || strings.HasPrefix(text, "In a message dated ")
	if opens && !strings.HasSuffix(text, ":") && s.isFree(i+1) && !strings.HasPrefix(s.text(i+1), "On ") {
		text, h.last = text+" "+s.text(i+1), i+1
	}
	if len(text) > longest || !strings.HasSuffix(text, ":") && !strings.HasSuffix(text, ">>>") {
		return h, false
	}
	if m := notesReply().FindStringSubmatch(text); m != nil {
		h.from, h.date, h.isReply = nameOf(m[1]), m[2], true
		s.lines[i].depth = max(0, s.lines[i].depth-len(">>>")) // They are its brackets, and quote nothing.
		return h, true
	}
	body := s.filled(h.last+1, 1)
	isQuoted := body >= 0 && s.lines[body].depth > s.lines[i].depth
	if m := aolReply().FindStringSubmatch(text); m != nil {
		if isQuoted { // The answer follows the quotation, so without marks there is no telling whose words are whose.
			h.from, h.date = nameOf(m[2]), m[1]
		}
		return h, true
	}
	if m := attribution().FindStringSubmatch(text); m != nil {
		// Prose says "On 3 May 2020, the judge wrote:" too, but with no address, clock or quotation marks.
		h.from, h.date = nameOf(m[2]), m[1]
		return h, h.from != "" && (strings.Contains(m[2], "@") || isQuoted || strings.Contains(m[1], ":") && isName(m[2]))
	}
	if m := namedFirst().FindStringSubmatch(text); m != nil && !strings.Contains(m[1], ". ") {
		h.from, h.date = nameOf(m[1]), m[2]
		return h, h.from != ""
	}
	return h, false
}
