package layout

import "thence/document"

// Cut parts the sentences that run into or out of an entry, a head or furniture.
func Cut(doc *document.Document, sentences []document.Sentence) (cut []document.Sentence) {
	if len(doc.Blocks) == 0 {
		return sentences
	}
	apart := func(w document.Word) document.Span {
		if b := doc.BlockAt(w.Start); b.Kind == document.Entry || b.Kind == document.Message || b.Kind == document.Furniture {
			return b.Span
		}
		return document.Span{}
	}
	for _, s := range sentences {
		first := 0
		for i := 1; i < len(s); i++ {
			if apart(s[i]) != apart(s[i-1]) {
				cut, first = append(cut, s[first:i:i]), i
			}
		}
		cut = append(cut, s[first:])
	}
	return cut
}
