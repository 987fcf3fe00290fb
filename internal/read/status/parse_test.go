package status

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"thence/document"
	"thence/internal/english/inflect"
	"thence/internal/english/lexicon"
)

// described builds a document, written on 2024-09-12, from parsed sentences
// and gives its events their statuses. A word is text/TAG/rel/head, where head is the text
// of another word. "*" before it marks an event, "=lemma" may follow its text,
// and "@value" after it puts it in a time expression.
func described(t *testing.T, parses ...string) *document.Document {
	t.Helper()
	doc := &document.Document{Date: "2024-09-12"}
	var sentences []document.Sentence
	for _, parse := range parses {
		var sentence document.Sentence
		var heads []string
		for token := range strings.FieldsSeq(parse) {
			word, head := addWord(doc, token)
			sentence, heads = append(sentence, word), append(heads, head)
		}
		for i, head := range heads {
			sentence[i].Head = slices.IndexFunc(sentence, func(w document.Word) bool { return w.Text == head })
			if sentence[i].Head < 0 && head != "" {
				t.Fatalf("no word %q in %s", head, parse)
			}
		}
		sentences = append(sentences, sentence)
	}
	doc.Sentences = sentences
	Set(doc)
	return doc
}

func addWord(doc *document.Document, token string) (word document.Word, head string) {
	token, isEvent := strings.CutPrefix(token, "*")
	token, value, isTime := strings.Cut(token, "@")
	fields := append(strings.Split(token, "/"), "")
	text, lemma, hasLemma := strings.Cut(fields[0], "=")
	tag, rel := fields[1], fields[2]
	if !hasLemma {
		lemma = append(inflect.Bases(strings.ToLower(text), tag), strings.ToLower(text))[0]
	}
	if doc.Text != "" && !lexicon.List(`, . ? ” 's n't`).Has(text) && !strings.HasSuffix(doc.Text, "“") {
		doc.Text += " "
	}
	span := document.Span{Start: len(doc.Text), End: len(doc.Text) + len(text)}
	doc.Text += text
	if isEvent {
		doc.Events = append(doc.Events, document.Event{ID: fmt.Sprint("e", len(doc.Events)+1), Span: span, Text: text})
	}
	if last := len(doc.Times) - 1; isTime && last >= 0 && doc.Times[last].Value == value {
		doc.Times[last].End = span.End
	} else if isTime {
		kind := document.Date
		if value[0] == 'P' {
			kind = document.Duration
		}
		doc.Times = append(doc.Times, document.Time{Span: span, Text: text, Type: kind, Value: value})
	}
	return document.Word{Span: span, Text: text, Lemma: lemma, POS: partOfSpeech(tag, rel), Tag: tag, Rel: rel}, fields[3]
}

func partOfSpeech(tag, rel string) string {
	if strings.HasPrefix(rel, "aux") || rel == "cop" {
		return "AUX"
	}
	if tag == "IN" && rel == "mark" {
		return "SCONJ"
	}
	for _, pair := range strings.Fields("NNP:PROPN NN:NOUN VB:VERB JJ:ADJ RB:ADV PRP:PRON WP:PRON WDT:PRON DT:DET IN:ADP CD:NUM CC:CCONJ") {
		if prefix, pos, _ := strings.Cut(pair, ":"); strings.HasPrefix(tag, prefix) {
			return pos
		}
	}
	return "X"
}
