package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"

	"thence/internal/lab/corpus"
)

// A sample is a record and the answer that it must get.
type sample struct {
	record, want []byte
	words        int
}

// So many different short texts are sent, each of at least so many words.
const shortTexts, shortWords = 32, 250

// prepare joins the narratives that come with Thence into texts, and has the
// command line say what their answers are.
func prepare(ctx context.Context, program string, longWords int) (short, long []sample, err error) {
	set, err := corpus.Load("", "narratives", corpus.Train)
	if err != nil {
		return nil, nil, err
	}
	docs := set.Documents
	var samples []sample
	next := 0
	for _, size := range append(slices.Repeat([]int{shortWords}, shortTexts), longWords) {
		var parts []string
		words, date := 0, docs[next%len(docs)].Date
		for ; words < size; next++ {
			text := docs[next%len(docs)].Text
			parts, words = append(parts, text), words+len(strings.Fields(text))
		}
		record, _ := json.Marshal(map[string]any{"id": len(samples), "text": strings.Join(parts, "\n\n"), "date": date}) // These cannot fail.
		samples = append(samples, sample{record: append(record, '\n'), words: words})
	}

	var records bytes.Buffer
	for _, s := range samples {
		records.Write(s.record)
	}
	cmd := exec.CommandContext(ctx, program, "timeline", "--format", "jsonl", "--quiet")
	cmd.Stdin, cmd.Stderr = &records, os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return nil, nil, fmt.Errorf("%s timeline: %w", program, err)
	}
	for i, line := range bytes.SplitAfterN(out, []byte("\n"), len(samples)) {
		samples[i].want = line
	}
	return samples[:shortTexts], samples[shortTexts:], nil
}

func meanWords(samples []sample) int {
	sum := 0
	for _, s := range samples {
		sum += s.words
	}
	return sum / len(samples)
}

// start runs a server with its default settings on a free port of loopback.
func start(ctx context.Context, program string) (url string, stop func(), err error) {
	cmd := exec.CommandContext(ctx, program, "serve", "--addr", "127.0.0.1:0")
	stdout, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return "", nil, err
	}
	stop = func() { _, _ = cmd.Process.Kill(), cmd.Wait() } // It has nothing to save.
	line, _ := bufio.NewReader(stdout).ReadString('\n')
	at := strings.Index(line, "http://")
	if at < 0 {
		stop()
		return "", nil, errors.New("the server did not start")
	}
	return strings.TrimSpace(line[at:]), stop, nil
}
