package chronicle

import "thence/internal/nn"

// pieceRows is about how many words or pairs are read at once. Their vectors then
// stay in the cache, where those of a whole passage would take a hundred megabytes.
const pieceRows = 192

// A piece is some whole runs of rows.
type piece struct {
	nn.Run
	runs []nn.Run // counted from its start
}

// piecesOf divides consecutive runs.
func piecesOf(runs []nn.Run) (pieces []piece) {
	for _, run := range runs {
		if n := len(pieces); n == 0 || pieces[n-1].Hi-pieces[n-1].Lo >= pieceRows && run.Lo < run.Hi {
			pieces = append(pieces, piece{Run: nn.Run{Lo: run.Lo}})
		}
		last := &pieces[len(pieces)-1]
		last.Hi, last.runs = run.Hi, append(last.runs, nn.Run{Lo: run.Lo - last.Lo, Hi: run.Hi - last.Lo})
	}
	return pieces
}

// within returns the trees of a piece of the sentences.
func (p Parse) within(part piece) Parse {
	own := Parse{Sentences: part.runs}
	for w := part.Lo; w < part.Hi; w++ {
		own.Heads, own.Sentence = append(own.Heads, p.Heads[w]-part.Lo), append(own.Sentence, p.Sentence[w]-p.Sentence[part.Lo])
	}
	return own
}

func (p *Pairs) whole() piece { return piece{nn.Run{Hi: len(p.Left)}, p.Runs} }

// score returns each head's logits for the vectors that read gives to the pairs.
// A tape that learns must keep them all, so it takes them in one piece.
func (p *Pairs) score(t *nn.Tape, heads []nn.Linear, read func(*nn.Tape, piece) *nn.Tensor) (logits []*nn.Tensor) {
	if t.Learns() {
		vectors := read(t, p.whole())
		for _, head := range heads {
			logits = append(logits, head.Forward(t, vectors))
		}
		return logits
	}
	for _, head := range heads {
		logits = append(logits, nn.Constant(len(p.Left), head.Weight.Rows, make([]float32, len(p.Left)*head.Weight.Rows)))
	}
	own := t.Beside()
	for _, part := range piecesOf(p.Runs) {
		vectors := read(own, part)
		for i, head := range heads {
			copy(logits[i].Data[part.Lo*logits[i].Cols:], head.Forward(own, vectors).Values())
		}
		own.Release()
	}
	return logits
}
