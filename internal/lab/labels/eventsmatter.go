package labels

import (
	"encoding/xml"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"thence/document"
	"thence/internal/lab/corpus"
)

// The names of the corpora that this package reads.
const (
	Chronologies = "chronologies"
	EventsMatter = "eventsmatter"
)

// LoadEventsMatter reads all the court decisions of EventsMatter (Filtz et al.
// 2020), none of which is trained on. Each event that its annotators agreed on is
// a key happening. They marked words and gave no values, so a happening has a
// date only where those words are one whole date, such as "3 May 2004".
func LoadEventsMatter(dataDir string) ([]Document, error) {
	names, _ := fs.Glob(os.DirFS(dataDir), EventsMatter+"/*/[^.]*.xml*") // The pattern is well formed.
	for i, name := range names {
		names[i] = strings.TrimSuffix(name, ".gz")
	}
	if len(names) == 0 {
		return nil, fmt.Errorf("%s holds no decisions (run 'thence data fetch %s')", filepath.Join(dataDir, EventsMatter), EventsMatter)
	}
	var docs []Document
	for _, name := range slices.Compact(names) {
		file := filepath.Join(dataDir, name)
		data, err := corpus.ReadPlainOrGzipped(file)
		if err != nil {
			return nil, err
		}
		doc, err := readGATE(data)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
		doc.ID = strings.TrimSuffix(path.Base(name), ".xml")
		docs = append(docs, doc)
	}
	return docs, nil
}

type gateAnnotation struct {
	Type     string         `xml:",attr"`
	Start    string         `xml:"StartNode,attr"`
	End      string         `xml:"EndNode,attr"`
	Features []gateProperty `xml:"Feature"`
}

type gateProperty struct{ Name, Value string }

func readGATE(data []byte) (Document, error) {
	var file struct {
		XMLName xml.Name `xml:"GateDocument"`
		Text    gateText `xml:"TextWithNodes"`
		Sets    []struct {
			Name        string           `xml:",attr"`
			Annotations []gateAnnotation `xml:"Annotation"`
		} `xml:"AnnotationSet"`
	}
	if err := xml.Unmarshal(data, &file); err != nil {
		return Document{}, err
	}
	doc := Document{Genre: "court", Text: file.Text.String()}
	var ids []string
	what, when := map[string][]document.Span{}, map[string][]string{}
	for _, set := range file.Sets {
		for _, a := range set.Annotations {
			i := slices.IndexFunc(a.Features, func(f gateProperty) bool { return f.Name == "id" })
			if set.Name != "consensus" || i < 0 {
				continue
			}
			id, at := a.Features[i].Value, document.Span{Start: file.Text.nodes[a.Start], End: file.Text.nodes[a.End]}
			switch {
			case at.End <= at.Start:
				return Document{}, fmt.Errorf("event %s marks no words", id)
			case a.Type == "Event_when":
				when[id] = append(when[id], doc.Text[at.Start:at.End])
			case a.Type == "Event_what":
				if what[id] = append(what[id], at); len(what[id]) == 1 {
					ids = append(ids, id)
				}
			}
		}
	}
	for i, id := range ids {
		at := what[id]
		h := Happening{ID: i + 1, Key: true, Status: "happened", At: at, Stated: true, Wording: doc.Text[at[0].Start:at[0].End]}
		if len(when[id]) == 1 {
			h.On = wholeDate(when[id][0])
		}
		doc.Happenings = append(doc.Happenings, h)
	}
	return doc, nil
}

// wholeDate does without Thence's own grammar, which is what is being scored.
func wholeDate(words string) string {
	for written, iso := range map[string]string{"2 January 2006": time.DateOnly, "January 2006": "2006-01", "2006": "2006"} {
		if t, err := time.Parse(written, strings.Join(strings.Fields(words), " ")); err == nil {
			return t.Format(iso)
		}
	}
	return ""
}

// A gateText is a text, and the byte at which each of its nodes stands.
type gateText struct {
	strings.Builder
	nodes map[string]int
}

// UnmarshalXML reads a TextWithNodes.
func (g *gateText) UnmarshalXML(d *xml.Decoder, start xml.StartElement) error {
	g.nodes = map[string]int{}
	for {
		token, err := d.Token()
		if err != nil || token == start.End() {
			return err
		}
		switch token := token.(type) {
		case xml.CharData:
			g.Write(token)
		case xml.StartElement:
			for _, id := range token.Attr {
				g.nodes[id.Value] = g.Len()
			}
		}
	}
}
