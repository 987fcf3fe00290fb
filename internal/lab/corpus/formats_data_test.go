package corpus

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"thence/document"
	"thence/internal/files/timeml"
)

// Where a count is a sum or a difference, its first term is the published one.
func TestCountsOfMappedCorpora(t *testing.T) {
	const timeLinks, preAndPost = 502, 39 // of E3C
	for _, c := range []struct {
		name, splits string
		want         census
	}{
		{"tdg", Train, census{Documents: 400, Events: 12047, Links: 26446 - 20749, Skipped: 20749}},
		{"tdg", Dev, census{Documents: 50, Events: 1717, Links: 3809 - 2993, Skipped: 2993}},
		{"tdg", Test, census{Documents: 50, Events: 1015, Links: 2289 - 1916, Skipped: 1916}},
		{"e3c", "dev test", census{Documents: 84, Events: 4885, Times: 380 - preAndPost, Links: 4350 + timeLinks - 1211, Skipped: 1211}},
		{"e3c", Dev, census{Documents: 36, Events: 2042, Times: 162, Links: 1564, Skipped: 540}},
		{"meantime", "train dev", census{Documents: 120, Events: 2059, Times: 484, Links: 1789 - 33, Skipped: 33}},
		{"eventstoryline", "train dev", census{Documents: 258, Events: 5188, Links: 3065, Skipped: 2626 + 647}},
		{"narrativetime", Train, census{Documents: 22, Events: 1046, Times: 184, Links: 6303, Skipped: 4486}},
		{"narrativetime", Dev, census{Documents: 5, Events: 141, Times: 18, Links: 648, Skipped: 510}},
		{"narrativetime", Test, census{Documents: 9, Events: 311, Times: 48, Links: 1708, Skipped: 1047}},
	} {
		var sets []*Set
		for split := range strings.FieldsSeq(c.splits) {
			sets = append(sets, load(t, c.name, split))
		}
		if got := takeCensus(sets...); got != c.want {
			t.Errorf("%s %s:\n got %+v\nwant %+v", c.name, c.splits, got, c.want)
		}
	}
}

func TestPublishedCountsOfCATFiles(t *testing.T) {
	for _, c := range []struct {
		dir    string
		topics []string
		want   map[string]int
	}{
		{meantimeDir, MEANTIMETopics(), map[string]int{"token": 40231, "EVENT_MENTION": 2107, "TIMEX3": 525, "TLINK": 1789}},
		{storyLineDir, StoryLineTopics(), map[string]int{"token": 102153, "TLINK": 8030, "PLOT_LINK": 2626}},
	} {
		paths, err := filePaths(filepath.Join(dataDir(t), c.dir), ".xml", c.topics...)
		if err != nil {
			t.Fatal(err)
		}
		got := map[string]int{}
		for _, path := range paths {
			f, err := readCAT(path)
			if err != nil {
				t.Fatal(err)
			}
			got["token"] += len(slices.Concat(f.sentences...))
			for _, e := range slices.Concat(f.markables, f.relations) {
				if c.want[e.name] > 0 {
					got[e.name]++
				}
			}
		}
		if diff := cmp.Diff(c.want, got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", c.dir, diff)
		}
	}
}

// Training replaces the times of a document that lacks HasTimes, and a link to one would then be wrong.
func TestLinksNameWhatTrainingKeeps(t *testing.T) {
	for _, set := range loadAll(t) {
		for _, doc := range set.Documents {
			ids := map[string]bool{document.CreationTimeID: true}
			for _, e := range doc.Events {
				ids[e.ID] = true
			}
			for _, x := range doc.Times {
				ids[x.ID] = doc.HasTimes
			}
			for _, l := range doc.Links {
				if !ids[l.From] || !ids[l.To] || l.Scheme != set.Scheme || !slices.Contains(set.Labels, l.Label) {
					t.Fatalf("%s of %s has the link %v", doc.ID, set.Name, l)
				}
			}
		}
	}
}

// NarrativeTime's authors expanded 34 of the timelines to relations of intervals.
func TestTimelinesAgreeWithTheirAuthorsLinks(t *testing.T) {
	dir := dataDir(t)
	for annotator := 1; annotator <= 2; annotator++ {
		records, err := readTimelines(narrativeTimePath(dir, annotator))
		if err != nil {
			t.Fatal(err)
		}
		got := map[string]int{"documents": len(records)}
		for id, r := range records {
			data, err := ReadPlainOrGzipped(filepath.Join(dir, "narrativetime", fmt.Sprint("a", annotator), id+".tml"))
			if os.IsNotExist(err) {
				continue
			} else if err != nil {
				t.Fatal(err)
			}
			file, err := timeml.Parse(data)
			if err != nil {
				t.Fatal(err)
			}
			placements := map[string]placement{}
			for _, e := range r.Events {
				if p, ok := r.placements[e.value[0]]; ok {
					placements[e.key] = p
				}
			}
			got["events"], got["links"] = got["events"]+len(placements), got["links"]+len(file.Links)
			for _, l := range file.Links {
				from, isEvent := placements[l.From]
				if to, ok := placements[l.To]; ok && isEvent {
					got[l.Type+" as "+string(from.order(to))]++
				}
			}
		}
		for key, want := range map[string]int{
			"documents": 36, "events": 1280, "links": 89086,
			"BEFORE as after": 0, "INCLUDES as after": 0, "SIMULTANEOUS as before": 0, "SIMULTANEOUS as after": 0,
		} {
			if got[key] != want {
				t.Errorf("annotator %d: %d %s, want %d", annotator, got[key], key, want)
			}
		}
		if agreed, open := got["BEFORE as before"], got["BEFORE as "]; open > agreed/50 || agreed == 0 {
			t.Errorf("annotator %d: %d links BEFORE are left open, and %d are not", annotator, open, agreed)
		}
	}
}

func TestListsOfMappedCorporaAgreeWithData(t *testing.T) {
	ids := func(name string, splits ...string) (ids []string) {
		for _, split := range splits {
			for _, doc := range load(t, name, split).Documents {
				ids = append(ids, doc.ID)
			}
		}
		return slices.Sorted(slices.Values(ids))
	}
	want := map[string][]string{"tdg-dev": ids("tdg", Dev), "tdg-test": ids("tdg", Test)}
	for five := range slices.Chunk(ids("meantime", Train, Dev), 5) {
		want["meantime-dev"] = append(want["meantime-dev"], five[len(five)-1])
	}
	for id := range strings.SplitSeq(readFile(t, dataDir(t), "e3c-english/train_test_split.txt"), "'") {
		if strings.HasPrefix(id, "EN1") {
			want["e3c-dev"] = append(want["e3c-dev"], e3cPrefix+id)
		}
	}
	for name, ids := range want {
		if diff := cmp.Diff(ids, listed(name)); diff != "" {
			t.Errorf("lists/%s.txt (-data +list):\n%s", name, diff)
		}
	}
}
