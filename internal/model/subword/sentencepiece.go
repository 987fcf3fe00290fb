package subword

import (
	"errors"
	"math"

	"google.golang.org/protobuf/encoding/protowire"
)

// The numbers of the fields of sentencepiece_model.proto that matter here.
const (
	modelPieces, modelTrainer, modelNormalizer = 1, 2, 3
	pieceText, pieceScore, pieceKind           = 1, 2, 3
	trainerAlgorithm                           = 3
	normalizerCharMap                          = 2
)

// Values of pieceKind and of trainerAlgorithm.
const (
	unknownKind, userDefinedKind = 2, 4
	unigramAlgorithm             = 1
)

// fromSentencePiece describes the tokenizer that transformers makes of
// DeBERTa's spm.model.
func fromSentencePiece(data []byte) (object, error) {
	var p protoReader
	model := p.fields(data)
	vocab, pieces, unknown := map[string]int32{}, [][2]any{}, -1
	for id, field := range model[modelPieces] {
		piece := p.fields(field.bytes)
		text := string(piece.last(pieceText).bytes)
		vocab[text] = int32(id)
		pieces = append(pieces, [2]any{text, float64(math.Float32frombits(uint32(piece.last(pieceScore).number)))})
		switch piece.last(pieceKind).number {
		case unknownKind:
			unknown = id
		case userDefinedKind:
			return nil, errors.New("it has user-defined pieces")
		}
	}
	algorithm := p.fields(model.last(modelTrainer).bytes).last(trainerAlgorithm).number
	charMap := p.fields(model.last(modelNormalizer).bytes).last(normalizerCharMap).bytes
	switch {
	case p.damaged || unknown < 0 || len(model[modelNormalizer]) == 0:
		return nil, errors.New("not a SentencePiece model, or a damaged one")
	case algorithm > unigramAlgorithm || len(charMap) == 0:
		return nil, errors.New("it is not a Unigram model with a precompiled normalizer")
	}
	brackets, err := bracketsOf(vocab, "BertProcessing", "[CLS]", "[SEP]")
	return object{
		"normalizer": object{"type": "Sequence", "normalizers": []object{
			{"type": "Precompiled", "precompiled_charsmap": charMap},
			{"type": "Strip", "strip_left": false, "strip_right": true},
			{"type": "Replace", "pattern": object{"Regex": severalSpaces}, "content": " "},
		}},
		"pre_tokenizer":  object{"type": "Metaspace", "replacement": string(wordMark), "prepend_scheme": "always"},
		"post_processor": brackets,
		"model":          object{"type": "Unigram", "unk_id": unknown, "vocab": pieces},
	}, err
}

// A message is the values of a protocol buffer, by field.
type message map[protowire.Number][]value

type value struct {
	number uint64
	bytes  []byte
}

func (m message) last(field protowire.Number) value {
	if values := m[field]; len(values) > 0 {
		return values[len(values)-1]
	}
	return value{}
}

// A protoReader remembers whether any message was damaged.
type protoReader struct{ damaged bool }

func (p *protoReader) fields(data []byte) message {
	m := message{}
	for len(data) > 0 {
		field, kind, size := protowire.ConsumeField(data)
		if size < 0 {
			p.damaged = true
			break
		}
		_, _, tagSize := protowire.ConsumeTag(data)
		var v value
		switch content := data[tagSize:size]; kind {
		case protowire.VarintType:
			v.number, _ = protowire.ConsumeVarint(content)
		case protowire.Fixed32Type:
			bits, _ := protowire.ConsumeFixed32(content)
			v.number = uint64(bits)
		case protowire.BytesType:
			v.bytes, _ = protowire.ConsumeBytes(content)
		}
		m[field], data = append(m[field], v), data[size:]
	}
	return m
}
