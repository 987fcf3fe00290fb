package inflect

import (
	"strings"
	"testing"
)

func TestTheLikeliestBase(t *testing.T) {
	for tag, pairs := range map[string]string{
		"VBD": `destroyed:destroy fired:fire married:marry admitted:admit resigned:resign collided:collide tore:tear died:die
			agreed:agree added:add called:call planned:plan controlled:control installed:install panicked:panic argued:argue
			postponed:postpone extradited:extradite offered:offer rained:rain underwent:undergo relayed:relay re-signed:re-sign`,
		"VBN": "born:bear stricken:strike overthrown:overthrow settled:settle hurled:hurl",
		"VBG": "winning:win dying:die being:be fleeing:flee writing:write quitting:quit quoting:quote denying:deny",
		"VBZ": "denies:deny dies:die crashes:crash causes:cause",
		"NNS": "injuries:injury losses:loss toes:toe",
		"VB":  "destroy:destroy",
	} {
		for pair := range strings.FieldsSeq(pairs) {
			word, want, _ := strings.Cut(pair, ":")
			if got := Bases(word, tag); len(got) == 0 || got[0] != want {
				t.Errorf("%s/%s has the bases %q, want %q first", word, tag, got, want)
			}
		}
	}
}

func TestFormsWithNoRule(t *testing.T) {
	for pair := range strings.FieldsSeq("was/VBD has/VBZ 's/VBZ ed/VBD sing/VBG series/NNS lives/NNS 1990s/NNS tired/JJ /VBD -ed/VBD") {
		if word, tag, _ := strings.Cut(pair, "/"); Bases(word, tag) != nil {
			t.Errorf("%s has the bases %q", pair, Bases(word, tag))
		}
	}
}

func TestThirdPerson(t *testing.T) {
	for verb, want := range map[string]string{"am": "is", "have": "has", "try": "tries", "pay": "pays", "do": "does", "wish": "wishes", "think": "thinks"} {
		if got := ThirdPerson(verb); got != want {
			t.Errorf("%s: got %q, want %q", verb, got, want)
		}
	}
}
