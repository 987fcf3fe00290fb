package grid

import (
	"fmt"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/pelletier/go-toml/v2"
)

// keysOf returns a cell's whole recipe, by dotted key.
func keysOf(t *testing.T, c *cell) map[string]string {
	t.Helper()
	text, err := toml.Marshal(c.recipe)
	must(t, err)
	var recipe map[string]any
	must(t, toml.Unmarshal(text, &recipe))
	keys := map[string]string{}
	var add func(prefix string, table map[string]any)
	add = func(prefix string, table map[string]any) {
		for key, value := range table {
			if inner, ok := value.(map[string]any); ok {
				add(prefix+key+".", inner)
			} else {
				keys[prefix+key] = fmt.Sprint(value)
			}
		}
	}
	add("", recipe)
	return keys
}

func differences(a, b map[string]string) (keys []string) {
	for _, side := range []map[string]string{a, b} {
		for key := range side {
			if a[key] != b[key] {
				keys = append(keys, key)
			}
		}
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

func TestTheRowsOfAFairTrialDifferInOneThing(t *testing.T) {
	method := []string{"mulco.method"}
	for name, trial := range map[string]struct {
		all     map[string]string   // what every row has
		against map[string][]string // by the row that is compared against
	}{
		"mulco": {
			map[string]string{"mulco.interaction": "0", "encoder.context": "neighbour"},
			map[string][]string{
				"fair-tddman-text": method, "fair-tddman-graph": method, "fair-tddman-both": method,
				"fair-tddauto-text": method, "fair-tddauto-graph": method,
			},
		},
		"tdn": {
			map[string]string{"tdn.small_init": "true", "tdn.always_norm": "true", "tdn.mark_after": "0", "tdn.two_way": "false"},
			map[string][]string{
				"fair-plain": {"tdn.blocks", "tdn.graph_steps"}, "fair-contrastive": {"tdn.blocks", "tdn.contrast", "tdn.graph_steps"},
				"fair-no-graph": {"tdn.graph_steps"}, "fair-no-refinement": {"tdn.blocks"},
				"fair-no-cross-attention": {"tdn.cross_attention"}, "fair-no-self-attention": {"tdn.self_attention"},
			},
		},
	} {
		g, err := Read("../../../recipes/"+name+"/fair.toml", nil)
		must(t, err)
		trial.all["encoder.name"], trial.all["encoder.freeze_layers"], trial.all["encoder.lora_rank"] = "FacebookAI/roberta-base", "0", "0"
		for _, c := range g.cells {
			keys := keysOf(t, c)
			for key, want := range trial.all {
				if keys[key] != want {
					t.Errorf("%s has %s = %s, want %s", c.name, key, keys[key], want)
				}
			}
		}
		found := map[string][]string{}
		for _, c := range g.Compare {
			for _, row := range c.Against {
				ours, theirs := g.cellsOf(c.Row), g.cellsOf(row)
				if len(ours) != len(theirs) {
					t.Fatalf("%s has %d seeds, and %s has %d", c.Row, len(ours), row, len(theirs))
				}
				for i := range ours {
					found[row] = slices.Compact(slices.Sorted(slices.Values(append(found[row], differences(keysOf(t, ours[i]), keysOf(t, theirs[i]))...))))
				}
			}
		}
		if diff := cmp.Diff(trial.against, found); diff != "" {
			t.Errorf("%s: the keys that differ (-want +got):\n%s", name, diff)
		}
	}
}

func TestTheGraphBranchIsTunedOnDevAlone(t *testing.T) {
	g, err := Read("../../../recipes/mulco/graph.toml", nil)
	if must(t, err); g.Split != "dev" {
		t.Errorf("the grid shows %s", g.Split)
	}
}
