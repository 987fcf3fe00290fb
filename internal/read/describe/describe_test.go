package describe

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"thence/document"
)

// Each case gives "status: summary" for each event, and any source after "|".
var cases = []struct {
	name, parse string
	want        []string
}{
	{"the date is left out",
		`Police/NNS/nsubj/arrested *arrested/VBD/root a/DT/det/manager manager/NN/obj/arrested on/IN/case/Wednesday Wednesday/NNP/obl/arrested@2024-09-11 ././punct/arrested`,
		[]string{"happened: Police arrested a manager"}},
	{"an opening phrase stays in place",
		`In/IN/case/Leeds Leeds/NNP/obl/closed ,/,/punct/Leeds shops/NNS/nsubj/closed *closed/VBD/root ././punct/closed`,
		[]string{"happened: In Leeds, shops closed"}},
	{"a length of time stays",
		`The/DT/det/site site/NN/nsubj/down was=be/VBD/cop/down *down/JJ/root for/IN/case/hours three/CD/nummod/hours@PT3H hours/NNS/obl/down@PT3H ././punct/down`,
		[]string{"happened: The site was down for three hours"}},
	{"a timestamp that the parser took for a modifier",
		`09:21/CD/nummod/Monitoring@2024-09-11T09:21 Monitoring/NN/nsubj/pages *pages=page/VBZ/root us/PRP/obj/pages ././punct/pages`,
		[]string{"happened: Monitoring pages us"}},
	{"a conjunct inherits its subject",
		`She/PRP/nsubj/emigrated *emigrated/VBD/root to/IN/case/Canada Canada/NNP/obl/emigrated and/CC/cc/founded *founded/VBD/conj/emigrated a/DT/det/bakery bakery/NN/obj/founded`,
		[]string{"happened: She emigrated to Canada", "happened: She founded a bakery"}},
	{"a conjunct inherits negation",
		`He/PRP/nsubj/eat did=do/VBD/aux/eat n't=not/RB/advmod/eat *eat/VB/root or/CC/cc/drink *drink/VB/conj/eat`,
		[]string{"negated: He didn't eat", "negated: He didn't drink"}},
	{"a conjunct with its own tense does not",
		`He/PRP/nsubj/pay did=do/VBD/aux/pay not/RB/advmod/pay *pay/VB/root and/CC/cc/left *left/VBD/conj/pay`,
		[]string{"negated: He did not pay", "happened: He left"}},
	{"a shared object",
		`They/PRP/nsubj/bought *bought/VBD/root and/CC/cc/sold *sold/VBD/conj/bought shares/NNS/obj/bought`,
		[]string{"happened: They bought shares", "happened: They sold shares"}},
	{"a relative clause becomes a sentence",
		`We/PRP/nsubj/bought bought/VBD/root a/DT/det/barn barn/NN/obj/bought that/WDT/obj/wrecked storms/NNS/nsubj/wrecked had=have/VBD/aux/wrecked *wrecked/VBN/acl:relcl/barn`,
		[]string{"happened: Storms had wrecked a barn"}},
	{"a relative pronoun gives way to its noun",
		`Ann/NNP/nsubj/resigned ,/,/punct/hired who/WP/nsubj/hired *hired/VBD/acl:relcl/Ann him/PRP/obj/hired ,/,/punct/hired *resigned/VBD/root`,
		[]string{"happened: Ann hired him", "happened: Ann resigned"}},
	{"a participle is restated",
		`After/IN/mark/leaving *leaving=leave/VBG/advcl/enlisted school/NN/obj/leaving ,/,/punct/leaving he/PRP/nsubj/enlisted *enlisted/VBD/root`,
		[]string{"happened: He left school", "happened: He enlisted"}},
	{"a passive participle is restated",
		`*Born=bear/VBN/advcl/painted in/IN/case/Szeged Szeged/NNP/obl/Born ,/,/punct/Born Varga/NNP/nsubj/painted painted/VBD/root`,
		[]string{"happened: Varga was born in Szeged"}},
	{"an accusation is not restated",
		`He/PRP/nsubj:pass/accused was=be/VBD/aux:pass/accused accused=accuse/VBN/root of/IN/mark/stealing *stealing=steal/VBG/advcl/accused it/PRP/obj/stealing`,
		[]string{"hypothetical: He was accused of stealing it"}},
	{"a plan",
		`We/PRP/nsubj/plan *plan/VBP/root to/TO/mark/add *add/VB/xcomp/plan a/DT/det/roof roof/NN/obj/add ././punct/plan`,
		[]string{"ongoing: We plan to add a roof", "future: We plan to add a roof"}},
	{"a plan that lapsed",
		`We/PRP/nsubj/planned had=have/VBD/aux/planned planned=plan/VBN/root to/TO/mark/sail *sail/VB/xcomp/planned`,
		[]string{"hypothetical: We had planned to sail"}},
	{"a failure",
		`It/PRP/nsubj/failed *failed=fail/VBD/root to/TO/mark/sound *sound/VB/xcomp/failed`,
		[]string{"happened: It failed to sound", "negated: It failed to sound"}},
	{"a success",
		`We/PRP/nsubj/managed managed=manage/VBD/root to/TO/mark/escape *escape/VB/xcomp/managed`,
		[]string{"happened: We managed to escape"}},
	{"without",
		`He/PRP/nsubj/left left/VBD/root without/IN/mark/paying *paying=pay/VBG/advcl/left`,
		[]string{"negated: He left without paying"}},
	{"a negative subject",
		`nobody/NN/nsubj/insured *insured/VBD/root it/PRP/obj/insured`,
		[]string{"negated: Nobody insured it"}},
	{"nobody until",
		`Nobody/NN/nsubj/came *came/VBD/root until/IN/case/May May/NNP/obl/came@2024-05`,
		[]string{"happened: Nobody came until May"}},
	{"not until",
		`Help/NN/nsubj/come did=do/VBD/aux/come not/RB/advmod/come *come/VB/root until/IN/case/dawn dawn/NN/obl/come`,
		[]string{"happened: Help did not come until dawn"}},
	{"a denial keeps its verb",
		`He/PRP/nsubj/denied denied=deny/VBD/root that/IN/mark/took she/PRP/nsubj/took *took=take/VBD/ccomp/denied it/PRP/obj/took`,
		[]string{"negated: He denied that she took it"}},
	{"a conditional",
		`If/IN/mark/returns pain/NN/nsubj/returns *returns/VBZ/advcl/operate ,/,/punct/returns we/PRP/nsubj/operate will/MD/aux/operate *operate/VB/root`,
		[]string{"hypothetical: If pain returns", "hypothetical: If pain returns, we will operate"}},
	{"a time clause in the future",
		`Play/NN/nsubj/resume will/MD/aux/resume *resume/VB/root when/WRB/advmod/stops rain/NN/nsubj/stops *stops/VBZ/advcl/resume ././punct/resume`,
		[]string{"future: Play will resume", "future: Rain stops"}},
	{"the progressive",
		`Crews/NNS/nsubj/digging are=be/VBP/aux/digging *digging/VBG/root ././punct/digging`,
		[]string{"ongoing: Crews are digging"}},
	{"the present with a later date",
		`It/PRP/nsubj/opens *opens/VBZ/root tomorrow/NN/obl:unmarked/opens@2024-09-13 ././punct/opens`,
		[]string{"future: It opens"}},
	{"an imperative",
		`*Add/VB/root an/DT/det/alert alert/NN/obj/Add ././punct/Add`,
		[]string{"future: Add an alert"}},
	{"a reported will",
		`Acme/NNP/nsubj/said said=say/VBD/root it/PRP/nsubj/appeal would/MD/aux/appeal *appeal/VB/ccomp/said`,
		[]string{"future: It would appeal | Acme"}},
	{"according to",
		`According/VBG/case/prosecutors to/IN/fixed/According prosecutors/NNS/obl/fled ,/,/punct/prosecutors he/PRP/nsubj/fled *fled/VBD/root`,
		[]string{"happened: He fled | prosecutors"}},
	{"a tag",
		`He/PRP/nsubj/fled *fled/VBD/root ,/,/punct/said a/DT/det/witness witness/NN/nsubj/said said=say/VBD/parataxis/fled`,
		[]string{"happened: He fled | a witness"}},
	{"a noun is told by its phrase",
		`They/PRP/nsubj/probe will/MD/aux/probe *probe/VB/root the/DT/det/crash *crash/NN/obj/probe`,
		[]string{"future: They will probe the crash", "happened: The crash"}},
	{"a noun is told by a light verb",
		`The/DT/det/trial *trial/NN/nsubj/begin will/MD/aux/begin *begin/VB/root`,
		[]string{"future: The trial will begin", "future: The trial will begin"}},
	{"a cancelled noun",
		`The/DT/det/match *match/NN/nsubj:pass/cancelled was=be/VBD/aux:pass/cancelled *cancelled=cancel/VBN/root`,
		[]string{"negated: The match was cancelled", "happened: The match was cancelled"}},
	{"denied symptoms",
		`She/PRP/nsubj/denies denies=deny/VBZ/root *fever/NN/obj/denies or/CC/cc/nausea *nausea/NN/conj/fever ././punct/denies`,
		[]string{"negated: She denies fever", "negated: She denies nausea"}},
	{"whole phrases go when words run out",
		`The/DT/det/court county/NN/compound/court court/NN/nsubj/fined *fined/VBD/root a/DT/det/firm haulage/NN/compound/firm firm/NN/obj/fined
		 for/IN/case/breaches two/CD/nummod/breaches safety/NN/compound/breaches breaches/NNS/obl/fined
		 at/IN/case/depot its/PRP$/nmod:poss/depot main/JJ/amod/depot Leeds/NNP/compound/depot depot/NN/nmod/breaches`,
		[]string{"happened: The county court fined a haulage firm for two safety breaches"}},
	{"a denial is never restated",
		`He/PRP/nsubj/denied denied=deny/VBD/root *taking=take/VBG/advcl/denied bribes/NNS/obj/taking`,
		[]string{"negated: He denied taking bribes"}},
	{"what was cut short",
		`He/PRP/nsubj/died died/VBD/root before/IN/mark/testify he/PRP/nsubj/testify could/MD/aux/testify *testify/VB/advcl/died`,
		[]string{"negated: He died before he could testify"}},
	{"brackets and what follows a semicolon are left out",
		`We/PRP/nsubj/fitted *fitted/VBD/root pipes/NNS/obj/fitted (/X/punct/copper copper/NN/nmod/pipes )/X/punct/copper ;/X/punct/valves valves/NNS/obj/fitted`,
		[]string{"happened: We fitted pipes"}},
	{"a date with no place on the calendar stays",
		`He/PRP/nsubj/left *left/VBD/root on/IN/case/Monday Monday/NNP/obl/left@XXXX-WXX-1`,
		[]string{"happened: He left on Monday"}},
	{"and so does such a timestamp",
		`09:21/CD/nummod/Monitoring@XXXX-XX-XXT09:21 Monitoring/NN/nsubj/paged *paged/VBD/root us/PRP/obj/paged`,
		[]string{"happened: 09:21 Monitoring paged us"}},
	{"a closing source, wherever it was attached",
		`He/PRP/nsubj/bought *bought/VBD/root fuel/NN/obj/bought ,/,/punct/fuel according/VBG/case/fuel to/IN/case/police police/NNS/nsubj/according`,
		[]string{"happened: He bought fuel | police"}},
	{"half a list is not shown",
		`Trucks/NNS/nsubj/crashed and/CC/cc/cars cars/NNS/conj/Trucks *crashed/VBD/root before/IN/mark/burning *burning/VBG/advcl/crashed`,
		[]string{"happened: Trucks and cars crashed", "happened: Trucks and cars burned"}},
	{"a trailing participle gets no subject of its own",
		`We/PRP/nsubj/took took/VBD/root Juárez/NNP/obj/took ,/,/punct/facing *facing/VBG/advcl/took Texas/NNP/obj/facing`,
		[]string{"happened: We took Juárez, facing Texas"}},
	{"a clause with no tense keeps its governor",
		`It/PRP/nsubj/rolled rolled/VBD/root with/IN/mark/ejected riders/NNS/nsubj:pass/ejected *ejected/VBN/advcl/rolled`,
		[]string{"happened: It rolled with riders ejected"}},
	{"a time clause in a reported future",
		`We/PRP/nsubj/said said=say/VBD/root play/NN/nsubj/resume would/MD/aux/resume resume/VB/ccomp/said once/IN/mark/stopped rain/NN/nsubj/stopped *stopped/VBD/advcl/resume`,
		[]string{"hypothetical: Rain stopped"}},
	{"what is demanded has not happened",
		`We/PRP/nsubj/demanded demanded=demand/VBD/root the/DT/det/release *release/NN/obj/demanded of/IN/case/Ann Ann/NNP/nmod/release`,
		[]string{"hypothetical: We demanded the release of Ann"}},
	{"a source with a possessive, wherever that was attached",
		`Sheriff/NNP/compound/Office 's/POS/case/Office Office/NNP/nsubj/said said=say/VBD/root he/PRP/nsubj/fled *fled/VBD/ccomp/said`,
		[]string{"happened: He fled | Sheriff's Office"}},
	{"a participle after a noun becomes a sentence",
		`Acme/NNP/nsubj/closed ,/,/punct/founded *founded/VBN/acl/Acme by/IN/case/Ann Ann/NNP/obl/founded ,/,/punct/founded *closed/VBD/root`,
		[]string{"happened: Acme was founded by Ann", "happened: Acme closed"}},
	{"a noun takes a verb that is no event",
		`*Scans/NNS/nsubj/showed on/IN/case/Monday Monday/NNP/nmod/Scans@2024-09-09 showed=show/VBD/root clots/NNS/obj/showed`,
		[]string{"happened: Scans showed clots"}},
	{"should with a later date",
		`It/PRP/nsubj/arrive should/MD/aux/arrive *arrive/VB/root tomorrow/NN/obl/arrive@2024-09-13`,
		[]string{"future: It should arrive"}},
	{"should with none",
		`It/PRP/nsubj/arrive should/MD/aux/arrive *arrive/VB/root`,
		[]string{"hypothetical: It should arrive"}},
	{"what was not said may not be so",
		`He/PRP/nsubj/say did=do/VBD/aux/say not/RB/advmod/say say/VB/root she/PRP/nsubj/lied *lied/VBD/ccomp/say`,
		[]string{"hypothetical: He did not say she lied"}},
	{"a report that does not fit is marked as cut",
		`Ann/NNP/nsubj/revealed *revealed=reveal/VBD/root ` + strings.Repeat("Big/NNP/compound/Co ", 14) + `Co/NNP/nsubj/lied lied/VBD/ccomp/revealed`,
		[]string{"happened: Ann revealed…"}},

	// The trees below are wrong, in the ways that parsers go wrong.
	{"is taken for a modal",
		`He/PRP/nsubj/leave is=be/MD/aux/leave to/TO/mark/leave *leave/VB/root`,
		[]string{"future: He is to leave"}},
	{"a tensed conjunct of a participle",
		`He/PRP/nsubj/had had=have/VBD/root stents/NNS/obj/had *placed/VBN/xcomp/had and/CC/cc/quit *quit/VBD/conj/placed work/NN/obj/quit`,
		[]string{"happened: He had stents placed", "happened: He quit work"}},
	{"a participle joined to a past tense",
		`She/PRP/nsubj/heard heard/VBD/root he/PRP/nsubj/left had=have/VBD/aux/left left/VBN/ccomp/heard and/CC/cc/taken *taken/VBD/conj/heard it/PRP/obj/taken`,
		[]string{"happened: He had taken it"}},
	{"a bare conjunct of a passive",
		`She/PRP/nsubj:pass/warned was=be/VBD/aux:pass/warned warned/VBN/root and/CC/cc/dismissed *dismissed/VBD/conj/warned`,
		[]string{"happened: She was dismissed"}},
	{"an opening participle with a wrong tag",
		`*Born/WP/advcl/fled in/IN/case/1932 1932/CD/obl/Born@1932 ,/,/punct/Born she/PRP/nsubj/fled *fled/VBD/root`,
		[]string{"happened: She was born", "happened: She fled"}},
	{"an aside taken for the clause",
		`We/PRP/nsubj/found *found/VBD/root that/IN/mark/replaced pipes/NNS/obj/replaced ,/,/punct/replaced *replaced/VBD/advcl/found by/IN/case/Ann Ann/NNP/obl/replaced
		 ,/,/punct/burst had=have/VBD/aux/burst burst/VBN/conj/replaced`,
		[]string{"happened: We found that pipes had burst", "happened: Pipes were replaced by Ann"}},
	{"an object relative that went to the verb",
		`We/PRP/nsubj/saw saw/VBD/root bridges/NNS/obj/saw that/WDT/obj/built she/PRP/nsubj/built *built/VBD/advcl/saw`,
		[]string{"happened: She built bridges"}},
	{"an adverb that went to the next clause",
		`We/PRP/nsubj/circled circled/VBD/root twice/RB/advmod/landing before/IN/mark/landing *landing/VBG/advcl/circled`,
		[]string{"happened: We landed"}},
	{"a subject taken for an object",
		`Shares/NNS/obj/rose rose/VBD/root and/CC/cc/fell *fell/VBD/conj/rose`,
		[]string{"happened: Shares fell"}},
	{"a length of time that a preposition needs",
		`It/PRP/nsubj/followed *followed/VBD/root weeks/NNS/nmod/riots@PXW of/IN/case/riots riots/NNS/obl/followed`,
		[]string{"happened: It followed weeks of riots"}},
	{"the subject of an infinitive",
		`We/PRP/nsubj/called called=call/VBD/root for/IN/mark/tried them/PRP/obl/tried to/TO/mark/tried be/VB/aux:pass/tried *tried/VBN/advcl/called`,
		[]string{"hypothetical: We called for them to be tried"}},
	{"two subjects",
		`For/IN/case/Ann Ann/NNP/nsubj/exploded ,/,/punct/Ann it/PRP/nsubj/exploded *exploded/VBD/root`,
		[]string{"happened: It exploded"}},
	{"a subject that went to the wrong verb",
		`Ann/NNP/nsubj/waited ,/,/punct/waited who/WP/nsubj/waited *waited/VBD/advcl/won ,/,/punct/waited *won/VBD/root it/PRP/obj/won`,
		[]string{"happened: Ann, who waited", "happened: Ann won it"}},
	{"a clause that lost its subject",
		`We/PRP/nsubj/found found/VBD/root Bob/NNP/nmod:poss/lied lied/VBD/ccomp/found and/CC/cc/broke *broke/VBD/conj/lied rules/NNS/obj/broke`,
		[]string{"happened: We found Bob lied and broke rules"}},
	{"an object that went to the next verb",
		`Ivey/NNP/nsubj/signed *signed/VBD/root the/DT/det/act act/NN/obj/banning ,/,/punct/banning banning/VBG/parataxis/signed it/PRP/obj/banning`,
		[]string{"happened: Ivey signed the act"}},
	{"a relative clause that lost its noun",
		`She/PRP/nsubj/had had/VBD/root a/DT/det/rash rash/NN/obj/had ,/,/punct/faded which/WDT/nsubj/faded *faded/VBD/advcl/had`,
		[]string{"happened: A rash faded"}},
	{"a relative clause that went to the verb",
		`She/PRP/nsubj/won won/VBD/root fame/NN/obj/won for/IN/case/bridge a/DT/det/bridge bridge/NN/obl/won that/WDT/obj/built Ann/NNP/nsubj/built *built/VBD/acl:relcl/won`,
		[]string{"happened: Ann built a bridge"}},
	{"a conjunct that may be another subject's",
		`She/PRP/nsubj/left left/VBD/root when/WRB/advmod/came he/PRP/nsubj/came came/VBD/advcl/left and/CC/cc/wept *wept/VBD/conj/left`,
		[]string{"happened: She left when he came and wept"}},
	{"a participle taken for a conjunct",
		`Ann/NNP/nsubj/came came/VBD/root ,/,/punct/taking *taking/VBG/conj/came photos/NNS/obj/taking`,
		[]string{"happened: Ann came, taking photos"}},
	{"a relative clause that went to the nearest name",
		`He/PRP/nsubj/let let/VBD/root a/DT/det/house house/NN/obj/let in/IN/case/Kenya Kenya/NNP/nmod/house which/WDT/nsubj/burned *burned/VBD/acl:relcl/Kenya`,
		[]string{"happened: A house in Kenya which burned"}},
	{"a passive conjunct taken for an active one",
		`She/PRP/nsubj:pass/seen was=be/VBD/aux:pass/seen seen/VBN/root and/CC/cc/advised *advised/VBD/conj/seen to/TO/mark/rest rest/VB/xcomp/advised`,
		[]string{"happened: She was seen and advised to rest"}},
	{"but a verb with no passive is active",
		`She/PRP/nsubj:pass/shot was=be/VBD/aux:pass/shot shot/VBN/root and/CC/cc/died *died=die/VBD/conj/shot`,
		[]string{"happened: She died"}},
	{"half of a subject",
		`Trucks/NNS/nsubj/crashed and/CC/cc/cars cars/NNS/conj/crashed *crashed/VBD/root`,
		[]string{"happened: Trucks and cars crashed"}},
	{"half of a preposition",
		`We/PRP/nsubj/sold *sold/VBD/root it/PRP/obj/sold in/IN/case/response response/NN/obl/sold to/IN/case/calls calls/NNS/dep/sold`,
		[]string{"happened: We sold it"}},
	{"a conjunct beyond a semicolon",
		`Cause/NN/nsubj/found found/VBD/root ;/X/punct/tried rollback/NN/nsubj/tried tried/VBN/conj/found ,/,/punct/fails *fails/VBZ/conj/found`,
		[]string{"happened: Rollback tried, fails"}},
	{"a subject out of reach is not guessed",
		`He/PRP/nsubj/faced faced/VBD/root ` + strings.Repeat("more/JJ/amod/pay ", 14) + `pay/NN/obj/faced while/IN/mark/working *working/VBG/acl/pay abroad/RB/advmod/working`,
		[]string{"happened: …while working abroad"}},
	{"a verb that the parse left alone",
		`the/DT/det/pump pump/NN/root *tripped/VBD/dep/pump twice/RB/dep/pump ././punct/pump`,
		[]string{"happened: The pump tripped twice"}},
}

func TestEvents(t *testing.T) {
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			var got []string
			for _, e := range described(t, c.parse).Events {
				got = append(got, strings.TrimSuffix(string(e.Status)+": "+e.Summary+" | "+e.AttributedTo, " | "))
			}
			if diff := cmp.Diff(c.want, got); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestAQuotationHasOneSource(t *testing.T) {
	doc := described(t,
		`“/X/punct/fell It/PRP/nsubj/fell *fell/VBD/root ././punct/fell`,
		`We/PRP/nsubj/ran *ran/VBD/ccomp/said ,/,/punct/ran ”/X/punct/ran Ann/NNP/nsubj/said *said=say/VBD/root ././punct/said`,
		`Help/NN/nsubj/came *came/VBD/root`)
	var got []string
	for _, e := range doc.Events {
		got = append(got, e.AttributedTo)
	}
	if diff := cmp.Diff([]string{"Ann", "Ann", "", ""}, got); diff != "" {
		t.Error(diff)
	}
}

func TestSameAs(t *testing.T) {
	const (
		arrested  = `Police/NNS/nsubj/arrested *arrested=arrest/VBD/root him/PRP/obj/arrested`
		theArrest = `The/DT/det/arrest *arrest/NN/root`
	)
	for name, c := range map[string]struct {
		parses []string
		want   string
	}{
		"a noun for a verb":  {[]string{arrested, theArrest}, "e1"},
		"a derived noun":     {[]string{`It/PRP/nsubj/exploded *exploded=explode/VBD/root`, `The/DT/det/explosion *explosion/NN/root`}, "e1"},
		"a phrasal verb":     {[]string{`We/PRP/nsubj/rolled *rolled=roll/VBD/root back/RP/compound:prt/rolled`, `The/DT/det/rollback *rollback/NN/root`}, "e1"},
		"part of a name":     {[]string{`Lee/NNP/nsubj:pass/arrested was=be/VBD/aux:pass/arrested *arrested=arrest/VBN/root`, theArrest + ` of/IN/case/Ann Ann/NNP/nmod/arrest Lee/NNP/flat/Ann`}, "e1"},
		"after an offset":    {[]string{arrested, `week/NN/nmod:unmarked/arrest@P1W before/IN/case/arrest the/DT/det/arrest *arrest/NN/root`}, "e1"},
		"two that it may be": {[]string{arrested, arrested, theArrest}, ""},
		"an indefinite noun": {[]string{arrested, `An/DT/det/arrest *arrest/NN/root`}, ""},
		"another one":        {[]string{arrested, `The/DT/det/arrest second/JJ/amod/arrest *arrest/NN/root`}, ""},
	} {
		events := described(t, c.parses...).Events
		if got := events[len(events)-1].SameAs; got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestASubjectIsNoVerb(t *testing.T) {
	words := repaired(document.Sentence{{Text: "Angiography", POS: "VERB", Tag: "NN", Rel: "nsubj"}, {Text: "died", POS: "VERB", Tag: "NN", Rel: "root"}})
	if words[0].POS != "NOUN" || words[1].POS != "VERB" {
		t.Errorf("got %s and %s, want NOUN and VERB", words[0].POS, words[1].POS)
	}
}

// Any heads and relations, cycles included, must give each event a short summary.
func TestAnyParseIsDescribed(t *testing.T) {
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
		Events(doc)
		for _, e := range doc.Events {
			if e.Summary == "" || countWords(e.Summary) > maxWords || e.Status == "" {
				t.Fatalf("%q of %q: summary %q, status %q", e.Text, doc.Text, e.Summary, e.Status)
			}
		}
	}
}
