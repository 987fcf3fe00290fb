package encoder

import (
	"encoding/json"
	"os"
	"strings"
	"testing"
)

func readFile(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// Python rounds in float32, so a distance near a bucket's edge could differ.
func TestPublishedBucketsMatchPython(t *testing.T) {
	var records []struct {
		Relative
		Values []int
	}
	if err := json.Unmarshal(readFile(t, "testdata/expected/deberta-v3/buckets.json"), &records); err != nil || len(records[0].Values) == 0 {
		t.Fatalf("no values: %v", err)
	}
	r := records[0]
	for i, bucket := range r.Values {
		if distance := i - (r.Reach - 1); r.row(distance) != r.Buckets+bucket {
			t.Errorf("distance %d has row %d, want %d", distance, r.row(distance), r.Buckets+bucket)
		}
	}
}

func TestUnsupportedDeBERTasAreRefused(t *testing.T) {
	config := strings.TrimSuffix(strings.TrimSpace(string(readFile(t, "testdata/deberta-v3/config.json"))), "}")
	for setting, want := range map[string]string{
		`"conv_kernel_size": 3`:       "conv_kernel_size is not supported",
		`"relative_attention": false`: "must have relative_attention",
		`"pos_att_type": ["c2p"]`:     "must have relative_attention",
		`"pos_att_type": null`:        "must have relative_attention",
		`"talking_head": true`:        "talking_head is not supported",
		`"embedding_size": 8`:         "embedding_size or attention_head_size",
		`"attention_head_size": 64`:   "embedding_size or attention_head_size",
		`"norm_rel_ebd": "other"`:     `norm_rel_ebd "other" is not supported`,
		`"position_buckets": 1`:       "out of range",
		`"position_buckets": 38`:      "out of range",
		`"type_vocab_size": -1`:       "missing or not positive",
		`"num_attention_heads": 0`:    "missing or not positive",
	} {
		if _, err := ParseConfig([]byte(config + "," + setting + "}")); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("with %s: got error %v, want %q", setting, err, want)
		}
	}
}
