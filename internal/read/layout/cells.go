package layout

import "strings"

// sideField is a field that stands to the right of the sender.
var sideField = pattern(`(?:^|\s)(?:To|cc|bcc|Subject):`)

// cellsAt reads a head that Lotus Notes drew as a table, with the sender and the
// date in one cell and the fields in another. They stand side by side, or have
// been run into one line.
func (s *sheet) cellsAt(first int) (head, bool) {
	const mostLines = 16
	if !strings.Contains(s.text(first)+s.text(first+1), "To:") || s.text(first-1) != "" && s.isFree(first-1) {
		return head{}, false
	}
	var left, right []string
	last, column := first, 0
	for i := first; s.isFree(i) && i < first+mostLines; i++ {
		l, cut := s.lines[i], len(s.text(i))
		if at := sideField().FindStringIndex(l.text); at != nil {
			cut, column = at[0], l.indent+at[0]
		} else if gap := strings.Index(l.text, "    "); gap >= 0 {
			cut = gap
		} else if column > 0 && l.indent >= column {
			cut = 0
		}
		left, right, last = append(left, l.text[:cut]), append(right, l.text[cut:]), i
		if i == first && strings.Contains(l.text, "Subject:") {
			break
		}
	}
	squeezed := func(parts ...string) string { return strings.Join(strings.Fields(strings.Join(parts, " ")), " ") }
	m := notesSender().FindStringSubmatch(squeezed(left...))
	fields, subject, hasSubject := strings.Cut(squeezed(right...), "Subject:")
	to, hasTo := strings.CutPrefix(fields, "To:")
	if m == nil || !hasSubject || !hasTo || column == 0 {
		return head{}, false
	}
	to, _, _ = strings.Cut(to, " cc:")
	from, _, _ := strings.Cut(strings.ReplaceAll(m[1], " @", "@"), "Sent by:")
	h := head{first: first, last: last, isReply: true, from: nameOf(from), to: namesOf(squeezed(to)), date: m[2], subject: squeezed(subject)}
	return h, h.from != ""
}
