package hub

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
)

// A form is the files that hold one part of a model.
type form []string

// parts lists what a model needs, each with its forms in the order that their
// readers prefer. The small files come first, so that a model which cannot be
// used fails before its weights are fetched.
var parts = [][]form{
	{{configFile}},
	{{"tokenizer.json"}, {"spm.model", settingsFile}, {"vocab.json", "merges.txt", settingsFile}},
	{{"model.safetensors"}, {"pytorch_model.bin"}},
}

const (
	configFile   = "config.json"
	settingsFile = "tokenizer_config.json" // the one file that a form can do without
)

func isModelFile(file string) bool {
	return slices.ContainsFunc(slices.Concat(parts...), func(f form) bool { return slices.Contains(f, file) })
}

// chooseFiles returns the files of each part's first whole form. For a part
// that has none, missing names its best.
func chooseFiles(has func(file string) bool) (files, missing []string) {
	for _, forms := range parts {
		lacks := func(file string) bool { return file != settingsFile && !has(file) }
		i := slices.IndexFunc(forms, func(f form) bool { return !slices.ContainsFunc(f, lacks) })
		if i < 0 {
			missing = append(missing, forms[0]...)
			continue
		}
		files = append(files, slices.DeleteFunc(slices.Clone(forms[i]), func(file string) bool { return !has(file) })...)
	}
	return files, missing
}

func filesIn(dir string) (files, missing []string) {
	return chooseFiles(func(file string) bool { return isFile(filepath.Join(dir, file)) })
}

// converter saves any model that transformers reads in the best forms.
const converter = `python -c "import sys, transformers as t; ` +
	`[c.from_pretrained(sys.argv[1]).save_pretrained('converted') for c in (t.AutoTokenizer, t.AutoModel)]"`

// errMissing says that a holder, such as "the folder", lacks parts of a model.
func errMissing(holder, model string, missing []string) error {
	err := fmt.Errorf("%s has no %s", holder, strings.Join(missing, ", "))
	if slices.Contains(missing, configFile) {
		return err
	}
	return fmt.Errorf("%w, nor another form that Thence reads; if Python's transformers reads the model, "+
		"this saves it in the folder \"converted\": %s \"%s\"", err, converter, model)
}
