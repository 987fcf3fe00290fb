package ingest

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

func TestPlainTextAsPeopleSaveIt(t *testing.T) {
	clean := sample(t, "fire.txt")
	encoded := func(e encoding.Encoding) string {
		s, err := e.NewEncoder().String(clean)
		must(t, err)
		return s
	}
	for name, content := range map[string]string{
		"mark.txt":     byteOrderMark + clean,
		"crlf.TXT":     strings.ReplaceAll(clean, "\n", "\r\n"),
		"cr.txt":       strings.ReplaceAll(clean, "\n", "\r"),
		"dos.txt":      clean + "\x1a",
		"1252.txt":     encoded(charmap.Windows1252),
		"le.txt":       encoded(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)),
		"be.txt":       encoded(unicode.UTF16(unicode.BigEndian, unicode.UseBOM)),
		"unmarked.txt": encoded(unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)),
		"32.txt":       encoded(utf32.UTF32(utf32.LittleEndian, utf32.UseBOM)),
		"a.txt.GZ":     gzipped(t, encoded(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM))),
		"a.log":        "\x1b]0;title\a\x1b[?25l\x1b[1;38:5:2m" + strings.Replace(clean, ".", ".\x1b(B\x1b[m\x00", 1),
	} {
		t.Run(name, func(t *testing.T) { equal(t, readOne(t, name, content).Text, clean) })
	}
}

func TestSamplesGiveTheCleanText(t *testing.T) {
	clean := strings.TrimSpace(sample(t, "fire.txt"))
	for name, date := range map[string]string{
		"fire.docx": "", "fire.pdf": "", "fire.html": "2024-09-12", "fire.eml": "2024-09-12T09:30:00+01:00",
	} {
		t.Run(name, func(t *testing.T) {
			content, clean := sample(t, name), clean
			if name == "fire.eml" {
				clean = "From: desk@example.org\nTo: editor@example.org\nDate: Thu, 12 Sep 2024 09:30:00 +0100\nSubject: Depot\n\n" + clean
			}
			equal(t, summarise(readAll(t, defaults(), name, content)), []string{name + "|" + date + "|" + clean})
			piped := &Sources{Paths: []string{"-"}, Stdin: iotest.OneByteReader(strings.NewReader(gzipped(t, content)))}
			equal(t, summarise(readSources(t, piped, defaults())), []string{"stdin|" + date + "|" + clean})
		})
	}
}

func TestRefusalsNameTheFileAndTheCause(t *testing.T) {
	for _, c := range []struct{ name, content, want string }{
		{"a.txt", "\x7fELF\x02\x01\x01\x00\x00\x00\xf0", "a.txt: this is a binary file, not text"},
		{"a.txt", strings.Repeat("Fine. ", 1000) + strings.Repeat("\x00\xf1\x02", 500), "a.txt: this is a binary file, not text"},
		{"a.png", "a.txt\n", "a.png: not a valid image"},
		{"a.doc", "", "a.doc: .doc files cannot be read: save it as DOCX"},
		{"a.txt", `{\rtf1\ansi It fell.}`, "a.txt: this is an RTF file"},
		{"a.zip", zipped(t, "a.txt", "It fell."), "a.zip: this is a binary file, a ZIP archive"},
		{"a.docx", sample(t, "fire.docx")[:5000], "a.docx: not a valid DOCX file"},
		{"a.docx", docx(t, "<w:p><w:r><w:drawing/></w:r></w:p>"), "needs OCR"},
		{"a.pdf", sample(t, "locked.pdf"), "a.pdf: the PDF is protected by a password"},
		{"a.pdf", "%PDF-1.7\nnothing", "a.pdf: not a valid PDF file"},
		{"a.pdf", "", "a.pdf: not a valid PDF file"},
		{"a.txt.gz", gzipped(t, "It fell.")[:20], "a.txt.gz: the gzip data is damaged or cut short"},
		{"a.xml", "<rss></rss>", "a.xml: not valid TimeML"},
		{"a.eml", "It fell.", "a.eml: not a valid e-mail message"},
		{"a.ann", "T1\tEvent 3 7\tfell", "a.ann: its text, a.txt, is missing"},
	} {
		t.Run(c.want, func(t *testing.T) { wantError(t, readAll(t, defaults(), c.name, c.content), c.want) })
	}
}

func TestEmptyFileIsAnEmptyText(t *testing.T) {
	for _, name := range []string{"a.txt", "a.md", "a.html", "a"} {
		equal(t, readOne(t, name, "").Text, "")
	}
}

func TestFormFeedsArePages(t *testing.T) {
	equal(t, readOne(t, "a.txt", "One.\n\fTwo.\n\f").Pages, []int{0, 6})
}

func TestOrderOfDates(t *testing.T) {
	const dateline = "LONDON, March 4, 2021 (Reuters) - A depot burned down."
	const page = `<meta name="date" content="2022-03-04"><p>` + dateline
	for _, c := range []struct{ name, content, option, want string }{
		{"a.jsonl", `{"text": "x", "date": "4 March 2024"}`, "2023-03-04", "2024-03-04"},
		{"a.jsonl", `{"text": "x", "date": null}`, "2023-03-04", "2023-03-04"},
		{"a.jsonl", `{"text": "x", "date": 1726099200000}`, "", "2024-09-12"},
		{"a.csv", "text,created\nx,1726131600", "", "2024-09-12T09:00:00Z"},
		{"a.tml", `<TimeML><DCT><TIMEX3 value="1998-02-13TXX:XX"/></DCT></TimeML>`, "", "1998-02-13"},
		{"a.html", page, "2023-03-04", "2023-03-04"},
		{"a.html", page, "", "2022-03-04"},
		{"a.html", strings.Replace(page, "2022-03-04", "soon", 1), "", "2021-03-04"},
		{"a.txt", dateline, "", "2021-03-04"},
		{"a.txt", "A depot burned down.", "", ""},
	} {
		opts := defaults()
		opts.Date = c.option
		equal(t, readAll(t, opts, c.name, c.content)[0].Date, c.want)
	}
}

func TestFolders(t *testing.T) {
	writeFiles(t, "d/b.txt", "B", "d/a/z.md", "*Z*", "d/c.ann", "", "d/c.txt", "C", "d/song.mp3", "x",
		"d/.git/config", "x", "d/~$b.docx", "x", "d/out.txt", "x", "d/old.doc", "x")
	output, err := os.Stat("d/out.txt")
	must(t, err)
	all := readSources(t, &Sources{Paths: []string{"d", "missing.txt", "d/c.txt", "d/c.ann"}, Output: output}, defaults())
	var got []string
	for _, o := range all {
		got = append(got, filepath.ToSlash(o.place)+"="+o.Text)
	}
	equal(t, got, []string{"d/a/z.md=Z", "d/b.txt=B", "d/c.ann=C", "d/old.doc=", "missing.txt=", "d/c.ann=C"})
}

func TestARecordIsGivenBeforeTheNextArrives(t *testing.T) {
	never := iotest.ErrReader(io.ErrNoProgress)
	stdin := &countingReader{r: io.MultiReader(strings.NewReader(`{"text": "It fell."}`+"\n"), never)}
	for range (&Sources{Paths: []string{"-"}, Stdin: stdin}).Inputs(t.Context(), defaults()) {
		break
	}
	equal(t, stdin.reads, 1)
}

type countingReader struct {
	r            io.Reader
	reads, bytes int
}

func (c *countingReader) Read(p []byte) (int, error) {
	n, err := c.r.Read(p)
	c.reads, c.bytes = c.reads+1, c.bytes+n
	return n, err
}

func TestNotEnglish(t *testing.T) {
	for text, want := range map[string]bool{
		"La police a arrêté mercredi le gérant de l'entrepôt qui avait acheté des bidons.":       false,
		"Die Polizei hat am Mittwoch den Leiter eines Lagers nach dem Brand festgenommen.":       false,
		"La policía detuvo el miércoles al gerente de un almacén por el incendio.":               false,
		"Полиция задержала управляющего складом.":                                                false,
		"警察は水曜日に倉庫の管理者を逮捕した。":                                                                    false,
		"Poliisi pidätti keskiviikkona varastopäällikön heinäkuussa syttyneen tulipalon vuoksi.": false,
		"": true,
		"Pt c/o SOB x3 days. BP 140/90, HR 88. Started lasix 40mg, f/u 2 wks.": true,
		"2024-01-02 restart\n2024-01-03 failover\n2024-01-04 restore":          true,
		"Charles de Gaulle met Ursula von der Leyen's father in Los Angeles.":  true,
		"Lech Wałęsa spoke in Gdańsk, and the crowd shouted «Свобода».":        true,
	} {
		if got := warningCodes(readOne(t, "a.txt", text)) == ""; got != want {
			t.Errorf("%q seems English: %v", text, got)
		}
	}
	equal(t, warningCodes(readOne(t, "a.txt", "Полиция задержала управляющего.")), "not_english")
}
