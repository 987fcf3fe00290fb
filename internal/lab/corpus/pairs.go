package corpus

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"thence/internal/model/relation"
)

// A labelFile has a tab-separated row for each pair: the document first, and
// last the two ids and the label.
type labelFile struct {
	path      string // within the data folder, as articles is
	articles  string // the folder of the TimeML files that the rows name
	columns   int
	instances bool                 // ids are instance ids without their "ei"
	keep      func(id string) bool // the documents of the split; nil for all
}

const matresColumns = 6

func readMATRES(set *Set, dataDir string) error {
	if set.Split == Test {
		return set.addPairs(dataDir, labelFile{"matres/platinum.txt", platinumDir, matresColumns, true, nil})
	}
	dev := setOf(listed("matres-dev"))
	keep := func(id string) bool { return dev[id] == (set.Split == Dev) }
	if err := set.addPairs(dataDir, labelFile{"matres/timebank.txt", timeBankDir, matresColumns, true, keep}); err != nil {
		return err
	}
	return set.addPairs(dataDir, labelFile{"matres/aquaint.txt", aquaintDir, matresColumns, true, keep})
}

func readTBDense(set *Set, dataDir string) error {
	split := setOf(listed("tbdense-" + set.Split))
	return set.addPairs(dataDir, labelFile{
		path: "timebank-dense/TimebankDense.T3.txt", articles: timeBankDir, columns: 4,
		keep: func(id string) bool { return split[id] },
	})
}

func readTDDiscourse(part string) func(*Set, string) error {
	return func(set *Set, dataDir string) error {
		name := part + strings.ToUpper(set.Split[:1]) + set.Split[1:] + ".tsv"
		return set.addPairs(dataDir, labelFile{path: filepath.Join("tddiscourse", part, name), articles: timeBankDir, columns: 4})
	}
}

// addPairs adds the documents that file names, with its rows as their links.
func (s *Set) addPairs(dataDir string, file labelFile) error {
	path := filepath.Join(dataDir, file.path)
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	articles := map[string]*article{}
	for i, line := range strings.Split(strings.TrimPrefix(string(data), byteOrderMark), "\n") {
		if line = strings.TrimSpace(line); line == "" {
			continue
		}
		link, err := s.parseRow(line, file.columns)
		if err != nil {
			return fmt.Errorf("%s:%d: %w", path, i+1, err)
		}
		id := link.Row[0]
		if file.keep != nil && !file.keep(id) {
			continue
		}
		a := articles[id]
		if a == nil {
			if a, err = readArticle(filepath.Join(dataDir, file.articles, id+".tml")); err != nil {
				return err
			}
			articles[id] = a
			s.Documents = append(s.Documents, a.Document)
		}
		if file.instances {
			link.From, link.To = a.eventOf("ei"+link.From), a.eventOf("ei"+link.To)
		}
		if reason := a.link(link); reason != "" {
			s.skip(path, i+1, reason)
		}
	}
	return nil
}

// eventOf returns the id of an instance's event, or the instance's own if it has none.
func (a *article) eventOf(instance string) string {
	if id, ok := a.file.Instances[instance]; ok {
		return id
	}
	return instance
}

func (s *Set) parseRow(line string, columns int) (Link, error) {
	fields := strings.Split(line, "\t")
	if len(fields) != columns {
		return Link{}, fmt.Errorf("%d tab-separated columns, want %d", len(fields), columns)
	}
	n := columns - 1
	for _, label := range relation.Labels(s.Scheme) {
		if s.spell(label) == fields[n] {
			return Link{From: fields[n-2], To: fields[n-1], Scheme: s.Scheme, Label: label, Row: fields[:n:n]}, nil
		}
	}
	return Link{}, fmt.Errorf("unknown label %q", fields[n])
}

// JoinsEvents reports whether both ends of l are events, as in the pairs that
// benchmarks score.
func (l Link) JoinsEvents() bool {
	return strings.HasPrefix(l.From, "e") && strings.HasPrefix(l.To, "e")
}

// WritePredictions writes a row for each link between two events, with the
// predicted label, in the layout and spelling of the corpus's own label file.
// A corpus with no such file gets the columns document, from, to and label.
func (s *Set) WritePredictions(w io.Writer, predicted func(*Document, Link) relation.Label) error {
	if s.Scheme == "" {
		return fmt.Errorf("corpus %s has no pairs to predict", s.Name)
	}
	labels := s.Labels
	if labels == nil {
		labels = relation.Labels(s.Scheme)
	}
	out := bufio.NewWriter(w)
	for _, doc := range s.Documents {
		for _, link := range doc.Links {
			if !link.JoinsEvents() {
				continue
			}
			label := predicted(doc, link)
			if !slices.Contains(labels, label) {
				return fmt.Errorf("corpus %s has no label %q, predicted for %s and %s of %s", s.Name, label, link.From, link.To, doc.ID)
			}
			if _, err := fmt.Fprintf(out, "%s\t%s\n", strings.Join(link.Row, "\t"), s.spell(label)); err != nil {
				return err
			}
		}
	}
	return out.Flush()
}
