package layout

import (
	"slices"
	"strings"

	"thence/document"
	"thence/internal/read/timex"
)

var (
	// opener may precede a stamp: a bullet, a bracket, a level, syslog's priority, a structured log's key, or a web server's client.
	opener = pattern(`^(?:[\w.:-]+ - \S+ \[|(?:level=\w+ |\{"level": ?"\w+", ?)?\{?"?(?:time|ts|@?timestamp)"?(?:=|": ?|:")"?|<\d{1,3}>(?:1 )?|\d{1,3}[.)] )?(?:[-–*+•◦|_~\x60\[(\s]|(?:TRACE|DEBUG|INFO|NOTICE|WARN(?:ING)?|ERROR|FATAL|CRITICAL)\b[\]:]?)*`)
	// webClient is who made a request, in the Common Log Format.
	webClient = pattern(`^([\w.:-]+) - \S+ \[`)
	// closer may follow one.
	closer = pattern(`^(?:",?)?(?: \([^()]*\d:\d\d[^()]*\))?(?:[*_\x60\])|:–—\pZ\pC]|-+(?:\s|$)|\.{2,}|->)*`)
	// label is who speaks: "<raj> ", "Raj Mott: " or "web1 sshd[12]: ".
	label = pattern(`^(?:<[@+]?([^\s<>]{1,30})> |\*{0,2}([^\s:"][^:"\n]{0,39}?)\*{0,2}:\*{0,2}(?:\s|$))`)
	// chatNotice is what a chat program says itself.
	chatNotice = pattern(`(?i)^(?:[^:]+: )?\pC?(?:<media omitted>|(?:image|video|audio|sticker|gif|document) omitted|this message was deleted\.?|you deleted this message\.?|messages (?:and calls|to this \w+) are .*end-to-end encrypt.*)$`)
)

// joiners go on with a sentence whose first words are a time: "10:30 was too late".
var joiners = strings.Fields("on at in of to and or but when is was were had has that until local time this the next saw came found seems")

// A stamped line opens with a time of day.
type stamped struct {
	timex.Stamp
	line        int
	words       int  // the byte of the line at which they start
	isSeparated bool // from the stamp, by more than a space
	isChat      bool
}

func readStamp(text string) (stamped, bool) {
	const reach = 60 // bytes, within which a clock's digits lie
	if !strings.ContainsAny(text[:min(len(text), reach)], "0123456789") {
		return stamped{}, false
	}
	before := opener().FindString(text)
	stamp, ok := timex.LeadingStamp(text[len(before):])
	if !ok {
		return stamped{}, false
	}
	after := closer().FindString(text[len(before)+stamp.Length:])
	return stamped{
		Stamp: stamp, words: len(before) + stamp.Length + len(after), isSeparated: strings.Trim(after, " ") != "",
		isChat: strings.HasSuffix(before, "[") || after == " - " && before == "" && strings.Contains(text[:stamp.Length], ", "),
	}, true
}

// Words returns the part of an entry that follows its stamp.
func Words(text string, entry document.Block) document.Span {
	if stamp, ok := readStamp(text[entry.Start:entry.End]); ok {
		entry.Start += stamp.words
	} else if first, _, _ := strings.Cut(text[entry.Start:entry.End], "\n"); bylineOf(first) != "" {
		entry.Start += len(first)
	}
	return entry.Span
}

// findEntries takes the lines that open with a timestamp, with those that continue them.
func (s *sheet) findEntries() {
	var all []stamped
	for i := range s.lines {
		if stamp, ok := readStamp(s.text(i)); ok && s.isFree(i) {
			stamp.line = i
			if s.opensEntry(stamp, len(all) > 0 && s.isUnbroken(all[len(all)-1].line, i)) {
				all = append(all, stamp)
			}
		}
	}
	if len(all) == 1 && (!all[0].HasDay || !all[0].isChat && !startsWithDigit(s.text(all[0].line))) {
		return // One time does not make a log.
	}
	for n, stamp := range all {
		next := len(s.lines)
		if n+1 < len(all) {
			next = all[n+1].line
		}
		words := s.text(stamp.line)[stamp.words:]
		b := document.Block{Kind: document.Entry, Speaker: speakerOf(words, stamp.isChat)}
		if m := webClient().FindStringSubmatch(s.text(stamp.line)); m != nil {
			b.Speaker = m[1]
		}
		if stamp.isChat && chatNotice().MatchString(words) {
			b.Kind = document.Furniture
		}
		s.take(stamp.line, s.entryEnd(stamp, next, stamp.isChat && b.Speaker != ""), b)
	}
}

// isUnbroken reports whether line i follows another closely, in one paragraph.
func (s *sheet) isUnbroken(other, i int) bool {
	const reach = 50
	return i-other < reach && !slices.ContainsFunc(s.lines[other:i], func(l line) bool { return l.text == "" })
}

// opensEntry tells a stamp from a heading, a timetable, and prose that happens to start with a time.
func (s *sheet) opensEntry(stamp stamped, inLog bool) bool {
	const fullLine = 55
	l, above := s.lines[stamp.line], s.text(stamp.line-1)
	words := l.text[stamp.words:]
	first, _, _ := strings.Cut(words, " ")
	switch host := s.doc.BlockAt(l.Start); {
	case host.Kind == document.Heading || host.Kind == document.Furniture || host.Kind == document.Footnote:
		return false
	case l.voice != nil && (!stamp.HasYear || !strings.ContainsAny(l.text[:stamp.words], "-[")): // In mail, other times are plans.
		return false
	case words == "":
		isItem := host.Kind == document.ListItem || strings.ContainsAny(l.text[:1], "-*+")
		return s.isFree(stamp.line+1) && (isItem && !strings.HasSuffix(l.text, "*") || s.lines[stamp.line+1].indent > l.indent)
	case stamp.isSeparated:
		return true
	case !strings.HasPrefix(l.text[stamp.words-1:], " ") || strings.ContainsAny(words[:1], ",.;"):
		return false
	case slices.Contains(joiners, first) && (!stamp.HasYear || !inLog):
		return false
	}
	isWrapped := !inLog && len(above) >= fullLine && !strings.ContainsAny(above[len(above)-1:], ".:!?") && startsWithDigit(l.text)
	return !isWrapped || stamp.HasYear && !startsLower(words)
}

// entryEnd returns the last line of an entry. What someone says in a chat runs up to the next stamp.
func (s *sheet) entryEnd(stamp stamped, next int, isSaid bool) int {
	const longestSaying = 40 // lines
	if last := s.filled(next-1, -1); isSaid && next < len(s.lines) && last >= stamp.line && last-stamp.line < longestSaying &&
		!slices.ContainsFunc(s.lines[stamp.line:last+1], func(l line) bool { return l.taken || s.doc.BlockAt(l.Start).Kind == document.Heading }) {
		return last
	}
	end := stamp.line
	for ; end+1 < next && s.isFree(end+1); end++ {
		above, below := s.text(end), s.lines[end+1]
		isIndented := below.indent > s.lines[stamp.line].indent || s.doc.BlockAt(below.Start).Kind == document.ListItem
		isItem := strings.HasPrefix(below.text, "- ") || strings.HasPrefix(below.text, "* ") || strings.HasPrefix(below.text, "|")
		isOver := strings.ContainsAny(above[len(above)-1:], ".!?") && !startsLower(below.text)
		if isItem && !isIndented || !isIndented && !isSaid && (isOver || startsWithDigit(below.text)) || below.voice != s.lines[stamp.line].voice {
			break
		}
	}
	return end
}

// speakerOf returns who says the words of an entry. Outside a chat, "Alert: disk full" names no one.
func speakerOf(words string, isChat bool) string {
	m := label().FindStringSubmatch(words)
	if m == nil {
		return ""
	}
	if m[1] != "" {
		return m[1]
	}
	name, count := strings.TrimFunc(m[2], isSpace), len(strings.Fields(m[2]))
	isShouted := name == strings.ToUpper(name) && startsUpper(name)
	isProgram := count <= 2 && strings.HasSuffix(name, "]") && !strings.HasPrefix(name, "[")
	if !isShouted && (isChat && count <= 5 && !strings.HasPrefix(name, "[") || count > 1 && isName(name) || count == 1 && strings.HasPrefix(name, "@")) || isProgram {
		return name
	}
	return ""
}

func startsWithDigit(s string) bool { return s != "" && s[0] >= '0' && s[0] <= '9' }
