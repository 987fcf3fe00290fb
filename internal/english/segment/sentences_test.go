package segment

import (
	"slices"
	"strings"
	"testing"
)

func sentenceTexts(text string) []string {
	var texts []string
	for _, s := range Split(text) {
		texts = append(texts, text[s.Span().Start:s.Span().End])
	}
	return texts
}

// checkSentences takes texts with "¶" between sentences, and tries each kind of line end.
func checkSentences(t *testing.T, cases ...string) {
	t.Helper()
	for _, marked := range cases {
		for _, lineEnd := range []string{"\n", "\r\n", "\r"} {
			marked := strings.ReplaceAll(marked, "\n", lineEnd)
			want := strings.Split(marked, "¶")
			for i := range want {
				want[i] = strings.TrimSpace(want[i])
			}
			if got := sentenceTexts(strings.ReplaceAll(marked, "¶", "")); !slices.Equal(got, want) {
				t.Errorf("\n got %q\nwant %q", got, want)
				break
			}
		}
	}
}

func TestPunctuation(t *testing.T) {
	checkSentences(t,
		"It fell. ¶Did it break? ¶Yes! ¶40 people saw it.",
		"it fell. ¶nobody saw it",
		"It fell.¶Nobody saw it.",
		"It was... well, late... ¶Then it ended.",
		`"It fell." ¶"Did it?" she asked. ¶“Why?” Ann Lee asked. ¶"Go!" ¶He said no more.`,
		"``It fell.'' ¶He left (it was late.) ¶She stayed (why?) and slept.",
		"The war ended.[3][4] ¶Peace came. :) ¶Good.",
	)
}

func TestAbbreviations(t *testing.T) {
	checkSentences(t,
		"Mr. and Mrs. J. A. Smith met Gen. Lee of the U.S. Army on Jan. 5 in St. Louis.",
		"They left the U.S. ¶The rest joined Acme Inc. ¶It grew.",
		"He left at 5 p.m. ¶Police came at 6 p.m. Tuesday and left at 9 a.m. Hong Kong time.",
		"At 5 p.m. Smith left. ¶By 6 a.m. I was home.",
		"It began at 5 P.M. EST and ended at 6 a.m. ¶On Friday it rained.",
		"She lives on Main St. ¶He cited Smith v. The State, No. 12, at p. 4.",
		"Take 5 mg b.i.d. ¶Review in two weeks. ¶The pt. denies pain.",
		"She has MS. ¶Doctors agree. ¶DR. LEE SIGNED IT.",
		"He had hepatitis C. ¶Doctors chose Plan B. ¶John F. Lee agreed.",
		"Caesar died in 44 B.C. ¶Rome mourned. ¶See Compl. § 12 and 42 U.S.C. § 1983.",
		"The temp. fell. ¶So did I. ¶Then he sat. ¶Rain came.",
	)
}

func TestWrappedLines(t *testing.T) {
	checkSentences(t,
		"Police arrested a warehouse\nmanager on Wednesday. ¶He did\nnot resist.",
		"The officers who came first questioned\nJohn Smith and the owner's lawyer,\nMr. Lee, for an hour.",
		"The fire at the depot broke out on\n12 March 2024 and burned until\n14:05 the next day.",
		"The depot was destroyed by fire on March\n12. ¶The police came at once.",
		"The depot burned down in the spring. ¶On\n12 March Smith was arrested for it.",
		"The company opened its second depot on 15\nOctober 1951 and closed it in June.",
		"The owner of the depot, who was abroad\n- or so he said - came back at once.",
		"> The fire at the depot broke out at\n> night. ¶Nobody was hurt.\n¶>\n¶> Ann",
		"The fire at the depot broke out\n\fat night.",
		"The employers entered a contract with the International\n\nUnion of Bricklayers in the spring, and they\n\nbroke it in the autumn. ¶The judge found that on\n\nMarch 31 the employers told the men that they\n\nmust go.\n\n¶Facts\n\n¶They went.",
	)
}

func TestLayout(t *testing.T) {
	checkSentences(t,
		"It fell\n \n¶and broke",
		"Incident report\n¶Police arrested a man on Monday.",
		"DEPOT FIRE KILLS TWO IN LEEDS\n¶Police arrested a man today.",
		"# Summary of the\n¶outage\n¶-----\n¶it ended",
		"Dear Ann,\n¶The depot burned.\n¶Regards,\n¶Bob Lee of the Depot Company",
		"From: Ann\n¶To: Bob\n¶Subject: what we are waiting for\n¶Date: 4 March 2024",
		"We did this:\n¶- called the owner\n¶- shut the gate and\n  locked it\n¶* left",
		"Steps\n¶1. Call the owner.\n¶2. Shut the gate\n¶(a) first\n¶b) then",
		"Alarm raised\n¶Crew arrived\n¶Fire put out",
		"| when | what |\n¶|---|---|\n¶| noon | alarm |",
		"noon\talarm\n¶later\tcrew came",
		"noon    alarm    north wing\n¶dusk    fire     south wing",
	)
}

func TestDatedLines(t *testing.T) {
	checkSentences(t,
		"14:05 user logged in\n¶14:06 alarm raised in the\n  north wing\n¶14:10 crew came",
		"Timeline\n¶2024-03-04 alarm\n¶2024-03-05 repair",
		"3 March 2024 - admitted\n¶March 5, 2024: operated on\n¶Monday: discharged\n¶Day 9: seen again",
		"1998 born in Leeds\n¶2016 moved to York\n¶9 am left home",
		"[2024-03-04 14:05:09] disk full\n¶[2024-03-04 14:05:10] retrying",
		"Mar  4 14:05:09 db1 sshd[12]: closed\n¶Mar  4 14:05:11 db1 cron[7]: started",
		"INFO starting\n¶WARN disk nearly full\n¶ERROR write failed",
		"level=info ts=2024-03-04T14:05:09Z msg=up\n¶level=warn ts=2024-03-04T14:05:10Z msg=slow",
		"14:05 The crew asked for help, which came at\n14:30 from the next town",
	)
}

func TestLongSentenceIsCutAtTheBestMark(t *testing.T) {
	clause := func(words int) string { return strings.Repeat("word ", words-2) + "word" }
	checkSentences(t,
		clause(60)+"; ¶"+clause(60)+", "+clause(60)+".",
		clause(100)+", ¶"+clause(30)+" May 3, 2024 "+clause(60)+".",
		clause(75)+"; "+clause(75)+".",
	)
}
