package happening

import (
	"os"
	"strconv"
)

// These are the chances from which a verdict counts. All were chosen on dev.
var (
	sureMention  = tune("mention", 0.3) // it is a happening, and so has a line
	sureNotable  = tune("notable", 0.2) // that it is key, from which the line is shown by default
	sureKey      = tune("key", 0.5)
	sureSame     = tune("same", 0.5)
	sureIdentity = tune("identity", 0.7)
	sureDate     = tune("date", 0.55)
	sureBound    = tune("bound", 0.8)
	// likelyDate is the chance from which a date guides the order, though it is not reported.
	likelyDate = tune("likely", 0.3)
	// doubtedTie is the chance below which the network overrules grammar's date for a happening.
	doubtedTie = tune("veto", 0.25)
	sureName   = tune("name", 0.55)
	sureSource = tune("source", 0.5)
)

func tune(name string, v float64) float64 {
	if x, err := strconv.ParseFloat(os.Getenv("TUNE_"+name), 64); err == nil {
		return x
	}
	return v
}
