package layout

import (
	"slices"
	"strings"

	"thence/document"
	"thence/internal/english/segment"
)

var (
	closing = pattern(`(?i)^(?:(?:(?:with )?(?:best|kind|warm|warmest) )?(?:regards|wishes)|best|cheers|(?:many )?thanks(?: again)?|thank you|(?:yours )?(?:sincerely|faithfully)|(?:very truly )?yours(?: truly)?)[,.!]?$`)
	tagline = pattern(`(?i)^(?:sent (?:from|with|via) (?:my )?[\w ]{3,30}|get outlook for \w+|do you yahoo!\?|get your free .* at http\S+|[-_ ]*(?:<<[^<>]+>>\s*)+)$`)
	// disclaimer matches a sentence that only a disclaimer has, and sequel one that may go on with it.
	disclaimer = pattern(`(?is)\bif\s+(?:you\s+are|the\s+reader\s+.{0,30}is)\s+not\s+(?:the|an)\s+(?:(?:intended|named|designated)\s|addressee)|` +
		`\bif\s+you\s+(?:have\s+)?received?\s+this\s.{0,40}(?:in\s+error|by\s+mistake)|` +
		`^\W*(?:[\w ]{0,30}:\s*)?(?:the\s+(?:information|contents?)\s.{0,30})?this\s+(?:e-?mail|message|communication|transmission|electronic)\b.{0,120}\b(?:confidential|privileged|intended\s+(?:only|solely))`)
	sequel = pattern(`(?i)disclos|distribut|dissemin|\bcop(?:y|ie)|delete|notif|prohibit|recipient|addressee|virus|sender|liabilit|privileg|confidential|relied|e-?mail|^thank you\W*$`)
	// caseStamp is what the federal courts' filing system prints on each page.
	caseStamp = pattern(`\b(?:Appellate |USCA\d* )?Case:? #?[\w:-]*\d[\w:-]*(?:\s+(?:Document|Doc\.?|ECF No\.|Page|Date Filed|Filed|Entered|Entry ID|Page ?ID|DktEntry|ID):?\s*#?:?\s*\d[\d/:-]*(?: of \d+)?,?){2,}`)
)

// findSignatures takes what follows "-- ", and a closing with the short lines that end a message.
func (s *sheet) findSignatures() {
	const mostLines, longest = 30, 72
	for i, l := range s.lines {
		if l.voice == nil || !s.isFree(i) || len(l.text) > longest {
			continue
		}
		if tagline().MatchString(l.text) {
			s.take(i, i, document.Block{Kind: document.Furniture})
			continue
		}
		isMarked := l.text == "--" && strings.HasPrefix(s.doc.Text[l.End:], " ")
		if !isMarked && l.text != "--" && !closing().MatchString(l.text) {
			continue
		}
		last := i
		for next := s.filled(i+1, 1); s.isFree(next) && next < i+mostLines && s.lines[next].voice == l.voice; next = s.filled(next+1, 1) {
			if text := s.text(next); !isMarked && (len(text) > longest || isSaying(text)) {
				break
			}
			last = next
		}
		s.take(i, last, document.Block{Kind: document.Furniture})
	}
}

// isSaying tells words that may tell something from a name, a title or an address.
func isSaying(text string) bool {
	lower := 0
	for word := range strings.FieldsSeq(text) {
		if startsLower(word) && !strings.ContainsAny(word, "@/") && !slices.Contains([]string{"of", "and", "for", "the", "at", "to"}, word) {
			lower++
		}
	}
	return lower > 1 || lower == 1 && strings.ContainsAny(text[len(text)-1:], ".!?")
}

// findNotices takes disclaimers and case stamps, which may share a paragraph with other words.
func (s *sheet) findNotices() {
	for first, last := range s.runs(s.isFree) {
		start := s.lines[first].Start
		text := s.doc.Text[start:s.lines[last].End]
		var spans []document.Span
		if strings.Contains(text, "Filed") || strings.Contains(text, "DktEntry") {
			for _, at := range caseStamp().FindAllStringIndex(text, -1) {
				spans = append(spans, document.Span{Start: at[0], End: at[1]})
			}
		}
		if spans == nil {
			spans = disclaimers(text)
		}
		for _, span := range spans {
			s.found = append(s.found, document.Block{Kind: document.Furniture, Span: document.Span{Start: start + span.Start, End: start + span.End}})
		}
	}
}

func disclaimers(text string) (spans []document.Span) {
	lower := strings.ToLower(text)
	if !slices.ContainsFunc([]string{"intended", "confidential", "privileged", "error", "mistake"}, func(cue string) bool { return strings.Contains(lower, cue) }) {
		return nil
	}
	isOpen := false
	text = strings.NewReplacer(">", " ", "|", " ").Replace(text) // It may be quoted, or stand in a box.
	for _, sentence := range segment.Split(text) {
		span := sentence.Span()
		words := text[span.Start:span.End]
		switch starts := disclaimer().MatchString(words) && !strings.ContainsAny(words, `"“`); {
		case isOpen && (starts || sequel().MatchString(words)):
			spans[len(spans)-1].End = span.End
		case starts:
			spans, isOpen = append(spans, span), true
		default:
			isOpen = false
		}
	}
	return spans
}
