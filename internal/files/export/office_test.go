package export

import (
	"archive/zip"
	"encoding/csv"
	"encoding/xml"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"thence/document"
)

// unzipped returns the text of all the parts of a Word or Excel file, each of which must be XML.
func unzipped(t *testing.T, file string) (all string) {
	t.Helper()
	archive, err := zip.NewReader(strings.NewReader(file), int64(len(file)))
	if err != nil {
		t.Fatal(err)
	}
	for _, part := range archive.File {
		r, err := part.Open()
		if err != nil {
			t.Fatal(err)
		}
		data, err := io.ReadAll(r)
		if err != nil || xml.Unmarshal(data, new(struct{})) != nil {
			t.Fatalf("%s is no XML: %v", part.Name, err)
		}
		all += string(data)
	}
	return all
}

// converted returns what LibreOffice makes of a merged chronology.
func converted(t *testing.T, program, format, filter string) string {
	t.Helper()
	if _, err := exec.LookPath(program); err != nil {
		t.Skipf("LibreOffice's %s is not installed", program)
	}
	dir := t.TempDir()
	path := filepath.Join(dir, "case."+format)
	if err := os.WriteFile(path, []byte(written(t, format, Options{Merge: true}, fire(), note(), saying("=1+1"))), 0o644); err != nil {
		t.Fatal(err)
	}
	profile := "-env:UserInstallation=file://" + filepath.ToSlash(dir) + "/profile"
	said, err := exec.CommandContext(t.Context(), program, profile, "--headless", "--convert-to", filter, "--outdir", dir, path).CombinedOutput()
	out, readErr := os.ReadFile(filepath.Join(dir, "case."+filter[:3]))
	if err != nil || readErr != nil {
		t.Fatalf("%v, %v: %s", err, readErr, said)
	}
	return string(out)
}

func TestLibreOfficeOpensTheWordFile(t *testing.T) {
	text := strings.Join(strings.Fields(converted(t, "lowriter", "docx", "txt:Text (encoded):UTF8")), " ")
	for _, want := range []string{
		"Chronology 3 documents Date What happened Who says so Source Quoted sentence",
		"before 2024-07-31 She had bought petrol prosecutors fire.txt, line 2 Prosecutors said she had bought petrol.",
		"Police arrested Zoë Hart fire.txt, line 1 Police arrested Zoë Hart on Wednesday. note.pdf, p. 2 Zoë Hart was arrested at 14:05.",
		"Did not happen", "2 minor lines are not shown.",
	} {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in %s", want, text)
		}
	}
}

func TestLibreOfficeKeepsAMonthAMonthAndTextText(t *testing.T) {
	rows, err := csv.NewReader(strings.NewReader(converted(t, "localc", "xlsx", "csv:Text - txt - csv (StarCalc):44,34,76"))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	byLine := map[string][]string{}
	for _, row := range rows {
		byLine[row[1]] = row
	}
	for _, want := range [][]string{
		{"2024-07", "A fire destroyed a depot", "", "", "fire.txt, line 1", "In July a fire destroyed a depot."},
		{"2024-09-11", "=1+1 and more", "", "=1+1", "=1+1, line 1", "=1+1 x =1+1"},
		{"undated", "She did not resist", "did not happen", "", "fire.txt, line 2", "She did not resist."},
	} {
		if diff := cmp.Diff(want, byLine[want[1]]); diff != "" {
			t.Error(diff)
		}
	}
}

func TestReasonsAreShownOnlyWhenAskedFor(t *testing.T) {
	entry := fire()
	entry.Doc.Events[0].Reasons = []document.Reason{{Basis: document.ByDates, Text: "Dated by Wednesday."}}
	entry = lined(entry.Doc)
	for _, name := range []string{"text", "markdown", "csv", "docx", "xlsx"} {
		for _, hidden := range []bool{false, true} {
			out := written(t, name, Options{NoReasons: hidden}, entry)
			if format, _ := Lookup(name); format.Binary {
				out = unzipped(t, out)
			}
			if strings.Contains(out, "Dated by") == hidden {
				t.Errorf("%s, with NoReasons %v: %s", name, hidden, out)
			}
		}
	}
}
