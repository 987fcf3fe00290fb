package train

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"thence/internal/lab/corpus"
	"thence/internal/model"
	"thence/internal/model/mulco"
)

func (r *Recipe) validate() error {
	t, w, m, d := r.Training, r.Loss, r.MulCo, r.Distillation
	rules := []struct {
		holds bool
		want  string
	}{
		{r.Task == taskPipeline || r.Task == taskPairs || r.Task == taskQuestions || r.Task == taskMerging || r.readsChronologies(), `task must be "pipeline", "pairs", "questions", "chronology", "phrases", "forms" or "merging"`},
		{r.Task != taskPairs || r.From == "", `from needs task = "pipeline" or "questions"`},
		{!r.adapts() || r.Encoder.LoRARank > 0, "an adapter leaves its model's weights as they are, so it needs encoder.lora_rank"},
		{r.Task == taskPairs || !m.Method.HasTeacher(), fmt.Sprintf(`the method %s needs task = "pairs"`, m.Method)},
		{r.Task != taskPipeline || r.Selection.Corpus == "", `selection.corpus needs task = "pairs" or "questions"`},
		{r.Task == taskPairs || t.MinDistance == 0 && t.MaxDistance < 0, `training.min_distance and max_distance need task = "pairs"`},
		{r.Task != taskPairs || m.Method == mulco.TextOnly || r.Encoder.Features == model.Pretrained, `task = "pairs" encodes few sentences in a step, so its graphs need encoder.features = "pretrained"`},
		{t.MinDistance >= 0 && (t.MaxDistance == -1 || t.MaxDistance >= t.MinDistance), "training.min_distance must be from 0 to max_distance, or that be -1"},
		{r.Selection.Checks > 0, "selection.checks must be positive"},
		{(r.Encoder.Name == "") != (r.From == ""), "encoder.name must name a Hugging Face model or a folder, unless from names a model to refine"},
		{min(r.Encoder.FreezeLayers, r.Encoder.LoRARank) >= 0, "encoder.freeze_layers and lora_rank must not be negative"},
		{slices.Contains([]string{embeddingsDense, embeddingsSparse, embeddingsFrozen}, r.Encoder.Embeddings), `encoder.embeddings must be "dense", "sparse" or "frozen"`},
		{r.Tagger.Size > 0, "tagger.size must be positive"},
		{max(r.Tagger.Size, r.Encoder.LoRARank, m.GraphSize, m.Hidden, m.Interaction, d.Size, d.Projection, d.Pairs) <= maxWidth, fmt.Sprint("no size of a layer, nor distillation.pairs, may be over ", maxWidth)},
		{max(m.GraphLayers, d.Hops) <= maxDepth, fmt.Sprint("mulco.graph_layers and distillation.hops may be at most ", maxDepth)},
		{r.Tagger.Dropout >= 0 && r.Tagger.Dropout < 1, "tagger.dropout must be at least 0 and less than 1"},
		{min(w.Trees, w.Events, w.Times, w.Start, w.Dense, w.Discourse, w.TimeML, w.Own, w.Distillation) >= 0, "no weight under [loss] may be negative"},
		{min(t.StepTokens, t.PassageTokens, t.BundleSize) > 0, "training.step_tokens, passage_tokens and bundle_size must be positive"},
		{min(t.EncoderRate, t.HeadRate, t.LayerDecay) > 0, "training.encoder_rate, head_rate and layer_decay must be positive"},
		{min(t.WeightDecay, t.Clip) >= 0, "training.weight_decay and clip must not be negative"},
		{t.Warmup >= 0 && t.Warmup < 1, "training.warmup must be at least 0 and less than 1"},
		{t.Schedule == "linear" || t.Schedule == "constant", `training.schedule must be "linear" or "constant"`},
		{r.Output.CheckpointSteps > 0, "output.checkpoint_steps must be positive"},
		{len(r.Data) > 0, "there is no [data.NAME] table"},
	}
	for _, rule := range rules {
		if !rule.holds {
			return errors.New(rule.want)
		}
	}
	if err := r.MulCo.Validate(); err != nil {
		return fmt.Errorf("mulco: %w", err)
	}
	if err := r.Distillation.Validate(); err != nil {
		return fmt.Errorf("distillation: %w", err)
	}
	if err := r.TDN.Validate(); err != nil {
		return fmt.Errorf("tdn: %w", err)
	}
	for _, name := range slices.Sorted(maps.Keys(r.Data)) {
		if r.Data[name].OwnTrees && (r.From == "" || r.adapts()) {
			return fmt.Errorf("data.%s: own_trees needs a trained model, named by from", name)
		}
		if s := r.Data[name]; r.Task != taskPipeline && s.SkipLinks {
			return fmt.Errorf(`data.%s: skip_links needs task = "pipeline"`, name)
		} else if r.Task == taskPairs && (s.Until > 0 || s.Teacher != "") {
			return fmt.Errorf(`data.%s: until and teacher need task = "pipeline" or "questions"`, name)
		}
		if err := r.Data[name].validate(r.Task); err != nil {
			return fmt.Errorf("data.%s: %w", name, err)
		}
	}
	if r.Task == taskMerging {
		return r.validateMerging()
	}
	if r.readsChronologies() {
		return r.validateChronology()
	}
	return r.validateQuestions()
}

// validateQuestions keeps TORQUE to the task that reads it, and apart from pairs.
func (r *Recipe) validateQuestions() error {
	var names []string
	taught := false
	for _, s := range r.Data {
		if s.Teacher == "" || s.isTORQUE() { // A teacher is asked about any other text.
			names = append(names, s.Corpora...)
		}
		taught = taught || s.Teacher != "" && r.Task == taskQuestions
	}
	if r.Selection.Corpus != "" {
		names = append(names, r.Selection.Corpus)
	}
	asks := slices.Contains(names, corpus.TORQUE)
	learns := slices.ContainsFunc(slices.Collect(maps.Values(r.Data)), Source.isTORQUE)
	switch {
	case asks && r.Task != taskQuestions:
		return errors.New(`the corpus torque holds questions, and needs task = "questions"`)
	case asks && len(slices.Compact(names)) > 1:
		return errors.New("TDN learns either questions or pairs, so torque goes with no other corpus, unless that has a teacher")
	case !learns && (taught || r.adapts()):
		return errors.New("a teacher of questions, and an adapter for the model named by from, need the corpus torque")
	}
	return nil
}

func (r *Recipe) readsChronologies() bool {
	return r.Task == taskChronology || r.Task == taskPhrases || r.Task == taskForms
}

func (r *Recipe) validateChronology() error {
	sources := slices.Collect(maps.Values(r.Data))
	switch {
	case r.From == "" || r.Memory.GPU:
		return fmt.Errorf("task = %q needs from to name the model that it is for, and runs on the processor only", r.Task)
	case len(sources) > 1 || !slices.Equal(sources[0].Corpora, []string{chronologies}) || !slices.Contains([]string{"", chronologies}, r.Selection.Corpus):
		return fmt.Errorf("task = %q learns from the corpus chronologies alone", r.Task)
	case r.Task == taskForms:
		if err := r.Forms.Validate(); err != nil {
			return fmt.Errorf("forms: %w", err)
		}
		return nil
	case r.Task == taskPhrases:
		if err := r.Matcher.Validate(); err != nil {
			return fmt.Errorf("matcher: %w", err)
		}
		return nil
	}
	if err := r.Chronology.Validate(); err != nil {
		return fmt.Errorf("chronology: %w", err)
	}
	return nil
}

// These only keep a slip of the finger from filling the memory.
const (
	maxEpochs = 10_000
	maxWidth  = 4096
	maxDepth  = 16
)

func (s Source) validate(task string) error {
	known := corpus.Names()
	switch task {
	case taskChronology, taskPhrases, taskForms:
		known = []string{chronologies}
	case taskMerging:
		known = []string{corpus.ECB, chronologies}
	}
	for _, name := range s.Corpora {
		if !slices.Contains(known, name) && !corpus.IsOwn(name) {
			return fmt.Errorf("unknown corpus %q: choose from %s, or give the path of a folder, such as ./my-corpus", name, strings.Join(known, ", "))
		}
	}
	switch {
	case len(s.Corpora) == 0:
		return errors.New("corpora must name at least one corpus")
	case !(s.Epochs > 0 && s.Epochs <= maxEpochs):
		return fmt.Errorf("epochs must be positive, and at most %d", maxEpochs)
	case s.TextOnly && (s.Teacher == "" || s.isTORQUE()):
		return errors.New("text_only needs a teacher to label the text, and a corpus other than torque")
	case !(s.Share >= 0 && s.Share <= 1) || s.Share > 0 && task != taskChronology:
		return errors.New(`share must be from 0 to 1, and needs task = "chronology"`)
	case !(s.Until >= 0 && s.Until <= 1):
		return errors.New("until must be from 0 to 1")
	}
	return nil
}
