package grid

import (
	"cmp"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/pelletier/go-toml/v2"

	"thence/internal/files/atomicfile"
	"thence/internal/lab/corpus"
	"thence/internal/lab/evaluate"
	"thence/internal/lab/train"
	"thence/internal/model"
	"thence/internal/model/builtin"
	"thence/internal/model/relation"
)

// A cell is one run.
type cell struct {
	row, variant, name string
	recipe             train.Recipe
	keep               bool
	result             *result // nil until it is finished
}

// cellFormat is the version of the results that we write, and the newest that we read.
const cellFormat = 1

// A result is what is stored of a finished cell.
type result struct {
	Format int    `json:"format"`
	Recipe string `json:"recipe"`
	Data   uint32 `json:"data_crc32"`
	Parser string `json:"parser"` // a checksum of the built-in model's weights
	train.Record
	Labels []relation.Label   `json:"labels"`
	Splits map[string]answers `json:"splits"`
	// Answers are those to the questions of each split: in their bundles, and alone.
	Answers map[string][]evaluate.AnswerFile `json:"answers,omitempty"`
}

// answers are a model's labels for the pairs of a split, in their order.
type answers struct {
	Pairs  uint32 `json:"pairs_crc32"`
	Chosen []int  `json:"chosen"` // an index into the labels, or -1 for a pair that was not asked
}

// placesOf lists the pairs of a set, with a checksum of them.
func placesOf(set *corpus.Set) (places []evaluate.Place, sum uint32) {
	for _, d := range set.Documents {
		for _, link := range d.Links {
			if link.JoinsEvents() {
				places = append(places, evaluate.Place{Document: d.ID, From: link.From, To: link.To})
				sum = crc32.Update(sum, crc32.IEEETable, fmt.Appendln(nil, d.ID, link.From, link.To))
			}
		}
	}
	return places, sum
}

func (r *result) add(set *corpus.Set, predictions evaluate.Predictions) {
	places, sum := placesOf(set)
	a := answers{Pairs: sum}
	for _, place := range places {
		label, asked := predictions[place]
		if asked && !slices.Contains(r.Labels, label) {
			r.Labels = append(r.Labels, label)
		}
		a.Chosen = append(a.Chosen, slices.Index(r.Labels, label))
	}
	r.Splits[set.Split] = a
}

func (r *result) predictions(set *corpus.Set) (evaluate.Predictions, error) {
	places, sum := placesOf(set)
	a := r.Splits[set.Split]
	if a.Pairs != sum || len(a.Chosen) != len(places) || slices.ContainsFunc(a.Chosen, func(i int) bool { return i >= len(r.Labels) }) {
		return nil, fmt.Errorf("its answers are not for the pairs that %s %s has now", set.Name, set.Split)
	}
	predictions := evaluate.Predictions{}
	for i, chosen := range a.Chosen {
		if chosen >= 0 {
			predictions[places[i]] = r.Labels[chosen]
		}
	}
	return predictions, nil
}

func (x experiment) newResult(recipe train.Recipe, record train.Record) (*result, error) {
	recipe.Memory, recipe.Output = train.Memory{}, train.Output{} // They name this machine's folders, and change nothing.
	text, err := toml.Marshal(recipe)
	data, dataErr := x.dataChecksum(recipe)
	parser, parserErr := parserChecksum()
	r := &result{Format: cellFormat, Recipe: string(text), Data: data, Parser: parser, Record: record, Splits: map[string]answers{}}
	return r, cmp.Or(err, dataErr, parserErr)
}

// parserChecksum identifies the built-in model's parser, in which its additions and calibration play no part.
var parserChecksum = sync.OnceValues(func() (string, error) {
	weights, err := builtin.ReadFile("", model.WeightsFile)
	return fmt.Sprintf("%08x", crc32.ChecksumIEEE(weights)), err
})

// checkParser warns of the stored results that another parser than this program's lies behind.
func (x experiment) checkParser() error {
	parser, err := parserChecksum()
	var others []string
	for _, c := range x.cells {
		if c.result != nil && c.result.Parser != parser {
			others = append(others, c.name)
		}
	}
	if err == nil && len(others) > 0 {
		x.tell("warning: another version of the built-in model parsed the texts for %d of the stored cells, such as %s. "+
			"A cell trained now differs from those in its parses too: for a fair comparison, train all into a new folder", len(others), others[0])
	}
	return err
}

func (x experiment) dataChecksum(recipe train.Recipe) (sum uint32, err error) {
	key := fmt.Sprint(recipe.Data, recipe.Training.UseExcluded)
	if x.checksums[key] == 0 {
		x.checksums[key], err = recipe.DataChecksum(x.Data)
	}
	return x.checksums[key], err
}

func cellPath(out, name string) string { return filepath.Join(out, "cells", name+".json") }

func (r *result) write(path string) error {
	data, err := json.Marshal(r)
	if err != nil {
		return err
	}
	return atomicfile.WriteBytes(path, append(data, '\n'))
}

func readResult(path string) (*result, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	r := new(result)
	switch err := json.Unmarshal(data, r); {
	case r.Format > cellFormat:
		return nil, fmt.Errorf("%s has format %d, and this Thence reads up to format %d: upgrade Thence", path, r.Format, cellFormat)
	case err != nil || r.Format < 1:
		return nil, fmt.Errorf("%s is not the result of a cell, or is damaged: remove it to run the cell again", path)
	}
	return r, nil
}

// findResults gives each cell the stored result of its recipe, under whatever name.
func (x experiment) findResults() error {
	out := x.Out
	entries, err := os.ReadDir(filepath.Dir(cellPath(out, "")))
	if err != nil {
		return err
	}
	for _, entry := range entries {
		name, ok := strings.CutSuffix(entry.Name(), ".json")
		if !ok || strings.HasPrefix(name, ".") {
			continue
		}
		r, err := readResult(cellPath(out, name))
		if err != nil {
			return err
		}
		for _, c := range x.cells {
			switch err := c.recipe.SameAs(r.Recipe); {
			case err == nil && (c.result == nil || c.name == name):
				c.result = r
			case err != nil && c.name == name:
				return fmt.Errorf("%s comes from %w: remove it, or rename the row", cellPath(out, name), err)
			}
		}
	}
	return x.checkData()
}

// checkData refuses results whose training data has changed since.
func (x experiment) checkData() error {
	for _, c := range x.cells {
		if c.result == nil {
			continue
		}
		if sum, err := x.dataChecksum(c.recipe); err != nil || sum != c.result.Data {
			return cmp.Or(err, fmt.Errorf("cell %s was trained on other data than there is now: remove its result, or choose another folder", c.name))
		}
	}
	return nil
}
