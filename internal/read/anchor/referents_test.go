package anchor

import (
	"strings"
	"testing"
)

const (
	fireInJuly     = "fire*/NN/0/root that/WDT/3/nsubj destroy*/VBD/1/acl:relcl in/IN/5/case July=2024-07/NNP/3/obl"
	weekBeforeThe  = "bought*/VBD/0/root week=P1W/NN/5/nmod:unmarked before/IN/5/case the/DT/5/det "
	wasAdmittedMay = "he/PRP/2/nsubj:pass admitted*/VBN/0/root in/IN/4/case May=2024-05/NNP/2/obl"
)

func TestALaterWordNamesAnEarlierEvent(t *testing.T) {
	const fire = "fire in July, destroy in July, fire < destroy"
	check(t,
		ex(fire+", bought <P1W fire", fireInJuly, weekBeforeThe+"blaze/NN/1/obl"),
		ex(fire+", bought <P1W fire", fireInJuly, weekBeforeThe+"incident/NN/1/obl"),
		ex(fire, fireInJuly, weekBeforeThe+"flood/NN/1/obl"),
		ex(fire, fireInJuly, "another/DT/2/det fire*/NN/0/root", weekBeforeThe+"blaze/NN/1/obl"),
		ex(fire, fireInJuly, "bought*/VBD/0/root before/IN/5/case the/DT/5/det second/JJ/5/amod blaze/NN/1/obl"),
		ex("admitted in May, fell < admitted", wasAdmittedMay, "fell*/VBD/0/root before/IN/3/case admission/NN/1/obl"),
		ex("admitted in May, admitted <P1D left", wasAdmittedMay, "left*/VBD/0/root the/DT/3/det day/NN/1/obl after/IN/5/case admission/NN/1/obl"),
		ex("", "father/NN/2/nsubj die*/VBD/0/root", "wrote*/VBD/0/root before/IN/4/case his/PRP$/4/nmod:poss death/NN/1/obl"),
	)
}

func TestRepeats(t *testing.T) {
	const moved = "we/PRP/2/nsubj move*/VBD/0/root"
	for _, e := range []example{
		ex("fire=blaze", fireInJuly, "the/DT/2/det blaze*/NN/0/root"),
		ex("", fireInJuly, "a/DT/2/det blaze*/NN/0/root"),
		ex("admitted=admitted", wasAdmittedMay, "fell*/VBD/0/root before/IN/4/mark he/PRP/4/nsubj:pass admitted*/VBN/1/advcl"),
		ex("", wasAdmittedMay, wasAdmittedMay),
		ex("move=move", moved, "paid*/VBD/0/root until/IN/4/mark we/PRP/4/nsubj move*/VBD/1/advcl"),
		ex("", moved, "paid*/VBD/0/root until/IN/4/mark we/PRP/4/nsubj move*/VBD/1/advcl out/RB/4/advmod"),
		ex("", moved, "paid*/VBD/0/root until/IN/4/mark they/PRP/4/nsubj move*/VBD/1/advcl"),
	} {
		doc := parse("2024-09-12", e.lines...)
		var got []string
		for _, r := range Find(doc).Repeats {
			got = append(got, doc.Events[r.First].Text+"="+doc.Events[r.Later].Text)
		}
		if strings.Join(got, " ") != e.want {
			t.Errorf("%s\n got %q\nwant %q", doc.Text, got, e.want)
		}
	}
}

func TestEnds(t *testing.T) {
	for _, e := range []example{
		ex("served from 2001 to 2005", "served*/VBD/0/root from/IN/3/case 2001=2001/CD/1/obl to/IN/5/case 2005=2005/CD/1/obl"),
		ex("", "sank*/VBD/0/root between/IN/3/case 2001=2001/CD/1/obl and/CC/5/cc 2005=2005/CD/3/conj"),
		ex("smoked until 2018", "smoked*/VBD/0/root until/IN/3/case 2018=2018/CD/1/obl"),
		ex("", "not/RB/2/advmod open*/VB/0/root until/IN/4/case May=2024-05/NNP/2/obl"),
		ex("paid until leaving", "paid*/VBD/0/root until/IN/3/mark leaving*/VBG/1/advcl"),
		ex("stayed for 6 months", "stayed*/VBD/0/root for/IN/3/case 6_months=P6M/CD/1/obl"),
		ex("", "has/VBZ/2/aux stayed*/VBN/0/root for/IN/4/case 6_months=P6M/CD/2/obl"),
		ex("", "jail*/VBN/0/root for/IN/3/case 6_months=P6M/CD/1/obl"),
		ex("", "stayed*/VBD/0/root for/IN/4/case about/RB/4/advmod 6_months=P6M/CD/1/obl"),
		ex("last 2 days; siege last 2 days", "siege*/NN/2/nsubj last*/VBD/0/root 2_days=P2D/CD/2/obl"),
		ex("outage end", "outage*/NN/2/nsubj end*/VBD/0/root"),
	} {
		doc := parse("2024-09-12", e.lines...)
		var got []string
		for _, end := range Find(doc).Ends {
			got = append(got, doc.Text[end.Words.Start:end.Words.End])
		}
		if strings.Join(got, "; ") != e.want {
			t.Errorf("%s\n got %q\nwant %q", doc.Text, got, e.want)
		}
	}
}
