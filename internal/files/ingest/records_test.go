package ingest

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"os"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"thence/document"
)

func TestJSONLayouts(t *testing.T) {
	for _, c := range []struct {
		name, content string
		want          []string
	}{
		{"a.jsonl", byteOrderMark + `{"id": 7, "text": "\ufeffA\r\nB"}` + "\r\n\r\n" + `{"Text": "C", "date": 20240912, "pins": []}`,
			[]string{"7||\uFEFFA\r\nB", "a.jsonl:3|2024-09-12|C"}},
		{"a.jsonl", `{"id": 12345678901234567890, "text": "caf` + "\xe9" + `"}`, []string{"12345678901234567890||café"}},
		{"a.json", "[\n  {\"text\": \"A\"},\n  {\n\"text\": \"B\"}\n]\n", []string{"a.json:2||A", "a.json:3||B"}},
		{"a.jsonl", "{\n  \"text\": \"A\"\n}\n{\n  \"text\": \"B\"\n}", []string{"a.jsonl:1||A", "a.jsonl:4||B"}},
		{"a.json", `[{"text": "A"}, {"text": "B`, []string{"a.json:1||A", "a.json:1: not valid JSON: it is cut short"}},
		{"a.json", `[{"text": "A"}] {"text": "B"}`, []string{"a.json:1||A", "a.json: not valid JSON: something follows the list of records"}},
		{"a.jsonl", "{\"text\": \"A\n[1]\n{\"text\": \"B\"}", []string{
			"a.jsonl:1: not valid JSON: unexpected end of JSON input",
			`a.jsonl:2: a record must be a JSON object, such as {"text": "..."}`, "a.jsonl:3||B"}},
		{"a.jsonl", `{"text": "\" NaN", "date": NaN}`, []string{`a.jsonl:1||" NaN`}},
		{"records", `{"text": "A"}`, []string{"records:1||A"}},
		{"a.jsonl", "", nil},
		{"a.json", "[]", nil},
	} {
		equal(t, summarise(readAll(t, defaults(), c.name, c.content)), c.want)
	}
}

func TestBadRecordKeepsItsID(t *testing.T) {
	for fields, want := range map[string]string{
		`"body": "x"`:                                                    `a.jsonl:1: the record has no "text"`,
		`"schema": 2, "text": 5`:                                         "has schema 2, and this Thence reads up to schema 1",
		`"text": 5`:                                                      `"text" must be a string`,
		`"text": "x", "date": "2024-02-30"`:                              "2024-02-30",
		`"text": "x", "date": "01/02/2024"`:                              "ambiguous",
		`"text": "x", "date": 2024091214`:                                "is not a date",
		`"text": "x", "pins": [{"add": {}}]`:                             `pin 1: a place needs`,
		`"text": "x", "events": "x"`:                                     `"events" must be a list`,
		`"text": "x", "events": [{"end": 1}]`:                            "event 1 needs whole numbers",
		`"text": "é", "events": [{"start": 0, "end": 2}]`:                "not within the text's 1 characters",
		`"text": "x", "events": [{"start": 1, "end": 1}]`:                "start 1 is not before end 1",
		`"text": "éab", "events": [{"start": 2, "end": 3, "text": "a"}]`: `the offsets cover "b", not "a"`,
	} {
		got := readAll(t, defaults(), "a.jsonl", `{"id": "r", `+fields+`}`)
		wantError(t, got, want)
		equal(t, got[0].ID, "r")
	}
}

func TestOutputOfSchema1OpensAsInput(t *testing.T) {
	data, err := os.ReadFile("../export/testdata/schema1.json")
	if err != nil {
		t.Fatal(err)
	}
	doc := readOne(t, "a.json", string(data))
	equal(t, []string{doc.ID, doc.Date, doc.Events[0].Text, doc.Events[1].Text}, []string{"a1", "2024-09-12", "left", "return"})
}

func TestGivenEvents(t *testing.T) {
	for events, want := range map[string][]document.Event{
		`null`: nil,
		`[]`:   {},
		`[{"start": 7.0, "end": 11}, {"start": 0, "end": 1}]`: {
			{Span: document.Span{Start: 11, End: 15}, Text: "fell"}, {Span: document.Span{End: 4}, Text: "🔥"},
		},
	} {
		equal(t, readOne(t, "a.jsonl", `{"text": "🔥 café fell", "events": `+events+`}`).Events, want)
	}
}

func TestByteOffsetsGetAWarning(t *testing.T) {
	equal(t, warningCodes(readOne(t, "a.jsonl", `{"text": "Café fell.", "events": [{"start": 6, "end": 10}]}`)), "event_offsets")
	equal(t, warningCodes(readOne(t, "a.jsonl", `{"text": "Café fell.", "events": [{"start": "5", "end": "9"}]}`)), "")
}

func TestAnyRecordComesBackUnchanged(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		text := []rune(rapid.StringN(1, 50, -1).Draw(r, "text"))
		start := rapid.IntRange(0, len(text)-1).Draw(r, "start")
		end := rapid.IntRange(start+1, len(text)).Draw(r, "end")
		line, err := json.Marshal(map[string]any{"text": string(text), "events": []any{map[string]int{"start": start, "end": end}}})
		must(t, err)
		got := readSources(t, &Sources{Paths: []string{"-"}, Stdin: bytes.NewReader(line)}, Options{Format: "jsonl", Limits: DefaultLimits()})[0]
		if got.err != nil || got.Text != string(text) || got.Text[got.Events[0].Start:got.Events[0].End] != string(text[start:end]) {
			r.Fatalf("got %+v", got)
		}
	})
}

func TestTablesAsPeopleSaveThem(t *testing.T) {
	want := []string{"1|2024-09-12|\"Stop,\" she said; it fell.", "2||Café"}
	for name, content := range map[string]string{
		"plain.csv":     "id,date,text\n1,2024-09-12,\"\"\"Stop,\"\" she said; it fell.\"\n2,,Café\n",
		"excel.csv":     byteOrderMark + "sep=;\r\nID;Report Date;Narrative;;\r\n1;12 Sep 2024;\"\"\"Stop,\"\" she said; it fell.\";;\r\n;;;;\r\n2;N/A;Caf\xe9;;\r\n",
		"title.csv":     "Notes,,\nExported by the desk,,\n\n Text , id , date \n\"\"\"Stop,\"\" she said; it fell.\", 1, 2024-09-12\nCafé,2\n",
		"bare.tsv":      "id\tdate\ttext\n1\t2024-09-12\t\"Stop,\" she said; it fell.\n2\t\tCafé",
		"joined.csv":    "id|date|text\r1|2024-09-12|\"Stop,\" she said; it fell.\rid|date|text\r2||Café\r",
		"packed.csv.gz": gzipped(t, "id\tdate\ttext\n1\t2024-09-12\t\"Stop,\" she said; it fell.\n2\t\tCafé"),
	} {
		t.Run(name, func(t *testing.T) { equal(t, summarise(readAll(t, defaults(), name, content)), want) })
	}
}

func TestTableFaults(t *testing.T) {
	for content, want := range map[string][]string{
		"text\nIt fell, then rose.\n\"A\n\nB\"\nC": {"a.csv:2||It fell, then rose.", "a.csv:3||A\n\nB", "a.csv:6||C"},
		"id,text\n1,It fell, then rose.\n2\n3,C": {
			"a.csv:2: the row has 3 cells and the header 2: a cell that holds ',' needs quotes around it",
			"a.csv:3: the row ends before its text, which is column 2", "3||C"},
		"id,text\n1,\"It fell\n2,B\n": {"a.csv:2: a quotation mark opens a cell and none closes it"},
		"who,what\nA,B":               {`a.csv: no column is headed "text": name one with --text-column; the first line is "who,what"`},
		"text,Text\nA,B":              {`a.csv: two columns are headed "text": rename one`},
	} {
		equal(t, summarise(readAll(t, defaults(), "a.csv", content)), want)
	}
}

func TestChosenColumns(t *testing.T) {
	opts := defaults()
	opts.TextColumn, opts.DateColumn, opts.IDColumn, opts.DateOrder = "What happened", "filed", "No.", "dmy"
	const table = "no.,text,what_happened,Filed\n9,x,It fell.,01/02/2024"
	equal(t, summarise(readAll(t, opts, "a.csv", table)), []string{"9|2024-02-01|It fell."})
	opts.DateColumn = "when"
	wantError(t, readAll(t, opts, "a.csv", table), `no column is headed "when"`)
}

func TestRowsAgreeWithEncodingCSV(t *testing.T) {
	cell := rapid.StringOf(rapid.RuneFrom([]rune("aé\",; \n")))
	rapid.Check(t, func(r *rapid.T) {
		want := rapid.SliceOfN(cell, 2, 5).Draw(r, "cells")
		var buf strings.Builder
		must(t, csv.NewWriter(&buf).WriteAll([][]string{want}))
		lines := &lineReader{r: newReader(strings.NewReader(buf.String())), limits: DefaultLimits()}
		cells, err := rowReader{lines, ','}.next()
		if got := string(bytes.Join(cells, []byte("|"))); err != nil || got != strings.Join(want, "|") {
			r.Fatalf("read %q as %q, %v", buf.String(), got, err)
		}
	})
}
