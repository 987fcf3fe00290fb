package corpus

import (
	"fmt"
	"os"
	"strings"

	"thence/internal/model/relation"
)

// ReadPredictions reads a file such as WritePredictions writes, and calls
// found for every pair of events in the set. Rows for other pairs are passed
// over, so the label file of a whole corpus will do, but none may be missing.
func (s *Set) ReadPredictions(path string, found func(*Document, Link, relation.Label)) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	labels := map[string]relation.Label{} // by the columns before them
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.TrimPrefix(string(data), byteOrderMark))
	for i, line := range strings.Split(text, "\n") {
		if line = bareRow(strings.Split(strings.TrimSpace(line), "\t")); line == "" {
			continue
		}
		cut := strings.LastIndexByte(line, '\t')
		if cut < 0 {
			return fmt.Errorf("%s:%d: the columns must be separated by tabs, with the label last", path, i+1)
		}
		known := s.labelSpelled(line[cut+1:])
		if known < 0 {
			return fmt.Errorf("%s:%d: %s has no label %q", path, i+1, s.Name, line[cut+1:])
		}
		if earlier, ok := labels[line[:cut]]; ok && earlier != s.Labels[known] {
			return fmt.Errorf("%s:%d: an earlier row gives this pair another label", path, i+1)
		}
		labels[line[:cut]] = s.Labels[known]
	}
	for _, doc := range s.Documents {
		for _, link := range doc.Links {
			if !link.JoinsEvents() {
				continue
			}
			label, ok := labels[bareRow(link.Row)]
			if !ok {
				return fmt.Errorf("%s has no row for %q of %s %s: is it for another corpus or split?", path, strings.Join(link.Row, " "), s.Name, s.Split)
			}
			found(doc, link, label)
		}
	}
	return nil
}

// bareRow joins cells, less the padding and quotes that spreadsheets and R add.
func bareRow(cells []string) string {
	bare := make([]string, len(cells))
	for i, cell := range cells {
		bare[i] = strings.Trim(cell, ` "`)
	}
	return strings.Join(bare, "\t")
}
