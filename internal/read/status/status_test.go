package status

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"thence/document"
)

// Each case gives the status of each event.
var cases = []struct {
	name, parse string
	want        []string
}{
	{"a conjunct inherits negation",
		`He/PRP/nsubj/eat did=do/VBD/aux/eat n't=not/RB/advmod/eat *eat/VB/root or/CC/cc/drink *drink/VB/conj/eat`,
		[]string{"negated", "negated"}},
	{"a conjunct with its own tense does not",
		`He/PRP/nsubj/pay did=do/VBD/aux/pay not/RB/advmod/pay *pay/VB/root and/CC/cc/left *left/VBD/conj/pay`,
		[]string{"negated", "happened"}},
	{"an accusation is not restated",
		`He/PRP/nsubj:pass/accused was=be/VBD/aux:pass/accused accused=accuse/VBN/root of/IN/mark/stealing *stealing=steal/VBG/advcl/accused it/PRP/obj/stealing`,
		[]string{"hypothetical"}},
	{"a plan",
		`We/PRP/nsubj/plan *plan/VBP/root to/TO/mark/add *add/VB/xcomp/plan a/DT/det/roof roof/NN/obj/add ././punct/plan`,
		[]string{"ongoing", "future"}},
	{"a plan that lapsed",
		`We/PRP/nsubj/planned had=have/VBD/aux/planned planned=plan/VBN/root to/TO/mark/sail *sail/VB/xcomp/planned`,
		[]string{"hypothetical"}},
	{"a failure",
		`It/PRP/nsubj/failed *failed=fail/VBD/root to/TO/mark/sound *sound/VB/xcomp/failed`,
		[]string{"happened", "negated"}},
	{"without",
		`He/PRP/nsubj/left left/VBD/root without/IN/mark/paying *paying=pay/VBG/advcl/left`,
		[]string{"negated"}},
	{"a negative subject",
		`nobody/NN/nsubj/insured *insured/VBD/root it/PRP/obj/insured`,
		[]string{"negated"}},
	{"nobody until",
		`Nobody/NN/nsubj/came *came/VBD/root until/IN/case/May May/NNP/obl/came@2024-05`,
		[]string{"happened"}},
	{"not until",
		`Help/NN/nsubj/come did=do/VBD/aux/come not/RB/advmod/come *come/VB/root until/IN/case/dawn dawn/NN/obl/come`,
		[]string{"happened"}},
	{"a denial keeps its verb",
		`He/PRP/nsubj/denied denied=deny/VBD/root that/IN/mark/took she/PRP/nsubj/took *took=take/VBD/ccomp/denied it/PRP/obj/took`,
		[]string{"negated"}},
	{"a conditional",
		`If/IN/mark/returns pain/NN/nsubj/returns *returns/VBZ/advcl/operate ,/,/punct/returns we/PRP/nsubj/operate will/MD/aux/operate *operate/VB/root`,
		[]string{"hypothetical", "hypothetical"}},
	{"a time clause in the future",
		`Play/NN/nsubj/resume will/MD/aux/resume *resume/VB/root when/WRB/advmod/stops rain/NN/nsubj/stops *stops/VBZ/advcl/resume ././punct/resume`,
		[]string{"future", "future"}},
	{"the progressive",
		`Crews/NNS/nsubj/digging are=be/VBP/aux/digging *digging/VBG/root ././punct/digging`,
		[]string{"ongoing"}},
	{"the present with a later date",
		`It/PRP/nsubj/opens *opens/VBZ/root tomorrow/NN/obl:unmarked/opens@2024-09-13 ././punct/opens`,
		[]string{"future"}},
	{"an imperative",
		`*Add/VB/root an/DT/det/alert alert/NN/obj/Add ././punct/Add`,
		[]string{"future"}},
	{"a reported will",
		`Acme/NNP/nsubj/said said=say/VBD/root it/PRP/nsubj/appeal would/MD/aux/appeal *appeal/VB/ccomp/said`,
		[]string{"future"}},
	{"a noun is told by its phrase",
		`They/PRP/nsubj/probe will/MD/aux/probe *probe/VB/root the/DT/det/crash *crash/NN/obj/probe`,
		[]string{"future", "happened"}},
	{"a noun is told by a light verb",
		`The/DT/det/trial *trial/NN/nsubj/begin will/MD/aux/begin *begin/VB/root`,
		[]string{"future", "future"}},
	{"a cancelled noun",
		`The/DT/det/match *match/NN/nsubj:pass/cancelled was=be/VBD/aux:pass/cancelled *cancelled=cancel/VBN/root`,
		[]string{"negated", "happened"}},
	{"denied symptoms",
		`She/PRP/nsubj/denies denies=deny/VBZ/root *fever/NN/obj/denies or/CC/cc/nausea *nausea/NN/conj/fever ././punct/denies`,
		[]string{"negated", "negated"}},
	{"a denial is never restated",
		`He/PRP/nsubj/denied denied=deny/VBD/root *taking=take/VBG/advcl/denied bribes/NNS/obj/taking`,
		[]string{"negated"}},
	{"what was cut short",
		`He/PRP/nsubj/died died/VBD/root before/IN/mark/testify he/PRP/nsubj/testify could/MD/aux/testify *testify/VB/advcl/died`,
		[]string{"negated"}},
	{"a time clause in a reported future",
		`We/PRP/nsubj/said said=say/VBD/root play/NN/nsubj/resume would/MD/aux/resume resume/VB/ccomp/said once/IN/mark/stopped rain/NN/nsubj/stopped *stopped/VBD/advcl/resume`,
		[]string{"hypothetical"}},
	{"what is demanded has not happened",
		`We/PRP/nsubj/demanded demanded=demand/VBD/root the/DT/det/release *release/NN/obj/demanded of/IN/case/Ann Ann/NNP/nmod/release`,
		[]string{"hypothetical"}},
	{"should with a later date",
		`It/PRP/nsubj/arrive should/MD/aux/arrive *arrive/VB/root tomorrow/NN/obl/arrive@2024-09-13`,
		[]string{"future"}},
	{"should with none",
		`It/PRP/nsubj/arrive should/MD/aux/arrive *arrive/VB/root`,
		[]string{"hypothetical"}},
	{"what was not said may not be so",
		`He/PRP/nsubj/say did=do/VBD/aux/say not/RB/advmod/say say/VB/root she/PRP/nsubj/lied *lied/VBD/ccomp/say`,
		[]string{"hypothetical"}},
	{"is taken for a modal",
		`He/PRP/nsubj/leave is=be/MD/aux/leave to/TO/mark/leave *leave/VB/root`,
		[]string{"future"}},
	{"the subject of an infinitive",
		`We/PRP/nsubj/called called=call/VBD/root for/IN/mark/tried them/PRP/obl/tried to/TO/mark/tried be/VB/aux:pass/tried *tried/VBN/advcl/called`,
		[]string{"hypothetical"}},
}

func TestEvents(t *testing.T) {
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			var got []string
			for _, e := range described(t, c.parse).Events {
				got = append(got, string(e.Status))
			}
			if diff := cmp.Diff(c.want, got); diff != "" {
				t.Error(diff)
			}
		})
	}
}

// Any heads and relations, cycles included, must give each event a status.
func TestAnyParseGivesAStatus(t *testing.T) {
	var tokens, rels []string
	for _, c := range cases {
		for token := range strings.FieldsSeq(c.parse) {
			tokens, rels = append(tokens, token), append(rels, strings.Split(token, "/")[2])
		}
	}
	tokens = append(tokens, "*a"+strings.Repeat("-a", 40)+"/NN/root", "*“/X/punct", "*”/X/punct")
	rels = append(rels, "appos", "acl", "csubj", "nsubj:outer")
	random := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		doc := &document.Document{}
		sentence := make(document.Sentence, 1+random.IntN(24))
		for i := range sentence {
			sentence[i], _ = addWord(doc, "*"+strings.TrimPrefix(tokens[random.IntN(len(tokens))], "*"))
			sentence[i].Head, sentence[i].Rel = random.IntN(len(sentence)+1)-1, rels[random.IntN(len(rels))]
		}
		doc.Sentences = []document.Sentence{sentence}
		Set(doc)
		for _, e := range doc.Events {
			if e.Status == "" {
				t.Fatalf("%q of %q has no status", e.Text, doc.Text)
			}
		}
	}
}
