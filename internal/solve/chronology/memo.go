package chronology

import (
	"hash/maphash"
	"sync"

	"thence/document"
	"thence/internal/model/same"
)

// A Memo keeps what one model has made of lines, so that merging them again
// after a correction asks it only about those that changed. It is safe for
// concurrent use. The zero value is ready, and a nil one keeps nothing.
type Memo struct {
	odds  bounded[[2]uint64, float32]
	trees bounded[string, document.Sentence]
}

// These bound a Memo to about 50 MB.
const (
	maxOdds  = 500_000
	maxTrees = 10_000
)

var memoSeed = maphash.MakeSeed()

// A text is a document as the network knows it, with a key that stands for that.
type text struct {
	*same.Text
	key uint64
}

func newText(doc *document.Document) text {
	return text{same.NewText(doc.Text), maphash.String(memoSeed, doc.Text)}
}

// pairKey stands for all that the network reads of two lines.
func pairKey(a, b *placed) (key [2]uint64) {
	for i, p := range []*placed{a, b} {
		key[i] = p.text.key ^ maphash.Comparable(memoSeed, [3]string{p.Summary, p.Sources[0].Event.Text, p.Sources[0].Sentence})
	}
	return key
}

func (m *Memo) oddsOf(a, b *placed) (float32, bool) {
	if m == nil {
		return 0, false
	}
	return m.odds.get(pairKey(a, b))
}

func (m *Memo) keepOdds(a, b *placed, odds float32) {
	if m != nil {
		m.odds.put(pairKey(a, b), odds, maxOdds)
	}
}

func (m *Memo) treeOf(summary string) (tree document.Sentence) {
	if m != nil {
		tree, _ = m.trees.get(summary)
	}
	return tree
}

func (m *Memo) keepTree(summary string, tree document.Sentence) {
	if m != nil {
		m.trees.put(summary, tree, maxTrees)
	}
}

// A bounded map starts afresh when it is full.
type bounded[K comparable, V any] struct {
	mu    sync.Mutex
	items map[K]V
}

func (b *bounded[K, V]) get(key K) (V, bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	value, ok := b.items[key]
	return value, ok
}

func (b *bounded[K, V]) put(key K, value V, limit int) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if _, has := b.items[key]; b.items == nil || !has && len(b.items) >= limit {
		b.items = map[K]V{}
	}
	b.items[key] = value
}
