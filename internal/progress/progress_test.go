package progress

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestPlainLinesOfAResumedJob(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var out strings.Builder
		bar := New(&out, "training", 200)
		for done := int64(100); done <= 200; done++ {
			bar.Set(done, "loss 0.5")
			time.Sleep(time.Second)
		}
		bar.Close()
		bar.Close()
		want := `training  50%  loss 0.5
training  65%  1m10s left  loss 0.5
training  80%  40s left  loss 0.5
training  95%  10s left  loss 0.5
training  100%  loss 0.5
`
		if out.String() != want {
			t.Errorf("got\n%swant\n%s", &out, want)
		}
	})
}

func TestTerminalRedrawsOneLine(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var out strings.Builder
		bar := New(&out, "get", 4)
		bar.columns = 45
		bar.Set(0, "a note too long to fit")
		bar.Set(1, "too soon to be drawn")
		time.Sleep(time.Second)
		bar.Set(2, "")
		bar.Close()
		want := "\rget  [                    ]  0%  a note too " +
			"\rget  [==========          ]  50%  1s left   \n"
		if out.String() != want {
			t.Errorf("got  %q\nwant %q", &out, want)
		}
	})
}

func TestOddTotals(t *testing.T) {
	for total, want := range map[int64]string{0: "job  note\n", 3: "job  100%  note\n"} {
		var out strings.Builder
		bar := New(&out, "job", total)
		bar.Set(5, "note")
		bar.Close()
		if out.String() != want {
			t.Errorf("total %d: got %q, want %q", total, &out, want)
		}
	}
}

func TestNilWriterDoesNotPanic(*testing.T) {
	bar := New(nil, "job", 2)
	bar.Set(1, "")
	bar.Close()
}
