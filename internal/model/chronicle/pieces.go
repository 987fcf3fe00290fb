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

// inPieces stacks the rows that read gives to each piece of some runs. A tape
// that learns must keep all that leads to them, so it takes them in one piece.
func inPieces(t *nn.Tape, runs []nn.Run, read func(*nn.Tape, piece) *nn.Tensor) (all *nn.Tensor) {
	count := runs[len(runs)-1].Hi
	if t.Learns() {
		return read(t, piece{nn.Run{Hi: count}, runs})
	}
	own := t.Beside()
	for _, part := range piecesOf(runs) {
		rows := read(own, part)
		if all == nil {
			all = nn.Constant(count, rows.Cols, make([]float32, count*rows.Cols))
		}
		copy(all.Data[part.Lo*all.Cols:], rows.Values())
		own.Release()
	}
	return all
}
