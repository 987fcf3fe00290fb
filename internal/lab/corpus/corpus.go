// Package corpus reads the labelled corpora into one shape, and says which
// documents make up each split and which may never be trained on.
//
// The corpora lie in a data folder, each under its own name and in its
// authors' format. The narratives are built in, and a user's own corpus is
// named by its path.
//
// # What is taken from a corpus
//
//   - matres, tbdense, tddman, tddauto and narrativetime hold only labels, for the texts of tempeval3.
//   - narrativetime gives the pairs that are pairGaps apart where both annotators say
//     which starts first, and vague where they disagree.
//   - eventstoryline links events to times, so it gives the pairs, as far apart, whose
//     order follows from the dates. Its plot links are not used.
//   - tdg gives only the edges before and after between two events.
//   - meantime gives each article's annotated opening. Its unmarked words are not taken for non-events.
//   - e3c gives events without classes, times, and the links BEFORE, CONTAINS and SIMULTANEOUS.
//
// # Dev splits that a corpus lacks
//
//   - matres: every tenth document by name outside TimeBank-Dense.
//   - tempeval3: those, and TimeBank-Dense's dev documents.
//   - wikiwars: every fourth training article. narratives: every tenth text.
//   - meantime: every fifth article by id. eventstoryline: topics 37 and 41. Neither has a test split.
//   - narrativetime keeps TimeBank-Dense's splits.
//   - e3c has no training split: its authors' 36 training cases are dev. qa-tempeval is all test.
package corpus

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"thence/document"
	"thence/internal/files/timeml"
	"thence/internal/model/relation"
)

// A Document is a text with whatever gold labels its corpus gives it.
type Document struct {
	// ID is the corpus's own name for the text. That of a treebank's document
	// has the split in front, as in "ewt-dev/reviews-001961", and a Wikinews
	// article has one in all corpora, as in "wikinews-1543".
	ID   string
	Text string
	Date string // when it was written; empty if unknown

	Sentences []document.Sentence // gold trees; treebanks only
	Events    []document.Event    // in text order
	Times     []document.Time     // in text order, without the creation time

	// HasEvents and HasTimes say that the layer is marked exhaustively, so that
	// an unmarked word is a negative example.
	HasEvents, HasTimes bool

	Links []Link
	// TLINKs are the Links under their TimeML types, as temporal awareness
	// needs them. Only the dev and test splits of TempEval-3 have them.
	TLINKs []timeml.Link

	Passages []Passage // with their questions; TORQUE only
	Queries  []Query   // QA-TempEval only
}

// A Link is a gold relation. Its Label says how From lies against To.
type Link struct {
	From, To string // event ids, time ids or document.CreationTimeID
	Scheme   string
	Label    relation.Label
	Row      []string // the columns of the label file before the label
}

// A Set is one split of one corpus.
type Set struct {
	Name, Split string
	Scheme      string // of the links; empty if the corpus has none
	Protocol    string // ProtocolMulCo, or empty for the benchmark's own
	Documents   []*Document
	Skipped     []Skip

	// Labels are the scheme's, in a fixed order, and Meanings says what each
	// means on a timeline. Vague is the one that stands for no relation, if any.
	Labels   []relation.Label
	Meanings []string
	Vague    relation.Label

	// Partial says that the documents come from an incomplete copy of the
	// corpus, so that scores from training on them are not comparable.
	Partial bool
}

// newSet returns an empty set with the labels of a built-in scheme.
func newSet(name, split, scheme string) *Set {
	set := &Set{Name: name, Split: split, Scheme: scheme, Labels: relation.Labels(scheme), Meanings: relation.Meanings(scheme)}
	if slices.Contains(set.Labels, relation.Vague) {
		set.Vague = relation.Vague
	}
	return set
}

// A Skip is a labelled pair that could not be used.
type Skip struct {
	File   string `json:"file"`
	Line   int    `json:"line"`
	Reason string `json:"reason"`
}

// The splits.
const (
	Train = "train"
	Dev   = "dev"
	Test  = "test"
)

// ErrNoSplit is wrapped by the error for a split that a corpus lacks.
var ErrNoSplit = errors.New("no split")

func noSplit(name, split string, splits []string) error {
	return fmt.Errorf("corpus %s has %w %q: choose from %s", name, ErrNoSplit, split, strings.Join(splits, ", "))
}

// A source says how to read one corpus.
type source struct {
	name   string
	splits []string
	scheme string
	read   func(set *Set, dataDir string) error
}

func sources() []source {
	all := []string{Train, Dev, Test}
	return []source{
		{"e3c", []string{Dev, Test}, relation.SchemeTimeML, readE3C},
		{"eventstoryline", []string{Train, Dev}, relation.SchemeStart, readStoryLine},
		{"ewt", all, "", readTreebank},
		{"matres", all, relation.SchemeStart, readMATRES},
		{"meantime", []string{Train, Dev}, relation.SchemeTimeML, readMEANTIME},
		{"narratives", []string{Train, Dev}, relation.SchemeStart, readNarratives},
		{"narrativetime", all, relation.SchemeStart, readNarrativeTime},
		{"pud", []string{Test}, "", readTreebank},
		{"qa-tempeval", []string{Test}, "", readQATempEval},
		{"silver", []string{Train}, relation.SchemeTimeML, readSilver},
		{"tbdense", all, relation.SchemeDense, readTBDense},
		{"tddauto", all, relation.SchemeDiscourse, readTDDiscourse("TDDAuto")},
		{"tddman", all, relation.SchemeDiscourse, readTDDiscourse("TDDMan")},
		{"tdg", all, relation.SchemeStart, readTDG},
		{"tempeval3", all, relation.SchemeTimeML, readTempEval3},
		{"wikinews", []string{Train}, "", readWikinews},
		{"wikiwars", all, "", readWikiWars},
	}
}

// Names returns the names of the published and built-in corpora, sorted.
func Names() []string {
	names := []string{TORQUE}
	for _, s := range sources() {
		names = append(names, s.name)
	}
	slices.Sort(names)
	return names
}

// NamesWith returns those of the corpora whose links have the scheme.
func NamesWith(scheme string) (names []string) {
	for _, s := range sources() {
		if s.scheme == scheme {
			names = append(names, s.name)
		}
	}
	return names
}

// Load reads one split of the named corpus from dataDir, or, if IsOwn(name),
// from the folder of that name.
//
// A training split is the benchmark's own, and may hold documents that another
// corpus tests on. Filter it with Excluded before training.
func Load(dataDir, name, split string) (*Set, error) {
	if IsOwn(name) {
		return loadOwn(name, split)
	}
	if name == TORQUE { // It is for LoadTORQUE.
		return nil, fmt.Errorf("corpus %s holds questions, and this command uses only corpora of trees, events, times or pairs", name)
	}
	i := slices.IndexFunc(sources(), func(s source) bool { return s.name == name })
	if i < 0 {
		return nil, fmt.Errorf("unknown corpus %q: choose from %s, or give the path of a folder, such as ./my-corpus", name, strings.Join(Names(), ", "))
	}
	source := sources()[i]
	if !slices.Contains(source.splits, split) {
		return nil, noSplit(name, split, source.splits)
	}
	return newSet(name, split, source.scheme).filled(dataDir, source.read)
}

// filled returns s with the documents that read gives it.
func (s *Set) filled(dataDir string, read func(*Set, string) error) (*Set, error) {
	if err := read(s, dataDir); err != nil {
		if path, ok := errors.AsType[*fs.PathError](err); ok && errors.Is(err, fs.ErrNotExist) {
			return nil, fmt.Errorf("corpus %s: expected %s: %w (run '%s', or name another folder with --data or THENCE_DATA)",
				s.Name, path.Path, path.Err, fetchCommand(s.Name, dataDir))
		}
		return nil, fmt.Errorf("corpus %s: %w", s.Name, err)
	}
	if len(s.Documents) == 0 {
		return nil, fmt.Errorf("corpus %s: the files in %s hold no %s documents", s.Name, dataDir, s.Split)
	}
	return s, nil
}

func fetchCommand(name, dataDir string) string {
	command := "thence data fetch " + name
	switch {
	case dataDir == DefaultDir():
		return command
	case strings.Contains(dataDir, " "):
		return command + ` --data "` + dataDir + `"`
	}
	return command + " --data " + dataDir
}

// DefaultDir returns $THENCE_DATA, or else thence/data in the user's cache
// folder, or else, for a user with no such folder, in the working one.
func DefaultDir() string {
	if dir := os.Getenv("THENCE_DATA"); dir != "" {
		return dir
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		cache = "."
	}
	return filepath.Join(cache, "thence", "data")
}

// Merge makes one document of those with the same ID, text and marks, with the
// links of them all. Ids alone will not do, since users choose their own.
// The result is in order of first appearance, and docs are left unchanged.
func Merge(docs []*Document) []*Document {
	var merged []*Document
	byID := map[string][]*Document{}
	for _, doc := range docs {
		if i := slices.IndexFunc(byID[doc.ID], doc.sameAs); i >= 0 {
			first := byID[doc.ID][i]
			first.Links = append(first.Links, doc.Links...)
			continue
		}
		first := *doc
		first.Links = slices.Clone(doc.Links)
		byID[doc.ID] = append(byID[doc.ID], &first)
		merged = append(merged, &first)
	}
	return merged
}

func (d *Document) sameAs(other *Document) bool {
	return d.Text == other.Text &&
		slices.EqualFunc(d.Events, other.Events, func(a, b document.Event) bool { return a.ID == b.ID && a.Span == b.Span }) &&
		slices.EqualFunc(d.Times, other.Times, func(a, b document.Time) bool { return a.ID == b.ID && a.Span == b.Span })
}
