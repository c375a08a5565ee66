package runner

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/experiments/internal/dataset"
	"github.com/highorder/highorder/experiments/internal/protocol"
	"github.com/highorder/highorder/experiments/internal/result"
	"github.com/highorder/highorder/experiments/internal/work"
)

// Candidate is one setting of a method to try on a data set.
type Candidate struct {
	Dataset string
	Method  config.Method
	// Label tells its jobs from those of the method's other candidates.
	Label string
}

// Rehearsal is a Plan whose jobs never see a test split. They train just as
// they would in a run, and are shown validation data in its place.
type Rehearsal struct {
	*Plan
	jobs [][]*job // by candidate, then run
}

// rehearser is a study that can do without its test splits.
type rehearser interface {
	// dropTests must come before any work is planned.
	dropTests(runs int)
}

// Rehearse plans each candidate on every run of e. The members of a fusion
// keep the settings that e gives them. Errors are as for Plan.
func (r Runner) Rehearse(ctx context.Context, e *config.Experiment, candidates []Candidate) (*Rehearsal, error) {
	r.Build.Code += " rehearsal" // A run must never take these jobs for its own.
	r.Data.Log = func(line string) { fmt.Fprintf(r.Log, "%s: %s\n", e.Name, line) }
	h := &Rehearsal{Plan: &Plan{runner: r, name: e.Name}, jobs: make([][]*job, len(candidates))}
	for _, d := range e.Datasets {
		if !slices.ContainsFunc(candidates, func(c Candidate) bool { return c.Dataset == d.ID }) {
			continue
		}
		if err := h.add(ctx, e, d, candidates); err != nil {
			return nil, fmt.Errorf("%s: data set %s: %w", e.Name, d.ID, err)
		}
	}
	return h, nil
}

func (h *Rehearsal) add(ctx context.Context, e *config.Experiment, d config.Dataset, candidates []Candidate) error {
	r, seeds := h.runner, seeds{base: e.Seed, dataset: d.ID}
	open, err := r.taskOf(e)
	if err != nil {
		return err
	}
	study, err := open(ctx, d, r.Data, seeds)
	if missing, ok := errors.AsType[*dataset.MissingError](err); ok {
		r.Data.Log(fmt.Sprintf("%s is not tuned: %v", d.ID, missing))
		return nil
	}
	if err != nil {
		return err
	}
	defer study.close()
	blind, ok := study.(rehearser)
	if !ok {
		return fmt.Errorf("the task %s cannot be tuned", e.Task)
	}
	for _, c := range candidates {
		if c.Dataset != d.ID {
			continue
		}
		if err := checkRoom(study, e, d.ID, []config.Method{c.Method}); err != nil {
			return err
		}
	}
	blind.dropTests(e.Runs)
	for run := 1; run <= e.Runs; run++ {
		planned := runPlan{Runner: r, experiment: e, dataset: d, study: study, seeds: seeds, run: run}
		for i, c := range candidates {
			if c.Dataset == d.ID {
				j := planned.job(c.Method)
				j.variant, h.jobs[i] = c.Label, append(h.jobs[i], j)
			}
		}
		h.Plan.jobs = append(h.Plan.jobs, planned.jobs...)
		if _, err := study.split(ctx, run); err != nil {
			return err
		}
	}
	return nil
}

// Outcomes returns a candidate's jobs by run, or none if its data is missing.
func (h *Rehearsal) Outcomes(candidate int) []result.Job {
	var outcomes []result.Job
	for _, j := range h.jobs[candidate] {
		outcomes = append(outcomes, j.Job)
	}
	return outcomes
}

func (v *verification) dropTests(runs int) {
	var blind work.Table[portion, *protocol.Trial]
	for run := 1; run <= runs; run++ {
		derive(&blind, portion{run: run}, v.trial(run), (*protocol.Trial).Rehearsal)
	}
	v.trials = blind
}

func (g *segmentation) dropTests(runs int) {
	var blind work.Table[int, *protocol.SceneTrial]
	for run := 1; run <= runs; run++ {
		derive(&blind, run, g.trial(run), (*protocol.SceneTrial).Rehearsal)
	}
	g.trials = blind
}

func (f *faces) dropTests(int) { f.rehearsing = true }

// derive fills a key of the table with a function of another value.
func derive[K comparable, V any](table *work.Table[K, V], key K, from *work.Value[V], change func(V) V) {
	table.Share(key, func(ctx context.Context) (V, error) {
		v, err := from.Get(ctx)
		if err != nil {
			return v, err
		}
		return change(v), nil
	}, from)
}
