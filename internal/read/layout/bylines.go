package layout

import (
	"strings"

	"thence/document"
)

// byline heads a message that was copied from a chat's window: "Raj Mott  3:40 PM".
var byline = pattern(`^([\pL@][\pL.'’_ -]{1,38}?)(?:\s{2,}|\t| \[| [-–—] )(?:[\d/.-]{6,10},? )?\d\d?:\d\d(?:\pZ?[AP]M)?\]?\s*$`)

// bylineOf returns whom a line names, if it is a byline.
func bylineOf(text string) string {
	const longest = 70
	if len(text) > longest || !strings.Contains(text, ":") {
		return ""
	}
	if m := byline().FindStringSubmatch(text); m != nil && len(strings.Fields(m[1])) <= 3 {
		return m[1]
	}
	return ""
}

// findBylines takes the messages under bylines. Someone must speak twice, or it may be an agenda.
func (s *sheet) findBylines() {
	var heads []int
	spoken, isChat := map[string]bool{}, false
	for i, l := range s.lines {
		if name := bylineOf(l.text); name != "" && s.isFree(i) && s.isFree(i+1) && bylineOf(s.text(i+1)) == "" {
			heads, isChat = append(heads, i), isChat || spoken[name]
			spoken[name] = true
		}
	}
	if !isChat {
		return
	}
	for _, first := range heads {
		last := first + 1
		for s.isFree(last+1) && bylineOf(s.text(last+1)) == "" {
			last++
		}
		s.take(first, last, document.Block{Kind: document.Entry, Speaker: bylineOf(s.text(first))})
	}
}
