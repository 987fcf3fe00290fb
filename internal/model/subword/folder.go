package subword

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// ReadFolder returns the content of a model folder's tokenizer.json. DeBERTa's
// repositories have none, so for a folder with spm.model, or with vocab.json
// and merges.txt, it makes one.
func ReadFolder(dir string) ([]byte, error) {
	read := func(name string) ([]byte, error) { return os.ReadFile(filepath.Join(dir, name)) }
	if data, err := read("tokenizer.json"); !errors.Is(err, fs.ErrNotExist) {
		return data, err
	}
	data, err := convert(read)
	if err != nil {
		return nil, fmt.Errorf("%s has no tokenizer.json, and none can be made: %w", dir, err)
	}
	return data, nil
}

type object = map[string]any

func convert(read func(name string) ([]byte, error)) ([]byte, error) {
	var settings struct {
		Lowercase   bool  `json:"do_lower_case"`
		Punctuation bool  `json:"split_by_punct"`
		PrefixSpace *bool `json:"add_prefix_space"`
	}
	data, err := read("tokenizer_config.json")
	if err == nil {
		err = json.Unmarshal(data, &settings)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("tokenizer_config.json: %w", err)
	}

	var tokenizer object
	switch data, err = read("spm.model"); {
	case errors.Is(err, fs.ErrNotExist):
		tokenizer, err = fromMerges(read, settings.PrefixSpace != nil && *settings.PrefixSpace)
	case err != nil:
	case settings.Lowercase || settings.Punctuation || settings.PrefixSpace != nil && !*settings.PrefixSpace:
		err = errors.New("tokenizer_config.json differs from DeBERTa's in do_lower_case, split_by_punct or add_prefix_space")
	default:
		if tokenizer, err = fromSentencePiece(data); err != nil {
			err = fmt.Errorf("spm.model: %w", err)
		}
	}
	if err != nil {
		return nil, err
	}
	tokenizer["version"] = "1.0"
	if data, err = json.Marshal(tokenizer); err != nil {
		return nil, err
	}
	_, err = Parse(data)
	return data, err
}

// fromMerges describes the byte-level BPE of RoBERTa or the original DeBERTa.
func fromMerges(read func(name string) ([]byte, error), prefixSpace bool) (object, error) {
	var vocab map[string]int32
	data, err := read("vocab.json")
	if err != nil {
		return nil, err
	}
	if err := json.Unmarshal(data, &vocab); err != nil {
		return nil, fmt.Errorf("vocab.json: %w", err)
	}
	if data, err = read("merges.txt"); err != nil {
		return nil, err
	}
	var merges []string
	for line := range strings.FieldsFuncSeq(strings.TrimPrefix(string(data), "\ufeff"), func(r rune) bool { return r == '\n' || r == '\r' }) {
		if line = strings.TrimSpace(line); line != "" && !strings.HasPrefix(line, "#version:") {
			merges = append(merges, line)
		}
	}
	if len(merges) == 0 {
		return nil, errors.New("merges.txt has no merges")
	}
	brackets, err := bracketsOf(vocab, "BertProcessing", "[CLS]", "[SEP]")
	if err != nil {
		if brackets, err = bracketsOf(vocab, "RobertaProcessing", "<s>", "</s>"); err != nil {
			return nil, errors.New("vocab.json has neither [CLS] and [SEP] nor <s> and </s>")
		}
		brackets["trim_offsets"], brackets["add_prefix_space"] = true, prefixSpace
	}
	return object{
		"pre_tokenizer":  object{"type": "ByteLevel", "add_prefix_space": prefixSpace, "trim_offsets": true},
		"post_processor": brackets,
		"model":          object{"type": "BPE", "vocab": vocab, "merges": merges},
	}, nil
}

// bracketsOf describes a post-processor of the given type.
func bracketsOf(vocab map[string]int32, kind, begin, end string) (object, error) {
	beginID, hasBegin := vocab[begin]
	endID, hasEnd := vocab[end]
	if !hasBegin || !hasEnd {
		return nil, fmt.Errorf("it lacks %s or %s", begin, end)
	}
	return object{"type": kind, "cls": []any{begin, beginID}, "sep": []any{end, endID}}, nil
}
