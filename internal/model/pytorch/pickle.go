package pytorch

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"github.com/nlpodyssey/gopickle/pickle"
	"github.com/nlpodyssey/gopickle/types"
)

// In Python a pickle may import and call anything. Here an import is only a
// name, and a call is a record of what would have been called.
type (
	global struct{ module, name string }
	call   struct {
		function global
		args     []any
	}
	persistent struct{ id any } // refers to data outside the pickle
)

// These are how gopickle calls a function, makes an object and fills it in.

func (g global) Call(args ...any) (any, error)  { return &call{g, args}, nil }
func (g global) PyNew(args ...any) (any, error) { return g.Call(args...) }
func (*call) PySetState(any) error              { return nil }
func (*call) Set(_, _ any)                      {}
func (*call) Append(any)                        {}

// maxPickle bounds the memory that a file can claim. A tensor takes about 150 bytes.
const maxPickle = 16 << 20

var (
	errShort     = errors.New("it ends too early")
	errMalformed = errors.New("its pickle is malformed")
)

// A pickled value comes with its references to data outside the pickle.
type pickled struct {
	value      any
	references []persistent
}

// unpickle reads the pickle at the start of data, and returns what follows it.
func unpickle(data []byte) (p pickled, rest []byte, err error) {
	defer func() {
		if recover() != nil { // gopickle indexes what it has not checked.
			err = errMalformed
		}
	}()
	r := &boundedReader{Reader: bytes.NewReader(data[:min(len(data), maxPickle)])}
	u := pickle.NewUnpickler(r)
	u.FindClass = func(module, name string) (any, error) { return global{module, name}, nil }
	u.PersistentLoad = func(id any) (any, error) {
		p.references = append(p.references, persistent{id})
		return persistent{id}, nil
	}
	if p.value, err = u.Load(); errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return p, nil, errShort
	} else if err != nil {
		return p, nil, fmt.Errorf("%w: %.100q", errMalformed, err)
	}
	return p, data[int(r.Size())-r.Len():], nil
}

// A boundedReader refuses a length that is more than its data has left, for
// which gopickle would allocate before it reads.
type boundedReader struct {
	*bytes.Reader
	opcode byte // the last byte that was read alone
}

const (
	frameOpcode  = 0x95
	sizedOpcodes = "BTX\x8b\x8d\x8e\x96" // have a length of four or eight bytes
)

func (r *boundedReader) ReadByte() (b byte, err error) {
	r.opcode, err = r.Reader.ReadByte()
	return r.opcode, err
}

func (r *boundedReader) Read(p []byte) (int, error) {
	opcode := r.opcode
	r.opcode = 0
	n, err := r.Reader.Read(p)
	switch {
	case n == 1:
		r.opcode = p[0]
	case n != 4 && n != 8:
	case opcode == frameOpcode: // An empty frame keeps every read passing through here.
		clear(p)
	case bytes.IndexByte([]byte(sizedOpcodes), opcode) >= 0 && littleEndian(p) > uint64(r.Len()):
		return 0, io.ErrUnexpectedEOF
	}
	return n, err
}

func littleEndian(digits []byte) uint64 {
	var word [8]byte
	copy(word[:], digits)
	return binary.LittleEndian.Uint64(word[:])
}

// tupleOf returns nil for any other value.
func tupleOf(value any) []any {
	if t, ok := value.(*types.Tuple); ok {
		return *t
	}
	return nil
}

// entriesOf returns those of a dictionary, and nil for any other value.
func entriesOf(value any) (entries []types.DictEntry) {
	switch d := value.(type) {
	case *types.Dict:
		return *d
	case *types.OrderedDict:
		for e := d.List.Front(); e != nil; e = e.Next() {
			entry := e.Value.(*types.OrderedDictEntry)
			entries = append(entries, types.DictEntry{Key: entry.Key, Value: entry.Value})
		}
	}
	return entries
}
