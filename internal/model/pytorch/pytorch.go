// Package pytorch reads the tensors of a file that torch.save wrote, such as a
// pytorch_model.bin. Such a file holds a pickle, which in Python may call any
// function. Here nothing is called: what is not a tensor of floats is left out.
package pytorch

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"path"

	"github.com/nlpodyssey/gopickle/types"

	"thence/internal/nn"
)

// Parse reads a dictionary of tensors. The result refers to data.
func Parse(data []byte) (nn.Weights, error) {
	read := readStream
	if bytes.HasPrefix(data, []byte("PK")) {
		read = readArchive
	}
	c, err := read(data)
	if err != nil {
		return nil, fmt.Errorf("not a PyTorch checkpoint, or a damaged one: %w", err)
	}
	return c.weights(len(data))
}

// A checkpoint is a pickled value, and the blocks of memory that its tensors view.
type checkpoint struct {
	value    any
	storages map[string][]byte
}

// readArchive reads the layout of PyTorch 1.6 and later: a zip file with
// NAME/data.pkl, and NAME/data/KEY for each storage.
func readArchive(data []byte) (checkpoint, error) {
	c := checkpoint{storages: map[string][]byte{}}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return c, err
	}
	var program []byte
	left := uint64(len(data)) // Entries that overlap must not multiply the work.
	for _, f := range archive.File {
		content, err := stored(f, data, left)
		if err != nil {
			return c, fmt.Errorf("%q: %w", f.Name, err)
		}
		left -= uint64(len(content))
		switch name := path.Base(f.Name); {
		case name == "data.pkl":
			program = content
		case name == "byteorder" && string(content) != "little":
			return c, errors.New("its numbers are not little-endian")
		case path.Base(path.Dir(f.Name)) == "data":
			c.storages[name] = content
		}
	}
	if program == nil {
		return c, errors.New("it has no data.pkl")
	}
	p, _, err := unpickle(program)
	c.value = p.value
	return c, err
}

// stored returns an entry's content without copying it. PyTorch never compresses.
func stored(f *zip.File, archive []byte, limit uint64) ([]byte, error) {
	if f.Method != zip.Store {
		return nil, errors.New("it is compressed")
	}
	start, err := f.DataOffset()
	if err != nil {
		return nil, err
	}
	if size := f.UncompressedSize64; size > limit || start < 0 || start > int64(len(archive))-int64(size) {
		return nil, errShort
	}
	content := archive[start:][:f.UncompressedSize64]
	// PyTorch can be told to write no checksums.
	if f.CRC32 != 0 && f.CRC32 != crc32.ChecksumIEEE(content) {
		return nil, zip.ErrChecksum
	}
	return content, nil
}

// streamMagic is the pickled number that the older layout starts with.
const streamMagic = "\x80\x02\x8a\x0a\x6c\xfc\x9c\x46\xf9\x20\x6a\xa8\x50\x19."

// readStream reads the older layout: pickles of a version, the writer's system,
// the value and the storages' keys, and then each storage after its length.
func readStream(data []byte) (checkpoint, error) {
	c := checkpoint{storages: map[string][]byte{}}
	rest, ok := bytes.CutPrefix(data, []byte(streamMagic))
	if !ok {
		return c, errors.New("it does not start as one (a Git LFS pointer needs \"git lfs pull\")")
	}
	var pickles [4]pickled
	for i := range pickles {
		var err error
		if pickles[i], rest, err = unpickle(rest); err != nil {
			return c, err
		}
	}
	c.value = pickles[2].value
	widths := map[string]uint64{}
	for _, reference := range pickles[2].references {
		if s, ok := storageOf(reference); ok {
			widths[s.key] = uint64(s.width)
		}
	}
	keys, ok := pickles[3].value.(*types.List)
	if !ok {
		return c, errMalformed
	}
	for _, item := range *keys {
		const countBytes = 8
		key, _ := item.(string)
		if widths[key] == 0 {
			return c, fmt.Errorf("its storage %q is of no known type", key)
		}
		if len(rest) < countBytes || littleEndian(rest) > uint64(len(rest)-countBytes)/widths[key] {
			return c, errShort
		}
		end := countBytes + littleEndian(rest)*widths[key]
		c.storages[key], rest = rest[countBytes:end], rest[end:]
	}
	return c, nil
}
