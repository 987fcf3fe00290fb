package corpus

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"thence/document"
)

// TORQUE names the corpus of questions, which LoadTORQUE reads.
const TORQUE = "torque"

// HeldOut is a split of TORQUE alone: a tenth of the official training
// documents, on which to choose settings, since dev has to serve as the test.
// Train is the other nine tenths.
const HeldOut = "heldout"

// A Passage is a few sentences and the questions that were asked about them.
type Passage struct {
	ID      string
	Text    string
	Events  []document.Span // in text order; none in the test split
	Bundles []Bundle
}

// A Bundle is a contrast group: questions that differ in a word or two.
type Bundle []Question

// A Question is answered by some of its passage's events, or by none.
type Question struct {
	// ID is the passage's id and the question's number within it, as on the leaderboard.
	ID     string
	Text   string
	WarmUp bool // one of the three that are asked of every passage

	// Answer is the one to learn from. Gold has the answer of each annotator
	// that the official scorer counts, and is empty only in the test split.
	Answer []document.Span
	Gold   [][]document.Span

	// Leanings are a teacher's, where it gave the answer.
	Leanings Leanings
}

// Leanings hold the log odds that each word of a passage answers a question.
type Leanings map[document.Span]float32

// Answer returns the words that are likelier than not to answer, in text order.
func (l Leanings) Answer() (words []document.Span) {
	for word, logOdds := range l {
		if logOdds > 0 {
			words = append(words, word)
		}
	}
	return inTextOrder(words)
}

// Predictions hold the answer given to each question, by its ID.
// A question that is absent was answered with no event.
type Predictions map[string][]document.Span

// LoadTORQUE reads a split of TORQUE: Train, HeldOut, Dev or Test. A document
// has the ID of the article that its Passages were cut from, and nothing else,
// so that Excluded applies to it and a bootstrap draws whole articles.
func LoadTORQUE(dataDir, split string) (*Set, error) {
	if splits := []string{Train, HeldOut, Dev, Test}; !slices.Contains(splits, split) {
		return nil, noSplit(TORQUE, split, splits)
	}
	return newSet(TORQUE, split, "").filled(dataDir, readTORQUE)
}

// LoadAny is Load, or LoadTORQUE if that is the name.
func LoadAny(dataDir, name, split string) (*Set, error) {
	if name == TORQUE {
		return LoadTORQUE(dataDir, split)
	}
	return Load(dataDir, name, split)
}

func readTORQUE(set *Set, dataDir string) error {
	path := filepath.Join(dataDir, TORQUE, set.Split+".json")
	training := set.Split == Train || set.Split == HeldOut
	if training {
		var err error
		if path, set.Partial, err = torqueTrainFile(dataDir); err != nil {
			return err
		}
	}
	text, err := readText(path)
	if err != nil {
		return err
	}
	annotations, err := parseTORQUE(text)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	articles := map[string]*Document{}
	for _, a := range annotations {
		id, ok := articleOfPassage(a.id)
		if !ok {
			return fmt.Errorf("%s: the passage id %q is not like docid_wsj_0006_sentid_1", path, a.id)
		}
		if training && isHeldOut(id) != (set.Split == HeldOut) {
			continue
		}
		if articles[id] == nil {
			articles[id] = &Document{ID: id}
			set.Documents = append(set.Documents, articles[id])
		}
		skip := func(reason string) {
			before, _, _ := strings.Cut(text, `"`+a.id+`"`)
			set.skip(path, 1+strings.Count(before, "\n"), a.id+": "+reason)
		}
		articles[id].passage(a.id, a.text).add(a, set.Split != Test, skip)
	}
	return nil
}

// torqueTrainFile prefers the official training file to a partial copy.
func torqueTrainFile(dataDir string) (path string, partial bool, err error) {
	official := filepath.Join(dataDir, TORQUE, "train.json")
	for _, path := range []string{official, filepath.Join(dataDir, TORQUE, "train_partial.json")} {
		if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) {
			return path, path != official, err
		}
	}
	return "", false, fmt.Errorf("expected %s: %w (copy data/train.json there from github.com/qiangning/TORQUE-dataset; 'thence data fetch' gets only dev and test)",
		official, fs.ErrNotExist)
}

func articleOfPassage(id string) (article string, ok bool) {
	article, _, ok = strings.Cut(strings.TrimPrefix(id, "docid_"), "_sentid_")
	return article, ok
}

// isHeldOut goes by the id alone, so that the whole file and a part of it agree.
func isHeldOut(article string) bool {
	sum := sha256.Sum256([]byte(article))
	return binary.BigEndian.Uint64(sum[:])%10 == 0
}

// passage returns d's passage of that id and text, which it adds if need be.
func (d *Document) passage(id, text string) *Passage {
	i := slices.IndexFunc(d.Passages, func(p Passage) bool { return p.ID == id && p.Text == text })
	if i < 0 {
		i, d.Passages = len(d.Passages), append(d.Passages, Passage{ID: id, Text: text})
	}
	return &d.Passages[i]
}

// add adds the events and questions of one annotation, in bundles of their own.
func (p *Passage) add(a annotation, answered bool, skip func(reason string)) {
	points, events := newCodePoints(p.Text), map[string]document.Span{}
	for _, offsets := range a.events {
		var start, end int
		_, err := fmt.Sscanf(offsets, "(%d,%d)", &start, &end)
		span, spanErr := points.span(start, end)
		if err = cmp.Or(err, spanErr); err != nil {
			skip(fmt.Sprintf("the event at %s: %v", offsets, err))
			continue
		}
		events[offsets], p.Events = span, append(p.Events, span)
	}
	p.Events = inTextOrder(p.Events)

	number, bundles := len(slices.Concat(p.Bundles...)), map[string]int{}
	for _, asked := range a.questions {
		q := Question{Text: asked.Question, WarmUp: asked.WarmUp}
		switch {
		case strings.TrimSpace(q.Text) == "":
			skip("a question has no text")
			continue
		case answered && asked.Answer == nil:
			skip(fmt.Sprintf("%q has no answer", q.Text))
			continue
		case answered:
			q.Answer, q.Gold = asked.Answer.on(events), asked.gold(events)
		}
		q.ID = fmt.Sprintf("%s_%d", p.ID, number)
		number++
		i, ok := bundles[string(asked.Cluster)]
		if !ok || asked.Cluster == "" {
			i, p.Bundles = len(p.Bundles), append(p.Bundles, nil)
			bundles[string(asked.Cluster)] = i
		}
		p.Bundles[i] = append(p.Bundles[i], q)
	}
}

// gold follows the official preprocessing, which stops at the first annotator
// whose answer is empty.
func (q torqueQuestion) gold(events map[string]document.Span) (answers [][]document.Span) {
	if len(q.Individual) == 0 {
		return [][]document.Span{q.Answer.on(events)}
	}
	for _, answer := range q.Individual {
		answers = append(answers, answer.on(events))
		if len(answer.Indices) == 0 {
			break
		}
	}
	return answers
}

// on returns those of the marked words that are listed events.
func (m torqueMarks) on(events map[string]document.Span) (spans []document.Span) {
	for _, offsets := range m.Indices {
		if span, ok := events[offsets]; ok {
			spans = append(spans, span)
		}
	}
	return inTextOrder(spans)
}

func inTextOrder(spans []document.Span) []document.Span {
	slices.SortFunc(spans, func(a, b document.Span) int { return cmp.Or(a.Start-b.Start, a.End-b.End) })
	return slices.Compact(spans)
}
