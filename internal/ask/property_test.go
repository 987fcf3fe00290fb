package ask

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"thence/document"
)

var (
	toldLines = []string{
		"Police arrested Novak", "Thieves stole paintings", "Jurors convicted Novak", "Workers repaired roofs",
		"Novak hired lawyers", "Owners hired guards", "Storms flooded cellars", "Insurers paid owners",
	}
	// Some fit one line, some two, and some none well.
	askedPhrases = []string{"the arrest", "the theft", "the verdict", "the repair", "the hiring", "the flood", "the payment", "the storm damage"}
)

// shuffled tells the lines with a random timeline, of which random steps are known.
func shuffled(random *rand.Rand) *document.Document {
	var events []string
	var relations []document.Relation
	timeline := random.Perm(len(toldLines))
	for i, line := range toldLines {
		events = append(events, strings.Fields(line)[1]+"|"+line+"|happened")
		if timeline[i]++; i > 0 && random.IntN(2) == 0 {
			relations = append(relations, relation(fmt.Sprint("e", timeline[i-1]), document.Before, fmt.Sprint("e", timeline[i]), 0.9))
		}
	}
	return story(strings.Join(toldLines, ". ")+".", "", events, timeline, relations...)
}

func placeOf(doc *document.Document, f document.Finding) int {
	return slices.IndexFunc(doc.Lines, func(l document.Line) bool { return l.Sources[0].Event.ID == f.ID })
}

func TestMirroredQuestionsGetMirroredAnswers(t *testing.T) {
	random, decided := rand.New(rand.NewPCG(1, 2)), 0
	opposite := map[document.AnswerKind]document.AnswerKind{document.AnswerYes: document.AnswerNo, document.AnswerNo: document.AnswerYes, document.AnswerUnknown: document.AnswerUnknown}
	for range 100 {
		doc := shuffled(random)
		text, x, y := ready(Options{}, doc), askedPhrases[random.IntN(len(askedPhrases))], askedPhrases[random.IntN(len(askedPhrases))]
		first := answer(t, text, fmt.Sprintf("Did %s happen before %s?", x, y))
		for question, want := range map[string]document.AnswerKind{
			"Was %[2]s after %[1]s?": first.Kind, "Did %s precede %s?": first.Kind,
			"Did %[2]s come before %[1]s?": opposite[first.Kind], "Did %s happen after %s?": opposite[first.Kind],
		} {
			a := answer(t, text, fmt.Sprintf(question, x, y))
			if a.Kind != want || want != document.AnswerUnknown && (math.Abs(a.Confidence-first.Confidence) > 1e-9 || a.Events[0].ID != first.Events[0].ID || a.Events[1].ID != first.Events[1].ID) {
				t.Fatalf("%s %s\n%s %s", first.Question, first.Text, a.Question, a.Text)
			}
		}
		if first.Kind == document.AnswerUnknown {
			continue
		}
		decided++
		early, late := doc.Lines[placeOf(doc, first.Events[0])].Summary, doc.Lines[placeOf(doc, first.Events[1])].Summary
		claim := choose(first.Kind == document.AnswerYes, fmt.Sprintf("%q comes before %q", early, late), fmt.Sprintf("%q comes after %q", late, early))
		if placeOf(doc, first.Events[0]) > placeOf(doc, first.Events[1]) || !strings.Contains(first.Text, claim) {
			t.Fatalf("%s %s, against %v", first.Question, first.Text, doc.Timeline)
		}
		if which := answer(t, text, fmt.Sprintf("Which came first, %s or %s?", y, x)); which.Events[0].ID != first.Events[0].ID {
			t.Fatalf("%s %s\n%s %s", first.Question, first.Text, which.Question, which.Text)
		}
	}
	if decided < 60 {
		t.Errorf("only %d of 100 questions got a yes or a no", decided)
	}
}

func TestListsBeforeAndAfterAreTheChronology(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 30 {
		doc := shuffled(random)
		text := ready(Options{Reader: &fakeReader{}}, doc)
		lines := slices.Concat(answer(t, text, "What happened before the arrest?").Lines, answer(t, text, "When was the arrest?").Lines, answer(t, text, "What happened after the arrest?").Lines)
		if !slices.EqualFunc(lines, doc.Lines, func(a, b document.Line) bool { return a.Summary == b.Summary }) {
			t.Fatalf("got %v, want %v", lines, doc.Lines)
		}
	}
}
