package corpus

import (
	"slices"
	"testing"

	"thence/internal/files/timeml"
)

func TestQATempEvalKeepsItsQueriesAndNamesBadRows(t *testing.T) {
	files := map[string]string{}
	for _, folder := range QATempEvalFolders() {
		files["qa-tempeval/"+folder+"/question-events/fire.tml"] = fireArticle
		files["qa-tempeval/"+folder+"/question-set-old.txt"] = "1|fire.tml|IS e1 BEFORE e2|Was it?|yes\r\n\n2|fire.tml|IS t1 AFTER t0|Was it?|no\n" +
			"3|fire.tml|IS e1 BEFORE e9|?|no\n4|other.tml|IS e1 BEFORE e2|?|no\n5|fire.tml|IS e1 NEAR e2|?|no\n6|fire.tml|IS e1 BEFORE e2|?|maybe\n7"
	}
	set := mustLoad(t, writeFiles(t, files), "qa-tempeval", Test)
	want := []Query{{timeml.Link{From: "e1", To: "e2", Type: "BEFORE"}, true}, {timeml.Link{From: "t1", To: "t0", Type: "AFTER"}, false}}
	if d := set.Documents[2]; !slices.Equal(d.Queries, want) || d.HasEvents || len(set.Skipped) != 15 || set.Skipped[0].Line != 4 {
		t.Errorf("got the queries %v, and skipped %v", d.Queries, set.Skipped)
	}
}
