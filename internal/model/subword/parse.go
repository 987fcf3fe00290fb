package subword

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
)

// file is the part of tokenizer.json that decides ids and offsets.
type file struct {
	AddedTokens []struct {
		ID      int32
		Content string
		Special bool
	} `json:"added_tokens"`
	Normalizer    normalizerConfig
	PreTokenizer  preTokenizerConfig  `json:"pre_tokenizer"`
	PostProcessor postProcessorConfig `json:"post_processor"`
	Model         modelConfig
}

type normalizerConfig struct {
	Type         string
	CleanText    bool  `json:"clean_text"`
	SplitChinese bool  `json:"handle_chinese_chars"`
	StripAccents *bool `json:"strip_accents"`
	Lowercase    bool
	// For Unigram:
	Steps      []normalizerConfig `json:"normalizers"`
	CharMap    []byte             `json:"precompiled_charsmap"`
	StripLeft  bool               `json:"strip_left"`
	StripRight bool               `json:"strip_right"`
	Pattern    struct{ Regex string }
	Content    string
}

type preTokenizerConfig struct {
	Type           string
	AddPrefixSpace bool  `json:"add_prefix_space"`
	UseRegex       *bool `json:"use_regex"`
	// For Unigram:
	Steps         []preTokenizerConfig `json:"pretokenizers"`
	Replacement   string
	PrependScheme string `json:"prepend_scheme"`
	Split         *bool
}

type postProcessorConfig struct {
	Type string
	// BertProcessing and RobertaProcessing:
	Cls, Sep       [2]any // text and id
	TrimOffsets    bool   `json:"trim_offsets"`
	AddPrefixSpace bool   `json:"add_prefix_space"`
	// TemplateProcessing:
	Single, Pair  []struct{ SpecialToken struct{ ID string } }
	SpecialTokens map[string]struct{ IDs []int32 } `json:"special_tokens"`
}

type modelConfig struct {
	Type         string
	Vocab        pieceTable
	Merges       mergeList
	Unknown      string `json:"unk_token"`
	Prefix       string `json:"continuing_subword_prefix"`
	Suffix       string `json:"end_of_word_suffix"`
	MaxWordChars int    `json:"max_input_chars_per_word"`
	IgnoreMerges bool   `json:"ignore_merges"`
	Dropout      float64
	UnknownID    *int32 `json:"unk_id"`
	ByteFallback bool   `json:"byte_fallback"`
}

// Parse reads the content of a tokenizer.json.
func Parse(tokenizerJSON []byte) (*Tokenizer, error) {
	var f file
	if err := json.Unmarshal(tokenizerJSON, &f); err != nil {
		return nil, fmt.Errorf("damaged tokenizer: %w", err)
	}
	if err := f.checkSupported(); err != nil {
		return nil, fmt.Errorf("unsupported tokenizer: %w", err)
	}
	t, err := f.build()
	if err != nil {
		return nil, fmt.Errorf("damaged tokenizer: %w", err)
	}
	return t, nil
}

// modelType infers the type that older files leave out.
func (f *file) modelType() string {
	switch {
	case f.Model.Type != "":
		return f.Model.Type
	case f.Model.Merges != nil:
		return "BPE"
	case f.Model.MaxWordChars > 0:
		return "WordPiece"
	case f.Model.Vocab.scores != nil:
		return "Unigram"
	}
	return ""
}

// checkSupported refuses any setting that we would otherwise get quietly wrong.
func (f *file) checkSupported() error {
	if err := f.checkModel(); err != nil {
		return err
	}
	for _, added := range f.AddedTokens {
		if !added.Special {
			return fmt.Errorf("it adds the ordinary token %q; only special tokens may be added", added.Content)
		}
	}
	if _, _, ok := f.PostProcessor.brackets(); !ok {
		return errors.New("its post_processor does not put one token before a text and one after")
	}
	return nil
}

func (f *file) checkModel() error {
	var normalizer, preTokenizer string
	switch m := &f.Model; f.modelType() {
	case "Unigram":
		return f.checkUnigram()
	case "WordPiece":
		normalizer, preTokenizer = "BertNormalizer", "BertPreTokenizer"
	case "BPE":
		preTokenizer = "ByteLevel"
		noRegex := f.PreTokenizer.UseRegex != nil && !*f.PreTokenizer.UseRegex
		if noRegex || m.Prefix != "" || m.Suffix != "" || m.IgnoreMerges || m.Dropout != 0 {
			return errors.New("its BPE differs from RoBERTa's in use_regex, a subword prefix or suffix, ignore_merges or dropout")
		}
	default:
		return fmt.Errorf("its model is %s; only WordPiece (BERT), byte-level BPE (RoBERTa) and Unigram (DeBERTa-v3) are read", cmp.Or(m.Type, "of no known type"))
	}
	if got := f.Normalizer.Type; got != normalizer {
		return fmt.Errorf("its normalizer is %s; %s needs %s", cmp.Or(got, "missing"), f.modelType(), cmp.Or(normalizer, "none"))
	}
	if got := f.PreTokenizer.Type; got != preTokenizer {
		return fmt.Errorf("its pre_tokenizer is %s; %s needs %s", cmp.Or(got, "missing"), f.modelType(), preTokenizer)
	}
	return nil
}

// brackets returns the ids that go before and after a sequence.
func (p *postProcessorConfig) brackets() (begin, end int32, ok bool) {
	switch {
	case p.Type == "BertProcessing" || p.Type == "RobertaProcessing":
		cls, hasCls := p.Cls[1].(float64)
		sep, hasSep := p.Sep[1].(float64)
		return int32(cls), int32(sep), hasCls && hasSep
	case p.Type == "TemplateProcessing" && len(p.Single) == 3:
		cls := p.SpecialTokens[p.Single[0].SpecialToken.ID].IDs
		sep := p.SpecialTokens[p.Single[2].SpecialToken.ID].IDs
		if len(cls) == 1 && len(sep) == 1 {
			return cls[0], sep[0], true
		}
	}
	return 0, 0, false
}

// separators is how many ending tokens go between the texts of a pair. A
// template that says nothing of pairs gets BERT's one.
func (p *postProcessorConfig) separators() int {
	const others = 4 // the two texts and the brackets
	if p.Type == "RobertaProcessing" {
		return 2
	}
	return max(1, len(p.Pair)-others)
}

func (f *file) build() (t *Tokenizer, err error) {
	if len(f.Model.Vocab.ids) == 0 {
		return nil, errors.New("it has no vocabulary")
	}
	t = &Tokenizer{size: f.size()}
	t.begin, t.end, _ = f.PostProcessor.brackets()
	t.separator = slices.Repeat([]int32{t.end}, f.PostProcessor.separators())
	if min(t.begin, t.end) < 0 || int(max(t.begin, t.end)) >= t.size {
		return nil, fmt.Errorf("its special ids %d and %d are not both in the vocabulary", t.begin, t.end)
	}
	if t.unknown, err = f.unknown(); err != nil {
		return nil, err
	}
	switch f.modelType() {
	case "WordPiece":
		t.model, err = newWordPiece(f, t.unknown)
	case "Unigram":
		t.model, err = newUnigram(f, t.unknown)
	default:
		t.model, err = newBPE(f, t.unknown)
	}
	return t, err
}

func (f *file) unknown() (int32, error) {
	if id := f.Model.UnknownID; f.modelType() == "Unigram" {
		if id == nil || *id < 0 || int(*id) >= f.size() {
			return 0, errors.New("its unk_id is missing or not in the vocabulary")
		}
		return *id, nil
	}
	// Byte-level BPE names none, so RoBERTa's and DeBERTa's are tried.
	names := []string{cmp.Or(f.Model.Unknown, "<unk>"), cmp.Or(f.Model.Unknown, "[UNK]")}
	for _, name := range names {
		if id := f.id(name); id >= 0 {
			return id, nil
		}
	}
	return 0, fmt.Errorf("its unknown token %q is not in the vocabulary", names[0])
}

// id returns a token's id, or -1.
func (f *file) id(token string) int32 {
	if id, ok := f.Model.Vocab.ids[token]; ok {
		return id
	}
	for _, added := range f.AddedTokens {
		if added.Content == token {
			return added.ID
		}
	}
	return -1
}

func (f *file) size() int {
	var largest int32
	for _, id := range f.Model.Vocab.ids {
		largest = max(largest, id)
	}
	for _, added := range f.AddedTokens {
		largest = max(largest, added.ID)
	}
	return int(largest) + 1
}
