package main

import (
	"io"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"thence"
	"thence/document"
)

func TestTheLibraryGivesWhatTheCommandDoes(t *testing.T) {
	const samples = "../../internal/files/ingest/testdata/"
	paths := []string{samples + "fire.pdf", samples + "fire.eml", samples + "fire.docx"}
	model, err := thence.Load("")
	if err != nil {
		t.Fatal(err)
	}
	var docs []*document.Document
	for in, err := range thence.Read(t.Context(), thence.ReadOptions{}, paths...) {
		if err != nil {
			t.Fatal(err)
		}
		doc, err := model.Analyze(t.Context(), in)
		if err != nil {
			t.Fatal(err)
		}
		docs = append(docs, doc)
	}
	for _, format := range []string{"csv", "json"} {
		var command, library strings.Builder
		cmd := newRootCommand()
		cmd.SetArgs(append([]string{"timeline", "--merge", "--from", "July 2024", "--format", format}, paths...))
		cmd.SetOut(&command)
		cmd.SetErr(io.Discard)
		if err := cmd.ExecuteContext(t.Context()); err != nil {
			t.Fatal(err)
		}
		if err := thence.Write(&library, thence.WriteOptions{Format: format, Merge: true, View: thence.View{From: "July 2024"}}, docs...); err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(command.String(), library.String()); diff != "" {
			t.Errorf("%s: %s", format, diff)
		}
	}
}
