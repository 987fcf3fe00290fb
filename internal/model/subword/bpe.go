package subword

import (
	"container/heap"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// bpe is RoBERTa's tokenizer: split into runs of like characters, then join
// each run's bytes pair by pair.
type bpe struct {
	byteIDs [256]int32
	merges  map[[2]int32]merge

	addPrefixSpace bool // read a text as if a space came first
	trimOffsets    bool // leave spaces out of offsets
	keepFirstSpace bool // but not one space at the very start
}

type merge struct{ rank, id int32 }

func newBPE(f *file, unknown int32) (*bpe, error) {
	vocab := f.Model.Vocab.ids
	b := &bpe{
		merges:         make(map[[2]int32]merge, len(f.Model.Merges)),
		addPrefixSpace: f.PreTokenizer.AddPrefixSpace,
		trimOffsets:    f.PostProcessor.TrimOffsets,
		keepFirstSpace: f.PostProcessor.AddPrefixSpace,
	}
	standIn := rune(256) // The vocabulary spells invisible bytes with letters from here on.
	for i := range b.byteIDs {
		r := rune(i)
		if r == ' ' || !unicode.IsPrint(r) {
			r = standIn
			standIn++
		}
		id, ok := vocab[string(r)]
		if !ok {
			id = unknown
		}
		b.byteIDs[i] = id
	}
	for rank, pair := range f.Model.Merges {
		left, hasLeft := vocab[pair[0]]
		right, hasRight := vocab[pair[1]]
		joined, hasJoined := vocab[pair[0]+pair[1]]
		if !hasLeft || !hasRight || !hasJoined {
			return nil, fmt.Errorf("the merge of %q and %q is not in the vocabulary", pair[0], pair[1])
		}
		b.merges[[2]int32{left, right}] = merge{int32(rank), joined}
	}
	return b, nil
}

func (b *bpe) encodeWord(word string, afterSpace bool) []Token {
	if afterSpace {
		word = " " + word
	}
	return b.split(word)
}

func (b *bpe) encode(text string) []Token {
	read := text
	if b.addPrefixSpace && text != "" && text[0] != ' ' {
		read = " " + text
	}
	added := len(read) - len(text)
	tokens := b.split(read)
	for i := range tokens {
		t := &tokens[i]
		piece := read[t.Start:t.End]
		// An added space belongs to the first character.
		t.Start, _ = charAround(text, max(t.Start-added, 0))
		_, t.End = charAround(text, max(t.End-1-added, 0))
		if b.trimOffsets {
			b.trim(t, piece, text)
		}
	}
	return tokens
}

// trim moves a token's offsets past the spaces at the ends of its piece.
func (b *bpe) trim(t *Token, piece, text string) {
	leading := len(piece) - len(strings.TrimLeft(piece, " "))
	trailing := len(piece) - len(strings.TrimRight(piece, " "))
	if b.keepFirstSpace && t.Start == 0 && leading == 1 {
		leading = 0
	}
	for ; leading > 0 && t.Start < t.End; leading-- {
		_, t.Start = charAround(text, t.Start)
	}
	for ; trailing > 0 && t.Start < t.End; trailing-- {
		t.End, _ = charAround(text, t.End-1)
	}
}

// charAround returns the bounds of the character that holds byte i of text.
func charAround(text string, i int) (start, end int) {
	for start = i; start >= max(i-utf8.UTFMax+1, 0); start-- {
		if _, size := utf8.DecodeRuneInString(text[start:]); utf8.RuneStart(text[start]) && start+size > i {
			return start, start + size
		}
	}
	return i, i + 1 // a stray byte
}

// split returns the pieces of text, with the exact bytes that each covers.
func (b *bpe) split(text string) (tokens []Token) {
	j := joiner{merges: b.merges}
	for start, end := 0, 0; start < len(text); start = end {
		end = start + runLength(text[start:])
		j.symbols = j.symbols[:0]
		for i := range end - start {
			j.symbols = append(j.symbols, symbol{id: b.byteIDs[text[start+i]], previous: i - 1, next: i + 1})
		}
		j.join()
		for i := 0; i < len(j.symbols); i = j.symbols[i].next {
			tokens = append(tokens, Token{j.symbols[i].id, start + i, start + j.symbols[i].next})
		}
	}
	return tokens
}

// symbol is a piece in a linked list, stored at the index of its first byte.
type symbol struct {
	id             int32 // -1 once joined to the symbol before
	previous, next int
}

// joiner applies merges best first. Its queue keeps a long run from costing
// the square of its length.
type joiner struct {
	merges  map[[2]int32]merge
	symbols []symbol
	queue   queue
}

func (j *joiner) join() {
	for i := range j.symbols {
		j.offer(i)
	}
	for len(j.queue) > 0 {
		best := heap.Pop(&j.queue).(candidate)
		if m, ok := j.mergeAt(best.at); !ok || m.id != best.id {
			continue // Its symbols have changed since it was offered.
		}
		left := &j.symbols[best.at]
		right := &j.symbols[left.next]
		left.id, left.next, right.id = best.id, right.next, -1
		if left.next < len(j.symbols) {
			j.symbols[left.next].previous = best.at
		}
		j.offer(left.previous)
		j.offer(best.at)
	}
}

func (j *joiner) offer(i int) {
	if m, ok := j.mergeAt(i); ok {
		heap.Push(&j.queue, candidate{m, i})
	}
}

// mergeAt returns the merge of the symbol at i with the next one.
func (j *joiner) mergeAt(i int) (m merge, ok bool) {
	if i >= 0 && j.symbols[i].next < len(j.symbols) {
		m, ok = j.merges[[2]int32{j.symbols[i].id, j.symbols[j.symbols[i].next].id}]
	}
	return m, ok
}

type candidate struct {
	merge
	at int
}

// queue is a heap of candidates: lowest rank first, then leftmost.
type queue []candidate

func (q queue) Len() int      { return len(q) }
func (q queue) Swap(i, j int) { q[i], q[j] = q[j], q[i] }
func (q queue) Less(i, j int) bool {
	return q[i].rank < q[j].rank || q[i].rank == q[j].rank && q[i].at < q[j].at
}
func (q *queue) Push(c any) { *q = append(*q, c.(candidate)) }
func (q *queue) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}
