package fetch

import (
	"path"
	"slices"
	"strings"

	"thence/internal/lab/corpus"
)

// A source says where a corpus comes from, and what must arrive.
type source struct {
	name            string
	needs           string // the corpus that holds its text, if another does
	credit, licence string
	repo, commit    string // on GitHub
	parts           []part
	pin             pin
	gzipped         bool // its reader takes gzipped copies of the files too
}

// A part is some files of a repository, and their folder within the data folder.
type part struct {
	pattern string // as for path.Match
	folder  string
}

// parts returns a part for each of the named files in a folder of a repository.
func parts(from, to string, names ...string) []part {
	all := make([]part, len(names))
	for i, name := range names {
		all[i] = part{path.Join(from, name), to}
	}
	return all
}

// xmlFolders returns a part for the XML files in each of the named folders within one of a repository.
func xmlFolders(from, to string, names ...string) []part {
	all := make([]part, len(names))
	for i, name := range names {
		all[i] = part{path.Join(from, name, "*.xml"), path.Join(to, name)}
	}
	return all
}

func qaTempEvalParts() (all []part) {
	for _, folder := range corpus.QATempEvalFolders() {
		from, to := path.Join("data/SemEval2015-Task5-QATempEval/test-tools-and-data", folder), path.Join("qa-tempeval", folder)
		all = append(all, part{from + "/question-set-old.txt", to}, part{from + "/question-events/*.tml", to + "/question-events"})
	}
	return all
}

// needsArchive reports whether only the repository itself can list the files.
func (s source) needsArchive() bool {
	return slices.ContainsFunc(s.parts, func(p part) bool { return strings.Contains(p.pattern, "*") })
}

// place returns where a file of the repository belongs in the data folder.
// Like the readers, it passes over hidden files.
func (s source) place(file string) (local string, ok bool) {
	for _, p := range s.parts {
		if match, _ := path.Match(p.pattern, file); match && !isHidden(file) {
			return path.Join(p.folder, path.Base(file)), true
		}
	}
	return "", false
}

func isHidden(file string) bool { return strings.HasPrefix(path.Base(file), ".") }

func sources() []source {
	const (
		notStated      = "not stated"
		newsLicence    = "not stated; the articles are their publishers'"
		tempEvalCredit = "the organisers of SemEval-2013 Task 1 (UzZaman et al. 2013)"
		tddCredit      = "Naik, Breitfeller and Rosé (2019)"
	)
	return []source{{
		name: "e3c", repo: "hltfbk/E3C-Corpus", commit: "8196181eac",
		credit: "the European Clinical Case Corpus project (FBK)", licence: "CC BY-NC: for non-commercial use only",
		parts: parts("data_annotation/English/layer1", "e3c-english/layer1", "*.xml"),
		pin:   pin{84, 4_878_250, "b3a1bfd4341a55bb0708d7c441b93d687ee74e19260127453a5433af0180d010"},
	}, {
		name: corpus.ECB, repo: "tommasoc80/EventStoryLine", commit: "46edefee5e",
		credit: "Cybulska and Vossen (2014)", licence: "CC BY 3.0; the articles are their publishers'",
		parts: append(parts("ECB+_LREC2014", corpus.ECB, "ECBplus_coreference_sentences.csv"), xmlFolders("ECB+_LREC2014/ECB+", corpus.ECB+"/ECB+",
			slices.Concat(corpus.ECBTopics(corpus.Train), corpus.ECBTopics(corpus.Dev), corpus.ECBTopics(corpus.Test))...)...),
		pin:     pin{983, 27_137_338, "8adaddc58248974bc2cd155c789bfb8be68a20b48db9e6a16f3e8af89c150dcb"},
		gzipped: true,
	}, {
		name: "eventsmatter", repo: "mnavasloro/legal-llms", commit: "04123d7fa2",
		credit: "Filtz, Navas-Loro, Santos, Polleres and Kirrane (2020), on decisions of the European Court of Human Rights", licence: notStated,
		parts:   xmlFolders("input/original/annotated", "eventsmatter", "train", "dev", "test"),
		pin:     pin{30, 9_056_186, "4ae86fa6f3da10d5e4b540883be0bfc148dfeac22693f376a8e4cf4ef1db8fc8"},
		gzipped: true,
	}, {
		name: "eventstoryline", repo: "tommasoc80/EventStoryLine", commit: "46edefee5e",
		credit: "Caselli and Vossen, on the articles of ECB+", licence: "CC BY 3.0; the articles are their publishers'",
		parts: xmlFolders("annotated_data/v1.5", "eventstoryline/v1.5", corpus.StoryLineTopics()...),
		pin:   pin{258, 9_488_327, "708b58766e2621121cb92b52207c412c63b45af63b7c38c4c9332efd904c6045"},
	}, {
		name: "ewt", repo: "UniversalDependencies/UD_English-EWT", commit: "15d613d844",
		credit: "Stanford University and UD contributors (Silveira et al. 2014)", licence: "CC BY-SA 4.0 (the annotations)",
		parts:   parts("", "ud-english-ewt", "en_ewt-ud-train.conllu", "en_ewt-ud-dev.conllu", "en_ewt-ud-test.conllu"),
		pin:     pin{3, 17_813_085, "cf1a61bf06b4650def46ab49127db9ca7fd673a0fff6f48b2fdabc6f3d9e1491"},
		gzipped: true,
	}, {
		name: "matres", needs: "tempeval3", repo: "qiangning/MATRES", commit: "ccac302b54",
		credit: "Ning, Wu and Roth (2018), with crowd workers", licence: notStated,
		parts: parts("", "matres", "timebank.txt", "aquaint.txt", "platinum.txt"),
		pin:   pin{3, 588_213, "5bec584cbfeda3f876da18fed44a3270af62f61c62c9322a509010d51f90586b"},
	}, {
		name: "meantime", repo: "qiangning/StructTempRel-EMNLP17", commit: "d6518a5a79",
		credit: "the NewsReader project (FBK, VU Amsterdam and the University of the Basque Country, 2015), on Wikinews", licence: "CC BY 4.0",
		parts: xmlFolders("data/meantime_newsreader_english_oct15/intra-doc_annotation", "meantime/intra-doc_annotation", corpus.MEANTIMETopics()...),
		pin:   pin{120, 4_593_636, "e21c835ff0348046cac4dfa78c5e48666e75098a78f7cbc3f3a6a96bcb4c8dc1"},
	}, {
		name: "narrativetime", needs: "tempeval3", repo: "text-machine-lab/nt", commit: "742735e543",
		credit: "Rogers, Karpinska, Gupta, Lialin, Smelkov and Rumshisky", licence: "MIT; the articles are their publishers'",
		parts: parts("corpus/timebank/nt_format", "narrativetime", "tbd_a1_tml.jsonl", "tbd_a2_tml.jsonl"),
		pin:   pin{2, 499_963, "b7b4d785496834800b32b56bb720486af32370ad96813cfd6333048c6b951838"},
	}, {
		name: "pud", repo: "UniversalDependencies/UD_English-PUD", commit: "f16eba4ae7",
		credit: "Google and UD contributors, for the CoNLL 2017 shared task", licence: "CC BY-SA 3.0",
		parts:   parts("", "ud-english-pud", "en_pud-ud-test.conllu"),
		pin:     pin{1, 1_386_858, "9727997c8269436289446fac28606b68a16a5637d21060e03fde1a2c3106d6ec"},
		gzipped: true,
	}, {
		name: "qa-tempeval", repo: "qiangning/StructTempRel-EMNLP17", commit: "d6518a5a79",
		credit: "the organisers of SemEval-2015 Task 5 (Llorens et al. 2015)", licence: notStated,
		parts: qaTempEvalParts(),
		pin:   pin{31, 201_454, "bb6241d911c622e709362424434e3c4ed4efd54fb8454e5bf35fd4753c8984e4"},
	}, {
		name: "silver", repo: "qiangning/StructTempRel-EMNLP17", commit: "d6518a5a79",
		credit: tempEvalCredit + "; the labels are machine-made", licence: newsLicence,
		parts: []part{{"data/TempEval3/Training/TE3-Silver-data-[0-5]/*.tml", "tempeval3/TE3-Silver-data"}},
		pin:   pin{2452, 27_011_051, "306ceb9369fef05c6b5667318c801ca708db2aa7ab29b784678604fcae60a330"},
	}, {
		name: "tbdense", needs: "tempeval3", repo: "paramitamirza/CATENA", commit: "2d82689987",
		credit:  "Cassidy, McDowell, Chambers and Bethard (2014)",
		licence: "none of its own; the authors' repository, nchambers/caevo, has a BSD-style one",
		parts:   parts("data", "timebank-dense", "TimebankDense.T3.txt"),
		pin:     pin{1, 277_638, "ab0e89346eee320573406e97163fbf3149dafeecb69ff4c7ce1afca031a27cf1"},
	}, {
		name: "tddauto", needs: "tempeval3", repo: "aakanksha19/TDDiscourse", commit: "f593085388",
		credit: tddCredit + "; the labels come from a heuristic", licence: notStated,
		parts: parts("TDDAuto", "tddiscourse/TDDAuto", "TDDAutoTrain.tsv", "TDDAutoDev.tsv", "TDDAutoTest.tsv"),
		pin:   pin{3, 1_057_108, "c6e66c4850ab851bfa328e05792ac2ba71d13c625363f6f6eb3516af8d735362"},
	}, {
		name: "tddman", needs: "tempeval3", repo: "aakanksha19/TDDiscourse", commit: "f593085388",
		credit: tddCredit, licence: notStated,
		parts: parts("TDDMan", "tddiscourse/TDDMan", "TDDManTrain.tsv", "TDDManDev.tsv", "TDDManTest.tsv"),
		pin:   pin{3, 183_588, "aa5b539ddd2f9bcbf45f768e84a45372573c955c4c7b293e441ca0c940377f85"},
	}, {
		name: "tdg", repo: "Jryao/temporal_dependency_graphs_crowdsourcing", commit: "8eac7a1813",
		credit: "Yao, Qiu, Min and Xue (2020), with crowd workers, on Wikinews", licence: notStated,
		parts: parts("tdg_data", "tdg", "train.txt", "dev.txt", "test.txt"),
		pin:   pin{3, 1_879_534, "7be042b9d43cf8b618aec986058cb42384b635d77bc8674bbe89586dd694bbc4"},
	}, {
		name: "tempeval3", repo: "qiangning/StructTempRel-EMNLP17", commit: "d6518a5a79",
		credit: tempEvalCredit + ", on TimeBank (Pustejovsky et al. 2003) and AQUAINT", licence: newsLicence,
		parts: []part{
			{"data/TempEval3/Training/TBAQ-cleaned/TimeBank/*.tml", "tempeval3/TBAQ-cleaned/TimeBank"},
			{"data/TempEval3/Training/TBAQ-cleaned/AQUAINT/*.tml", "tempeval3/TBAQ-cleaned/AQUAINT"},
			{"data/TempEval3/Evaluation/te3-platinum/*.tml", "tempeval3/te3-platinum"},
		},
		pin: pin{276, 4_142_612, "6642a59807dbfe026272e7972e94916f34c754d90ccd27a7993012ca589e94a0"},
	}, {
		// The digest of train.json is not known, so users copy that file in.
		name: "torque", repo: "qiangning/TORQUE-dataset", commit: "ab27019cc6",
		credit: "Ning, Wu, Han, Peng, Gardner and Roth (2020), with crowd workers", licence: "Apache-2.0; the passages are their publishers'",
		parts: parts("data", "torque", "dev.json", "test.json", "question_clustering.json"),
		pin:   pin{3, 5_279_273, "01dd9e6c409de6fdad9d1264c781e8566af4f20c8f2f433e583bc38019dde5fc"},
	}, {
		name: "wikinews", repo: "vanatteveldt/wikinews", commit: "347254178b",
		credit: "Wikinews contributors, as collected by Wouter van Atteveldt", licence: "CC BY 2.5",
		parts: parts("data", "wikinews", corpus.WikinewsFiles()...),
		pin:   pin{2, 1_399_053, "1babfcf53a84f9dc7aa86498d7553bcfa85fd007ba28537d47647df5fe79cad4"},
	}, {
		name: "wikiwars", repo: "xszhong/syntime", commit: "1aef302b7d",
		credit: "Mazur and Dale (2010); in TimeML by Zhong, Sun and Cambria (2017)", licence: "CC BY-SA 3.0",
		parts: []part{
			{"syntime/resources/wikiwars/trainingset/tml/*.tml", "wikiwars/trainingset/tml"},
			{"syntime/resources/wikiwars/testset/tml/*.tml", "wikiwars/testset/tml"},
		},
		pin: pin{22, 799_178, "9f9f1bbc0b38c51bde8f94b5f243a15748e27f0115c45e6ca74925e49e02a31b"},
	}}
}
