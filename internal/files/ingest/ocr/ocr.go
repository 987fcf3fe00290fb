// Package ocr reads pictures of text with the program tesseract.
package ocr

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	_ "image/gif" // Their sizes are checked.
	_ "image/jpeg"
	_ "image/png"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"sync"

	"thence/internal/files/ingest/printed"
)

const (
	program = "tesseract"
	// Install says how to get the program.
	Install = "install tesseract (apt install tesseract-ocr, brew install tesseract, or winget install tesseract-ocr.tesseract) and put it on the PATH"
	// Caution is the warning for what it has read.
	Caution = "read by OCR, which can mistake figures: check the dates against the original"

	mostPixels = 150_000_000
)

// Available reports whether the program is on the PATH.
func Available() bool {
	_, err := exec.LookPath(program)
	return err == nil
}

var magic = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:89504e470d0a1a0a|ffd8ff|474946383[79]61|49492a00|4d4d002a|424d.{8}00000000|52494646.{8}57454250)`)
})

// IsImage reports whether a file starts as PNG, JPEG, GIF, TIFF, BMP or WebP does.
func IsImage(head []byte) bool {
	return magic().MatchString(fmt.Sprintf("%x", head[:min(len(head), 12)]))
}

// Read returns the words on each page of an image file.
func Read(ctx context.Context, data []byte) ([]printed.Page, error) {
	// tesseract takes anything else for a list of files to open.
	if !IsImage(data) {
		return nil, errors.New("not a valid image: it is damaged or of another kind")
	}
	if size, _, err := image.DecodeConfig(bytes.NewReader(data)); err == nil && size.Width*size.Height > mostPixels {
		return nil, fmt.Errorf("the image is over the limit of %d million pixels: scan it at 300 dpi", mostPixels/1_000_000)
	}
	return run(ctx, data)
}

// ReadGray returns the words in a picture of a page.
func ReadGray(ctx context.Context, page *image.Gray) (printed.Page, error) {
	size := page.Bounds().Size()
	data := fmt.Appendf(nil, "P5\n%d %d\n255\n", size.X, size.Y)
	for y := range size.Y {
		data = append(data, page.Pix[y*page.Stride:][:size.X]...)
	}
	pages, err := run(ctx, data)
	if err != nil {
		return printed.Page{}, err
	}
	return pages[0], nil
}

// run gives at least one page, or an error.
func run(ctx context.Context, data []byte) ([]printed.Page, error) {
	if !Available() {
		return nil, errors.New("this is an image, whose text needs OCR: " + Install)
	}
	// Mode 1 also finds which way up a page is.
	cmd := exec.CommandContext(ctx, program, "stdin", "stdout", "-l", "eng", "--psm", "1", "-c", "tessedit_create_hocr=1")
	cmd.Env = append(os.Environ(), "OMP_THREAD_LIMIT=1") // Its threads slow it when documents run side by side.
	var complaints strings.Builder
	cmd.Stdin, cmd.Stderr = bytes.NewReader(data), &complaints
	out, err := cmd.Output()
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	pages := parseHOCR(out)
	if err != nil || len(pages) == 0 {
		return nil, fmt.Errorf("tesseract could not read the image (%.200s)", strings.Join(strings.Fields(complaints.String()), " "))
	}
	return pages, nil
}
