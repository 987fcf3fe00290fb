package corpus

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"thence/document"
)

// ECB is the name of ECB+ (Cybulska and Vossen 2014), which says which events
// of different articles are one. Each topic has two stories of one kind.
const ECB = "ecbplus"

const ecbPrefix = ECB + "/"

// ECBTopics returns the topics of a split, as Cybulska and Vossen (2015) divide them.
func ECBTopics(split string) []string {
	return strings.Fields(map[string]string{
		Train: "1 3 4 6 7 8 9 10 11 13 14 16 19 20 22 24 25 26 27 28 29 30 31 32 33",
		Dev:   "2 5 12 18 21 23 34 35",
		Test:  "36 37 38 39 40 41 42 43 44 45",
	}[split])
}

// A Report is an article of ECB+.
type Report struct {
	ID, Topic, Story string
	Text             string
	Mentions         []Mention // in text order; only those of the sentences that were checked
}

// A Mention is the words of an event. Those of one Happening tell the same event.
type Mention struct {
	document.Span
	Happening string
}

// LoadECB reads a split of ECB+.
func LoadECB(dataDir, split string) ([]Report, error) {
	topics := ECBTopics(split)
	if len(topics) == 0 {
		return nil, noSplit(ECB, split, []string{Train, Dev, Test})
	}
	reports, err := readECB(filepath.Join(dataDir, ECB), topics)
	if err != nil {
		return nil, fmt.Errorf("corpus %s: %w (run '%s')", ECB, err, fetchCommand(ECB, dataDir))
	}
	return reports, nil
}

func readECB(dir string, topics []string) (reports []Report, err error) {
	list, err := readText(filepath.Join(dir, "ECBplus_coreference_sentences.csv"))
	if err != nil {
		return nil, err
	}
	checked := setOf(parseList(list)) // Rows are "1,10ecbplus,3": the topic, the file and the sentence.
	for _, topic := range topics {
		folder := filepath.Join(dir, "ECB+", topic)
		names, _ := fs.Glob(os.DirFS(folder), topic+"_*.xml*") // The pattern is well formed.
		if len(names) == 0 {
			return nil, fmt.Errorf("%s holds no articles", folder)
		}
		for i, name := range names {
			names[i], _, _ = strings.Cut(name, ".")
		}
		for _, name := range slices.Compact(names) {
			f, err := readCATOf(filepath.Join(folder, name+".xml"), 1)
			if err != nil {
				return nil, err
			}
			file := strings.TrimPrefix(name, topic+"_")
			r := Report{ID: ecbPrefix + name, Topic: topic, Story: topic + strings.TrimLeft(file, "0123456789")}
			r.fill(f, func(sentence int) bool { return checked[topic+","+file+","+strconv.Itoa(sentence)] })
			if len(r.Mentions) > 0 {
				reports = append(reports, r)
			}
		}
	}
	return reports, nil
}

func (r *Report) fill(f *catFile, isChecked func(sentence int) bool) {
	p := prose{shredded: true}
	spans := make([][]document.Span, len(f.sentences))
	for i, tokens := range f.sentences {
		if isAddress := i == 0 && strings.HasSuffix(r.Story, "plus"); isChecked(i) {
			spans[i] = p.add(tokens, false)
		} else if !isAddress {
			p.add(tokens, false)
		}
	}
	r.Text = string(p.text)
	chains := map[string]string{}
	for _, relation := range f.relations {
		for _, source := range relation.all("source") {
			chains[source.attribute("m_id")] = cmp.Or(relation.attribute("note"), r.ID+" chain "+relation.attribute("r_id"))
		}
	}
	var marks []mark
	for _, m := range f.markables {
		if strings.Contains(m.name, "ACTION_") {
			marks = append(marks, f.mark(m, spans))
		}
	}
	for _, m := range (standoff{ids: map[string]string{}}).number("e", marks) {
		r.Mentions = append(r.Mentions, Mention{m.Span, cmp.Or(chains[m.key], r.ID+" "+m.key)})
	}
}
