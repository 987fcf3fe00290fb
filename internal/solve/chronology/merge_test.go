package chronology

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"thence/document"
)

// account makes a document of lines such as "Police *arrested Smith|2024-06-01|by Ann".
func account(lines ...string) *document.Document {
	var text string
	var events []string
	for _, line := range lines {
		summary, _, _ := strings.Cut(line, "|")
		_, word, _ := strings.Cut(summary, "*")
		text += strings.ReplaceAll(summary, "*", "") + ". "
		events = append(events, strings.Fields(word)[0]+"|"+strings.ReplaceAll(line, "*", ""))
	}
	return lined(build(text, events...))
}

func merged(docs ...*document.Document) []document.Line {
	var merger Merger
	for _, doc := range docs {
		merger.Add(doc)
	}
	return merger.View().Lines
}

func TestWhichAccountsAreOne(t *testing.T) {
	for pair, want := range map[[2]string]int{
		{"Police *arrested Smith", "Smith was *detained by police"}:                                         1,
		{"Corvane *fired Marta Kowalska", "Ms Kowalska was *dismissed by Corvane"}:                          1,
		{"Acme Ltd *bought the depot", "Acme *purchased the depot"}:                                         1,
		{"Jones *attacked Smith", "Smith was *attacked by Jones"}:                                           1,
		{"Smith *attacked Jones", "Smith was *attacked by Jones"}:                                           2,
		{"Smith *attacked Jones", "Smith was *assaulted"}:                                                   2,
		{"The landlord *sued the tenant", "The tenant *sued the landlord"}:                                  2,
		{"Acme *paid $500 to Bolt", "Bolt *paid Acme $500"}:                                                 2,
		{"Acme *paid Bolt $500", "Acme *paid Bolt $700"}:                                                    2,
		{"Police *arrested Smith", "Police *arrested Jones"}:                                                2,
		{"Police *arrested Smith", "Police *released Smith"}:                                                2,
		{"The court *approved the merger", "The court *rejected the merger"}:                                2,
		{"Marta Kowalska *sued Corvane", "Jan Kowalska *sued Corvane"}:                                      2,
		{"Mr Kowalska *sued Corvane", "Ms Kowalska *sued Corvane"}:                                          2,
		{"Acme *paid the invoice", "Acme did not *pay the invoice|negated"}:                                 2,
		{"Acme *signed the lease", "Acme will *sign the lease|future"}:                                      2,
		{"Smith *pleaded guilty to fraud", "Smith *pleaded not guilty to fraud"}:                            2,
		{"Smith *tested positive for cocaine", "Smith *tested negative for cocaine"}:                        2,
		{"Vale *voted for the merger", "Vale *voted against the merger"}:                                    2,
		{"Inspectors *found defects in the boiler", "Inspectors *found no defects in the boiler"}:           2,
		{"Vale *encrypted the database", "Vale *decrypted the database"}:                                    2,
		{"The board *ratified the Acme deal", "The board *repudiated the Acme deal"}:                        2,
		{"Acme *decided to accept the offer", "Acme *decided to reject the offer"}:                          2,
		{"Acme *paid the deposit", "Acme *paid the rent"}:                                                   2,
		{"Vale *emailed Kowalska about the rota", "Vale *emailed Kowalska about her expenses"}:              2,
		{"Smith *received the first dose of the vaccine", "Smith *received the second dose of the vaccine"}: 2,
		{"The District Court *dismissed the appeal", "The Supreme Court *dismissed the appeal"}:             2,
		{"Acme *paid invoice 1042", "Acme *paid invoice 1043"}:                                              2,
		{"Marta Kowalska *sued Jan Kowalska", "Jan Kowalska *sued Marta Kowalska"}:                          2,
	} {
		if got := len(merged(account(pair[0]+"|2024-03-03"), account(pair[1]+"|2024-03-03"))); got != want {
			t.Errorf("%q gives %d lines, want %d", pair, got, want)
		}
	}
}

func TestAVagueAccountLinksNoOpposites(t *testing.T) {
	var docs []*document.Document
	for _, line := range []string{"Tom Vale *voted for the Corvane merger", "Tom Vale *voted", "Tom Vale *voted against the Corvane merger"} {
		docs = append(docs, account(line+"|2024-03-03"))
	}
	for _, l := range merged(docs...) {
		if l.Sources[0].Index == 0 && l.Sources[len(l.Sources)-1].Index == 2 {
			t.Errorf("got %v", l)
		}
	}
}

func TestAnUndatedLineNeedsMoreThanAPronoun(t *testing.T) {
	if lines := merged(account("He *died"), account("He *died")); len(lines) != 2 {
		t.Errorf("got %v", lines)
	}
}

func TestAShortNameMeansWhomItsDocumentNames(t *testing.T) {
	marta := account("Marta Kowalska *sued Corvane|2024-03-03")
	for first, want := range map[string]int{"Marta": 2, "Jan": 3} {
		if lines := merged(marta, account(first+" Kowalska *moved house|2024-01-01", "Kowalska *sued Corvane|2024-03-03")); len(lines) != want {
			t.Errorf("with %s: %v", first, lines)
		}
	}
}

func TestAPronounIsNoOneWhomItsDocumentNeverNames(t *testing.T) {
	she := account("Corvane *fired Marta Kowalska|2024-01-01", "She *sued Corvane|2024-03-03")
	for first, want := range map[string]bool{"Marta": false, "Jan": true} {
		var m Merger
		m.Add(she)
		m.Add(account(first + " Kowalska *sued Corvane|2024-03-03"))
		clauses := readClauses(m.model().Parser, nil, []*placed{m.documents[0][1], m.documents[1][0]}, []couple{{0, 1}})
		if clauses[0].contradicts(clauses[1]) != want {
			t.Errorf("with %s, it should be %v that they differ", first, want)
		}
	}
}

func TestSourcesConflictOnADate(t *testing.T) {
	lines := merged(account("Corvane *fired Marta Kowalska|2024-03-05"), account("Corvane *fired Marta Kowalska|2024-03-03"))
	want := []document.Conflict{{Kind: document.DateConflict, Accounts: []document.Account{{Says: "2024-03-05", Sources: []int{0}}, {Says: "2024-03-03", Sources: []int{1}}}}}
	if diff := cmp.Diff(want, lines[0].Conflicts); diff != "" || lines[0].When.Label != "2024-03-03 or 2024-03-05" || lines[0].Latest != "2024-03-05" {
		t.Errorf("%s %v", diff, lines)
	}
}

func TestWhatRecursIsNoConflict(t *testing.T) {
	paid := func(day, written string) *document.Document {
		doc := account("Corvane *paid the Bolt invoice|" + day)
		doc.Date = written
		return lined(doc)
	}
	for _, docs := range [][]*document.Document{
		{paid("2024-03-06", ""), paid("2024-04-06", ""), paid("2024-05-06", "")},
		{paid("2024-03-06", "2024-03-07"), paid("2024-04-06", "2024-04-07")},
	} {
		if lines := merged(docs...); len(lines) != len(docs) {
			t.Errorf("got %v", lines)
		}
	}
}

func TestSourcesConflictOnAnOrder(t *testing.T) {
	const struck, rang = "Smith *struck Jones in the yard|2024-03-03", "Jones *called the Leeds police|2024-03-03"
	docs := []*document.Document{account(struck, rang), account(rang, struck)}
	for _, doc := range docs {
		doc.Relations = []document.Relation{{From: "e1", To: "e2", Type: document.Before, Confidence: 0.5}}
	}
	if lines := merged(docs...); len(lines) != 2 || lines[0].Conflicts != nil {
		t.Fatalf("two guesses are no conflict: %v", lines)
	}
	docs[0].Relations[0].Confidence, docs[1].Relations[0].Confidence = 1, 1
	got := map[string]string{}
	for _, l := range merged(docs...) {
		got[l.Sources[0].Event.Text] = fmt.Sprint(l.Conflicts)
	}
	want := map[string]string{
		"struck": "[{order [{before “Jones called the Leeds police” [0]} {after “Jones called the Leeds police” [1]}]}]",
		"called": "[{order [{before “Smith struck Jones in the yard” [1]} {after “Smith struck Jones in the yard” [0]}]}]",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestAnUndatedDocumentFollowsTheLinesThatItShares(t *testing.T) {
	var got []string
	for _, l := range merged(
		account("Corvane *fired Marta Kowalska|2024-03-05", "The depot *burned|2024-08-01"),
		account("Bob *complained", "Corvane *fired Marta Kowalska", "Ann *wept"),
	) {
		got = append(got, l.Sources[0].Event.Text)
	}
	if diff := cmp.Diff([]string{"complained", "fired", "wept", "burned"}, got); diff != "" {
		t.Error(diff)
	}
}

// BenchmarkMerge merges documents of 30 lines that all have words in common.
func BenchmarkMerge(b *testing.B) {
	verbs := strings.Fields("signed paid sent opened closed sold found lost built moved")
	for _, count := range []int{100, 1000} {
		docs := make([]*document.Document, count)
		for i := range docs {
			var lines []string
			for n := range 30 {
				lines = append(lines, fmt.Sprintf("Corvane *%s order %d for the depot", verbs[n%len(verbs)], i/3*30+n))
			}
			docs[i] = account(lines...)
		}
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			for b.Loop() {
				merged(docs...)
			}
		})
	}
}
