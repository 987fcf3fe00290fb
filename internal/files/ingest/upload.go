package ingest

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"iter"
)

// Record returns the input for one JSON record, named as it would be on the
// first line of standard input.
func Record(data []byte, opts Options) Input {
	return Input{File: StdinName, Line: 1, Name: StdinName, opts: &opts, parse: func(context.Context) (Document, error) {
		r, err := narrowed(newReader(bytes.NewReader(data)), opts.Encoding)
		if err != nil {
			return Document{}, err
		}
		text, err := io.ReadAll(r)
		if err != nil {
			return Document{}, err
		}
		return opts.parseRecord(bytes.TrimPrefix(text, []byte(byteOrderMark)))
	}}
}

// Upload is like Sources.Inputs for a file that someone else has sent. Its name
// only tells its format: no file is opened.
func Upload(ctx context.Context, name string, data []byte, opts Options) iter.Seq[Input] {
	return func(yield func(Input) bool) {
		f := &file{path: name, name: name, size: Size(len(data)), opts: &opts, yield: yield, consumed: new(int64)}
		err := errors.New("brat annotations need the text beside them: send the .txt file, or use the command line")
		if cmp.Or(opts.Format, formatByName(name)) != "brat" {
			err = f.read(meteredReader{ctx, bytes.NewReader(data), f.consumed})
		}
		if err != nil && !errors.Is(err, errStopped) {
			_ = f.fail(0, err) // Nothing follows it.
		}
	}
}
