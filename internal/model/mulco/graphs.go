package mulco

import (
	"thence/document"
	"thence/internal/english/syntax"
	"thence/internal/nn"
)

// A Passage is a parsed document, or a stretch of a long one.
type Passage struct {
	Sentences []document.Sentence
	Created   Days // the creation time
	Times     []Time
	Events    []document.Event
}

// A Time is a time expression and the days that it covers.
type Time struct {
	ID string
	document.Span
	Days Days
}

// Days is the whole days from First to Last, counted from any fixed day. The
// zero value is a time with no place on the calendar.
type Days struct {
	First, Last int64
	Anchored    bool
}

// Edge types of the syntactic graph.
const (
	documentToSentence = iota
	sentenceToDocument
	sentenceToWord
	wordToSentence
	nextSentence
	previousSentence
	nextWord
	previousWord
	dependency
	syntacticSelf
	syntacticTypes
)

// How one time lies against another.
const (
	unordered = iota
	before
	after
	simultaneous
	orders
)

// Edge types of the time graph. The first two are each followed by one type
// for every order.
const (
	withCreation = 0
	betweenTimes = orders
	timeToEvent  = 2 * orders
	eventToTime  = timeToEvent + 1
	timeSelf     = eventToTime + 1
	timeTypes    = timeSelf + 1
)

// linkedTimes is how many earlier times each one is linked to. The paper links
// all; no passage of news has more, and a table of dates would cost their square.
const linkedTimes = 64

const noSentence = -1

// Graphs are the syntactic graph and the time graph of some passages, with no
// edge between two passages.
//
// The syntactic graph's nodes are all words, then all sentences, then the
// passages. The time graph's nodes are the entities: each passage's creation
// time, events and times.
type Graphs struct {
	syntactic, time graph

	sentenceWords, passageSentences []nn.Run
	entityWords                     []nn.Run // empty for a creation time
	entitySentence                  []int
	entities                        []map[string]int // by passage and id
}

const graphCount = 2

var (
	graphNames = [graphCount]string{"syntactic", "time"}
	graphTypes = [graphCount]int{syntacticTypes, timeTypes}
)

func (g *Graphs) both() [graphCount]*graph { return [...]*graph{&g.syntactic, &g.time} }

// NewGraphs builds the graphs of passages, each of one sentence or more.
func NewGraphs(passages []Passage) *Graphs {
	var sentenceLengths, passageLengths []int
	for _, p := range passages {
		passageLengths = append(passageLengths, len(p.Sentences))
		for _, s := range p.Sentences {
			sentenceLengths = append(sentenceLengths, len(s))
		}
	}
	g := &Graphs{sentenceWords: nn.Runs(sentenceLengths), passageSentences: nn.Runs(passageLengths)}
	g.syntactic = graph{nodes: g.passageNode(len(passages)), edges: make([][]edge, syntacticTypes)}
	g.time = graph{edges: make([][]edge, timeTypes)}
	for i, p := range passages {
		g.addSyntax(i, p)
		g.addTimes(i, p)
	}
	g.syntactic.finish(syntacticSelf)
	g.time.finish(timeSelf)
	return g
}

// Pair looks up two of a passage's events, times or creation time by their ids.
//
// Corpora store a relation either way round, and a classifier knows only the
// way that it has seen. So a pair is always put to it with the event before the
// time, or else in text order; turned reports that this changed their places.
func (g *Graphs) Pair(passage int, from, to string) (pair Pair, turned, ok bool) {
	a, hasFrom := g.entities[passage][from]
	b, hasTo := g.entities[passage][to]
	if !hasFrom || !hasTo {
		return Pair{}, false, false
	}
	// A passage's entities are numbered creation time, events, times.
	if g.entitySentence[a] == noSentence || a > b && g.entitySentence[b] != noSentence {
		return Pair{b, a}, true, true
	}
	return Pair{a, b}, false, true
}

func (g *Graphs) sentenceNode(i int) int { return g.sentenceWords[len(g.sentenceWords)-1].Hi + i }
func (g *Graphs) passageNode(i int) int  { return g.sentenceNode(len(g.sentenceWords)) + i }

func (g *Graphs) addSyntax(passage int, p Passage) {
	for i, s := range p.Sentences {
		number := g.passageSentences[passage].Lo + i
		sentence, first := g.sentenceNode(number), g.sentenceWords[number].Lo
		g.syntactic.link(g.passageNode(passage), sentence, documentToSentence, sentenceToDocument)
		if i > 0 {
			g.syntactic.link(sentence-1, sentence, nextSentence, previousSentence)
		}
		for j, w := range s {
			g.syntactic.link(sentence, first+j, sentenceToWord, wordToSentence)
			if j > 0 {
				g.syntactic.link(first+j-1, first+j, nextWord, previousWord)
			}
			if w.Head != document.Root {
				g.syntactic.link(first+w.Head, first+j, dependency, dependency)
			}
		}
	}
}

func (g *Graphs) addTimes(passage int, p Passage) {
	g.entities = append(g.entities, map[string]int{})
	creation := g.addEntity(document.CreationTimeID, g.passageNode(passage), noSentence, nn.Run{})
	addMention := func(id string, at syntax.Range) int {
		sentence := g.passageSentences[passage].Lo + at.Sentence
		first := g.sentenceWords[sentence].Lo
		return g.addEntity(id, first+at.Head(p.Sentences[at.Sentence]), sentence, nn.Run{Lo: first + at.First, Hi: first + at.End})
	}

	eventAt := map[[2]int]int{} // by sentence and word
	for _, e := range p.Events {
		at := syntax.Locate(p.Sentences, e.Span)
		eventAt[[2]int{at.Sentence, at.Head(p.Sentences[at.Sentence])}] = addMention(e.ID, at)
	}
	for i, time := range p.Times {
		at := syntax.Locate(p.Sentences, time.Span)
		node := addMention(time.ID, at)
		g.time.link(creation, node, withCreation+order(p.Created, time.Days), withCreation+order(time.Days, p.Created))
		for back := 1; back <= min(i, linkedTimes); back++ {
			other := p.Times[i-back].Days
			g.time.link(node-back, node, betweenTimes+order(other, time.Days), betweenTimes+order(time.Days, other))
		}
		// A time belongs to the first event above it in the tree.
		s := p.Sentences[at.Sentence]
		for w := at.First; w != document.Root; w = s[w].Head {
			if event, ok := eventAt[[2]int{at.Sentence, w}]; ok {
				g.time.link(node, event, timeToEvent, eventToTime)
				break
			}
		}
	}
}

func (g *Graphs) addEntity(id string, syntacticNode, sentence int, words nn.Run) (number int) {
	number = g.time.nodes
	g.time.nodes++
	g.entities[len(g.entities)-1][id] = number
	g.time.nodeOf = append(g.time.nodeOf, number)
	g.syntactic.nodeOf = append(g.syntactic.nodeOf, syntacticNode)
	g.entitySentence = append(g.entitySentence, sentence)
	g.entityWords = append(g.entityWords, words)
	return number
}

func order(a, b Days) int {
	switch {
	case !a.Anchored || !b.Anchored:
		return unordered
	case a.Last < b.First:
		return before
	case a.First > b.Last:
		return after
	case a == b:
		return simultaneous
	}
	return unordered
}

// nodeFeatures returns the input of each graph. A sentence is the mean of its
// words, a passage the mean of its sentences, and a creation time its passage.
func (g *Graphs) nodeFeatures(t *nn.Tape, words *nn.Tensor) [graphCount]*nn.Tensor {
	sentences := t.Mean(words, g.sentenceWords)
	syntactic := t.Stack(words, sentences, t.Mean(sentences, g.passageSentences))
	nodes := make([]nn.Run, g.time.nodes)
	for e, run := range g.entityWords {
		if nodes[e] = run; g.entitySentence[e] == noSentence {
			nodes[e] = nn.Run{Lo: g.syntactic.nodeOf[e], Hi: g.syntactic.nodeOf[e] + 1}
		}
	}
	return [...]*nn.Tensor{syntactic, t.Mean(syntactic, nodes)}
}
