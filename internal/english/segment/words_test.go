package segment

import (
	"strings"
	"testing"
)

func TestWords(t *testing.T) {
	for _, c := range []struct{ text, want string }{
		// Clitics.
		{"I didn't, she won’t and they'll", "I did n't , she wo n’t and they 'll"},
		{"CAN'T cannot shouldn't've gonna dont", "CA N'T can not should n't 've gon na do nt"},
		{"Zoë’s and the dogs' O'Neill at 5 o'clock", "Zoë ’s and the dogs ' O'Neill at 5 o'clock"},
		{"Acme Co.'s year, the U.S.’s", "Acme Co. 's year , the U.S. ’s"},
		{"the '90s, the 1990's, class of ’72", "the '90s , the 1990's , class of ’72"},
		{"'s' and 'yes'", "' s ' and ' yes '"},
		// Hyphens and slashes.
		{"a well-known 34-year-old's e-mail", "a well - known 34 - year - old 's e-mail"},
		{"re-elected mid-July, mid-Sept. or mid-1980s", "re-elected mid-July , mid-Sept. or mid-1980s"},
		{"anti-U.S. talks--then war—1939–45", "anti-U.S. talks -- then war — 1939 – 45"},
		{"and/or w/o b/c AT&T", "and / or w/o b/c AT&T"},
		// Abbreviations.
		{"Dr. J. R. Lee, Ph.D., of Tenn., e.g. on Sept.11", "Dr. J. R. Lee , Ph.D. , of Tenn. , e.g. on Sept. 11"},
		{"No. 5 said no. U.S.Army", "No. 5 said no . U.S. Army"},
		{"5pm, 6a.m. or 7 p.m", "5 pm , 6 a.m. or 7 p.m"},
		// Numbers.
		{"$1,200.50 (12.5%) US$3bn €.75", "$ 1,200.50 ( 12.5 % ) US $ 3 bn € .75"},
		{"21st 10km 40mg 3days 3D 1,2 1990-1995", "21st 10 km 40 mg 3 days 3D 1 , 2 1990 - 1995"},
		{"555-123-4567, 10.20.30.40:8080 v1.2.3.", "555-123-4567 , 10.20.30.40:8080 v1.2.3 ."},
		// Dates and times.
		{"2024-03-04, 3/4/2024, 4.3.2024, 04-Mar-24.", "2024-03-04 , 3/4/2024 , 4.3.2024 , 04-Mar-24 ."},
		{"2024/03/04 2024-W37-2 2024-09 3/4", "2024/03/04 2024-W37-2 2024-09 3/4"},
		{"14:05: 14:05-15:30 10:00:00-11:00:00", "14:05 : 14:05 - 15:30 10:00:00 - 11:00:00"},
		{"[2024-03-04T14:05:09.123+01:00]", "[ 2024-03-04T14:05:09.123+01:00 ]"},
		{"2024-03-04T14:05-05:00 20240304T140509Z 14:05:09,123", "2024-03-04T14:05-05:00 20240304T140509Z 14:05:09,123"},
		{"10/Oct/2000:13:55:36 ts=2024-03-04T14:05:09Z", "10/Oct/2000:13:55:36 ts = 2024-03-04T14:05:09Z"},
		{"2024-03-04/2024-03-09 3/4/24-3/9/24", "2024-03-04 / 2024-03-09 3/4/24 - 3/9/24"},
		// Addresses.
		{"(see https://example.org/a_(b)?q=1,2).", "( see https://example.org/a_(b)?q=1,2 ) ."},
		{"www.example.org, <ann.lee-1@mail.example.org>.", "www.example.org , < ann.lee-1@mail.example.org > ."},
		{"report_v2.pdf left.Then @ann #fire", "report_v2.pdf left . Then @ann #fire"},
		{"id 123e4567-e89b-12d3-a456-426614174000.", "id 123e4567-e89b-12d3-a456-426614174000 ."},
		// Marks.
		{"``He said `no,''' ''twice''", "`` He said ` no , ' '' '' twice ''"},
		{"“Wait...” what?! :-)", "“ Wait ... ” what ?! :-)"},
		// Unseen characters and clusters.
		{"\ufeffOn\u00a03\u202fMay\u200bit\x00fell\u200e", "On 3 May it fell"},
		{"cafe\u0301 ex\u00adplode", "cafe\u0301 ex\u00adplode"},
		{"ok👩🏽\u200d🚒🇳🇴🔥", "ok 👩🏽\u200d🚒 🇳🇴 🔥"},
		{"bad\xff\xfebytes", "bad \xff \xfe bytes"},
	} {
		var words []string
		for _, w := range scanWords(c.text) {
			words = append(words, w.Text)
		}
		if got := strings.Join(words, " "); got != c.want {
			t.Errorf("%q:\n got %q\nwant %q", c.text, got, c.want)
		}
	}
}
