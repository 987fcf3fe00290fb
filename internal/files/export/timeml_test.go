package export

import (
	"slices"
	"strings"
	"testing"

	"thence/document"
	"thence/internal/files/timeml"
)

func TestTimeMLGivesZonedTimesInUTC(t *testing.T) {
	zoned := fire()
	zoned.Doc.Date, zoned.Doc.Events[0].Pinned.Date = "2001-11-14T19:26:42-08:00", "2001-07"
	out := written(t, "timeml", Options{}, zoned)
	if file, err := timeml.Parse([]byte(out)); err != nil || file.Date != zoned.Doc.Date || !strings.Contains(out, `value="2001-11-15T03:26:42Z"`) {
		t.Errorf("got %s, error %v", out, err)
	}
}

func TestTimeMLValues(t *testing.T) {
	for value, want := range map[string]string{
		"2024-W37-WE": "2024-W37-WE", "199": "199", "2024-09-11TNI": "2024-09-11TNI", "PT1.5H": "PT1.5H", "P2W": "P2W", "XXXX-WXX-1TMO": "XXXX-WXX-1TMO",
		"2024-03-05T00:40+01:00": "2024-03-04T23:40Z", "2024-03-05T14+05:30": "2024-03-05T08:30Z",
		"XXXX-XX-XXT14:00-05:00": "XXXX-XX-XXT14:00?", "2024-W37-WETNI": "2024-W37-WE?", "FY2021-Q1": "XXXX-XX-XX?", "P2W3D": "PXX?", "": "XXXX-XX-XX?",
	} {
		got, exact := timeml.Value(document.Time{Value: value})
		if !exact {
			got += "?"
		}
		if got != want {
			t.Errorf("%s gives %s, want %s", value, got, want)
		}
	}
}

func TestALinkIsAGuessUntilSomeoneChangesIt(t *testing.T) {
	entry := fire()
	entry.Doc.Relations[1].Basis = document.ByPin
	out := strings.Replace(written(t, "timeml", Options{}, entry), `relType="INCLUDES"`, `relType="AFTER"`, 1)
	file, err := timeml.Parse([]byte(out))
	if err != nil {
		t.Fatal(err)
	}
	if got := mapped(file.Links, func(l timeml.Link) bool { return l.IsGuess }); !slices.Equal(got, []bool{true, false, false, true}) {
		t.Errorf("the guesses are %v", got)
	}
}

func TestTievalGetsItsAttributes(t *testing.T) {
	out := written(t, "tieval", Options{}, fire())
	for _, want := range []string{`offsets="7 15">arrested<`, `eventID="e1" eid="e1"`, `from="ei5" to="ei2" comment="before"`} {
		if !strings.Contains(out, want) {
			t.Errorf("no %s in %s", want, out)
		}
	}
}
