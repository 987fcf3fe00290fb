package corpus

import (
	"strings"
	"testing"
)

func TestProseReadsAsRealText(t *testing.T) {
	for _, c := range []struct {
		shredded     bool
		tokens, want string // with | between sentences
	}{
		{false, "`` It 's -LRB- not -RRB- ` new ' , '' he said .", `"It's (not) 'new'," he said.`},
		{false, `" I ca n't pay US$ 5 , or 2 % . "|The workers ' share -- none .`, `"I can't pay US$5, or 2%." The workers' share — none.`},
		{false, "Shares fall|I' m in the U.S. .|<br> So , 3 : 1 .", "Shares fall\n\nI'm in the U.S. So, 3: 1."},
		{false, "`` One .|Two . ''|`` Three . ''", `"One. Two." "Three."`},
		{true, `"We re - hired 1 , 200 at 3 : 30 p . m . on May 3 , 2013 , " she said .`, `"We re-hired 1,200 at 3:30 p.m. on May 3, 2013," she said.`},
		{true, "CAIRO - Jean - Paul ’ s “ plan ” is on cnn . com .", "CAIRO - Jean-Paul’s “plan” is on cnn.com."},
	} {
		p := prose{shredded: c.shredded}
		for sentence := range strings.SplitSeq(c.tokens, "|") {
			tokens := strings.Fields(sentence)
			for i, span := range p.add(tokens, false) {
				if got := string(p.text[span.Start:span.End]); startsWith(tokens[i], isAlphanumeric) && got != tokens[i] {
					t.Errorf("the span of %q holds %q", tokens[i], got)
				}
			}
		}
		if string(p.text) != c.want {
			t.Errorf("got  %s\nwant %s", p.text, c.want)
		}
	}
}
