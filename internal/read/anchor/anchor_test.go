package anchor

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"thence/document"
)

type example struct {
	want  string
	lines []string
}

func ex(want string, lines ...string) example { return example{want, lines} }

func check(t *testing.T, examples ...example) {
	t.Helper()
	for _, e := range examples {
		doc := parse("2024-09-12", e.lines...)
		if got := found(doc); got != e.want {
			t.Errorf("%s\n got %q\nwant %q", doc.Text, got, e.want)
		}
	}
}

func TestPrepositions(t *testing.T) {
	check(t,
		ex("left in May", "left*/VBD/0/root in/IN/3/case May=2024-05/NNP/1/obl"),
		ex("left by May", "left*/VBD/0/root by/IN/3/case May=2024-05/NNP/1/obl"),
		ex("left before May", "left*/VBD/0/root prior/JJ/4/case to/IN/2/fixed May=2024-05/NNP/1/obl"),
		ex("left after May", "left*/VBD/0/root after/IN/5/case the/DT/4/det end/NN/1/obl of/IN/6/case May=2024-05/NNP/4/nmod"),
		ex("lived from 2010", "lived*/VBN/0/root since/IN/3/case 2010=2010/CD/1/obl"),
		ex("moved since 2010", "moved*/VBN/0/root since/IN/3/case 2010=2010/CD/1/obl"),
		ex("open in May", "not/RB/2/advmod open*/VB/0/root until/IN/4/case May=2024-05/NNP/2/obl"),
		ex("came in May", "Nobody/NN/2/nsubj came*/VBD/0/root until/IN/4/case May=2024-05/NNP/2/obl"),
		ex("replied in May", "not/RB/3/advmod until/IN/3/case May=2024-05/NNP/0/root that/IN/6/mark they/PRP/6/nsubj replied*/VBD/3/advcl"),
		ex("served from 2001", "served*/VBD/0/root from/IN/3/case 2001=2001/CD/1/obl to/IN/5/case 2005=2005/CD/1/obl"),
		ex("sank since 2001, sank by 2005", "sank*/VBD/0/root between/IN/3/case 2001=2001/CD/1/obl and/CC/5/cc 2005=2005/CD/3/conj"),
		ex("trial in May", "trial*/NN/2/nsubj:pass scheduled*/VBN/0/root for/IN/4/case May=2025-05/NNP/2/obl"),
		ex("vote in Monday", "vote*/NN/4/nsubj was/VBD/4/cop on/IN/4/case Monday=2024-09-09/NNP/0/root"),
	)
}

func TestDatesOfOtherThingsDateNothing(t *testing.T) {
	check(t,
		ex("", "read*/VBD/0/root the/DT/4/det 2019=2019/CD/4/compound report/NN/1/obj"),
		ex("crash in 2019, crash < quit", "quit*/VBD/0/root after/IN/5/case the/DT/5/det 2019=2019/CD/5/compound crash*/NN/1/obl"),
		ex("", "wrote*/VBD/0/root the/DT/3/det week=2024-W37/NN/1/obl I/PRP/5/nsubj left*/VBD/3/acl:relcl"),
		ex("", "fell*/VBD/0/root to/IN/3/case low/NN/1/obl since/IN/5/case 2010=2010/CD/3/nmod"),
		ex("", "earned*/VBD/0/root more/JJR/1/obj than/IN/4/case 2010=2010/CD/2/obl"),
		ex("said in Monday", "said*/VBD/0/root on/IN/3/case Monday=2024-09-09/NNP/1/obl he/PRP/5/nsubj fled*/VBD/1/ccomp"),
		ex("born in 1950", "born*/VBN/0/root in/IN/3/case 1950=1950/CD/1/obl and/CC/5/cc studied*/VBD/1/conj"),
	)
}

func TestOccasions(t *testing.T) {
	check(t,
		ex("ruled in Monday", "In/IN/4/case Monday=2024-09-09/NNP/4/nmod:poss 's/POS/2/case action/NN/5/obl ruled*/VBD/0/root"),
		ex("crash in Monday", "died*/VBD/0/root in/IN/5/case Monday=2024-09-09/NNP/5/nmod:poss 's/POS/3/case crash*/NN/1/obl"),
		ex("sued in 1 May", "By/IN/2/case letter/NN/5/obl dated/VBN/2/acl 1_May=2024-05-01/NNP/3/obl sued*/VBD/0/root"),
		ex("", "read*/VBD/0/root letter/NN/1/obj dated/VBN/2/acl 1_May=2024-05-01/NNP/3/obl"),
		ex("", "move*/VBN/0/root from/IN/3/case May=2024-05/NNP/1/obl to/IN/5/case June=2024-06/NNP/1/obl"),
		ex("", "man/NN/0/root in/IN/3/case 2015=2015/CD/5/obl who/WP/5/nsubj came*/VBD/1/acl"),
		ex("", "rose*/VBD/0/root as/IN/4/case in/IN/4/case May=2024-05/NNP/1/obl"),
		ex("kill in Monday", "war*/NN/2/nsubj kill*/VBD/0/root on/IN/4/case Monday=2024-09-09/NNP/2/obl"),
		ex("left in 1963, teaching < left", "In/IN/2/case 1963=1963/CD/4/obl while/IN/4/mark teaching*/VBG/5/advcl left*/VBD/0/root"),
		ex("fell in Monday", "11_September=2024-09-11/NNP/0/root", "fell*/VBD/0/root on/IN/3/case Monday=2024-09-09/NNP/1/obl", "+wept*/VBD/0/root ././1/punct"),
	)
}

func TestMendedParses(t *testing.T) {
	check(t,
		ex("signed in 1 May", "signed*/VBD/0/root lease/NN/1/obj on/IN/4/case 1_May=2024-05-01/NNP/2/nmod"),
		ex("ship by May", "ship*/VB/0/root fix/NN/1/obj by/IN/4/case May=2025-05/NNP/2/nmod"),
		ex("started in 09:14", "09:14=2024-03-05T09:14/CD/0/root WARN/VB/1/appos job/NN/2/obj started*/VBD/3/acl"),
		ex("", "voted*/VBD/0/root on/IN/3/case Sunday=2024-09-15/NNP/1/obl"),
		ex("", "will/MD/2/aux vote*/VB/0/root on/IN/4/case Sunday=2024-09-08/NNP/2/obl"),
		ex("voted in 2025", "voted*/VBD/0/root in/IN/3/case 2025=2025/CD/1/obl"),
		ex("fled in Monday", "said*/VBD/0/root he/PRP/3/nsubj fled*/VBD/1/ccomp on/IN/5/case Monday=2024-09-09/NNP/1/obl"),
	)
}

func TestAWordThatMeansAnEventIsALandmark(t *testing.T) {
	doc := parse("", "served*/VBD/0/root notice/NN/1/obj",
		"+left*/VBD/0/root two_days=P2D/NNS/5/nmod:unmarked after/IN/5/case the/DT/5/det notice/NN/1/obl")
	links := Find(doc, func(document.Span) int { return 0 }).Links
	if len(links) != 1 || links[0].First != 0 || links[0].Second != 1 || links[0].Gap != "P2D" {
		t.Errorf("got %+v", links)
	}
}

func TestConnectives(t *testing.T) {
	check(t,
		ex("ate < left", "left*/VBD/0/root after/IN/3/mark ate*/VBD/1/advcl"),
		ex("left < vote", "left*/VBD/0/root before/IN/3/case vote*/NN/1/obl"),
		ex("ate < leave", "not/RB/2/advmod leave*/VB/0/root until/IN/4/mark ate*/VBD/2/advcl"),
		ex("rollback <PT5M fell", "fell*/VBD/0/root five_minutes=PT5M/NNS/4/nmod:unmarked after/IN/4/case rollback*/NN/1/obl"),
		ex("rollback < fell", "fell*/VBD/0/root for/IN/3/case an_hour=PT1H/NN/1/obl after/IN/5/case rollback*/NN/1/obl"),
		ex("fire <P1D fled", "fled*/VBD/0/root the/DT/3/det day=2024-09-12/NN/1/obl:unmarked after/IN/5/case fire*/NN/3/nmod"),
		ex("taught < quit", "quit*/VBD/0/root", "+Before/IN/2/case that/DT/3/obl taught*/VBD/0/root"),
		ex("quake < flood", "quake*/NN/2/nsubj:pass followed/VBN/0/root by/IN/4/case flood*/NN/2/obl:agent"),
		ex("married <P2Y died", "died*/VBD/0/root", "+Two_years=P2Y/NNS/2/obl:unmarked earlier/RBR/3/advmod married*/VBN/0/root"),
	)
}

func TestLayout(t *testing.T) {
	const admitted, discharged = "admitted*/VBN/0/root ././1/punct", "discharged*/VBN/0/root ././1/punct"
	check(t,
		ex("fired in 09:14, paged in 09:14",
			"-/HYPH/3/punct 09:14=2024-03-05T09:14/CD/0/root fired*/VBD/2/parataxis", "+paged*/VBN/0/root", discharged),
		ex("barred in 09:14", "09:14=2024-03-05T09:14/CD/2/obl barred*/VBD/0/root until/IN/4/case May=2024-05/NNP/2/obl"),
		ex("studied from 1990", "1990=1990/CD/0/root -/SYM/3/case 1995=1995/CD/1/nmod :/:/1/punct studied*/VBD/1/parataxis"),
		ex("admitted in 3 May, discharged in 9 May",
			"3_May=2024-05-03/NNP/0/root", admitted, "Visit/NN/0/root 9_May=2024-05-09/NNP/1/appos", discharged),
		ex("fallen by 3 May, left in April",
			"3_May=2024-05-03/NNP/0/root", "had/VBD/2/aux fallen*/VBN/0/root", "left*/VBD/0/root in/IN/3/case April=2024-04/NNP/1/obl"),
		ex("admitted in 3 May", "3_May=2024-05-03/NNP/0/root", admitted, "#/SYM/2/punct Notes/NNS/0/root", discharged),
		ex("", "12_September=2024-09-12/NNP/0/root", admitted),
		ex("", "DOB/NN/0/root :/:/1/punct 1950=1950/CD/1/appos", admitted),
	)
}

func TestADateBelongsToTheClauseThatItOpens(t *testing.T) {
	check(t,
		ex("quit in 1970", "worked*/VBD/0/root and/CC/6/cc in/IN/4/case 1970=1970/CD/1/obl she/PRP/6/nsubj quit*/VBD/1/conj"),
		ex("quit in 1970", "worked*/VBD/0/root and/CC/5/cc in/IN/4/case 1970=1970/CD/1/obl quit*/VBD/1/conj"),
		ex("fled in May", "wrote*/VBD/0/root that/IN/7/mark in/IN/4/case May=2024-05/NNP/1/obl ,/,/4/punct he/PRP/7/nsubj fled*/VBD/1/ccomp"),
		ex("did in May", "did*/VBD/7/ccomp that/DT/1/obj in/IN/4/case May=2024-05/NNP/1/obl ,/,/4/punct he/PRP/7/nsubj said*/VBD/0/root"),
		ex("Born in 1932, Born < fled", "Born*/VBN/5/advcl in/IN/3/case 1932=1932/CD/1/obl she/PRP/5/nsubj fled*/VBD/0/root"),
	)
}

func TestAQuotedTodayIsTheSpeakers(t *testing.T) {
	doc := parse("2024-09-12", "“/``/2/punct quit*/VBD/0/root today=2024-09-12/NN/2/obl")
	if got := found(doc); got != "" {
		t.Errorf("in quotes: got %q", got)
	}
	check(t, ex("quit in today", "”/''/2/punct quit*/VBD/0/root today=2024-09-12/NN/2/obl"))
}

func TestAllWeekStartsWithTheWeek(t *testing.T) {
	doc := parse("", "rained*/VBD/0/root all/DT/3/det last_week=2024-W20/NN/1/obl")
	if ties := Find(doc, nil).Ties; len(ties) != 2 || ties[0].Kind != During || ties[1].Kind != Opens {
		t.Errorf("got %+v", ties)
	}
}

func TestShortlyBefore(t *testing.T) {
	for adverb, want := range map[string]bool{"shortly": true, "long": false} {
		doc := parse("", "quit*/VBD/0/root "+adverb+"/RB/4/advmod before/IN/4/case noon=2024-09-12T12:00/NN/1/obl")
		if ties := Find(doc, nil).Ties; len(ties) != 1 || ties[0].Kind != Before || ties[0].Near != want {
			t.Errorf("%s before: got %+v", adverb, ties)
		}
	}
}

func TestWhile(t *testing.T) {
	check(t,
		ex("studying < met", "met*/VBD/0/root while/IN/3/mark studying*/VBG/1/advcl"),
		ex("", "fell*/VBD/0/root while/IN/3/mark rose*/VBD/1/advcl"),
	)
}

func TestWeekdaysWithNoDate(t *testing.T) {
	for days, want := range map[string]string{
		"Thursday Tuesday":                 "1<0",
		"Friday Monday":                    "0<1",
		"Thursday Tuesday Wednesday":       "1<0 2<0 1<2",
		"Monday Friday":                    "",
		"Thursday next_Tuesday":            "",
		"Monday Wednesday Friday Thursday": "0<1 1<2",
	} {
		var lines, got []string
		for day := range strings.FieldsSeq(days) {
			lines = append(lines, "left*/VBD/0/root "+strings.ReplaceAll(day, "next_", "next/JJ/3/amod ")+"=XXXX-XX-XX/NNP/1/obl")
		}
		doc := parse("", lines...)
		if last := &doc.Times[len(doc.Times)-1]; strings.Contains(days, "next") {
			last.Start -= len("next ")
		}
		for _, l := range Find(doc, nil).Links {
			got = append(got, fmt.Sprint(l.First, "<", l.Second))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %q, want %q", days, got, want)
		}
	}
}

func TestOutline(t *testing.T) {
	doc := parse("", "said*/VBD/0/root had/VBD/3/aux planned*/VBN/1/ccomp go*/VB/3/xcomp", "fire*/NN/2/nsubj spread*/VBD/0/root")
	want := Outline{Mains: []int{0, 4}, Governors: []int{none, 0, 1, 4, none}, Finite: []bool{true, true, false, false, true}}
	if diff := cmp.Diff(want, Find(doc, nil).Outline); diff != "" {
		t.Error(diff)
	}
}
