// Package timeml reads TimeML documents: their text, the events and times
// marked in it, and the temporal links between them.
package timeml

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"

	"thence/document"
)

// A File is one TimeML document.
type File struct {
	ID   string // the content of DOCID, if any
	Date string // the value of the creation time, if any; not validated
	// Text is the character data of TEXT. In a file without that element it is
	// the character data of the root, less DOCID and DCT.
	Text string

	// Events and Times are those within Text, in text order, under the file's
	// own ids. Links name the creation time document.CreationTimeID.
	Events []document.Event
	Times  []document.Time

	Values    map[string]string // of the times after Text, by their ids
	Instances map[string]string // the event id of each MAKEINSTANCE, by its eiid
	Links     []Link
}

// A Link is a TLINK.
type Link struct {
	// From and To are event or time ids. An instance id stays as it is only
	// if nothing defines it.
	From, To string
	Type     string // the relType, such as "IS_INCLUDED"
	Line     int
	// Comment is the exact type of a link that Thence wrote, if no one has changed the link since.
	Comment string
	// IsGuess says that it is such a link, and that no pin gave it.
	IsGuess bool
	Origin  string
}

// Parse reads a TimeML document.
func Parse(data []byte) (*File, error) {
	p := parser{file: File{Instances: map[string]string{}}}
	if err := p.read(newDecoder(data)); err != nil {
		return nil, fmt.Errorf("not valid TimeML: %w", err)
	}
	return p.finish(), nil
}

func newDecoder(data []byte) *xml.Decoder {
	d := xml.NewDecoder(bytes.NewReader(data))
	d.Entity = xml.HTMLEntity
	d.CharsetReader = func(name string, r io.Reader) (io.Reader, error) {
		if utf8.Valid(data) { // converted files often keep their old declaration
			return r, nil
		}
		encoding, err := htmlindex.Get(name)
		if err != nil {
			return nil, err
		}
		return encoding.NewDecoder().Reader(r), nil
	}
	return d
}

// An element is one that has been opened and not yet closed.
type element struct {
	name string
	mark int // its index in Events or Times, or -1
}

type parser struct {
	file     File
	open     []element
	id, text []byte
	date     []byte // the words of the creation time
	dateID   string // the tid of the creation time

	inID, inDate, inText int // how many DOCID, DCT and TEXT elements are open
	sawRoot, sawText     bool
}

func (p *parser) read(d *xml.Decoder) error {
	for {
		token, err := d.Token()
		if errors.Is(err, io.EOF) {
			if !p.sawRoot {
				return errors.New("no <TimeML> element")
			}
			return nil
		}
		if err != nil {
			return err
		}
		switch t := token.(type) {
		case xml.StartElement:
			line, _ := d.InputPos()
			if err := p.checkRoot(t.Name.Local, line); err != nil {
				return err
			}
			p.start(t, line)
		case xml.EndElement:
			p.end()
		case xml.CharData:
			if p.inID > 0 {
				p.id = append(p.id, t...)
			} else if p.inDate > 0 {
				p.date = append(p.date, t...)
			} else if p.keepsText() {
				p.text = append(p.text, t...)
			}
		}
	}
}

func (p *parser) checkRoot(name string, line int) error {
	switch {
	case len(p.open) > 0:
	case p.sawRoot:
		return fmt.Errorf("line %d: a second root element, <%s>; a file holds one document", line, name)
	case !strings.EqualFold(name, "TimeML"):
		return fmt.Errorf("line %d: the root element is <%s>, not <TimeML>", line, name)
	}
	p.sawRoot = true
	return nil
}

func (p *parser) keepsText() bool {
	return p.inText > 0 || !p.sawText && len(p.open) > 0 && p.inID+p.inDate == 0
}

func (p *parser) start(e xml.StartElement, line int) {
	f := &p.file
	attr := func(name string) string { return attribute(e, name) }
	here := document.Span{Start: len(p.text)}
	mark := -1
	switch e.Name.Local {
	case "DOCID":
		p.inID++
	case "DCT":
		p.inDate++
	case "TEXT":
		if !p.sawText { // what came before was a header
			p.text, f.Events, f.Times = nil, nil, nil
			for i := range p.open {
				p.open[i].mark = -1
			}
		}
		p.sawText = true
		p.inText++
	case "EVENT":
		if eiid := attr("eiid"); eiid != "" {
			f.Instances[eiid] = attr("eid")
		}
		if p.keepsText() {
			mark = len(f.Events)
			f.Events = append(f.Events, document.Event{ID: attr("eid"), Span: here, Class: document.EventClass(attr("class"))})
		}
	case "TIMEX3":
		if f.Date == "" && (p.inDate > 0 || attr("functionInDocument") == "CREATION_TIME") {
			f.Date, p.dateID = attr("value"), attr("tid")
		}
		if p.keepsText() {
			mark = len(f.Times)
			f.Times = append(f.Times, document.Time{ID: attr("tid"), Span: here, Type: document.TimeType(attr("type")), Value: attr("value")})
		} else if p.inDate == 0 && p.sawText {
			if f.Values == nil {
				f.Values = map[string]string{}
			}
			f.Values[attr("tid")] = attr("value")
		}
	case "MAKEINSTANCE":
		f.Instances[attr("eiid")] = attr("eventID")
	case "TLINK":
		f.Links = append(f.Links, Link{
			From:    cmp.Or(attr("eventInstanceID"), attr("eventID"), attr("timeID")),
			To:      cmp.Or(attr("relatedToEventInstance"), attr("relatedToEvent"), attr("relatedToTime")),
			Type:    attr("relType"),
			Line:    line,
			Comment: attr("comment"),
			Origin:  attr("origin"),
		})
	}
	p.open = append(p.open, element{e.Name.Local, mark})
}

func (p *parser) end() {
	e := p.open[len(p.open)-1]
	p.open = p.open[:len(p.open)-1]
	switch {
	case e.name == "DOCID":
		p.inID--
	case e.name == "DCT":
		p.inDate--
	case e.name == "TEXT":
		p.inText--
	case e.name == "EVENT" && e.mark >= 0:
		p.file.Events[e.mark].End = len(p.text)
	case e.name == "TIMEX3" && e.mark >= 0:
		p.file.Times[e.mark].End = len(p.text)
	}
}

func (p *parser) finish() *File {
	f := &p.file
	f.ID = strings.TrimSpace(string(p.id))
	f.Text = string(p.text)
	if local := string(p.date); f.Date != "" && inUTC(local) == f.Date { // Its day is the one that "today" means.
		f.Date = local
	}
	for i, e := range f.Events {
		f.Events[i].Span, f.Events[i].Text = trim(f.Text, e.Span)
	}
	for i, t := range f.Times {
		f.Times[i].Span, f.Times[i].Text = trim(f.Text, t.Span)
		if t.ID != p.dateID {
			f.Times[i].ID = p.resolve(t.ID)
		}
	}
	for i, link := range f.Links {
		f.Links[i].From, f.Links[i].To = p.resolve(link.From), p.resolve(link.To)
		f.Links[i].readOrigin()
	}
	return f
}

// trim returns span, less the white space that a tag took in, and its text.
func trim(text string, span document.Span) (document.Span, string) {
	marked := strings.TrimRightFunc(text[span.Start:span.End], unicode.IsSpace)
	end := span.Start + len(marked)
	marked = strings.TrimLeftFunc(marked, unicode.IsSpace)
	return document.Span{Start: end - len(marked), End: end}, marked
}

func (p *parser) resolve(id string) string {
	switch {
	case id != "" && id == p.dateID:
		return document.CreationTimeID
	case id == document.CreationTimeID: // It must not pass for the creation time.
		return id + "-in-text"
	}
	return cmp.Or(p.file.Instances[id], id)
}

func attribute(e xml.StartElement, name string) string {
	for _, a := range e.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}
