package subword

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

// These are small enough to work out by hand. Like older published files, they
// do not name their model's type.
const (
	miniWordPiece = `{
	"added_tokens": [{"id": 9, "content": "[MASK]", "special": true}],
	"normalizer": {"type": "BertNormalizer", "clean_text": true, "lowercase": true},
	"pre_tokenizer": {"type": "BertPreTokenizer"},
	"post_processor": {"type": "BertProcessing", "cls": ["[CLS]", 1], "sep": ["[SEP]", 2]},
	"model": {"unk_token": "[UNK]", "continuing_subword_prefix": "##", "max_input_chars_per_word": 100,
		"vocab": {"[UNK]": 0, "[CLS]": 1, "[SEP]": 2, "rain": 3, "##ed": 4, "\"": 5, "\u00df" : 6 }}}`
	miniBPE = `{
	"pre_tokenizer": {"type": "ByteLevel"},
	"post_processor": {"type": "RobertaProcessing", "cls": ["<s>", 0], "sep": ["</s>", 1], "trim_offsets": true},
	"model": {"vocab": {"<s>": 0, "</s>": 1, "<unk>": 2, "Ġ": 3, "a": 4, "aa": 5, "Ġa": 6, "Ġaa": 7},
		"merges": ["a a", "Ġ a", "Ġ aa"]}}`
	miniUnigram = `{
	"normalizer": {"type": "Strip", "strip_right": true},
	"pre_tokenizer": {"type": "Metaspace", "replacement": "▁", "prepend_scheme": "always"},
	"post_processor": {"type": "BertProcessing", "cls": ["[CLS]", 1], "sep": ["[SEP]", 2]},
	"model": {"unk_id": 0, "vocab": [["[UNK]", 0], ["[CLS]", 0], ["[SEP]", 0], ["▁", -2], ["a", -2], ["aa", -1], ["▁a", -2.5e0]]}}`
)

func parse(t *testing.T, source string) *Tokenizer {
	t.Helper()
	tokenizer, err := Parse([]byte(source))
	if err != nil {
		t.Fatal(err)
	}
	return tokenizer
}

func TestSpecialAndSize(t *testing.T) {
	for _, c := range []struct {
		tokenizer *Tokenizer
		want      [4]int32
	}{
		{parse(t, miniWordPiece), [4]int32{1, 2, 0, 10}},
		{parse(t, miniBPE), [4]int32{0, 1, 2, 8}},
		{tiny(t, "bpe"), [4]int32{0, 2, 3, 500}},
	} {
		begin, end, unknown := c.tokenizer.Special()
		if got := [4]int32{begin, end, unknown, int32(c.tokenizer.Size())}; got != c.want {
			t.Errorf("begin, end, unknown, size = %v, want %v", got, c.want)
		}
	}
	if begin, end, unknown := tiny(t, "cased").Special(); begin != 2 || end != 3 || unknown != 1 {
		t.Errorf("a template gave %d, %d, %d, want 2, 3, 1", begin, end, unknown)
	}
}

func TestPair(t *testing.T) {
	for source, want := range map[string][]int32{miniWordPiece: {1, 4, 5, 2, 6, 2}, miniBPE: {0, 4, 5, 1, 1, 6, 1}} {
		if got, second := parse(t, source).Pair([]int32{4, 5}, []int32{6}); !slices.Equal(got, want) || got[second] != 6 {
			t.Errorf("got %v with the second text at %d, want %v", got, second, want)
		}
	}
}

func TestAppendWord(t *testing.T) {
	wordPiece, bpe, unigram := parse(t, miniWordPiece), parse(t, miniBPE), parse(t, miniUnigram)
	for _, c := range []struct {
		tokenizer  *Tokenizer
		word       string
		afterSpace bool
		want       []int32
	}{
		{wordPiece, "Rained", false, []int32{3, 4}},
		{wordPiece, "Rained", true, []int32{3, 4}},
		{wordPiece, `rain"ß`, true, []int32{3, 5, 6}},
		{wordPiece, "rainy", true, []int32{0}},
		{wordPiece, "\u200b\u0301", true, []int32{0}},
		{wordPiece, "\xff", true, []int32{0}},
		{wordPiece, "", true, []int32{0}},
		{bpe, "aaa", false, []int32{5, 4}},
		{bpe, "aaa", true, []int32{7, 4}},
		{bpe, "ab", true, []int32{6, 2}},
		{bpe, "", true, []int32{2}},
		{unigram, "aa", false, []int32{5}},
		{unigram, "aa", true, []int32{3, 5}},
		{unigram, "aaa", true, []int32{6, 5}},
		{unigram, "abca", true, []int32{6, 0, 4}},
		{unigram, "", true, []int32{0}},
	} {
		got := c.tokenizer.AppendWord([]int32{99}, c.word, c.afterSpace)
		if want := append([]int32{99}, c.want...); !slices.Equal(got, want) {
			t.Errorf("AppendWord(%+q, %v) = %v, want %v", c.word, c.afterSpace, got, want)
		}
	}
}

// Work that grew with the square of the word would not finish.
func TestEndlessWord(t *testing.T) {
	const n = 400_000
	word := strings.Repeat("a", n)
	if got, want := tiny(t, "uncased").Encode(word), []Token{{1, 0, n}}; !slices.Equal(got, want) {
		t.Errorf("WordPiece gave %d tokens, want %v", len(got), want)
	}
	got := parse(t, miniBPE).Encode(word)
	if len(got) != n/2 || got[n/2-1] != (Token{5, n - 2, n}) {
		t.Errorf("BPE gave %d tokens ending in %v", len(got), got[len(got)-1])
	}
	if got := parse(t, miniUnigram).Encode(word); len(got) != n/2+1 {
		t.Errorf("Unigram gave %d tokens", len(got))
	}
}

func TestParseErrors(t *testing.T) {
	for _, c := range []struct{ source, old, new, want string }{
		{"", "", "", "damaged tokenizer: unexpected end of JSON"},
		{miniBPE[:200], "", "", "damaged tokenizer: unexpected end of JSON"},
		{"{}", "", "", "unsupported tokenizer: its model is of no known type"},
		{`{"model": {"type": "WordLevel"}}`, "", "", "unsupported tokenizer: its model is WordLevel"},
		{miniUnigram, `"unk_id": 0`, `"unk_id": 0, "byte_fallback": true`, "has byte_fallback"},
		{miniUnigram, `"unk_id": 0`, `"unk_id": 7`, "unk_id is missing or not in the vocabulary"},
		{miniUnigram, `"unk_id": 0`, `"unk_id": null`, "unk_id is missing or not in the vocabulary"},
		{miniUnigram, `["a", -2]`, `["a"]`, `"a" has no valid score`},
		{miniUnigram, `"Strip"`, `"NFKC"`, "its normalizer has NFKC"},
		{miniUnigram, `"Strip"`, `"Replace", "pattern": {"String": "a"}`, "replaces something other"},
		{miniUnigram, `"Strip"`, `"Precompiled", "precompiled_charsmap": "/wAAAAAA"`, "precompiled_charsmap is cut short"},
		{miniUnigram, `"Metaspace"`, `"Whitespace"`, "its pre_tokenizer is Whitespace; Unigram needs Metaspace"},
		{miniUnigram, `"always"`, `"never"`, "its Metaspace differs"},
		{miniWordPiece, "BertNormalizer", "NFKC", "its normalizer is NFKC; WordPiece needs BertNormalizer"},
		{miniWordPiece, "BertPreTokenizer", "Whitespace", "its pre_tokenizer is Whitespace"},
		{miniWordPiece, "BertProcessing", "ByteLevel", "its post_processor does not"},
		{miniWordPiece, `"special": true`, `"special": false`, `adds the ordinary token "[MASK]"`},
		{miniWordPiece, `"vocab"`, `"other"`, "has no vocabulary"},
		{miniWordPiece, `"[UNK]": 0,`, "", `unknown token "[UNK]" is not in the vocabulary`},
		{miniWordPiece, `"[CLS]", 1`, `"[CLS]", 10`, "special ids 10 and 2"},
		{miniWordPiece, `"rain": 3`, `"rain": -3`, `"rain" has no valid id`},
		{miniWordPiece, `"rain": 3`, `"rain": {"a": "}"}`, `"rain" has no valid id`},
		{miniWordPiece, `"max_input_chars_per_word": 100`, `"type": "WordPiece"`, "no max_input_chars_per_word"},
		{miniBPE, `"ByteLevel"`, `"ByteLevel", "use_regex": false`, "differs from RoBERTa's"},
		{miniBPE, `"merges"`, `"ignore_merges": true, "merges"`, "differs from RoBERTa's"},
		{miniBPE, `"a a"`, `"aa"`, `the merge "aa" is not a pair`},
		{miniBPE, `"a a"`, `"aa a"`, `the merge of "aa" and "a" is not in the vocabulary`},
	} {
		_, err := Parse([]byte(strings.Replace(c.source, c.old, c.new, 1)))
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got error %v, want %q", err, c.want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(miniWordPiece)
	f.Add(miniBPE)
	f.Add(miniUnigram)
	f.Add(strings.Replace(miniBPE, `"a a", "Ġ a", "Ġ aa"`, `["a", "a"]`, 1))
	f.Fuzz(func(t *testing.T, source string) {
		if tokenizer, err := Parse([]byte(source)); err == nil {
			checkTokens(t, tokenizer, " It rained aaa é.")
		}
	})
}

func FuzzEncode(f *testing.F) {
	var tokenizers []*Tokenizer
	for _, name := range tinyNames {
		tokenizers = append(tokenizers, tiny(f, name))
	}
	for _, seed := range []string{"", " ", "It's  café 東京", "\x80a\xe2\x82 \xff", "é\x80\x80\x80"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, tokenizer := range tokenizers {
			checkTokens(t, tokenizer, text)
			if len(tokenizer.AppendWord(nil, text, true)) == 0 {
				t.Errorf("%+q has no pieces", text)
			}
		}
	})
}

func checkTokens(t *testing.T, tokenizer *Tokenizer, text string) {
	valid := utf8.ValidString(text)
	for _, token := range tokenizer.Encode(text) {
		if piece := text[token.Start:token.End]; valid && !utf8.ValidString(piece) {
			t.Errorf("%+q: %v splits a character", text, token)
		}
		if token.ID < 0 || int(token.ID) >= tokenizer.Size() {
			t.Errorf("%+q: %v is outside the vocabulary", text, token)
		}
	}
}
