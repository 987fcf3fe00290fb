package corpus

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"thence/document"
)

// treebankPrefix starts the id of every document in a split of a treebank.
func treebankPrefix(name, split string) string { return name + "-" + split + "/" }

func readTreebank(set *Set, dataDir string) error {
	path := filepath.Join(dataDir, "ud-english-"+set.Name, "en_"+set.Name+"-ud-"+set.Split+".conllu")
	data, err := ReadPlainOrGzipped(path)
	if err != nil {
		return err
	}
	if set.Documents, err = parseCoNLLU(string(data)); err != nil {
		return fmt.Errorf("%s:%w", path, err)
	}
	for _, doc := range set.Documents {
		doc.ID = treebankPrefix(set.Name, set.Split) + doc.ID
	}
	return nil
}

// ReadPlainOrGzipped returns the content of path or, failing that, of path.gz.
func ReadPlainOrGzipped(path string) ([]byte, error) {
	data, plainErr := os.ReadFile(path)
	if !errors.Is(plainErr, fs.ErrNotExist) {
		return data, plainErr
	}
	data, err := os.ReadFile(path + ".gz")
	if errors.Is(err, fs.ErrNotExist) {
		return nil, plainErr
	}
	if err != nil {
		return nil, err
	}
	r, err := gzip.NewReader(bytes.NewReader(data))
	if err == nil {
		data, err = io.ReadAll(r)
	}
	if err != nil {
		return nil, fmt.Errorf("%s.gz: %w", path, err)
	}
	return data, nil
}

// The columns of CoNLL-U that we read.
const (
	columnID, columnForm, columnLemma, columnPOS, columnTag = 0, 1, 2, 3, 4
	columnHead, columnRel, columnMisc                       = 6, 7, 9
	conlluColumns                                           = 10
)

// parseCoNLLU returns a document for each "# newdoc". An error starts with its line number.
func parseCoNLLU(data string) ([]*Document, error) {
	var r treebankReader
	for i, line := range strings.Split(strings.TrimPrefix(data, byteOrderMark)+"\n", "\n") {
		if err := r.readLine(strings.TrimRight(line, "\r")); err != nil {
			return nil, fmt.Errorf("%d: %w", i+1, err)
		}
	}
	r.endDocument()
	return r.docs, nil
}

// A treebankReader rebuilds the text of documents from their tokens.
type treebankReader struct {
	docs      []*Document
	id        string
	text      []byte
	space     string // what goes before the next token
	sentences []document.Sentence
	words     document.Sentence

	token   document.Span // what is left of the current token for its words
	pending int           // how many words of that token are to come
}

func (r *treebankReader) readLine(line string) error {
	if line != "" && line[0] != '#' {
		return r.readRow(strings.Split(line, "\t"))
	}
	if err := r.endSentence(); err != nil {
		return err
	}
	if strings.HasPrefix(line, "# newdoc") {
		r.endDocument()
		_, id, _ := strings.Cut(line, "=")
		r.id = strings.TrimSpace(id)
	} else if strings.HasPrefix(line, "# newpar") && len(r.text) > 0 {
		r.space = "\n\n"
	}
	return nil
}

func (r *treebankReader) readRow(row []string) error {
	if len(row) != conlluColumns {
		return fmt.Errorf("%d tab-separated columns, want %d", len(row), conlluColumns)
	}
	id := row[columnID]
	if strings.Contains(id, ".") { // an empty node of the enhanced graph
		return nil
	}
	first, last, multiword := strings.Cut(id, "-")
	if want := strconv.Itoa(len(r.words) + 1); first != want {
		return fmt.Errorf("word number %q, want %s", id, want)
	}
	if multiword {
		end, err := strconv.Atoi(last)
		if err != nil || end <= len(r.words) {
			return fmt.Errorf("bad range of words %q", id)
		}
		return r.addToken(row, end-len(r.words))
	}
	if r.pending == 0 {
		if err := r.addToken(row, 1); err != nil {
			return err
		}
	}
	return r.addWord(row)
}

// addToken writes a token of so many words into the text.
func (r *treebankReader) addToken(row []string, words int) error {
	form := row[columnForm]
	if len(form) < words {
		return fmt.Errorf("token %q is too short for %d words", form, words)
	}
	r.text = append(append(r.text, r.space...), form...)
	r.token, r.pending = document.Span{Start: len(r.text) - len(form), End: len(r.text)}, words
	r.space = " "
	if slices.Contains(strings.Split(row[columnMisc], "|"), "SpaceAfter=No") {
		r.space = ""
	}
	return nil
}

// addWord gives a word its share of the current token: as many bytes as its
// form has, or for the last word all that are left.
func (r *treebankReader) addWord(row []string) error {
	head, err := strconv.Atoi(row[columnHead])
	if err != nil || head < 0 {
		return fmt.Errorf("bad head %q", row[columnHead])
	}
	span := r.token
	if r.pending--; r.pending > 0 {
		span.End = min(span.Start+max(1, len(row[columnForm])), span.End-r.pending)
		r.token.Start = span.End
	}
	r.words = append(r.words, document.Word{
		Span: span, Lemma: strings.ToLower(row[columnLemma]), POS: row[columnPOS], Tag: row[columnTag],
		Head: head - 1, Rel: row[columnRel], // head 0 becomes document.Root
	})
	return nil
}

func (r *treebankReader) endSentence() error {
	if r.pending > 0 {
		return errors.New("the sentence ends within a multiword token")
	}
	for i, w := range r.words {
		if w.Head >= len(r.words) {
			return fmt.Errorf("the head of word %d is outside the sentence that ends here", i+1)
		}
	}
	if len(r.words) > 0 {
		r.sentences, r.words = append(r.sentences, r.words), nil
	}
	return nil
}

func (r *treebankReader) endDocument() {
	if len(r.sentences) > 0 {
		doc := &Document{ID: r.id, Text: string(r.text), Sentences: r.sentences}
		if doc.ID == "" {
			doc.ID = strconv.Itoa(len(r.docs) + 1)
		}
		for _, sentence := range doc.Sentences {
			for i, w := range sentence {
				sentence[i].Text = doc.Text[w.Start:w.End]
			}
		}
		r.docs = append(r.docs, doc)
	}
	*r = treebankReader{docs: r.docs}
}
