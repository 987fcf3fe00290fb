package segment

import (
	"fmt"
	"strings"
	"testing"
	"unicode"

	"pgregory.net/rapid"
)

// fault says how Split(text) breaks its contract, or is nil.
func fault(text string) error {
	unseen := func(s string) bool {
		return !strings.ContainsFunc(s, func(r rune) bool { return !unicode.In(r, unicode.White_Space, unicode.Cc, unicode.Cf) })
	}
	end := 0
	for _, s := range Split(text) {
		if len(s) == 0 || len(s) > MaxWords || cap(s) > len(s) {
			return fmt.Errorf("a sentence has %d words and room for %d", len(s), cap(s))
		}
		for _, w := range s {
			switch {
			case w.Start < end || text[w.Start:w.End] != w.Text:
				return fmt.Errorf("%q is not at %v, after %d", w.Text, w.Span, end)
			case !unseen(text[end:w.Start]):
				return fmt.Errorf("%q is in no word", text[end:w.Start])
			case unseen(w.Text) || strings.ContainsFunc(w.Text, unicode.IsSpace):
				return fmt.Errorf("%q is no word", w.Text)
			case strings.ToValidUTF8(w.Text, "") != w.Text && strings.ToValidUTF8(text, "") == text:
				return fmt.Errorf("%q cuts a character", w.Text)
			}
			end = w.End
		}
	}
	if !unseen(text[end:]) {
		return fmt.Errorf("%q is in no word", text[end:])
	}
	return nil
}

var pieces = append(strings.Fields(`The the a I n t s Mr U.S p.m No on at March Monday INFO re 1 12 2024 14:05 2024-03-04
	. . , ; : ! ? … ' ’ " “ ” ( ) [ ] - — / | # * > @ _ & http:// www. é İ K 🔥 🇳`),
	" ", " ", " ", " ", "\n", "\n", "\r\n", "\t", "`", "\u00a0", "\ufeff", "\u200d", "\u0301", "\xff")

func TestEveryCharacterIsInOneWord(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 60, 400).Draw(t, "pieces"), "")
		if err := fault(text); err != nil {
			t.Fatalf("%q: %v", text, err)
		}
	})
}

func TestBlankTextHasNoSentences(t *testing.T) {
	for _, text := range []string{"", " \r\n", "\ufeff\u200b\u00a0"} {
		if got := Split(text); got != nil || HasWord(text) {
			t.Errorf("%q: got %v", text, got)
		}
	}
}

func TestOtherLimits(t *testing.T) {
	text := "Stop. Then " + strings.Repeat("on ", 199)
	for limit, want := range map[int]string{LowestLimit: "6 [{6 607}]", 199: "3 [{6 607}]", 200: "2 []"} {
		sentences, overlong := SplitWithin(text, limit)
		if got := fmt.Sprint(len(sentences), overlong); got != want {
			t.Errorf("limit %d: got %s, want %s", limit, got, want)
		}
	}
}

// If the cost were quadratic in any of these, the test would take minutes.
func TestLongRepetitions(t *testing.T) {
	for _, unit := range []string{"word ", "a-", "re-", "'", "1,", "a.", "Mr. ", "(", ". ", "a\n", "Aa\n", "2024-03-04 ", "x@", "n't"} {
		if err := fault(strings.Repeat(unit, 50_000)); err != nil {
			t.Errorf("%q: %v", unit, err)
		}
	}
}

func FuzzSplit(f *testing.F) {
	f.Add("Dr. Lee didn’t leave at 5 p.m. \"Why?\" he asked (see https://example.org/a).")
	f.Add("# Log\r\n2024-03-04T14:05:09Z up\n- a | b |\n\n1. ``Go,'' \xff\u200d")
	f.Add(strings.Join(pieces, ""))
	f.Fuzz(func(t *testing.T, text string) {
		if err := fault(text); err != nil {
			t.Fatal(err)
		}
	})
}

func BenchmarkSplit(b *testing.B) {
	text := strings.Repeat("Police arrested a 34-year-old manager at 5 p.m. on Wednesday, Mr. Lee said.\nHe didn't resist.\n\n", 1000)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		Split(text)
	}
}

func ExampleSplit() {
	for _, sentence := range Split("Dr. Lee didn't wait. She left at 14:05.") {
		fmt.Println(sentence.Span(), len(sentence), sentence[2].Text)
	}
	// Output:
	// {0 20} 6 did
	// {21 39} 5 at
}
