package thence_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"thence"
	"thence/document"
)

func timelineOf(t *testing.T, text string) *document.Document {
	t.Helper()
	model, err := thence.Load("")
	if err != nil {
		t.Error(err)
		return nil
	}
	doc, err := model.Analyze(t.Context(), thence.Input{Text: text, Date: "2024-09-12"})
	if err != nil {
		t.Error(err)
	}
	return doc
}

// chronicle tells of one year in each sentence, the latest first. It is long
// enough for several windows of the encoder and several passages of MulCo.
func chronicle() string {
	var b strings.Builder
	for year := 2020; year > 1920; year-- {
		fmt.Fprintf(&b, "In %d the town built a school beside the river. ", year)
	}
	return b.String()
}

func TestDatesOrderEventsThatLieFarApart(t *testing.T) {
	doc := timelineOf(t, chronicle())
	if len(doc.Events) != 100 || len(doc.Timeline) != 100 {
		t.Fatalf("%d events in %d groups, want 100 in 100", len(doc.Events), len(doc.Timeline))
	}
	for i, group := range doc.Timeline {
		e := doc.Events[99-i]
		if want := fmt.Sprint(1921+i, "-01-01"); group[0] != e.ID || e.Earliest != want {
			t.Fatalf("place %d has %v, want %s, which starts from %s and should from %s", i, group, e.ID, e.Earliest, want)
		}
	}
	if len(doc.Relations) > 300 {
		t.Errorf("%d relations among 100 events", len(doc.Relations))
	}
}

func TestWhatHappensDuringAFireStaysByIt(t *testing.T) {
	doc := timelineOf(t, "A fire destroyed the depot on 3 July 2024. The owner married on 10 August 2024. A guard died during the fire.")
	event := func(word string) document.Event {
		return doc.Events[slices.IndexFunc(doc.Events, func(e document.Event) bool { return e.Text == word })]
	}
	order, died := slices.Concat(doc.Timeline...), event("died")
	if slices.Index(order, died.ID) > slices.Index(order, event("married").ID) || died.Earliest > "2024-07-03" {
		t.Errorf("the order is %v, and the death %+v", order, died)
	}
}

func TestTheResultIgnoresThreadsAndOtherWork(t *testing.T) {
	texts := []string{chronicle(), "He fled after the bank failed. It had opened in 1998."}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	want := []*document.Document{timelineOf(t, texts[0]), timelineOf(t, texts[1])}

	runtime.GOMAXPROCS(7)
	var running sync.WaitGroup
	for _, i := range []int{0, 1, 1, 1} {
		running.Go(func() {
			if diff := cmp.Diff(want[i], timelineOf(t, texts[i])); diff != "" {
				t.Error(diff)
			}
		})
	}
	running.Wait()
}

func TestAnEmptyTextIsAnEmptyTimeline(t *testing.T) {
	for _, text := range []string{"", " \n\ufeff\t"} {
		if doc := timelineOf(t, text); len(doc.Events)+len(doc.Times)+len(doc.Timeline) != 0 || doc.Text != text {
			t.Errorf("%q gave %+v", text, doc)
		}
	}
}

func TestAnalyzeStopsWhenItsContextEnds(t *testing.T) {
	model, err := thence.Load("")
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := model.Analyze(ctx, thence.Input{Text: "It fell."}); !errors.Is(err, context.Canceled) {
		t.Errorf("got error %v", err)
	}
}

func TestTheExampleArticle(t *testing.T) {
	text, err := os.ReadFile("examples/fire.txt")
	if err != nil {
		t.Fatal(err)
	}
	doc, found := timelineOf(t, string(text)), map[string]document.Event{}
	for _, e := range doc.Events {
		found[e.Text] = e
	}
	last := -1
	for _, want := range [][3]string{
		{"bought", "happened", "2024-06-24"}, {"destroyed", "happened", "2024-07-01"},
		{"arrested", "happened", "2024-09-11"}, {"appear", "future", "2024-10-01"},
	} {
		e := found[want[0]]
		place := slices.IndexFunc(doc.Timeline, func(group []string) bool { return slices.Contains(group, e.ID) })
		if got := [3]string{e.Text, string(e.Status), e.Earliest}; got != want || place <= last {
			t.Errorf("got %v at place %d, want %v after place %d", got, place, want, last)
		}
		last = place
	}
	if got := found["resist"].Status; got != document.Negated {
		t.Errorf("resist has the status %q", got)
	}
}
