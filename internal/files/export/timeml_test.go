package export

import (
	"encoding/xml"
	"slices"
	"strings"
	"testing"

	"thence/document"
	"thence/internal/files/timeml"
)

// An xmlNode is any element.
type xmlNode struct {
	XMLName    xml.Name
	Attributes []xml.Attr `xml:",any,attr"`
	Children   []xmlNode  `xml:",any"`
}

// checkSchema holds a node to what TempEval-3's tml.xsd declares: the attributes of
// each element, of which those before the bar are required, and that none holds another.
func checkSchema(t *testing.T, n xmlNode) {
	declared, ok := map[string]string{
		"EVENT":        "eid class | stem",
		"TIMEX3":       "tid type value | functionInDocument temporalFunction mod anchorTimeID beginPoint endPoint quant freq",
		"MAKEINSTANCE": "eiid eventID tense aspect pos | polarity modality signalID cardinality",
		"TLINK":        "relType | lid origin eventInstanceID timeID signalID relatedToTime relatedToEventInstance",
	}[n.XMLName.Local]
	for _, child := range n.Children {
		checkSchema(t, child)
	}
	if !ok {
		return
	}
	required, _, _ := strings.Cut(declared, "|")
	has := mapped(n.Attributes, func(a xml.Attr) string { return a.Name.Local })
	isSubset := func(part, whole []string) bool {
		return !slices.ContainsFunc(part, func(s string) bool { return !slices.Contains(whole, s) })
	}
	if !isSubset(strings.Fields(required), has) || !isSubset(has, strings.Fields(declared)) || n.Children != nil {
		t.Errorf("the schema forbids %v", n)
	}
}

func TestTimeMLKeepsToItsSchema(t *testing.T) {
	zoned := fire()
	zoned.Doc.Date, zoned.Doc.Events[0].Pinned.Date = "2001-11-14T19:26:42-08:00", "2001-07"
	for _, entry := range []Entry{zoned, saying("overlap")} {
		var root xmlNode
		if err := xml.Unmarshal([]byte(written(t, "timeml", Options{}, entry)), &root); err != nil {
			t.Fatal(err)
		}
		checkSchema(t, root)
	}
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
