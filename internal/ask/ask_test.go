package ask

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"thence/document"
	"thence/internal/read/timex"
	"thence/internal/solve/chronology"
)

type asked struct{ question, gist, says string }

func check(t *testing.T, text *Text, cases []asked) {
	t.Helper()
	for _, c := range cases {
		if a := answer(t, text, c.question); gist(a) != c.gist || !strings.Contains(a.Text, c.says) || a.Question != c.question {
			t.Errorf("%s\n got %s: %s\nwant %s: …%s…", c.question, gist(a), a.Text, c.gist, c.says)
		}
	}
}

func TestListsAroundAnEvent(t *testing.T) {
	check(t, depot(Options{}), []asked{
		{"What happened before the fire?", "events bought", "Novak bought petrol (before 2024-07-03, according to prosecutors)."},
		{"What happened prior to the blaze?", "events bought", `Before "The fire at the depot" (2024-07-03):`},
		{"Before the death, what happened?", "events bought", ""},
		{"According to Novak, the owner, what happened before the fire?", "events bought", "according to prosecutors"},
		{"What happened in the wake of the fire?", "events inquiry hired? arrested hired?", "After "},
		{"What started before the death?", "events fire bought", ""},
		{"What happened during the fire?", "events died", ""},
		{"What happened after the fire?", "events inquiry hired? arrested hired?", "4 happenings, the nearest"},
		{"What ended before the arrest?", "events died fire bought hired? hired?", ""},
		{"What was going on while police arrested Novak?", "events inquiry?", "probably: The inquiry"},
		{"What happened right before the arrest?", "events died fire bought", "Right before"},
		{"What happened right after the lawyer was hired?", "events hired? arrested?", "probably: Novak hired a detective"},
		{"What happened right before the fire?", "events bought", ""},
		{"What will happen after the arrest?", "events appear", "planned"},
		{"What might happen after the arrest?", "events sue? appear", "hypothetical"},
		{"What did not happen after the arrest?", "events resist", "did not happen"},
		{"What happened between the purchase and the inquiry?", "events fire died", ""},
		{"What happened after the purchase but before the inquiry?", "events fire died", " and before "},
		{"What happened to the owner?", "events hired sue", `About "owner", 2 happenings`},
		{"What did the owner do after the fire?", "events hired?", "lawyer"},
		{"What happened before the purchase?", "unknown", "tells of nothing that happened before"},
		{"What happened after the scandal?", "events hired? arrested?", "not found as an event"},
	})
}

func TestListsByStatusAndDate(t *testing.T) {
	check(t, depot(Options{}), []asked{
		{"What has already finished?", "events bought fire died hired hired arrested", ""},
		{"What has started but has not finished?", "events inquiry", ""},
		{"What is still ongoing?", "events inquiry", ""},
		{"What will happen in the future?", "events appear", ""},
		{"What happened first?", "events bought?", ""},
		{"What happened last?", "events arrested?", ""},
		{"What happened in July?", "events fire died", "In July (2024-07)"},
		{"What happened yesterday?", "events arrested", "2024-09-11"},
		{"What happened on Wednesday?", "events arrested", ""},
		{"What happened before August?", "events died fire bought", ""},
		{"What has happened since September?", "events arrested", ""},
		{"What happened from 1 July to 3 July?", "events fire died", ""},
		{"What was going on in September?", "events inquiry? arrested", ""},
		{"What happened 70 days after the fire?", "events arrested", ""},
		{"What happened the day before the arrest?", "unknown", "nothing that happened the day before"},
		{"Give me the events before the fire", "events bought", ""},
		{"What happened on the day of the death?", "events fire died", ""},
		{"What happened within 10 days after the death?", "events fire died", ""},
		{"What happened in March?", "unknown", "nothing that happened in March (2024-03)"},
	})
}

func TestWhenAndHowLong(t *testing.T) {
	check(t, depot(Options{}), []asked{
		{"When was the arrest?", "date arrested", "2024-09-11: Police arrested Novak."},
		{"In what month will he appear?", "date appear", "2024-10: He will appear in court (planned)."},
		{"When will Novak appear in court?", "date appear", "2024-10"},
		{"When did Novak buy petrol?", "date bought", "Before 2024-07-03, and the text says no more"},
		{"When was the lawyer hired?", "unknown hired", "gives no date for: The owner hired a lawyer"},
		{"When was the hiring?", "unknown hired hired", "Or you may mean"},
		{"When was the second hiring?", "unknown hired", "detective"},
		{"When was the suspect arrested?", "date arrested", "2024-09-11"},
		{"When was the owner arrested?", "date arrested", " 2024-09-11: Police arrested Novak"},
		{"How many times was he arrested?", "unknown", "not a question about time"},
		{"When did he resist?", "unknown resist", "did not happen"},
		{"When did the fire end?", "unknown fire", "does not say"},
		{"When was Smith arrested?", "unknown", `does not mention "Smith"`},
		{"When was Nowak arrested?", "date arrested", "Police arrested Novak"},
		{"When was Novka arrested?", "date arrested", "Police arrested Novak"},
		{"When was Novack arrested?", "date arrested", "Police arrested Novak"},
		{"When was Nowack arrested?", "unknown", `does not mention "Nowack"`},
		{"How long after the fire was the arrest?", "date fire arrested", "70 days"},
		{"How many days passed between the fire and the arrest?", "date fire arrested", "70 days"},
		{"How long ago was the arrest?", "date arrested", "1 day before the date of writing"},
		{"How long after the fire was the lawyer hired?", "unknown fire hired", "does not say"},
		{"How long did the fire last?", "unknown fire", "does not say how long"},
	})
}

func TestYesAndNo(t *testing.T) {
	check(t, depot(Options{}), []asked{
		{"Did Novak buy petrol?", "yes bought", "according to prosecutors"},
		{"According to prosecutors, did Novak buy petrol?", "yes bought", ""},
		{"Did he resist?", "no resist", ""},
		{"Did he appear in court?", "no appear", "Not yet"},
		{"Will he appear in court?", "yes appear", "planned"},
		{"Did the owner sue?", "unknown sue", "only as possible"},
		{"Is the inquiry over?", "no inquiry", "ongoing"},
		{"Did Novak buy diesel?", "unknown bought", "does not say so"},
		{"Was the owner arrested?", "unknown arrested", "does not say so"},
		{"Was the police arrested?", "unknown arrested", "does not say so"},
		{"Did the purchase happen before the arrest?", "yes bought arrested", ""},
		{"Did the arrest after the fire happen before the court appearance?", "yes arrested appear", ""},
		{"Did the arrest happen before the purchase?", "no bought arrested", "comes after"},
		{"Did the death happen during the fire?", "yes fire died", ""},
		{"Did the arrest happen during the fire?", "no fire arrested", ""},
		{"Was the lawyer hired before the detective was hired?", "yes hired hired", "Probably yes"},
		{"Was the arrest in September?", "yes arrested", ""},
		{"Was the inquiry in September?", "unknown inquiry", "does not say"},
		{"Did the fire end after July?", "unknown fire", "does not say"},
		{"Was the arrest within 90 days of the fire?", "yes arrested", ""},
		{"Was the arrest within 30 days of the fire?", "no arrested", ""},
		{"Was the arrest in July?", "no arrested", ""},
		{"Was the lawyer hired in August?", "unknown hired", "does not say"},
		{"Which came first, the arrest or the fire?", "events fire", ""},
		{"Which came last, the arrest or the fire?", "events arrested", ""},
		{"Was the arrest before or after the death?", "events died", ""},
		{"Did the arrest or the hiring come first?", "events hired", "Probably"},
	})
}

func TestQuestionsThatGetNoAnswer(t *testing.T) {
	check(t, depot(Options{}), []asked{
		{"What happened after the wedding?", "unknown", `the words "the wedding"`},
		{"What did the mayor do after the fire?", "unknown", `does not mention "mayor"`},
		{"What happened before it?", "unknown", "which event"},
		{"What happened before?", "unknown", "which event"},
		{"Why did Novak buy petrol?", "unknown", "not a question about time"},
		{"What is the capital of France?", "unknown", "not a question about time"},
		{"???", "unknown", "not a question about time"},
	})
}

func TestTimesWithoutADateOfWriting(t *testing.T) {
	doc := story("The talks collapsed on Tuesday. The mill closed in March 1990. The mill reopened in March 1994.", "",
		[]string{"collapsed|The talks collapsed|happened", "closed|The mill closed|happened|1990-03-01|1990-03-31", "reopened|The mill reopened|happened|1994-03-01|1994-03-31"},
		[]int{1, 2, 3}, relation("t1", document.Includes, "e1", 0.95))
	check(t, ready(Options{}, doc), []asked{
		{"What happened on Tuesday?", "events collapsed", ""},
		{"When was the collapse?", "date collapsed", `"Tuesday", which the text does not tie to the calendar`},
		{"What happened in March?", "events closed reopened", "(1990-03, 1994-03)"},
		{"What happened yesterday?", "unknown", "no date of writing"},
	})
}

func TestStartsAndEnds(t *testing.T) {
	doc := story("The strike began. The talks collapsed. The strike ended. The mill reopened. The fever lasted three days.", "", []string{
		"strike|The strike|happened", "began|The strike began|happened|2024-05-01|2024-05-01", "collapsed|The talks collapsed|happened",
		"ended|The strike ended|happened|2024-05-04|2024-05-04", "reopened|The mill reopened|happened", "fever|The fever|happened",
	}, []int{1, 2, 3, 4, 5, 6})
	check(t, ready(Options{}, doc), []asked{
		{"When did the strike end?", "date ended", "2024-05-04"},
		{"How long did the strike last?", "date began ended", "3 days"},
		{"When did the fever start?", "unknown fever", "no date"},
		{"Is the strike over?", "yes ended", ""},
		{"What happened during the strike?", "events collapsed?", ""},
		{"What ended on 4 May?", "events ended", ""},
		{"What happened after the strike?", "events reopened? fever?", ""},
		{"How long did the fever last?", "date fever", "Three days"},
	})
}

func TestGapsWithNoCalendar(t *testing.T) {
	doc := story("Novak bought petrol a week before the fire. On day 3 he was treated. On day 6 he recovered.", "", []string{
		"bought|Novak bought petrol|happened", "fire|The fire|happened", "treated|He was treated|happened", "recovered|He recovered|happened",
	}, []int{1, 2, 3, 4})
	for i, day := range map[int]int64{2: 3, 3: 6} {
		doc.Events[i].Offset = document.Offset{Label: fmt.Sprint("day ", day), Origin: "admission", Earliest: day, Latest: day, Unit: document.Day}
	}
	doc.ReadDates()
	doc.Lines = chronology.Lines(doc)
	check(t, ready(Options{}, doc), []asked{
		{"How long before the fire did Novak buy petrol?", "date bought fire", "week"},
		{"How long from the treatment to his recovery?", "date treated recovered", "3 days"},
		{"When did he recover?", "date recovered", "ay 6"},
	})
}

func TestOnlyTheSentencesOfAnAnswerAreParsed(t *testing.T) {
	doc, parsed := *diary(300, Options{}).doc, 0
	doc.Sentences = nil
	text := ready(Options{Reader: &fakeReader{}, Parse: func(s document.Sentence) {
		for i := range s {
			tag(&s[i], i)
		}
		parsed++
	}}, &doc)
	if a := answer(t, text, "What happened before the shop burned?"); len(a.Lines) != 299 || parsed > 2 {
		t.Errorf("%d sentences were parsed for: %s", parsed, a.Text)
	}
}

func TestZonesCompareAsInstants(t *testing.T) {
	doc := story("The server crashed. The pager sounded.", "", []string{
		"crashed|The server crashed|happened|2024-03-05T10:00:00+02:00|2024-03-05T10:00:59+02:00",
		"sounded|The pager sounded|happened|2024-03-05T08:30:00Z|2024-03-05T08:30:59Z",
	}, []int{1, 2})
	check(t, ready(Options{}, doc), []asked{
		{"Did the crash happen before the pager sounded?", "yes crashed sounded", ""},
		{"How long was it between the crash and the sounding?", "date crashed sounded", "30 minutes"},
	})
}

func TestDistanceIsNoFinerThanTheDates(t *testing.T) {
	for _, c := range [][3]string{
		{"2024-09-11", "2024-09-09", "2 days"},
		{"2024-09-11", "2024-09-11", "less than one day"},
		{"2024-09-11", "2024-07", "42 to 72 days"},
		{"2024-09-11", "2024-09", "up to 19 days"},
		{"2024-03", "2023-01", "about 14 months"},
		{"1906-04-19", "1895", "about 11 years"},
		{"2024-03-05T10:05", "2024-03-05T09:02", "1 hour 3 minutes"},
		{"2024-03-06T10:05:30", "2024-03-05T10:05:29", "1 day 1 second"},
		{"2024-03-05T10:05:30", "2024-03-05T10:05", "less than one minute"},
		{"2024", "1066", "about 958 years"},
	} {
		a, _ := timex.Bounds(c[0])
		b, _ := timex.Bounds(c[1])
		if _, got := distance(a, b); got != c[2] {
			t.Errorf("from %s to %s: got %q, want %q", c[1], c[0], got, c[2])
		}
	}
}

func TestCheck(t *testing.T) {
	for want, questions := range map[string][]string{
		"no question": nil, "question 2 is empty": {"When?", " \n"}, "UTF-8": {"\xff"},
		"limit of 500 characters": {strings.Repeat("é", MaxLength+1)}, "limit of 200": make([]string, MaxQuestions+1),
	} {
		if err := Check(questions); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if err := Check([]string{strings.Repeat("é", MaxLength)}); err != nil {
		t.Error(err)
	}
}

// diary has one dated event a day, and a fire on the last.
func diary(days int, opts Options) *Text {
	var text strings.Builder
	var events []string
	var timeline []int
	for i := range days {
		day, word := time.Date(1990, 1, 1+i, 0, 0, 0, 0, time.UTC).Format(time.DateOnly), choose(i == days-1, "burned", "opened")
		fmt.Fprintf(&text, "The shop %s on %s. ", word, day)
		events, timeline = append(events, fmt.Sprintf("%s|The shop %s|happened|%s|%s", word, word, day, day)), append(timeline, i+1)
	}
	doc := story(text.String(), "", events, timeline)
	return ready(opts, doc)
}

func TestALongListKeepsTheNearest(t *testing.T) {
	a := answer(t, diary(maxFindings+4, Options{}), "What happened before the fire?")
	if len(a.Events) != maxFindings || a.Omitted != 3 || a.Events[0].ID != "e503" || len(a.Lines) != maxFindings || a.Lines[0].Sources[0].Event.ID != "e4" {
		t.Errorf("got %d events from %s, %d omitted: %s", len(a.Events), a.Events[0].ID, a.Omitted, a.Text)
	}
}

func TestAnyJumbleOfWordsGetsAnAnswer(t *testing.T) {
	words := strings.Fields(`what which when how long many days did was the fire arrest before after between and or first
		last , July from to ago right day since at same time of over not in`)
	text, random := depot(Options{Reader: &fakeReader{}}), rand.New(rand.NewPCG(1, 2))
	for range 300 {
		question := []string{"What", "Which", "When", "How long", "How many days", "Did", "Before", "In", "What happened"}[random.IntN(9)]
		for range random.IntN(7) {
			question += " " + words[random.IntN(len(words))]
		}
		if a := answer(t, text, question); a.Text == "" || a.Kind == document.AnswerEvents && len(a.Events) == 0 {
			t.Fatalf("%s: %+v", question, a)
		}
	}
}

func FuzzAnswer(f *testing.F) {
	for _, q := range []string{"Which came first or", "How long after", "When, what", "what between and", "Did or before or after", "How many days", "since when"} {
		f.Add(q)
	}
	empty := story("", "", nil, nil)
	texts := []*Text{depot(Options{Reader: &fakeReader{}}), asPassage(depot(Options{Reader: &fakeReader{}})), ready(Options{}), ready(Options{Reader: &fakeReader{}}, empty)}
	f.Fuzz(func(t *testing.T, question string) {
		for _, text := range texts {
			if Check([]string{question}) == nil && answer(t, text, question).Text == "" {
				t.Error("the answer has no line")
			}
		}
	})
}

func BenchmarkAnswer(b *testing.B) {
	for _, days := range []int{1000, 10000} {
		text := diary(days, Options{})
		for _, question := range []string{"What happened right before the fire?", "What happened on Monday?"} {
			b.Run(fmt.Sprint(days, " ", question), func(b *testing.B) {
				for b.Loop() {
					answer(b, text, question)
				}
			})
		}
	}
}

func TestWhatDidNotHappen(t *testing.T) {
	doc := story("Moss did not appear in court on 5 May. The workers did not strike for three days. The pump did not fail. Corvane sued on 9 May.", "2023-09-01", []string{
		"appear|Moss did not appear in court|negated|2023-05-05|2023-05-05", "strike|The workers did not strike|negated",
		"fail|The pump did not fail|negated", "sued|Corvane sued|happened|2023-05-09|2023-05-09",
	}, []int{1, 2, 3, 4})
	check(t, ready(Options{}, doc), []asked{
		{"Did Moss appear in court?", "no appear", ""},
		{"Did Moss fail to appear in court?", "yes appear", ""},
		{"When did Moss fail to appear?", "date appear", "2023-05-05"},
		{"Did Moss refuse to appear in court?", "unknown appear", "says only"},
		{"Did Moss miss court?", "unknown appear", ""},
		{"Did the pump fail?", "no fail", ""},
		{"How long ago did Moss appear in court?", "unknown appear", "says otherwise"},
		{"How long did the workers strike?", "unknown strike", "says otherwise"},
	})
}

func TestTheSameLineIsNoRival(t *testing.T) {
	const sent = "forwarded|Chris forwarded the order|happened|2000-08-29|2000-08-29"
	doc := story("Chris forwarded the order. Chris forwarded the order.", "", []string{sent, sent}, []int{1, 2})
	check(t, ready(Options{}, doc), []asked{{"When was the order forwarded?", "date forwarded", "2000-08-29"}})
}

func TestADeniedLapseIsNone(t *testing.T) {
	doc := story("Moss did not fail to appear.", "", []string{"appear|Moss did not fail to appear|negated"}, []int{1})
	check(t, ready(Options{}, doc), []asked{{"Did Moss fail to appear?", "no appear", ""}})
}
