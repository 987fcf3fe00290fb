package page

import (
	"math"
	"strconv"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"thence/document"
	"thence/internal/read/timex"
)

// drawn draws a line for each value. "" is undated, and "future" is too.
func drawn(written string, values ...string) View {
	v := View{Documents: []Document{{Written: document.NewWhen(written, written, "")}}}
	for _, value := range values {
		bounds, _ := timex.Bounds(value)
		v.Lines = append(v.Lines, Line{Status: document.Status(value), Bounds: document.When{Start: bounds.Start, End: bounds.End, Zoned: bounds.Zoned}})
	}
	v.Draw()
	return v
}

func TestAxis(t *testing.T) {
	for _, c := range []struct {
		dates, ticks string
		breaks       int
	}{
		{"1921 1938 1974 2009", "1920 1940 1960 1980 2000", 0},
		{"0800 1492 2024", "0800 1000 1200 1400 1600 1800 2000", 0},
		{"2024-07 2024-09-11 2024-10", "Jul Aug Sep Oct", 0},
		{"2024-09-11", "11 Sep", 0},
		{"1999 2000", "1999 2000", 0},
		{"2024-03-05T09:02 2024-03-05T09:16 2024-03-05T09:31", "09:00 09:05 09:10 09:15 09:20 09:25 09:30", 0},
		{"2024-03-05T09:02 2024-03-05 2024-03-05T09:06 2024-03-05T09:11", "09:02 09:04 09:06 09:08 09:10", 0},
		{"1998 2024-03-05T09:02 2024-03-05T09:16 2024-03-05T09:31", "1998 09:10 09:20 09:30", 1},
		{"1066 2001 2003 2004 2006 2900", "1066 2002 2004 2006 2900", 2},
	} {
		axis := drawn("", strings.Fields(c.dates)...).Parts[0].Axis
		var labels []string
		for _, tick := range axis.Ticks {
			labels = append(labels, tick.Label)
		}
		if got := strings.Join(labels, " "); got != c.ticks || len(axis.Breaks) != c.breaks {
			t.Errorf("%s: ticks %s and %d breaks, want %s and %d", c.dates, got, len(axis.Breaks), c.ticks, c.breaks)
		}
	}
}

func TestAnOutlierLeavesTheRestToScale(t *testing.T) {
	lines := drawn("", "1998", "2024-03-05T09:00", "2024-03-05T09:10", "2024-03-05T09:30").Lines
	ten, twenty := lines[2].Mark.At-lines[1].Mark.At, lines[3].Mark.At-lines[2].Mark.At
	if ten < 0.1 || math.Abs(twenty/ten-2) > 0.01 {
		t.Errorf("ten minutes take %v of the axis, and twenty take %v", ten, twenty)
	}
}

func TestZonesCompareAsInstants(t *testing.T) {
	lines := drawn("", "2024-03-05T09:00+02:00", "2024-03-05T07:00Z", "2024-03-05T09:00", "2024-03-05T10:00+02:00").Lines
	if at := lines[0].Mark.At; lines[1].Mark.At != at || lines[2].Mark.At != at || lines[3].Mark.At <= at {
		t.Errorf("marks %v %v %v %v", lines[0].Mark, lines[1].Mark, lines[2].Mark, lines[3].Mark)
	}
}

func TestUndatedLinesKeepToTheirTense(t *testing.T) {
	v := drawn("2024-06-20", "2024-01-14", "", "", "future", "2024-12")
	now, past, later, future := *v.Parts[0].Axis.Written, v.Lines[1].Mark, v.Lines[2].Mark, v.Lines[3].Mark
	if past.At <= v.Lines[0].Mark.At || past.At >= later.At || later.At >= now || later.To > now+0.01 || future.At <= now || future.From < now-0.01 {
		t.Errorf("written at %v, with marks %v %v %v", now, past, later, future)
	}
}

func TestParts(t *testing.T) {
	for lines, want := range map[string]string{ // shown, folded or unreal
		"":                                   "",
		strings.Repeat("sf", 40) + "uu":      "80* 2",
		strings.Repeat("s", 41):              "20* 21*",
		strings.Repeat("s", 100):             "25* 25* 25* 25*",
		"s" + strings.Repeat("f", 200) + "s": "120* 82*",
		strings.Repeat("u", 48):              "24 24",
	} {
		var v View
		for _, kind := range lines {
			v.Lines = append(v.Lines, Line{Folded: kind == 'f', Section: map[rune]string{'u': "Hypothetical"}[kind]})
		}
		v.Draw()
		var got []string
		for _, part := range v.Parts {
			got = append(got, strconv.Itoa(part.End-part.Start)+map[bool]string{true: "*"}[part.Axis != nil])
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: parts %v, want %s (* has an axis)", lines, got, want)
		}
	}
}

func TestEveryMarkIsOnTheAxis(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		bound := rapid.OneOf(rapid.Just(int64(0)), rapid.Int64Range(1, 5000), rapid.Int64Range(-6e10, 2e11))
		v := View{Documents: []Document{{Written: document.NewWhen("1970-01-01", "1970-01-01", "")}}, Lines: make([]Line, rapid.IntRange(1, 20).Draw(t, "lines"))}
		for i := range v.Lines {
			l, start, end := &v.Lines[i], bound.Draw(t, "start"), bound.Draw(t, "end")
			if start != 0 {
				l.Bounds.Start = time.Unix(start, 0).UTC()
			}
			if end != 0 && (start == 0 || end > start) {
				l.Bounds.End = time.Unix(end, 0).UTC()
			}
			l.Folded = rapid.Bool().Draw(t, "folded")
			l.Status = rapid.SampledFrom([]document.Status{document.Happened, document.Future}).Draw(t, "status")
		}
		v.Draw()
		for _, l := range v.Lines {
			if m := l.Mark; !(0 <= m.From && m.From <= m.At && m.At <= m.To && m.To <= 1) { //nolint:staticcheck // NaN must fail too.
				t.Fatalf("mark %v", m)
			}
		}
		ticks := v.Parts[0].Axis.Ticks
		for i, tick := range ticks {
			if i > 2*maxTicks || tick.At < 0 || tick.At > 1 || i > 0 && tick.At <= ticks[i-1].At {
				t.Fatalf("ticks %v", ticks)
			}
		}
	})
}
