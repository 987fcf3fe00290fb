package ingest

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"
)

func encodedIn(t *testing.T, charset *charmap.Charmap, text string) string {
	t.Helper()
	encoded, err := charset.NewEncoder().String(text)
	must(t, err)
	return encoded
}

func TestAnotherCharsetIsReadRightlyOrRefused(t *testing.T) {
	const polish = "Lech Wałęsa spoke in Gdańsk."
	named := defaults()
	named.Encoding = "CP1250"
	for name, form := range map[string]string{
		"a.txt": "%", "a.md": "%", "a.html": "<p>%", "a.csv": "text\n%", "a.jsonl": `{"text": "%"}`, "a.tml": "<TimeML><TEXT>%</TEXT></TimeML>",
	} {
		content := encodedIn(t, charmap.Windows1250, strings.Replace(form, "%", polish, 1))
		wantError(t, readAll(t, defaults(), name, content), `"Wa³êsa": name its charset with --encoding`)
		equal(t, readAll(t, named, name, content)[0].Text, polish)
	}
	wantError(t, readAll(t, defaults(), "a.txt", encodedIn(t, charmap.Windows1251, "He said спасибо.")), "--encoding")
	wantError(t, readAll(t, defaults(), "a.txt", "It’s a caf\xe9."), "--encoding")
	for _, name := range []string{"Gdańsk", "Iaşi", "Karađorđe", "Bălţi", "Gostuń"} {
		equal(t, warningCodes(readOne(t, "a.txt", encodedIn(t, charmap.Windows1250, "He spoke in "+name+"."))), "encoding")
	}
}

func TestWesternTextNeedsNoFlag(t *testing.T) {
	text := strings.Repeat("It fell. ", 1000) + "José’s café—“Müller®”—paid £40m (±2½%) at 20°C."
	for _, content := range []string{text, encodedIn(t, charmap.Windows1252, text)} {
		doc := readOne(t, "a.txt", content)
		equal(t, []string{doc.Text, warningCodes(doc)}, []string{text, ""})
	}
}

func TestColoursInARecordStay(t *testing.T) {
	doc := readOne(t, "a.jsonl", `{"text": "\u001b[31mIt\u001b[0m fell.", "events": [{"start": 12, "end": 16}]}`)
	equal(t, []string{doc.Text, doc.Events[0].Text, warningCodes(doc)}, []string{"\x1b[31mIt\x1b[0m fell.", "fell", ""})
}

func TestAFileThatYieldsNoTextGetsAWarning(t *testing.T) {
	for name, content := range map[string]string{"a.html": "<script>go()</script>", "a.md": "```go\nrun()\n```", "a.docx": docx(t, "<w:p/>")} {
		equal(t, warningCodes(readOne(t, name, content)), "no_text")
	}
	equal(t, warningCodes(readOne(t, "a.txt", "\n")), "")
}
