package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"thence"
)

// The dearest forms of question. Each %s is the start of one of the text's lines.
var questionForms = []string{
	"When was it that %s?", "Did %s before %s?", "How long after %s did %s?", "How long did %s last?", "What happened after %s?", "What has already finished?",
}

// timeQuestions analyses a text once, and then times single questions. No two
// name the same line, so none gains from an earlier one but by chance.
func timeQuestions(path string) error {
	const rounds, phraseWords = 7, 8
	ctx := context.Background()
	text, errText := os.ReadFile(path)
	model, err := thence.Load("")
	if err = errors.Join(errText, err); err != nil {
		return err
	}
	doc, err := model.Analyze(ctx, thence.Input{Text: string(text), Date: "2019-12-31"})
	if err != nil {
		return err
	}
	named := 0
	ask := func(form string) (time.Duration, error) {
		for strings.Contains(form, "%s") {
			const stride = 7919 // a prime
			named++
			words := strings.Fields(doc.Lines[named*stride%len(doc.Lines)].Summary)
			form = strings.Replace(form, "%s", strings.Join(words[:min(len(words), phraseWords)], " "), 1)
		}
		start := time.Now()
		_, err := model.Answer(ctx, doc, form)
		return time.Since(start), err
	}
	first, err := ask("What happened before %s?")
	if err != nil {
		return err
	}
	fmt.Printf("  %.3f s  the first, which also loads the reader and indexes the text\n", first.Seconds())
	for _, form := range questionForms {
		times := make([]time.Duration, rounds)
		for i := range times {
			if times[i], err = ask(form); err != nil {
				return err
			}
		}
		slices.Sort(times)
		fmt.Printf("  %.3f s  (at most %.3f)  %s\n", times[rounds/2].Seconds(), times[rounds-1].Seconds(), strings.ReplaceAll(form, "%s", "X"))
	}
	return nil
}
