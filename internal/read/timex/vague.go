package timex

import "thence/document"

const (
	pastRef    = "PAST_REF"
	presentRef = "PRESENT_REF"
	futureRef  = "FUTURE_REF"
)

var vagueTimes = []struct {
	phrases list
	value   string
	support support
}{
	{"right now|now|currently|nowadays|these days|present - day|the present day|the time being", presentRef, certain},
	{"current|presently|the present|the moment|this time|this point", presentRef, doubtful},
	{"more recently|most recently|recently|lately|long ago|recent years|recent decades", pastRef, certain},
	{"recent months", "PXM", certain},
	{"recent weeks", "PXW", certain},
	{"recent days", "PXD", certain},
	{"a while|some time|a long time|a short time", "PXX", doubtful},
	{"the past|recent|previously|formerly|former|the time", pastRef, doubtful},
	{"the near future|the foreseeable future", futureRef, certain},
	{"the future|future|soon|a later date|the near term|the short term|the long term", futureRef, doubtful},
}

// vagueTime reads words that point at the past, present or future as a whole.
func (p *parser) vagueTime() (expression, bool) {
	first := p.at
	for _, v := range vagueTimes {
		if !p.accept(v.phrases) {
			continue
		}
		e := expression{kind: document.Date, value: v.value, support: v.support}
		if v.value[1] == 'X' {
			e.kind = document.Duration
		}
		if p.match(first, "the past|the future") > first && p.follows(first, "in|into") && p.endsPhrase() {
			e.support = certain
		}
		if p.follows(first, "as") && p.sees("as") || p.token(first).text == "soon" && p.sees("after|afterwards") {
			e.support = ruledOut
		}
		return e, true
	}
	return expression{}, false
}
