package encoder

import (
	"runtime"
	"slices"
	"testing"

	"thence/internal/nn"
)

var small = Config{Family: "bert", Vocabulary: 1000, Hidden: 384, Layers: 12, Heads: 12, FeedForward: 1536,
	Positions: 512, TokenTypes: 2, NormEpsilon: 1e-12, Dropout: 0.1}

func BenchmarkTrainingStep(b *testing.B) {
	const sequences, length = 8, 128
	batch := slices.Repeat([][]int32{make([]int32, length)}, sequences)
	for _, precision := range []string{"float32", "bfloat16"} {
		b.Run(precision, func(b *testing.B) {
			var params nn.Params
			model, threads := New(params.Random(1), small), runtime.GOMAXPROCS(0)
			optimiser := nn.AdamW{Beta1: .9, Beta2: .999, Epsilon: 1e-6, Clip: 1, Threads: threads}
			for _, p := range params.List {
				optimiser.Add(p, 1e-5)
			}
			for b.Loop() {
				t := nn.NewTape(nn.Mode{Threads: threads, Learn: true, Dropout: true, BFloat16: precision == "bfloat16"})
				t.Backward(t.CrossEntropy(model.Forward(t, batch), make([]int, sequences*length)))
				if err := optimiser.Step(1); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(sequences*length*float64(b.N)/b.Elapsed().Seconds(), "tokens/s")
		})
	}
}
