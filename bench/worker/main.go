// Worker is Thence's side of the encoder benchmarks in bench/run:
//
//	worker train|int8 MODEL SEQUENCES LENGTH
//
// For each line on standard input it does the work once, and prints the seconds
// that took. bench/peers.py does the same for PyTorch and ONNX Runtime.
//
//	worker ask FILE
//
// prints what each form of question costs on that text.
package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"runtime"
	"strconv"
	"time"

	"thence/internal/lab/hub"
	"thence/internal/model"
	"thence/internal/model/encoder"
	"thence/internal/nn"
	"thence/internal/nn/parallel"
)

func main() {
	if len(os.Args) == 3 && os.Args[1] == "ask" {
		if err := timeQuestions(os.Args[2]); err != nil {
			log.Fatal(err)
		}
		return
	}
	work, err := prepare(os.Args[1:])
	for requests := bufio.NewScanner(os.Stdin); err == nil && requests.Scan(); {
		start := time.Now()
		if err = work(); err == nil {
			fmt.Println(time.Since(start).Seconds())
		}
	}
	if err != nil {
		log.Fatal(err)
	}
}

func prepare(args []string) (work func() error, err error) {
	if len(args) != 4 {
		return nil, errors.New("usage: worker train|int8 MODEL SEQUENCES LENGTH")
	}
	sequences, errSequences := strconv.Atoi(args[2])
	length, errLength := strconv.Atoi(args[3])
	dir, err := hub.Resolve(context.Background(), args[1], hub.Options{Progress: os.Stderr})
	if err = errors.Join(errSequences, errLength, err); err != nil {
		return nil, err
	}
	var params nn.Params
	enc, err := encoder.Load(&params, dir)
	if err != nil {
		return nil, err
	}
	batch := make([][]int32, sequences)
	for i := range sequences * length {
		batch[i/length] = append(batch[i/length], int32(1000+i*7919%20000)) // as in peers.py
	}
	if args[0] == "train" {
		return trainingStep(enc, &params, batch), nil
	}
	return int8Forward(enc.Config, &params, batch)
}

// trainingStep trains every parameter in float32, with dropout and clipping.
func trainingStep(enc *encoder.Model, params *nn.Params, batch [][]int32) func() error {
	threads := runtime.GOMAXPROCS(0)
	optimiser := nn.AdamW{Beta1: 0.9, Beta2: 0.999, Epsilon: 1e-6, WeightDecay: 0.01, Clip: 1, Threads: threads}
	for _, p := range params.List {
		optimiser.Add(p, 1e-5)
	}
	return func() error {
		t := nn.NewTape(nn.Mode{Threads: threads, Learn: true, Dropout: true})
		hidden := enc.Forward(t, batch)
		t.Backward(t.CrossEntropy(hidden, make([]int, hidden.Rows)))
		return optimiser.Step(1)
	}
}

// int8Forward gives each thread whole sequences, as the pipeline does.
func int8Forward(config encoder.Config, params *nn.Params, batch [][]int32) (func() error, error) {
	var coded nn.Params
	enc, threads := encoder.New(coded.From(model.Store(params, true)), config), runtime.GOMAXPROCS(0)
	return func() error {
		parallel.For(threads, len(batch), func(i int) {
			t := nn.NewTape(nn.Mode{Threads: max(1, threads/len(batch))})
			enc.Forward(t, batch[i:i+1])
			t.Release()
		})
		return nil
	}, coded.Err
}
