package corpus

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"thence/document"
)

// conllu turns the spaces of rows into tabs.
func conllu(text string) string {
	var out strings.Builder
	for line := range strings.Lines(text) {
		if line[0] != '#' {
			line = strings.ReplaceAll(line, " ", "\t")
		}
		out.WriteString(line)
	}
	return out.String()
}

var smallTreebank = conllu(`# newdoc id = one
# newpar
1-2 Zoë’s _ _ _ _ _ _ _ _
1 Zoë Zoë PROPN NNP _ 3 nsubj:pass _ _
2 's be AUX VBZ _ 3 aux:pass _ _
2.1 been be AUX VBN _ _ _ _ _
3 hurt hurt VERB VBN _ 0 root _ Note=x|SpaceAfter=No
4 . . PUNCT . _ 3 punct _ _

1 Oh oh INTJ UH _ 0 root _ _

# newpar id = p2
1 Bye bye INTJ UH _ 0 root _ _

# newdoc id = two
1 Hi hi INTJ UH _ 0 root _ _`)

func TestTreebank(t *testing.T) {
	dir := writeFiles(t, map[string]string{"ud-english-ewt/en_ewt-ud-dev.conllu": smallTreebank})
	docs := mustLoad(t, dir, "ewt", Dev).Documents
	var got []string
	for _, doc := range docs {
		checkSpans(t, doc)
		got = append(got, doc.ID, doc.Text)
	}
	if diff := cmp.Diff([]string{"ewt-dev/one", "Zoë’s hurt. Oh\n\nBye", "ewt-dev/two", "Hi"}, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	want := document.Sentence{
		{Span: document.Span{Start: 0, End: 4}, Text: "Zoë", Lemma: "zoë", POS: "PROPN", Tag: "NNP", Head: 2, Rel: "nsubj:pass"},
		{Span: document.Span{Start: 4, End: 8}, Text: "’s", Lemma: "be", POS: "AUX", Tag: "VBZ", Head: 2, Rel: "aux:pass"},
		{Span: document.Span{Start: 9, End: 13}, Text: "hurt", Lemma: "hurt", POS: "VERB", Tag: "VBN", Head: document.Root, Rel: "root"},
		{Span: document.Span{Start: 13, End: 14}, Text: ".", Lemma: ".", POS: "PUNCT", Tag: ".", Head: 2, Rel: "punct"},
	}
	if diff := cmp.Diff(want, docs[0].Sentences[0]); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestTreebankErrors(t *testing.T) {
	for text, want := range map[string]string{
		"2 a a X X _ 0 root _ _":   `1: word number "2", want 1`,
		"1 a a X X _ _ root _ _":   `1: bad head "_"`,
		"1 a a X X _ 2 root _ _":   "2: the head of word 1 is outside the sentence that ends here",
		"1-0 ab _ _ _ _ _ _ _ _":   `1: bad range of words "1-0"`,
		"1-3 ab _ _ _ _ _ _ _ _":   `1: token "ab" is too short for 3 words`,
		"1-2 ab _ _ _ _ _ _ _ _\n": "2: the sentence ends within a multiword token",
	} {
		if _, err := parseCoNLLU(conllu(text)); err == nil || err.Error() != want {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func FuzzParseCoNLLU(f *testing.F) {
	f.Add(smallTreebank)
	f.Fuzz(func(t *testing.T, data string) {
		docs, _ := parseCoNLLU(data)
		for _, doc := range docs {
			checkSpans(t, doc)
		}
	})
}
