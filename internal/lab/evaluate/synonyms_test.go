package evaluate

import (
	"fmt"
	"strings"
	"testing"

	"thence/internal/lab/corpus"
	"thence/internal/model"
	"thence/internal/model/mulco"
	"thence/internal/model/relation"
)

func withHeads(names ...string) *model.Model {
	m := &model.Model{MulCo: &mulco.Model{}}
	for _, name := range names {
		m.MulCo.Schemes = append(m.MulCo.Schemes, corpus.SchemeOf(&corpus.Set{Scheme: name, Labels: relation.Labels(name)}))
	}
	return m
}

// ownSet has one pair for each label, given as name=meaning.
func ownSet(labels string) *corpus.Set {
	set := &corpus.Set{Name: "./own", Scheme: relation.SchemeOwn, Documents: []*corpus.Document{{}}}
	for label := range strings.FieldsSeq(labels) {
		name, meaning, _ := strings.Cut(label, "=")
		set.Labels, set.Meanings = append(set.Labels, relation.Label(name)), append(set.Meanings, meaning)
		set.Documents[0].Links = append(set.Documents[0].Links, corpus.Link{From: "e1", To: "e2", Label: relation.Label(name)})
	}
	return set
}

func TestAUsersLabelsAreAnsweredByMeaning(t *testing.T) {
	m := withHeads(relation.SchemeDense, relation.SchemeDiscourse, relation.SchemeStart, relation.SchemeTimeML)
	for _, c := range []struct {
		labels, head string
		odds         []float32
		want         relation.Label
		lacks        string
	}{
		{"sooner=before later=after unclear=vague", "dense", []float32{0.1, 0.2, 0.6, 0, 0, 0.1}, "later", ""},
		{"sooner=before", "timeml", []float32{0.1, 0.9, 0, 0, 0}, "inverse of sooner", ""},
		{"B=starts_before A=starts_after V=vague", "start", []float32{0.3, 0.1, 0.4, 0.2}, "B", ""},
		{"IDENTITY=simultaneous SIMULTANEOUS=simultaneous BEFORE=before", "timeml", []float32{0, 0, 0, 0, 1}, "SIMULTANEOUS", `"IDENTITY"`},
		{"BEFORE=before AFTER=after BEGINS=starts_with", "timeml", []float32{1, 0, 0, 0, 0}, "BEFORE", `"BEGINS"`},
	} {
		x, err := newExam(m, ownSet(c.labels))
		must(t, err)
		if head := m.Schemes()[x.head].Name; head != c.head {
			t.Fatalf("%s: the head is %s, want %s", c.labels, head, c.head)
		}
		var log strings.Builder
		x.explainSynonyms(&log)
		if got := x.likeliest(c.odds); got != c.want || !strings.Contains(log.String(), c.lacks) || strings.Contains(log.String(), "warning") != (c.lacks != "") {
			t.Errorf("%s: got %q, want %q, and the log is %q", c.labels, got, c.want, &log)
		}
	}
	if _, err := newExam(withHeads(relation.SchemeDense), ownSet("B=starts_before V=vague")); !strings.Contains(fmt.Sprint(err), "mean the same") {
		t.Errorf("labels of starts gave %v with a model of intervals", err)
	}
}
