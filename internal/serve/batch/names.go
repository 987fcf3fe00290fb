package batch

import (
	"hash/fnv"
	"strconv"
	"strings"
	"unicode"
)

// safeName makes of an id a file name that every system takes, and that cannot
// lead out of its folder.
func safeName(id string) string {
	name := strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || r == '-' || r == '.' {
			return r
		}
		return '_'
	}, id)
	name = strings.Trim(strings.ToValidUTF8(name[:min(len(name), 150)], ""), ".")
	device, _, _ := strings.Cut(strings.ToLower(name), ".")
	switch strings.TrimRight(device, "123456789") {
	case "con", "prn", "aux", "nul", "com", "lpt": // Windows keeps these for devices.
		return "_" + name
	}
	if name == "" {
		return "_"
	}
	return name
}

// printable replaces what could drive a terminal or disguise a name, and keeps the rest as the user spelled it.
func printable(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp) {
			return '_'
		}
		return r
	}, strings.ToValidUTF8(name, "_"))
}

// names hands out each name once, ignoring case as some file systems do. It
// keeps a hash of each and how often it was asked for: a few bytes a document.
type names map[uint64]int

func (n names) unique(name string) string {
	h := fnv.New64a()
	h.Write([]byte(strings.ToLower(name)))
	key := h.Sum64()
	if n[key]++; n[key] == 1 {
		return name
	}
	return n.unique(name + "-" + strconv.Itoa(n[key]))
}
