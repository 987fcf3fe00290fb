package schema

import (
	"fmt"
	"strings"
	"testing"
)

func TestAControlIsEscapedWhereverItStands(t *testing.T) {
	for _, control := range "\x7f\u009b\u202e" {
		for at := range 25 {
			before, after := strings.Repeat("~", at), strings.Repeat("~", 24-at)
			got, err := Marshal(before+string(control)+after, "", "")
			if want := fmt.Sprintf(`"%s\u%04x%s"`, before, control, after); err != nil || string(got) != want {
				t.Errorf("got %q, %v, want %q", got, err, want)
			}
		}
	}
}
