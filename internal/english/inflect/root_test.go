package inflect

import (
	"strings"
	"testing"
)

func TestFormsOfAWordShareARoot(t *testing.T) {
	for pair := range strings.FieldsSeq(`arrest:arrested death:died marriage:married resignation:resigned discovery:discovered
		production:producing notification:notified plan:planning closure:closed question:questioning signaled:signalled theft:stole
		organise:organized explosion:exploded arrival:arrived election:elected payment:paying application:applied fires:fire`) {
		if a, b, _ := strings.Cut(pair, ":"); Root(a) != Root(b) {
			t.Errorf("%s is %q, but %s is %q", a, Root(a), b, Root(b))
		}
	}
	for pair := range strings.FieldsSeq("invest:investigated filled:filed resign:signed") {
		if a, b, _ := strings.Cut(pair, ":"); Root(a) == Root(b) {
			t.Errorf("%s has the root of %s", a, b)
		}
	}
}
