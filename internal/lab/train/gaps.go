package train

import (
	"io"
	"slices"

	"thence/document"
	"thence/internal/lab/corpus"
	"thence/internal/pipeline"
)

// warnOfGaps says what steps will not teach.
func warnOfGaps(steps [][]*example, log io.Writer) {
	linked, learned := map[*corpus.Document]bool{}, map[*corpus.Link]bool{}
	hasEvents, links := false, 0
	seen := map[*example]bool{}
	for _, e := range slices.Concat(steps...) {
		if seen[e] {
			continue
		}
		seen[e] = true
		hasEvents = hasEvents || e.gold.HasEvents
		if !linked[e.gold] {
			linked[e.gold], links = true, links+len(e.gold.Links)
		}
		inside := map[string]bool{document.CreationTimeID: true}
		for _, event := range pipeline.Events(e.doc, e.sentences, e.lo, e.hi) {
			inside[event.ID] = true
		}
		for _, time := range pipeline.Times(e.doc, e.sentences, e.lo, e.hi) {
			inside[time.ID] = true
		}
		for i, link := range e.gold.Links {
			if inside[link.From] && inside[link.To] {
				learned[&e.gold.Links[i]] = true
			}
		}
	}
	if len(learned) < links {
		say(log, "%d of %d labelled pairs lie in no passage that the run reads: see training.passage_tokens", links-len(learned), links)
	}
	if !hasEvents || links == 0 {
		say(log, "warning: the data marks no events or no relations, so the model will parse but its timelines will be meaningless")
	}
}
