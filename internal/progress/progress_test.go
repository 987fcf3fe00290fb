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
		bar.Set(100, "loss 0.5")
		time.Sleep(time.Second / 2)
		for done := int64(101); done <= 200; done++ {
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

func TestOddTotals(t *testing.T) {
	for total, want := range map[int64]string{0: "job  note\n", 3: "job  100%  note\n"} {
		var out strings.Builder
		bar := New(&out, "job", total)
		bar.Set(5, "note")
		bar.Close()
		if out.String() != want+want {
			t.Errorf("total %d: got %q, want %q at the start and the end", total, &out, want)
		}
	}
}

func TestABarThatNeverStartsIsSilent(t *testing.T) {
	var out strings.Builder
	for _, bar := range []*Bar{New(nil, "job", 2), New(&out, "job", 2)} {
		bar.Close()
		bar.Set(1, "")
	}
	if out.Len() > 0 {
		t.Errorf("got %q", &out)
	}
}
