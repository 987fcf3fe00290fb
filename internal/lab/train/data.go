package train

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"math/rand/v2"
	"slices"

	"thence/document"
	"thence/internal/lab/corpus"
	"thence/internal/model/mulco"
	"thence/internal/model/relation"
)

// A source is a Source with its documents.
type source struct {
	Source
	documents []*corpus.Document
	schemes   []mulco.Scheme                // of its corpora
	partial   bool                          // as in corpus.Set
	opinions  map[*corpus.Document]opinions // its teacher's
}

func (s Source) isTORQUE() bool { return slices.Contains(s.Corpora, corpus.TORQUE) }

// narrow turns part of an epoch into one epoch of that part of the documents,
// so that a teacher is not asked about text that will go unread.
func (s *source) narrow(seed uint64) {
	rand.New(rand.NewPCG(seed, 0)).Shuffle(len(s.documents), func(a, b int) { s.documents[a], s.documents[b] = s.documents[b], s.documents[a] })
	s.documents, s.Epochs = s.documents[:int(math.Ceil(s.Epochs*float64(len(s.documents))))], 1
}

// loadSources reads the training split of every corpus in a recipe, less the
// documents on the exclusion list.
func loadSources(r Recipe, dataDir string, log io.Writer) ([]source, error) {
	excluded, err := corpus.Excluded(dataDir)
	if err != nil {
		return nil, err
	}
	var sources []source
	for _, name := range slices.Sorted(maps.Keys(r.Data)) {
		s, vague := source{Source: r.Data[name]}, map[string]relation.Label{}
		for _, corpusName := range s.Corpora {
			set, err := corpus.LoadAny(dataDir, corpusName, corpus.Train)
			if err != nil {
				return nil, err
			}
			kept := slices.DeleteFunc(slices.Clone(set.Documents), func(d *corpus.Document) bool {
				return !r.Training.UseExcluded && !corpus.IsOwn(corpusName) && excluded(d.ID) // A user's ids are their own.
			})
			say(log, "%s: %d documents, and %d more on the exclusion list; %d rows skipped",
				corpusName, len(kept), len(set.Documents)-len(kept), len(set.Skipped))
			s.documents, s.schemes = append(s.documents, kept...), append(s.schemes, corpus.SchemeOf(set))
			s.partial, vague[set.Scheme] = s.partial || set.Partial, set.Vague
		}
		s.documents = corpus.Merge(s.documents)
		if s.Teacher != "" && s.Epochs < 1 && !s.isTORQUE() {
			s.narrow(r.Seed)
		}
		for _, d := range s.documents {
			if s.TextOnly {
				*d = corpus.Document{ID: d.ID, Text: d.Text, Date: d.Date}
			}
			if s.SkipLinks {
				d.Links = nil
			}
			d.Links = slices.DeleteFunc(d.Links, func(l corpus.Link) bool {
				return s.SkipTimeLinks && !l.JoinsEvents() || s.SkipVague && l.Label == vague[l.Scheme]
			})
		}
		sources = append(sources, s)
	}
	return sources, nil
}

func say(log io.Writer, format string, args ...any) {
	if log != nil {
		_, _ = fmt.Fprintf(log, format+"\n", args...) // Training goes on without its log.
	}
}

// inventory returns the gold trees of sources, and the schemes of their links.
func inventory(sources []source) (trees []document.Sentence, schemes []mulco.Scheme, err error) {
	byName, linked, timed := map[string]mulco.Scheme{}, map[string]bool{}, map[string]bool{}
	for _, s := range sources {
		for _, scheme := range s.schemes {
			if other, ok := byName[scheme.Name]; ok && (!slices.Equal(other.Labels, scheme.Labels) || !slices.Equal(other.Meanings, scheme.Meanings)) {
				return nil, nil, errors.New("two of your corpora have different labels: give them the same labels.toml")
			}
			byName[scheme.Name] = scheme
		}
		for _, d := range s.documents {
			trees = append(trees, d.Sentences...)
			for _, link := range d.Links {
				linked[link.Scheme], timed[link.Scheme] = true, timed[link.Scheme] || !link.JoinsEvents()
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(linked)) {
		scheme := byName[name]
		scheme.EventsOnly = !timed[name]
		schemes = append(schemes, scheme)
	}
	return trees, schemes, nil
}
