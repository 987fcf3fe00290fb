package timex

import "thence/document"

// support says how sure the grammar is that some words are a time.
type support int

const (
	certain  support = iota
	doubtful         // a time only if the tagger agrees
	fragment         // a time only as part of a longer expression
	ruledOut         // not a time, and neither is any part of it
)

// when is the conditional expression that Go lacks.
func when[T any](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}

// An expression is tokens [first, end) and their meaning: either a point, which
// the context resolves, or a kind and a value that need no context.
type expression struct {
	first, end int
	support    support

	point  *point
	kind   document.TimeType
	value  string
	length length // of a duration

	// joined is set on the later members of a range or list.
	joined bool
}

func (p *parser) span(e expression) document.Span {
	return document.Span{Start: p.token(e.first).Start, End: p.token(e.end - 1).End}
}

// scan returns the longest expressions from left to right. It keeps a doubtful
// one only if proposed says so.
func (p *parser) scan(proposed func(document.Span) bool) []expression {
	p.survey()
	var found []expression
	for p.at = 0; p.at < len(p.tokens); {
		first := p.at
		e, ok := p.expression()
		switch {
		case ok && (e.support == ruledOut || p.isCited(e)):
		case ok && (e.support == certain || proposed(p.span(e))):
			found = p.appendWithRange(found, e)
		default:
			p.at = first + 1
		}
	}
	return found
}

// expression reads the longest expression at the cursor.
func (p *parser) expression() (expression, bool) {
	first := p.at
	if !p.mayStart(first) || !p.startsClean(first) || p.hedgesClock() {
		return expression{}, false
	}
	e, ok := attempt(p, (*parser).modifiedPoint)
	end := p.at
	p.at = first
	// A point wins a tie unless it is in doubt.
	if other, found := longest(p, (*parser).set, (*parser).duration, (*parser).vagueTime); found && (p.at > end || p.at == end && e.support != certain) {
		e, ok, end = other, true, p.at
	}
	p.at = end
	e.first, e.end = first, p.at
	if ok && e.point != nil && e.point.explicitEra {
		p.ancient = e.point.year
	}
	return e, ok && p.endsClean()
}

// mayStart reports whether an expression can begin at token i.
func (p *parser) mayStart(i int) bool {
	t := p.token(i)
	return t.alphanumeric() || t.text == "'" || t.text == "~"
}
