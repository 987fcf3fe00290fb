package nn

import (
	"bytes"
	"math"
	"strings"
	"testing"

	"github.com/nlpodyssey/safetensors"
)

func TestWeightsOfEveryTypeAreReadBack(t *testing.T) {
	w := Weights{}
	w.SetFloats("single", []int{2}, []float32{1.5, -2})
	w.set("half", safetensors.F16, []int{3}, []byte{0x00, 0x3e, 0x00, 0xc0, 0xff, 0x03})
	w.set("brain", safetensors.BF16, []int{2}, []byte{0xc0, 0x3f, 0x00, 0xc0})
	w.SetInt8("coded", Constant(2, 2, []float32{1, -4, 0, 0}))
	var file bytes.Buffer
	if err := w.Write(&file); err != nil {
		t.Fatal(err)
	}
	w, err := ParseWeights(file.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	var params Params
	b := params.From(w)
	wantValues(t, b.Vector("single", 2, 0).Data, 1.5, -2)
	wantValues(t, b.Vector("half", 3, 0).Data, 1.5, -2, 1023./(1<<24))
	wantValues(t, b.Vector("brain", 2, 0).Data, 1.5, -2)
	coded, tape := b.Matrix("coded", 2, 2, 0), NewTape(Mode{})
	wantValues(t, tape.Gather(coded, []int{1, 0}).Data, 0, 0, 1, -4)
	wantValues(t, tape.Dense(Constant(1, 2, []float32{0, 3}), coded, nil).Data, -12, 0)
	if params.Err != nil {
		t.Error(params.Err)
	}
}

func TestUnfitWeightsAreNamed(t *testing.T) {
	w := Weights{}
	w.SetFloats("short", []int{1}, []float32{1})
	w.SetFloats("nan", []int{2}, []float32{1, float32(math.NaN())})
	w.SetBytes("bytes", []byte{1, 2})
	for name, want := range map[string]string{"absent": "is missing", "short": "has shape [1]", "nan": "not finite", "bytes": "unsupported type U8"} {
		if _, err := w.Floats(name, []int{2}); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), name) {
			t.Errorf("%s: got error %v, want one with %q", name, err, want)
		}
	}
}
