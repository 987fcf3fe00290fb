package corpus

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"thence/internal/model/relation"
)

// eachLink visits the links of the given splits, with their documents.
func eachLink(t *testing.T, name, splits string, visit func(*Document, Link)) {
	t.Helper()
	for split := range strings.FieldsSeq(splits) {
		for _, doc := range load(t, name, split).Documents {
			for _, link := range doc.Links {
				visit(doc, link)
			}
		}
	}
}

func TestPublishedKindsOfTBDensePairs(t *testing.T) {
	for split, want := range map[string][3]int{Train: {4032, 2469, 326}, Dev: {629, 292, 28}, Test: {1427, 734, 70}} {
		var byTimes [3]int
		eachLink(t, "tbdense", split, func(_ *Document, l Link) { byTimes[oneIf(l.From[0] == 't')+oneIf(l.To[0] == 't')]++ })
		if byTimes != want {
			t.Errorf("%s: pairs with 0, 1 and 2 times: %v, want %v", split, byTimes, want)
		}
	}
}

// The published counts include the rows that are skipped.
func TestPublishedMATRESCountsByFile(t *testing.T) {
	dir := dataDir(t)
	for _, c := range []struct {
		file, articles string
		documents      int
		labels         [4]int
	}{
		{"matres/timebank.txt", timeBankDir, 182, [4]int{3229, 2044, 208, 855}},
		{"matres/aquaint.txt", aquaintDir, 73, [4]int{3233, 2263, 232, 676}},
	} {
		set := newSet("matres", Train, relation.SchemeStart)
		if err := set.addPairs(dir, labelFile{c.file, c.articles, matresColumns, true, nil}); err != nil {
			t.Fatal(err)
		}
		var labels [4]int
		for _, doc := range set.Documents {
			for _, link := range doc.Links {
				labels[slices.Index(set.Labels, link.Label)]++
			}
		}
		for _, skip := range set.Skipped {
			link, err := set.parseRow(skippedRow(t, skip), matresColumns)
			if err != nil {
				t.Fatal(err)
			}
			labels[slices.Index(set.Labels, link.Label)]++
		}
		if len(set.Documents) != c.documents || labels != c.labels {
			t.Errorf("%s: %d documents and the labels %v, want %d and %v", c.file, len(set.Documents), labels, c.documents, c.labels)
		}
	}
}

func skippedRow(t *testing.T, skip Skip) string {
	t.Helper()
	return strings.TrimSpace(strings.Split(readFile(t, filepath.Dir(skip.File), filepath.Base(skip.File)), "\n")[skip.Line-1])
}

func TestEachSkippedRowHasItsLineAndReason(t *testing.T) {
	for _, c := range []struct {
		name, document, column, id string
		rows                       int
	}{
		{"matres", "WSJ910225-0066", "0", "ei0", 4},
		{"tddman", "APW19980213.1310", "e257", "e257", 13},
	} {
		lines := map[int]bool{}
		for _, skip := range load(t, c.name, Train).Skipped {
			row := strings.Split(skippedRow(t, skip), "\t")
			if row[0] != c.document || !slices.Contains(row, c.column) || skip.Reason != fmt.Sprintf("the text of %s has no event or time %q", c.document, c.id) {
				t.Errorf("%s: skipped %q as %+v", c.name, row, skip)
			}
			lines[skip.Line] = true
		}
		if len(lines) != c.rows {
			t.Errorf("%s: %d rows skipped, want %d", c.name, len(lines), c.rows)
		}
	}
}

func TestPublishedRepeatsAndOrderOfPairs(t *testing.T) {
	for _, c := range []struct {
		name, splits       string
		repeats, backwards int
	}{
		{"tbdense", "train dev test", 0, 0},
		{"matres", "train dev test", 0, 0},
		{"tddman", Train, 12, 25},
		{"tddman", "dev test", 0, 0},
		{"tddauto", Train, 0, 1070},
		{"tddauto", Dev, 0, 177},
		{"tddauto", Test, 0, 392},
	} {
		seen, repeats, backwards := map[[3]string]bool{}, 0, 0
		eachLink(t, c.name, c.splits, func(doc *Document, l Link) {
			key := [3]string{doc.ID, min(l.From, l.To), max(l.From, l.To)}
			repeats += oneIf(seen[key])
			seen[key] = true
			for _, e := range doc.Events {
				if e.ID == l.From || e.ID == l.To {
					backwards += oneIf(e.ID == l.To && l.JoinsEvents())
					break
				}
			}
		})
		if repeats != c.repeats || backwards != c.backwards {
			t.Errorf("%s %s: %d repeats and %d against text order, want %d and %d", c.name, c.splits, repeats, backwards, c.repeats, c.backwards)
		}
	}
}

func TestPublishedOverlapOfTDDAutoAndTBDense(t *testing.T) {
	dense := map[[3]string]relation.Label{}
	eachLink(t, "tbdense", "train dev test", func(doc *Document, l Link) {
		dense[[3]string{doc.ID, l.From, l.To}], dense[[3]string{doc.ID, l.To, l.From}] = l.Label, l.Label.Inverse()
	})
	var same, vague, other int
	eachLink(t, "tddauto", "train dev test", func(doc *Document, l Link) {
		switch dense[[3]string{doc.ID, l.From, l.To}] {
		case "":
		case l.Label:
			same++
		case relation.Vague:
			vague++
		default:
			other++
		}
	})
	if same != 1522 || vague != 1351 || other != 473 {
		t.Errorf("%d pairs agree, %d are vague and %d differ; want 1522, 1351 and 473", same, vague, other)
	}
}

func TestTDDAutoKeepsEventsWithoutAnInstance(t *testing.T) {
	rows := 0
	for _, doc := range load(t, "tddauto", Train).Documents {
		a, err := readArticle(filepath.Join(dataDir(t), timeBankDir, doc.ID+".tml"))
		if err != nil {
			t.Fatal(err)
		}
		instantiated := map[string]bool{}
		for _, event := range a.file.Instances {
			instantiated[event] = true
		}
		for _, l := range doc.Links {
			rows += oneIf(!instantiated[l.From] || !instantiated[l.To])
		}
	}
	if rows != 140 {
		t.Errorf("%d such rows, want 140", rows)
	}
}
