package charset

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/encoding/charmap"
)

const advice = "name its charset with --encoding, such as windows-1250 for Polish or Czech, windows-1251 for Russian, or macintosh"

// nonWord finds what no Western language spells: a symbol within a word, a run
// of accented letters, a byte that Windows-1252 lacks, or UTF-8 read as bytes.
var nonWord = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\pL[¡£¤¥¦¨¬¯±³¶¸¹¼¾¿ƒˆ˜‰]\p{Ll}|[£¥¯]\p{Ll}{3}|\p{Ll}[ŸŽÕ]|[À-ÿ]{4}|[\x{80}-\x{9f}\x{fffd}]|â€|Ã[¡-¿]`)
})

// isOtherwiseCentral reports whether the byte of r is another letter in Windows-1250.
func isOtherwiseCentral(r rune) bool {
	b, _ := charmap.Windows1252.EncodeRune(r)
	central := charmap.Windows1250.DecodeByte(b)
	return central != r && unicode.IsLetter(central)
}

// mayBeCentral reports whether a word has such a byte as a letter or beside one, as "£40" does not.
func mayBeCentral(word string) bool {
	runes := []rune(word)
	for i, r := range runes {
		if r > '~' && isOtherwiseCentral(r) && slices.ContainsFunc(runes[max(0, i-1):min(i+2, len(runes))], unicode.IsLetter) {
			return true
		}
	}
	return false
}

// Check judges a text that Decode assumed to be Windows-1252. It fails if that
// garbled it, and gives a doubt if a word may have been meant otherwise.
func Check(text string) (doubt string, err error) {
	for word := range strings.FieldsSeq(text) {
		switch {
		case !strings.ContainsFunc(word, func(r rune) bool { return r > '~' }):
		case nonWord().MatchString(word):
			return "", fmt.Errorf("the text is neither UTF-8 nor Windows-1252, which gives %.30q: %s", word, advice)
		case doubt == "" && mayBeCentral(word):
			doubt = fmt.Sprintf("the text is not UTF-8 and was read as Windows-1252, which gives %.30q", word)
		}
	}
	return doubt, nil
}
