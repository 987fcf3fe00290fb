package train

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"thence/internal/nn"
	"thence/internal/progress"
)

// A Record is how a run went.
type Record struct {
	Curve []Check `json:"curve,omitempty"`
	// Seconds is the processor time of its steps and checks, over all cores.
	Seconds float64 `json:"cpu_seconds,omitempty"`
	// GPU names the one that it ran on, if any.
	GPU string `json:"gpu,omitempty"`
}

// A Check is a score on dev. The last phase is the one that trains the model.
type Check struct {
	Phase int     `json:"phase"`
	Step  int     `json:"step"` // how many were done in the phase
	Score float64 `json:"score"`
}

// fewSteps is half of the shortest run in results/.
const fewSteps = 100

// loop takes the steps that the folder's checkpoint lacks.
func (r *run) loop(ctx context.Context) error {
	if err := r.resume(); err != nil {
		return err
	}
	r.GPU = cmp.Or(r.gpu, r.GPU)
	phases, steps := r.course.size()
	s, total := r.recipe.Training, phases*steps
	schedule := nn.Schedule{Steps: steps, Warmup: int(s.Warmup * float64(steps)), Decay: s.Schedule == "linear"}
	if r.done = min(r.done, total); r.done > 0 {
		say(r.log, "resuming after step %d of %d", r.done, total)
	}
	if steps < fewSteps {
		say(r.log, "warning: the run ends after step %d, which is too soon to learn much: give it more data or epochs, or a lower training.step_tokens", steps)
	}
	bar := progress.New(r.log, "training", int64(total))
	defer bar.Close()
	bar.Set(int64(r.done), "")
	for r.done < total {
		phase, step, began := r.done/steps, r.done%steps, cpuTime()
		if err := r.step(phase, step, schedule.At(step)); err != nil {
			return fmt.Errorf("step %d: %w: try lower rates", r.done+1, err)
		}
		// A check that was cut short would be missing when the run resumes.
		if err := r.choose(context.WithoutCancel(ctx), phase, step+1, steps); err != nil {
			return err
		}
		r.done++
		r.Seconds += (cpuTime() - began).Seconds()
		bar.Set(int64(r.done), r.status(total))
		stopping := ctx.Err() != nil && r.done < total
		if stopping || r.done == total || r.done%r.recipe.Output.CheckpointSteps == 0 {
			if err := r.checkpoint(); err != nil {
				return err
			}
		}
		if stopping {
			return fmt.Errorf("%w after step %d of %d: the same command goes on from there", context.Cause(ctx), r.done, total)
		}
	}
	return nil
}

func (r *run) status(total int) string {
	status := fmt.Sprintf("step %d/%d %v", r.done, total, r.losses)
	if len(r.Curve) > 0 {
		status += fmt.Sprintf(" dev %.1f", r.Curve[len(r.Curve)-1].Score)
	}
	return status
}

func (r *run) step(phase, step int, rateFraction float64) error {
	rng := rand.New(rand.NewPCG(^r.recipe.Seed, uint64(r.done)))
	t := nn.NewTape(nn.Mode{
		Threads: r.threads, Learn: true, Dropout: true, Seed: rng.Uint64(),
		BFloat16: r.recipe.Training.BFloat16, Recompute: r.recipe.Memory.Recompute,
	})
	defer t.Release()
	r.course.teach(t, phase, step, rng)
	return r.optimiser.Step(rateFraction)
}

// choose checks the model if that is due after so many of a phase's steps, and
// ends the phase in the first of its best states.
func (r *run) choose(ctx context.Context, phase, done, steps int) error {
	checks := min(r.recipe.Selection.Checks, steps)
	if r.recipe.Selection.Corpus == "" || done*checks/steps == (done-1)*checks/steps {
		return nil
	}
	score, err := r.course.check(ctx, phase)
	if err != nil {
		return err
	}
	if !slices.ContainsFunc(r.Curve, func(c Check) bool { return c.Phase == phase && c.Score >= score }) {
		r.best = r.optimiser.Snapshot()
	}
	r.Curve = append(r.Curve, Check{phase, done, score})
	if done == steps {
		err, r.best = r.optimiser.Return(r.best), nil
	}
	return err
}
