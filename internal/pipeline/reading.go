package pipeline

import (
	"context"

	"thence/document"
	"thence/internal/english/syntax"
	"thence/internal/model"
	"thence/internal/model/tagger"
	"thence/internal/nn"
	"thence/internal/read/timex"
)

// An Encoding is what one pass of the parser's encoder has made of a text.
type Encoding struct {
	Sentences []document.Sentence // tagged and parsed
	Marks     []tagger.Mark
	// Last and Middle are those layers of the encoder, with a row for each word.
	// They are nil if the text is on a shelf.
	Last, Middle *nn.Tensor
}

// A Reading is a model's work on one text.
type Reading struct {
	Encoding

	model  *model.Model
	times  timex.Options
	starts []int  // each sentence's first word
	shelf  *shelf // of a long text
	meter  *meter

	last, middle vectors // for the chronicler, once there is a Draft
	text, nodes  vectors // for MulCo: nil if it reads no text, or if its graphs read the same
	ballots      [pairKinds]ballots
}

// Resume returns the Reading that gave an Encoding.
func Resume(m *model.Model, e Encoding) *Reading {
	r := &Reading{Encoding: e, model: m, starts: syntax.Starts(e.Sentences)}
	if m == m.Parser {
		r.text = held(e.Last)
	}
	return r
}

// Read encodes sentences, and tags and parses them in place.
func Read(ctx context.Context, m *model.Model, sentences []document.Sentence) (*Reading, error) {
	readings, err := read(ctx, m, [][]document.Sentence{sentences}, 1, nil)
	return readings[0], err
}

// ReadAll is Read for each of many texts, with the same results. It is faster
// if they are short, or on a GPU.
func ReadAll(ctx context.Context, m *model.Model, texts [][]document.Sentence) ([]*Reading, error) {
	const batchTokens = 2048
	return read(ctx, m, texts, batchTokens, nil)
}

func read(ctx context.Context, m *model.Model, texts [][]document.Sentence, batchTokens int, progress *meter) ([]*Reading, error) {
	parser := m.Parser
	var windows []model.Window
	var sentences []document.Sentence
	for _, text := range texts {
		windows, sentences = append(windows, parser.Windows(text)...), append(sentences, text...)
	}
	marks := make([]tagger.Mark, syntax.Starts(sentences)[len(sentences)])
	last, middle, err := encodeTwice(ctx, parser, windows, batchTokens, func(t *nn.Tape, b batch, words *nn.Tensor) {
		copy(marks[b.firstWord:], parse(t, parser, words, b.sentences))
		progress.read(words.Rows)
	})
	readings, first := make([]*Reading, len(texts)), 0
	for i, text := range texts {
		count := syntax.Starts(text)[len(text)]
		readings[i] = Resume(m, Encoding{text, marks[first:][:count], rowsOf(last, first, first+count), rowsOf(middle, first, first+count)})
		first += count
	}
	return readings, err
}

// parse tags and parses sentences in place.
func parse(t *nn.Tape, parser *model.Model, words *nn.Tensor, sentences []document.Sentence) []tagger.Mark {
	features := parser.Tagger.Features(t, words, sentences)
	parser.Tagger.Tag(t, features, sentences)
	parser.Tagger.Parse(t, features, sentences)
	return parser.Tagger.Mark(t, features)
}

// A budget bounds the memory of a text's vectors, in bytes.
type budget struct {
	floats int // a text that needs more goes on a shelf
	shelf  int // what does not fit is encoded again for each stage
}

// usualBudget is about 16,000 and 250,000 words of the built-in model.
var usualBudget = budget{floats: 56 << 20, shelf: 320 << 20}

// readWithin is Read for a text of any length. The Reading reports its progress, if report is not nil.
func readWithin(ctx context.Context, m *model.Model, sentences []document.Sentence, room budget, report func(float64)) (*Reading, error) {
	const floatBytes, packedBytes = 4, 1.5
	parser, starts := m.Parser, syntax.Starts(sentences)
	words, values := starts[len(sentences)], layerCount*parser.Encoder.Hidden
	if words <= room.floats/(floatBytes*values) {
		progress := newMeter(report, words, words)
		readings, err := read(ctx, m, [][]document.Sentence{sentences}, 1, progress)
		readings[0].meter = progress
		return readings[0], err
	}
	s, shelved := shelveTwice(parser, parser.Windows(sentences)), int(float64(room.shelf)/(packedBytes*float64(values)))
	r := &Reading{
		Encoding: Encoding{Sentences: sentences, Marks: make([]tagger.Mark, words)},
		model:    m, starts: starts, shelf: s, meter: newMeter(report, words, shelved),
	}
	if m == parser {
		r.text = s.layer(lastLayer)
	}
	return r, inParallel(ctx, len(s.windows), func(t *nn.Tape, i int) {
		layers := s.encode(t, s.windows[i])
		if s.starts[i+1] <= shelved {
			s.slots[i].fill(layers)
		}
		copy(r.Marks[s.starts[i]:], parse(t, parser, layers[lastLayer], s.windows[i].Sentences))
		r.meter.read(layers[lastLayer].Rows)
	})
}

// encodeTwice gathers the words of the encoder's last and middle layers, and
// shows each batch's last ones to use.
func encodeTwice(ctx context.Context, m *model.Model, windows []model.Window, tokens int, use func(*nn.Tape, batch, *nn.Tensor)) (last, middle *nn.Tensor, err error) {
	count, width := 0, m.Encoder.Hidden
	for _, w := range windows {
		count += syntax.Starts(w.Sentences)[len(w.Sentences)]
	}
	middle = nn.Constant(count, width, make([]float32, count*width))
	last, err = encode(ctx, m, windows, tokens, func(t *nn.Tape, b batch) *nn.Tensor {
		words, halfway := m.EncodeTwice(t, b.windows...)
		copy(middle.Data[b.firstWord*width:], halfway.Values())
		use(t, b, words)
		return words
	})
	return last, middle, err
}

// A batch is windows that are read at once.
type batch struct {
	windows           []model.Window
	sentences         []document.Sentence
	firstWord, tokens int
}

// encode gathers the vectors that read gives for the words of each batch. A
// batch takes windows until it has the given number of subwords.
func encode(ctx context.Context, m *model.Model, windows []model.Window, tokens int, read func(*nn.Tape, batch) *nn.Tensor) (*nn.Tensor, error) {
	var batches []batch
	count, width := 0, m.Encoder.Hidden
	for _, w := range windows {
		if len(batches) == 0 || batches[len(batches)-1].tokens >= tokens {
			batches = append(batches, batch{firstWord: count})
		}
		b := &batches[len(batches)-1]
		b.windows, b.sentences, b.tokens = append(b.windows, w), append(b.sentences, w.Sentences...), b.tokens+w.Tokens()
		count += syntax.Starts(w.Sentences)[len(w.Sentences)]
	}
	words := nn.Constant(count, width, make([]float32, count*width))
	return words, inParallel(ctx, len(batches), func(t *nn.Tape, i int) {
		copy(words.Data[batches[i].firstWord*width:], read(t, batches[i]).Values())
	})
}
