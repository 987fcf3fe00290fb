package ask

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode"

	"thence/document"
	"thence/internal/english/lexicon"
	"thence/internal/english/segment"
	"thence/internal/model/builtin"
	"thence/internal/read/timex"
	"thence/internal/solve/chronology"
)

var (
	closedClasses = map[string]lexicon.List{
		"AUX":  "did do will might could was were is has have had been be",
		"DET":  "the a an which",
		"PRON": "what who he she it him his her anything me",
		"ADP":  "before after during in on at to of by between from until since for while prior as over",
		"ADV":  "when how why long right just not then still already ago and but or yet many much please",
		"ADJ":  "first last second same ongoing",
		"VERB": "happen buy resist appear fail refuse miss end come tell pass sell hire sue go",
	}
	irregularVerbs = map[string]string{"bought": "buy", "came": "come", "was": "be", "were": "be", "is": "be", "has": "have", "had": "have", "began": "begin", "said": "say"}
)

// tagged stands in for the model. All words hang on the first verb, but a
// preposition hangs on the next noun.
func tagged(text string) []document.Sentence {
	sentences := segment.Split(text)
	for _, s := range sentences {
		for i := range s {
			tag(&s[i], i)
		}
		root := max(0, slices.IndexFunc(s, func(w document.Word) bool { return w.POS == "VERB" }))
		for i, w := range s {
			s[i].Head, s[i].Rel = root, "dep"
			switch next := slices.IndexFunc(s[i:], func(w document.Word) bool { return w.POS == "NOUN" }); {
			case i == root:
				s[i].Head = document.Root
			case w.POS == "ADP" && next > 0:
				s[i].Head, s[i].Rel = i+next, "case"
			case lexicon.List("NOUN PROPN PRON").Has(w.POS):
				s[i].Rel = choose(i < root, "nsubj", "obj")
			}
		}
	}
	return sentences
}

func tag(w *document.Word, index int) {
	lower := strings.ToLower(w.Text)
	w.Lemma, w.POS = lower, "NOUN"
	if lemma, ok := irregularVerbs[lower]; ok {
		w.Lemma, w.POS = lemma, "VERB"
	}
	if strings.HasSuffix(lower, "ed") || strings.HasSuffix(lower, "ing") {
		w.POS = "VERB"
	}
	if strings.HasSuffix(lower, "ed") || lexicon.List("did was bought came").Has(lower) {
		w.Tag = "VBD"
	}
	if lexicon.List("days events").Has(lower) {
		w.Tag = "NNS"
	}
	if first := rune(w.Text[0]); index > 0 && unicode.IsUpper(first) {
		w.POS = "PROPN"
	} else if unicode.IsPunct(first) {
		w.POS = "PUNCT"
	}
	for pos, words := range closedClasses {
		if words.Has(lower) {
			w.POS = pos
		}
	}
}

// story builds a document. An event is "word|summary|status|earliest|latest|source",
// in text order. The timeline and the relations name events by their numbers.
func story(text, date string, events []string, timeline []int, relations ...document.Relation) *document.Document {
	doc := &document.Document{Text: text, Date: date, Sentences: tagged(text), Relations: relations}
	timex.Annotate(doc, doc.Sentences, nil)
	end := 0
	for i, spec := range events {
		f := strings.Split(spec+"||||", "|")
		start := end + strings.Index(text[end:], f[0])
		end = start + len(f[0])
		doc.Events = append(doc.Events, document.Event{
			ID: fmt.Sprint("e", i+1), Span: document.Span{Start: start, End: end}, Text: f[0], Summary: f[1],
			Class: document.Occurrence, Status: document.Status(f[2]), Earliest: f[3], Latest: f[4], AttributedTo: f[5], Worth: document.Key,
		})
	}
	for _, n := range timeline {
		doc.Timeline = append(doc.Timeline, []string{fmt.Sprint("e", n)})
	}
	doc.ReadDates()
	doc.Lines = chronology.Lines(doc)
	return doc
}

// ready gives the documents the built-in networks.
func ready(opts Options, docs ...*document.Document) *Text {
	m, err := builtin.Or("")
	if err != nil {
		panic(err)
	}
	opts.Forms, opts.Matcher = m.Forms.Model, m.Finder.Model
	return NewText(opts, docs...)
}

func relation(from string, kind document.RelationType, to string, confidence float64) document.Relation {
	return document.Relation{From: from, To: to, Type: kind, Confidence: confidence}
}

// depot has an order that is known by relations (bought, fire), one that is known
// by dates (fire, arrested), and one that is only guessed (the two hirings).
func depot(opts Options) *Text {
	doc := story(`The fire destroyed a depot on 3 July. Novak bought petrol a week before the blaze.
A guard died during the fire. Police arrested Novak on Wednesday. He did not resist. He will appear in court in October.
The inquiry is continuing. The owner might sue. The owner hired a lawyer. Novak hired a detective after the scandal.`, "2024-09-12",
		[]string{
			"fire|The fire at the depot|happened|2024-07-03|2024-07-03",
			"bought|Novak bought petrol|happened||2024-07-03|prosecutors",
			"died|A guard died|happened|2024-07-03|2024-07-03",
			"arrested|Police arrested Novak|happened|2024-09-11|2024-09-11",
			"resist|He did not resist|negated",
			"appear|He will appear in court|future|2024-10-01|2024-10-31",
			"inquiry|The inquiry is continuing|ongoing|2024-07-04",
			"sue|The owner might sue|hypothetical",
			"hired|The owner hired a lawyer|happened",
			"hired|Novak hired a detective|happened",
		},
		[]int{2, 1, 3, 7, 9, 10, 4, 5, 8, 6},
		relation("e2", document.Before, "e1", 0.95), relation("e1", document.Includes, "e3", 0.85),
		relation("t1", document.Includes, "e1", 0.95), relation("e4", document.StartsBefore, "e5", 0.7))
	return ready(opts, doc)
}

func answer(t testing.TB, text *Text, question string) document.Answer {
	t.Helper()
	a, err := text.Answer(t.Context(), question, slices.Concat(tagged(question)...))
	if err != nil {
		t.Fatal(err)
	}
	return a
}

// gist is an answer's kind and events, with "?" after those that a list guesses.
func gist(a document.Answer) string {
	words := []string{string(a.Kind)}
	for _, f := range a.Events {
		words = append(words, f.Text+choose(isKnown(f.Confidence) || a.Kind != document.AnswerEvents, "", "?"))
	}
	return strings.Join(words, " ")
}
