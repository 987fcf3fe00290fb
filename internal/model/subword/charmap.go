package subword

import (
	"bytes"
	"encoding/binary"
	"errors"
	"unicode/utf8"

	"github.com/clipperhouse/uax29/v2/graphemes"
)

// A charMap is SentencePiece's precompiled normalisation: a double-array trie
// whose leaves point at replacements, each of which ends in a zero byte.
type charMap struct{ trie, replacements []byte }

func parseCharMap(data []byte) (charMap, error) {
	const header = 4 // the size of the trie
	if len(data) < header || int64(binary.LittleEndian.Uint32(data)) > int64(len(data)-header) {
		return charMap{}, errors.New("its precompiled_charsmap is cut short")
	}
	end := header + int(binary.LittleEndian.Uint32(data))
	return charMap{data[header:end], data[end:]}, nil
}

// node returns a unit of the trie. One outside it matches no byte and no replacement.
func (m charMap) node(i uint32) uint32 {
	if int64(i) >= int64(len(m.trie)/4) {
		return 1<<32 - 1
	}
	return binary.LittleEndian.Uint32(m.trie[4*i:])
}

// lookup returns the replacement of the shortest prefix of key that has one.
func (m charMap) lookup(key []byte) (replacement []byte, ok bool) {
	const labelBits, hasLeaf, valueBits = 1<<31 | 0xff, 1 << 8, 1<<31 - 1
	offset := func(unit uint32) uint32 { return unit >> 10 << (unit & (1 << 9) >> 6) }
	at := offset(m.node(0))
	for _, b := range key {
		at ^= uint32(b)
		unit := m.node(at)
		if b == 0 || unit&labelBits != uint32(b) {
			break
		}
		if at ^= offset(unit); unit&hasLeaf != 0 {
			start := min(int(m.node(at)&valueBits), len(m.replacements))
			replacement, _, ok = bytes.Cut(m.replacements[start:], []byte{0})
			break
		}
	}
	return replacement, ok
}

// normalize replaces a short grapheme as a whole, and a longer one character by
// character. That is Python's library, which differs from SentencePiece itself.
func (m charMap) normalize(chars []char) []char {
	const longestWhole = 5 // bytes
	e := make(edits, 0, len(chars))
	for all := graphemes.FromBytes(textOf(chars)); all.Next(); {
		grapheme := all.Value()
		if replacement, ok := m.lookup(grapheme); ok && len(grapheme) <= longestWhole {
			e.replace(utf8.RuneCount(grapheme), replacement)
			continue
		}
		for len(grapheme) > 0 {
			_, size := utf8.DecodeRune(grapheme)
			replacement, ok := m.lookup(grapheme[:size])
			if !ok {
				replacement = grapheme[:size]
			}
			e.replace(1, replacement)
			grapheme = grapheme[size:]
		}
	}
	return e.apply(chars)
}
