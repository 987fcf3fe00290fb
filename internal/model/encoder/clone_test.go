package encoder

import (
	"slices"
	"testing"

	"thence/internal/nn"
)

func TestAdaptingACloneLeavesTheEncoderAsItIs(t *testing.T) {
	forward := func(m *Model) []float32 { return m.Forward(nn.NewTape(nn.Mode{}), [][]int32{{2, 9, 7, 3}}).Data }
	adapt := func(m *Model) *Model {
		var params nn.Params
		m.Adapt(params.Random(1), 1, 2)
		for _, p := range params.List {
			copy(p.Data, new(nn.Params).Random(2).Matrix(p.Name, p.Rows, p.Cols, 1).Data)
		}
		return m
	}
	for _, family := range []string{"bert", "deberta", "deberta-v3"} {
		m, err := Load(new(nn.Params), "testdata/"+family)
		if err != nil {
			t.Fatal(err)
		}
		was, clone := forward(m), forward(adapt(m.Clone()))
		if !slices.Equal(was, forward(m)) || slices.Equal(was, clone) || !slices.Equal(clone, forward(adapt(m))) {
			t.Errorf("%s: the encoder changed, or its clone is not adapted as it would be", family)
		}
	}
}
