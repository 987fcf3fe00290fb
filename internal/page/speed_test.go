package page_test

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

var (
	benchText = flag.String("text", "", "the file that BenchmarkCorrection corrects")
	picture   = flag.String("picture", "", "the PNG file to which TestPicture saves the page")
)

// BenchmarkCorrection times a new date, from the key that enters it to the frame
// that shows it, in a text as one document and as a case of twenty.
func BenchmarkCorrection(bench *testing.B) {
	text, err := os.ReadFile(*benchText)
	if err != nil {
		bench.Skip("name a file with -text")
	}
	for _, count := range []int{1, 20} {
		bench.Run(fmt.Sprint(count), func(bench *testing.B) {
			var files []string
			sentences := strings.SplitAfter(string(text), ". ")
			for some := range slices.Chunk(sentences, (len(sentences)+count-1)/count) {
				files = append(files, fmt.Sprintf("case/%d.txt", len(files)), strings.Join(some, ""))
			}
			b := newTab(bench, newSite(bench, "").url)
			b.drop(files...)
			b.click(".line", "")
			b.value(`addEventListener("keydown", ({key, timeStamp}) => key === "Enter" && (window.pressed = timeStamp), true),
				new MutationObserver(() => document.body.ariaBusy === "false" && requestAnimationFrame(() => setTimeout(() => window.took = performance.now() - pressed)))
					.observe(document.body, {attributeFilter: ["aria-busy"]})`)
			var times []float64
			for bench.Loop() {
				b.value(`window.took = undefined`)
				b.click("#set-date", "")
				b.press(fmt.Sprint(2000+len(times)%10) + kb.Enter)
				b.until(`window.took`, "a time", func(got string) bool {
					ms, err := strconv.ParseFloat(got, 64)
					if err == nil {
						times = append(times, ms)
					}
					return err == nil
				})
				b.shows(".line[aria-selected=true] .when", fmt.Sprint(2000+(len(times)-1)%10))
			}
			slices.Sort(times)
			bench.ReportMetric(0, "ns/op")
			bench.ReportMetric(times[len(times)/2]/1000, "s/correction")
		})
	}
}

// TestPicture retakes the picture in the docs:
//
//	go test ./internal/page -run TestPicture -picture "$PWD/docs/page.png"
func TestPicture(t *testing.T) {
	if *picture == "" {
		t.Skip("name a file with -picture")
	}
	b := newTab(t, newSite(t, "").url)
	b.do(chromedp.EmulateViewport(1380, 900, chromedp.EmulateScale(1.5)))
	b.click("#examples button", "News report")
	for range 3 {
		b.click(".line:not(.checked) .check", "")
	}
	b.click("#ask button", "")
	b.want(`all(".line.lit").length > 0`, true)
	b.click(".event", "reopened")
	b.shows("#details", "Tuesday")
	image, err := chromedp.Run(b.ctx, chromedp.CaptureScreenshot())
	b.must(err)
	b.must(os.WriteFile(*picture, image, 0o644))
}
