package model

import (
	"bytes"
	"encoding/json"
	"hash/crc32"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"thence/document"
	"thence/internal/english/segment"
	"thence/internal/english/syntax"
	"thence/internal/model/encoder"
	"thence/internal/nn"
)

// sample is a model that overfits the training package's few sentences, saved in format 1.
const sample = "testdata/format-1"

func load(t testing.TB) *Model {
	t.Helper()
	m, err := LoadDir(sample)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func sampleFiles(t testing.TB) map[string][]byte {
	t.Helper()
	files := map[string][]byte{}
	for _, name := range []string{ManifestFile, WeightsFile, TokenizerFile} {
		data, err := os.ReadFile(filepath.Join(sample, name))
		if err != nil {
			t.Fatal(err)
		}
		files[name] = data
	}
	return files
}

func loadFiles(files map[string][]byte) (*Model, error) {
	return Load(func(name string) ([]byte, error) {
		if files[name] == nil && slices.Contains(Additions, name) {
			return nil, os.ErrNotExist
		}
		return files[name], nil
	})
}

func parse(m *Model, text string) document.Sentence {
	t, sentences := nn.NewTape(nn.Mode{}), segment.Split(text)
	features := m.Tagger.Features(t, m.Encode(t, m.Windows(sentences)...), sentences)
	m.Tagger.Tag(t, features, sentences)
	m.Tagger.Parse(t, features, sentences)
	return sentences[0]
}

func TestAFormat1ModelStillParses(t *testing.T) {
	var got []string
	for _, w := range parse(load(t), "The pump failed. Crews fixed the valves.") {
		got = append(got, w.Lemma+"/"+w.Tag+"/"+w.Rel)
	}
	if want := "the/DT/det pump/NN/nsubj fail/VBD/root ././punct"; strings.Join(got, " ") != want {
		t.Errorf("got %v, want %s", got, want)
	}
}

func TestADamagedModelIsRefusedByName(t *testing.T) {
	replace := func(old, with string) func([]byte) []byte {
		return func(data []byte) []byte { return bytes.Replace(data, []byte(old), []byte(with), 1) }
	}
	half := func(data []byte) []byte { return data[:len(data)/2] }
	for _, c := range []struct {
		file   string
		damage func([]byte) []byte
		want   string
	}{
		{ManifestFile, half, "model.json: damaged"},
		{ManifestFile, replace(`"format": 1`, `"format": 2`), "has format 2, and this Thence reads up to format 1"},
		{ManifestFile, replace(`"format": 1,`, ``), "not the manifest of a Thence model"},
		{ManifestFile, replace(`"window": 32`, `"window": 3200`), "window is 3200"},
		{ManifestFile, replace(`"num_hidden_layers": 2`, `"num_hidden_layers": 2000000000`), "encoder.layer.2.attention.self.query.weight is missing"},
		{ManifestFile, replace(`"hidden": 16`, `"hidden": 1600000000`), "mulco.first.weight has shape"},
		{ManifestFile, replace(`"num_hidden_layers": 2`, `"num_hidden_layers": 1`), "has no place in the configuration"},
		{WeightsFile, half, "model.safetensors is damaged"},
		{WeightsFile, func(data []byte) []byte { data[len(data)-9]++; return data }, "model.safetensors is damaged"},
		{TokenizerFile, half, "tokenizer.json is damaged"},
	} {
		files := sampleFiles(t)
		files[c.file] = c.damage(files[c.file])
		if _, err := loadFiles(files); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got error %v, want one with %q", err, c.want)
		}
	}
	if _, err := LoadDir(t.TempDir()); err == nil || !strings.Contains(err.Error(), "model.json is missing") {
		t.Errorf("an empty folder gave the error %v", err)
	}
}

// FuzzLoad changes the manifest and the head of the weights, and mends the
// checksum so that the loader has to look further.
func FuzzLoad(f *testing.F) {
	files := sampleFiles(f)
	f.Add(files[ManifestFile], uint16(0), files[WeightsFile][:8])
	f.Add(files[ManifestFile], uint16(0), []byte{255, 255, 255, 255, 255, 255, 255, 255})
	f.Add(files[ManifestFile], uint16(100), []byte("99"))
	f.Fuzz(func(_ *testing.T, text []byte, offset uint16, patch []byte) {
		weights := slices.Clone(files[WeightsFile])
		copy(weights[int(offset)%len(weights):], patch)
		if head, err := parseManifest(text); err == nil && head.Checksums != nil {
			head.Checksums[WeightsFile] = crc32.ChecksumIEEE(weights)
			text, _ = json.Marshal(head)
		}
		if m, err := loadFiles(map[string][]byte{ManifestFile: text, WeightsFile: weights, TokenizerFile: files[TokenizerFile]}); err == nil {
			parse(m, "It works.")
		}
	})
}

func TestWindowsHoldEveryWordWithinTheLimit(t *testing.T) {
	m := load(t)
	for _, text := range []string{
		"It fell.",
		strings.Repeat("It fell down. ", 40),
		strings.Repeat("and on ", 400),
		"It " + strings.Repeat("x", 90) + " fell. " + strings.Repeat("y", 100_000),
	} {
		sentences := segment.Split(text)
		windows, words := m.Windows(sentences), syntax.Starts(sentences)[len(sentences)]
		for _, sequence := range sequencesOf(windows) {
			if len(sequence) > m.Config.Window {
				t.Errorf("%.20q: a sequence has %d subwords", text, len(sequence))
			}
		}
		if got := m.Encode(nn.NewTape(nn.Mode{}), windows...).Rows; got != words {
			t.Errorf("%.20q: %d vectors for %d words", text, got, words)
		}
	}
}

func TestAWindowIsEncodedAlikeInAnyCompany(t *testing.T) {
	m := load(t)
	windows := m.Windows(segment.Split(strings.Repeat("Crews fixed the pump. It rained all day. ", 6)))
	together := m.Encode(nn.NewTape(nn.Mode{Threads: 3}), windows...).Data
	alone := m.Encode(nn.NewTape(nn.Mode{Threads: 1}), windows[len(windows)-1]).Data
	if len(windows) < 2 || !slices.Equal(alone, together[len(together)-len(alone):]) {
		t.Errorf("the last of %d windows has other vectors when it is encoded alone", len(windows))
	}
}

func TestMergedAdaptersComputeTheSame(t *testing.T) {
	var params, adapters nn.Params
	enc, batch := encoder.New(params.Random(1), load(t).Config.Encoder), [][]int32{{5, 6, 7, 8}}
	plain := enc.Forward(nn.NewTape(nn.Mode{}), batch).Data
	enc.Adapt(adapters.Random(2), 0, 2)
	for _, p := range adapters.List {
		p.Data[0] += 0.5
	}
	want := enc.Forward(nn.NewTape(nn.Mode{}), batch).Data
	if slices.Equal(want, plain) {
		t.Fatal("the adapters change nothing")
	}
	enc.Merge()
	for i, got := range enc.Forward(nn.NewTape(nn.Mode{}), batch).Data {
		if !(math.Abs(float64(got-want[i])) < 1e-4) {
			t.Fatalf("value %d is %g after merging, and was %g", i, got, want[i])
		}
	}
}
