package evaluate

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"thence/document"
	"thence/internal/files/timeml"
	"thence/internal/lab/corpus"
	"thence/internal/lab/score"
	"thence/internal/model"
	"thence/internal/model/builtin"
	"thence/internal/model/mulco"
	"thence/internal/model/relation"
	"thence/internal/pipeline"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

const before, after, vague = relation.Before, relation.After, relation.Vague

func answered(gold, predicted relation.Label, distance int) answer {
	return answer{corpus.Link{Label: gold}, predicted, distance}
}

// twoDocuments has two of four pairs right in its first, and as given in its second.
func twoDocuments(last ...answer) *Result {
	set := &corpus.Set{Name: "matres", Split: corpus.Dev, Scheme: relation.SchemeStart, Labels: relation.Labels(relation.SchemeStart), Vague: relation.Vague, Documents: make([]*corpus.Document, 2), Skipped: make([]corpus.Skip, 1)}
	return newResult(set, []outcome{
		{
			answers: []answer{answered(before, before, 0), answered(before, after, 0), answered(vague, before, 1), answered(after, after, 5)},
			order:   score.Counts{Correct: 3, Predicted: 3, Gold: 3},
		},
		{answers: last},
	})
}

func TestReport(t *testing.T) {
	const want = `matres dev: 2 documents

Relations, on 5 given pairs of events (1 rows skipped)
  ALL       60.0  accuracy over every label
  NEG       66.7  F1, with vague as no relation (precision 60.0, recall 75.0)
  DROP      75.0  accuracy on the 4 pairs that are not vague

Timeline, on 3 pairs of given events labelled before or after
  order    100.0  accuracy of the whole timeline; a tie is wrong

Relations by gold label, and what each was taken for
                pairs  precision  recall     F1  |  before   after   vague
  before            2       50.0    50.0   50.0  |       1       1       0
  after             2       66.7   100.0   80.0  |       0       2       0
  vague             1        0.0     0.0    0.0  |       1       0       0

Relations by distance
  sentences     pairs    ALL    NEG   DROP
  0                 2   50.0   50.0   50.0
  1                 1    0.0    0.0    0.0
  3-5               1  100.0  100.0  100.0
  16+               1  100.0  100.0  100.0

95% intervals, from 2000 resamples of the documents
  relations ALL      50.0 to 100.0
  relations NEG      57.1 to 100.0
`
	if diff := cmp.Diff(want, twoDocuments(answered(after, after, 16)).String()); diff != "" {
		t.Error(diff)
	}
}

func TestCompare(t *testing.T) {
	ours, theirs := twoDocuments(answered(after, after, 0)), twoDocuments(answered(after, before, 0))
	theirs.Model.Name = "baseline"
	ours.Compare(theirs)
	for _, want := range []string{
		"\nAgainst baseline, with 95% intervals from 2000 paired",
		"\n  relations ALL      60.0   40.0       +20.0   +0.0 to +100.0\n",
		"\n  timeline order    100.0  100.0        +0.0\n",
	} {
		if !strings.Contains(ours.String(), want) {
			t.Errorf("no %q in\n%v", want, ours)
		}
	}
}

func TestTheMulCoProtocolNeverAnswersVague(t *testing.T) {
	m := &model.Model{MulCo: &mulco.Model{}}
	m.MulCo.Schemes = []mulco.Scheme{{Labels: []string{"before", "after", "vague"}}}
	for protocol, want := range map[string]relation.Label{"": vague, corpus.ProtocolMulCo: after} {
		if got := (exam{model: m, set: &corpus.Set{Protocol: protocol}}).likeliest([]float32{0.1, 0.3, 0.6}); got != want {
			t.Errorf("protocol %q: got %s, want %s", protocol, got, want)
		}
	}
}

const life = "She retired in 2001. She married in 1975. She graduated in 1968."

func run(t *testing.T, scheme string, doc *corpus.Document) *Result {
	t.Helper()
	m, err := builtin.Or("")
	must(t, err)
	result, err := Run(t.Context(), m, &corpus.Set{Split: corpus.Dev, Scheme: scheme, Documents: []*corpus.Document{doc}}, nil)
	must(t, err)
	return result
}

func lastScore(r *Result) Score { return r.Scores[len(r.Scores)-1] }

// The years decide the order, and the gold ids are not those that the pipeline gives.
func TestOrderAndDistance(t *testing.T) {
	event := func(id, word string) document.Event {
		at := strings.Index(life, word)
		return document.Event{ID: id, Text: word, Class: document.Occurrence, Span: document.Span{Start: at, End: at + len(word)}}
	}
	result := run(t, relation.SchemeStart, &corpus.Document{
		Text: life, Date: "2024-09-12", Events: []document.Event{event("e3", "retired"), event("e9", "married"), event("e1", "graduated")},
		Links: []corpus.Link{{From: "e1", To: "e3", Label: before}, {From: "e3", To: "e9", Label: after}, {From: "e9", To: "e1", Label: before}},
	})
	if s := result.Scores[len(result.Scores)-2]; s.Name != "order" || s.Counts.Correct != 2 || s.Counts.Gold != 3 {
		t.Errorf("got %+v, want the timeline right on 2 of 3", s)
	}
	if s := lastScore(result); s.Name != "pairs" || s.Counts.Gold != 3 {
		t.Errorf("got %+v, want the classifier scored on the same 3", s)
	}
	if d := result.Distances; len(d) != 2 || d[0].Sentences != "1" || d[0].Pairs != 2 || d[1].Sentences != "2" {
		t.Errorf("got %+v, want two pairs one sentence apart, and one two apart", d)
	}
}

func TestAModelIsFullyAwareOfItsOwnOutput(t *testing.T) {
	m, err := builtin.Or("")
	must(t, err)
	doc := &document.Document{Text: life, Date: "2024-09-12"}
	must(t, pipeline.Analyze(t.Context(), m, doc, pipeline.Options{}))
	ids := map[string]string{}
	for i := range doc.Events {
		ids[doc.Events[i].ID] = doc.Events[i].ID + "00"
		doc.Events[i].ID += "00"
	}
	for i := range doc.Links {
		for _, end := range []*string{&doc.Links[i].From, &doc.Links[i].To} {
			if id, ok := ids[*end]; ok {
				*end = id
			}
		}
	}
	links, err := writtenLinks(doc)
	must(t, err)
	gold := &corpus.Document{Text: life, Date: doc.Date, Events: doc.Events, Times: doc.Times, TLINKs: links}
	if s := lastScore(run(t, relation.SchemeTimeML, gold)); s.Task != awareness || s.Value != 100 || s.Counts.Gold < 3 {
		t.Errorf("got %+v, want 100 on at least 3 links", s)
	}
	gold.TLINKs = slices.Clone(links[:1])
	if s := lastScore(run(t, relation.SchemeTimeML, gold)); s.Recall != 100 || s.Counts.Correct != 1 {
		t.Errorf("got %+v against one of its links, want only that one right", s)
	}
}

func TestTheClassifierAloneMustChooseBetweenBeforeAndAfter(t *testing.T) {
	m := &model.Model{MulCo: &mulco.Model{}}
	m.MulCo.Schemes = []mulco.Scheme{{Labels: []string{"vague", "after", "before"}}}
	answers := []answer{answered(before, vague, 0), answered(after, vague, 0), answered(vague, vague, 0)}
	got := exam{model: m}.leaning(answers, slices.Repeat([][]float32{{0.7, 0.1, 0.2}}, 3))
	if want := (score.Counts{Correct: 1, Predicted: 2, Gold: 2}); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func lifeAt(words string) document.Span {
	at := strings.Index(life, words)
	return document.Span{Start: at, End: at + len(words)}
}

// The first query needs the years' values, and the second the id of a gold time.
func TestQueries(t *testing.T) {
	query := func(from, kind, to string) corpus.Query {
		return corpus.Query{Link: timeml.Link{From: from, Type: kind, To: to}, Holds: true}
	}
	s := lastScore(run(t, "", &corpus.Document{
		Text: life, Date: "2024-09-12",
		Events:  []document.Event{{ID: "e8", Span: lifeAt("retired")}, {ID: "e9", Span: lifeAt("graduated")}},
		Times:   []document.Time{{ID: "t9", Span: lifeAt("1975")}},
		Queries: []corpus.Query{query("e9", "BEFORE", "e8"), query("t9", "BEFORE", "t0"), query("e8", "BEFORE", "t9"), query("e8", "BEFORE", "e7")},
	}))
	if want := (score.Counts{Correct: 2, Predicted: 3, Gold: 4}).Tally(); s.Task != queries || s.Counts != want {
		t.Errorf("got %+v, want %v", s, want)
	}
}

func TestAnotherSystemsTimesAreScored(t *testing.T) {
	path := filepath.Join(t.TempDir(), "found.jsonl")
	must(t, os.WriteFile(path, []byte(`{"schema":1,"text":"`+life+`","times":[{"id":"t1","start":15,"end":19,"type":"DATE","value":"2001"}]}`), 0o600))
	gold := &corpus.Document{ID: "life", Text: life, HasEvents: true, HasTimes: true, Events: []document.Event{{Span: lifeAt("retired")}}, Times: []document.Time{
		{Span: lifeAt("2001"), Value: "2001"}, {Span: lifeAt("1975"), Value: "1975"},
	}}
	set := &corpus.Set{Documents: []*corpus.Document{gold}}
	result, err := OfMarks(set, path)
	must(t, err)
	if s := lastScore(result); result.Scores[0].Task != times || s.Name != "value" || s.Precision != 100 || s.Recall != 50 {
		t.Errorf("got %v", result)
	}
	gold.Text += " She died."
	if _, err := OfMarks(set, path); err == nil || !strings.Contains(err.Error(), "very text of life") {
		t.Errorf("got %v for another text", err)
	}
	must(t, os.WriteFile(path, []byte(`{"id": "life", "error": "too long"}`), 0o666))
	if _, err := OfMarks(set, path); err == nil || !strings.Contains(err.Error(), "life failed: too long") {
		t.Errorf("got %v for a failed document", err)
	}
}

func TestAnotherSystemsLinksAreScoredUnderItsOwnIDs(t *testing.T) {
	dir := t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, "life.tml"), []byte(`<TimeML><TEXT>
She <EVENT eid="e8">retired</EVENT> in 2001. She <EVENT eid="e9">married</EVENT> in 1975. She graduated in 1968.</TEXT>
<MAKEINSTANCE eventID="e8" eiid="ei8"/><MAKEINSTANCE eventID="e9" eiid="ei9"/>
<TLINK eventInstanceID="ei8" relatedToEventInstance="ei9" relType="AFTER"/></TimeML>`), 0o600))
	gold := &corpus.Document{
		Text:   life,
		Events: []document.Event{{ID: "e1", Span: lifeAt("retired")}, {ID: "e2", Span: lifeAt("married")}, {ID: "e3", Span: lifeAt("graduated")}},
		TLINKs: []timeml.Link{{From: "e2", To: "e1", Type: "BEFORE"}, {From: "e3", To: "e2", Type: "BEFORE"}},
	}
	result, err := OfTimeML(&corpus.Set{Documents: []*corpus.Document{gold}}, dir)
	must(t, err)
	if s := lastScore(result); s.Task != awareness || s.Precision != 100 || s.Recall != 50 {
		t.Errorf("got %v", result)
	}
}
