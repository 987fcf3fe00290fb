package chronology

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"

	"thence/document"
)

func TestAboutFollowsAPronounThatHasNoName(t *testing.T) {
	doc := account("Mr Tom Vale *met Ms Ann Wold in Leeds", "Rain *fell", "She *appealed", "He *resigned", "Mr Bob Lind *arrived", "He *wept")
	for name, want := range map[string]string{"Vale": "[met resigned]", "Ann Wold": "[met appealed]", "Lind": "[arrived wept]", "Leeds": "[met]"} {
		var got []string
		for _, l := range (Filter{About: []string{name}}).View(doc).Lines {
			got = append(got, l.Sources[0].Event.Text)
		}
		if fmt.Sprint(got) != want {
			t.Errorf("about %s: %v, want %s", name, got, want)
		}
	}
}

func TestOnePersonIsOneAcrossFilesAndAPlaceIsNone(t *testing.T) {
	docs := []*document.Document{account("Ms Marta Kowalska *moved to New York", "She *wept"), account("A judge *fined Kowalska in York")}
	register, got := NewRegister(docs), map[string]string{}
	for _, l := range merged(docs...) {
		got[l.Sources[0].Event.Text] = fmt.Sprintf("%q", register.Names(l))
	}
	want := map[string]string{"moved": `["Marta Kowalska" "New York"]`, "wept": `["Marta Kowalska"]`, "fined": `["Marta Kowalska" "York"]`}
	if diff := cmp.Diff(want, got) + cmp.Diff([]string{"Marta Kowalska"}, register.People()); diff != "" {
		t.Error(diff)
	}
}
