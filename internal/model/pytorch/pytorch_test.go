package pytorch

import (
	"archive/zip"
	"bytes"
	"os"
	"reflect"
	"strings"
	"testing"

	"thence/internal/nn"
)

// The files under testdata come from reference/make_pickles.py.

var samples = []string{"archive.bin", "protocol-4.bin", "stream.bin"}

func read(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// The samples also hold whole numbers, a configuration and a call, all of
// which must be left out.
func TestFloatsMatchPython(t *testing.T) {
	want, err := nn.ParseWeights(read(t, "floats.safetensors"))
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range samples {
		got, err := Parse(read(t, name))
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %v (%v), want %v", name, got, err, want)
		}
	}
}

func TestAPickleRunsNothing(t *testing.T) {
	data := read(t, "archive.bin") // In Python it makes a folder.
	t.Chdir(t.TempDir())
	_, err := Parse(data)
	if made, _ := os.ReadDir("."); err != nil || len(made) > 0 {
		t.Errorf("it made %v (%v)", made, err)
	}
}

func TestEveryTruncationIsAnError(t *testing.T) {
	for _, name := range samples {
		data := read(t, name)
		for size := range data {
			if _, err := Parse(data[:size]); err == nil {
				t.Fatalf("%s was read with %d of its %d bytes", name, size, len(data))
			}
		}
	}
}

// The older layout has no checksum to keep damage from the unpickler.
func TestNoDamagedBytePanics(t *testing.T) {
	for _, name := range []string{"archive.bin", "stream.bin"} {
		data, refused := read(t, name), 0
		for i, was := range data {
			for _, data[i] = range []byte{0, was + 1, 0xff} {
				if _, err := Parse(data); err != nil {
					refused++
				}
			}
			data[i] = was
		}
		if refused < len(data)/2 {
			t.Errorf("%s: only %d changes were refused", name, refused)
		}
	}
}

func TestErrors(t *testing.T) {
	var compressed bytes.Buffer
	w := zip.NewWriter(&compressed)
	if _, err := w.Create("archive/data.pkl"); err != nil || w.Close() != nil {
		t.Fatal("cannot make a zip file")
	}
	// The first tensor's offset, shape and strides.
	const offset, shape, strides = "QK\x00", "K\x02K\x03K\x04\x87", "K\x0cK\x04K\x01\x87"
	const huge = "\x8a\x08\xff\xff\xff\xff\xff\xff\xff\x7f"
	stream, archive := string(read(t, "stream.bin")), string(read(t, "archive.bin"))
	for _, c := range []struct {
		data    string
		changes []string
		want    string
	}{
		{"", nil, "does not start as one"},
		{"version https://git-lfs.github.com/spec/v1\n", nil, "git lfs pull"},
		{compressed.String(), nil, "it is compressed"},
		{string(read(t, "nested.bin")), nil, "no dictionary of tensors"},
		{archive, []string{"data.pkl", "data.txt"}, "no data.pkl"},
		{archive, []string{"data/0", "data/9"}, `tensor "block" is damaged: its storage is missing`},
		{archive, []string{"\x00\x00\x20\x40", "\x00\x00\x20\x41"}, "checksum error"},
		{stream, []string{"FloatStorage", "OtherStorage"}, "of no known type"},
		{stream, []string{offset, "QK\x01"}, "does not fit in its storage"},
		{stream, []string{offset, "Q" + huge}, "does not fit in its storage"},
		{stream, []string{offset, "QJ\xff\xff\xff\xff"}, "malformed"},
		{stream, []string{shape, "K\x02K\x03K\x05\x87"}, "does not fit in its storage"},
		{stream, []string{shape, huge + huge + huge + "\x87"}, "does not fit in its storage"},
		{stream, []string{strides, huge + huge + huge + "\x87"}, "does not fit in its storage"},
		{stream, []string{strides, "K\x01\x85"}, "malformed"},
		{stream, []string{shape, huge + huge + huge + "\x87", strides, "K\x00K\x00K\x00\x87"}, "more values than the file"},
		{streamMagic + "X\xff\xff\xff\xff", nil, "ends too early"},
		{streamMagic + "\x8e\x00\x00\x00\x00\x00\x10\x00\x00", nil, "ends too early"},
		{streamMagic + "\x95\x09\x00\x00\x00\x00\x00\x00\x00\x8e\x00\x00\x00\x00\x00\x10\x00\x00", nil, "ends too early"},
		{streamMagic + "\xff", nil, "malformed"},
	} {
		_, err := Parse([]byte(strings.NewReplacer(c.changes...).Replace(c.data)))
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("with %q: got error %v, want %q", c.changes, err, c.want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, name := range samples {
		f.Add(read(f, name))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		weights, _ := Parse(data)
		for name, tensor := range weights {
			if len(tensor.Data()) > len(data) {
				t.Errorf("tensor %q is larger than the file", name)
			}
		}
	})
}
