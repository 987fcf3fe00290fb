package cuda

import (
	"strings"
	"testing"
)

func TestTheLibrarySuitsTheCardAndTheDriver(t *testing.T) {
	for _, c := range []struct {
		major, minor, driver int32
		want                 string
	}{
		{9, 0, 13000, "l.so.13 l.so.12 l.so"},
		{7, 5, 13010, "l.so.13 l.so.12 l.so"},
		{7, 0, 13000, "l.so.12 l.so"},
		{9, 0, 12080, "l.so.12 l.so"},
	} {
		if got := strings.Join(fileNames("l.so", releases(c.major, c.minor, c.driver)), " "); got != c.want {
			t.Errorf("%v: got %s", c, got)
		}
	}
}
