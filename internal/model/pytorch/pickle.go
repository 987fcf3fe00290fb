package pytorch

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
)

// A pickle is a program for a stack machine. This machine only builds data: an
// import is a name, and a call is a record of what would have been called.
// Other values are int64, string, tuple, *list, *dict, and nil for the kinds
// that no tensor needs.
type (
	global string // "module name"
	call   struct {
		function global
		args     tuple
	}
	persistent struct{ id any } // refers to data outside the pickle
	tuple      []any
	list       struct{ items []any }
	dict       struct{ items []any } // keys and values in turn
)

// maxOpcodes bounds the memory that a file can claim. A tensor takes about 30.
const maxOpcodes = 1 << 22

var (
	errShort     = errors.New("it ends too early")
	errMalformed = errors.New("its pickle is malformed")
)

// An unpickler reads from rest. After the first error, its methods give zero values.
type unpickler struct {
	rest  []byte
	stack []any
	marks []int
	memo  map[int64]any
	err   error

	references []persistent // all that it has read
}

// load reads one pickle, and returns its value.
func (u *unpickler) load() any {
	u.stack, u.marks, u.memo = nil, nil, map[int64]any{}
	for range maxOpcodes {
		opcode := byte(u.number(1))
		if opcode == '.' || u.err != nil { // STOP
			return u.pop()
		}
		u.execute(opcode)
	}
	u.fail(errors.New("its pickle is too long"))
	return nil
}

// execute knows the opcodes that Python writes for plain data and calls in
// protocols 2 to 5. The comments give their names in Python's pickletools.
func (u *unpickler) execute(opcode byte) {
	switch opcode {
	case 0x80: // PROTO
		u.take(1)
	case 0x95: // FRAME
		u.take(8)
	case 'N', 0x88, 0x89: // NONE, NEWTRUE, NEWFALSE
		u.push(nil)
	case 'G': // BINFLOAT
		u.take(8)
		u.push(nil)
	case 'K': // BININT1
		u.push(u.number(1))
	case 'M': // BININT2
		u.push(u.number(2))
	case 'J': // BININT
		u.push(int64(int32(u.number(4))))
	case 0x8a: // LONG1
		u.push(long(u.take(u.number(1))))
	case 'U', 0x8c: // SHORT_BINSTRING, SHORT_BINUNICODE
		u.push(string(u.take(u.number(1))))
	case 'T', 'X': // BINSTRING, BINUNICODE
		u.push(string(u.take(u.number(4))))
	case '(': // MARK
		u.marks = append(u.marks, len(u.stack))
	case ')': // EMPTY_TUPLE
		u.push(tuple{})
	case 0x85, 0x86, 0x87: // TUPLE1, TUPLE2, TUPLE3
		u.push(u.popFrom(len(u.stack) - int(opcode-0x84)))
	case 't': // TUPLE
		u.push(u.popMarked())
	case ']': // EMPTY_LIST
		u.push(new(list))
	case '}': // EMPTY_DICT
		u.push(new(dict))
	case 'a': // APPEND
		u.extend(u.popFrom(len(u.stack) - 1))
	case 's': // SETITEM
		u.extend(u.popFrom(len(u.stack) - 2))
	case 'e', 'u': // APPENDS, SETITEMS
		u.extend(u.popMarked())
	case 'q': // BINPUT
		u.memo[u.number(1)] = u.top()
	case 'r': // LONG_BINPUT
		u.memo[u.number(4)] = u.top()
	case 0x94: // MEMOIZE
		u.memo[int64(len(u.memo))] = u.top()
	case 'h': // BINGET
		u.recall(u.number(1))
	case 'j': // LONG_BINGET
		u.recall(u.number(4))
	case 'c': // GLOBAL
		u.push(global(u.line() + " " + u.line()))
	case 0x93: // STACK_GLOBAL
		name, module := as[string](u, u.pop()), as[string](u, u.pop())
		u.push(global(shorten(module) + " " + shorten(name)))
	case 'R', 0x81: // REDUCE, NEWOBJ
		args, function := as[tuple](u, u.pop()), as[global](u, u.pop())
		u.push(record(function, args))
	case 'b': // BUILD sets attributes, which hold no tensors.
		u.pop()
	case 'Q': // BINPERSID
		reference := persistent{u.pop()}
		u.references = append(u.references, reference)
		u.push(reference)
	default:
		u.fail(fmt.Errorf("its pickle has the opcode %#x, which tensors do not need", opcode))
	}
}

func record(function global, args tuple) any {
	if function == "collections OrderedDict" {
		return new(dict)
	}
	return call{function, args}
}

// long returns a number, or nil if it is negative or too large to be a size.
func long(digits []byte) any {
	if len(digits) > 8 || len(digits) > 0 && digits[len(digits)-1] >= 0x80 {
		return nil
	}
	return littleEndian(digits)
}

func littleEndian(digits []byte) int64 {
	var word [8]byte
	copy(word[:], digits)
	return int64(binary.LittleEndian.Uint64(word[:]))
}

// shorten keeps a name that is used many times from being copied at any length.
func shorten(name string) string { return name[:min(len(name), 100)] }

// as is a type assertion whose failure makes the pickle malformed.
func as[T any](u *unpickler, value any) T {
	typed, ok := value.(T)
	if !ok {
		u.fail(errMalformed)
	}
	return typed
}

func (u *unpickler) fail(err error) {
	if u.err == nil {
		u.err = err
	}
}

func (u *unpickler) take(n int64) (data []byte) {
	if n < 0 || n > int64(len(u.rest)) {
		u.fail(errShort)
		return nil
	}
	data, u.rest = u.rest[:n], u.rest[n:]
	return data
}

func (u *unpickler) number(size int64) int64 { return littleEndian(u.take(size)) }

func (u *unpickler) line() string {
	text := u.take(int64(bytes.IndexByte(u.rest, '\n')))
	u.take(1)
	return string(text)
}

func (u *unpickler) push(value any) { u.stack = append(u.stack, value) }

func (u *unpickler) top() any {
	if len(u.stack) == 0 {
		u.fail(errMalformed)
		return nil
	}
	return u.stack[len(u.stack)-1]
}

func (u *unpickler) pop() any {
	value := u.top()
	u.stack = u.stack[:max(len(u.stack)-1, 0)]
	return value
}

func (u *unpickler) popFrom(first int) tuple {
	if first < 0 || first > len(u.stack) {
		u.fail(errMalformed)
		return nil
	}
	values := slices.Clone(u.stack[first:])
	u.stack = u.stack[:first]
	return values
}

func (u *unpickler) popMarked() tuple {
	mark := -1
	if last := len(u.marks) - 1; last >= 0 {
		mark, u.marks = u.marks[last], u.marks[:last]
	}
	return u.popFrom(mark)
}

func (u *unpickler) recall(key int64) {
	value, ok := u.memo[key]
	if !ok {
		u.fail(errMalformed)
	}
	u.push(value)
}

// extend adds items to the list or dict on top. Other containers stay empty.
func (u *unpickler) extend(items tuple) {
	switch top := u.top().(type) {
	case *list:
		top.items = append(top.items, items...)
	case *dict:
		top.items = append(top.items, items...)
	}
}
