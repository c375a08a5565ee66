// Package pairs is the task verification: telling whether two samples match. The
// samples are vectors, or photographs of faces that a front end turns into them.
package pairs

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/experiments/internal/dataset"
	"github.com/highorder/highorder/experiments/internal/method"
	"github.com/highorder/highorder/experiments/internal/protocol"
	"github.com/highorder/highorder/experiments/internal/result"
	"github.com/highorder/highorder/experiments/internal/runner"
	"github.com/highorder/highorder/experiments/internal/work"
)

// Task implements runner.Task.
type Task struct{}

// Info implements runner.Task.
func (Task) Info() config.TaskInfo {
	return config.TaskInfo{
		Name: config.Verification, Metric: "accuracy", Noun: "accuracy", Caption: "Test accuracy",
		Others: []string{"auc", "eer"}, Figures: []string{"roc", "det", "cmc"}, Pairs: true,
	}
}

// AddTo gives a model the feature steps that its config leaves out.
func (Task) AddTo(c *config.Catalog) {
	c.CheckFeatures = func(format config.Settings, steps []config.Settings) error {
		before, _ := method.SplitAuto(steps)
		if slices.ContainsFunc(before, func(s config.Settings) bool { return s.Kind() == "auto" }) {
			return errors.New("auto can only be the last feature step; move it there")
		}
		return checkFaceSteps(format, steps)
	}
	c.CompleteFeatures = func(format config.Settings, s config.Setup, omitted config.Omitted) []config.Settings {
		if _, faces := format.(dataset.Faces); omitted.Features {
			return method.DefaultFeatures(s.Params, faces, omitted.Params)
		}
		return method.CompleteFeatures(s.Params, s.Features)
	}
}

// Open implements runner.Task.
func (Task) Open(ctx context.Context, d config.Dataset, env runner.Env) (runner.Data, error) {
	if format, ok := d.Format.(dataset.Faces); ok {
		return openFaces(ctx, d.ID, format, env)
	}
	collection, c, err := runner.Load(ctx, env, d.Format.(dataset.Verification).Load, func(c *dataset.Collection) string { return c.Checksum })
	if err != nil {
		return runner.Data{}, err
	}
	rows, cols := c.Samples.Rows, c.Samples.Cols
	bytes := 4 * float64(rows) * float64(cols)
	ownBytes, folds := 0.0, 0
	if c.Division != nil { // Each run has its own copy of the samples.
		ownBytes, folds = bytes, len(c.Division.Folds)
	}
	divide := func(ctx context.Context, run runner.Run, scope *work.Scope) (runner.Split, error) {
		trial := work.From(collection, func(_ context.Context, c *dataset.Collection) (*protocol.Trial, error) {
			t, err := protocol.Draw(c, run.Number, run.SplitStream())
			if err == nil && run.ValidationOnly {
				t = t.WithoutTest()
			}
			return t, err
		})
		s := &split{run: run, trial: trial, shared: map[string]fitted{}}
		s.start = func(_ *protocol.Trial, _ []int, spec runner.Spec) start {
			return start{
				samples: work.From(trial, func(_ context.Context, t *protocol.Trial) (prepared, error) {
					t, _, err := t.FirstPairs(spec.TrainPairs, spec.OtherPairs)
					if err != nil {
						return prepared{}, err
					}
					return prepared{trial: t, Inputs: t.Inputs(), input: method.Input{Layout: t.Layout}}, nil
				}),
				rows: rows, cols: cols, steps: spec.Features,
				work: runner.Work{Needs: []runner.Need{{Node: collection, Bytes: bytes}, {Node: trial, Bytes: ownBytes}}},
			}
		}
		return s.open(ctx, scope)
	}
	return runner.Data{About: result.Data{Origin: c.Origin, Note: c.Note, Checksum: c.Checksum}, Folds: folds, Split: divide}, nil
}

// split is one run. Its methods share the trial, and those that list the same steps share features.
type split struct {
	run   runner.Run
	trial *work.Value[*protocol.Trial]
	// start takes the trial as the method sees it, and the places of its training samples.
	start  func(t *protocol.Trial, kept []int, spec runner.Spec) start
	shared map[string]fitted
}

// start is the samples that feature steps begin from.
type start struct {
	samples    *work.Value[prepared]
	rows, cols int
	// steps are those that remain, and work has what making the samples needs.
	steps []config.Settings
	work  runner.Work
}

// fitted is a start, and its samples after all the steps.
type fitted struct {
	start
	done *work.Value[prepared]
}

// prepared is what a method may see of a trial, and how its samples were made.
type prepared struct {
	protocol.Inputs
	trial *protocol.Trial
	input method.Input
	made  method.SavedFeatures
	// chosen has the steps that stand for auto, if that was asked for.
	chosen []result.Choice
}

func (s *split) open(ctx context.Context, scope *work.Scope) (runner.Split, error) {
	t, err := work.Get(ctx, scope, s.trial)
	if err != nil {
		return runner.Split{}, err
	}
	return runner.Split{CSV: t.SplitsCSV(), Work: func(_ context.Context, spec runner.Spec) (runner.Work, error) { return s.work(t, spec) }}, nil
}

func (s *split) work(t *protocol.Trial, spec runner.Spec) (runner.Work, error) {
	exam, err := newExam(t, spec, s.run)
	if err != nil {
		return runner.Work{}, err
	}
	if fuser, ok := spec.Params.(method.Fuser); ok {
		return fusionWork(fuser, s.trial, exam, spec.Save), nil
	}
	name := fmt.Sprint(spec.TrainPairs, spec.OtherPairs, spec.Save, config.Canonical(spec.Features...))
	f, known := s.shared[name]
	if !known {
		narrow, kept, err := t.FirstPairs(spec.TrainPairs, spec.OtherPairs)
		if err != nil {
			return runner.Work{}, err
		}
		f.start = s.start(narrow, kept, spec)
		f.done = work.From(f.samples, func(ctx context.Context, p prepared) (prepared, error) {
			return p.transformed(ctx, spec.Features, len(spec.Features)-len(f.steps), s.run)
		})
		s.shared[name] = f
	}
	w, memory := f.work, method.Estimate(config.Setup{Features: f.steps, Params: spec.Params}, f.rows, f.cols)
	w.Needs, w.Bytes = append(slices.Clip(w.Needs), runner.Need{Node: f.done, Bytes: memory.Features, Making: memory.Fitting}), memory.Training+exam.bytes
	if len(spec.Features) > 0 {
		w.Group = name
	}
	w.Do = func(ctx context.Context, session method.Session, _ []result.Job) (runner.Outcome, error) {
		p, err := f.done.Get(ctx)
		if err != nil {
			return runner.Outcome{}, err
		}
		return p.verify(ctx, spec.Setup, exam, session)
	}
	return w, nil
}

// transformed fits the steps that are not yet done on the training split, and applies them to every
// split. Those that validation data chooses are fitted as if the config had listed them.
func (p prepared) transformed(ctx context.Context, steps []config.Settings, done int, run runner.Run) (prepared, error) {
	if before, auto := method.SplitAuto(steps); auto != nil {
		chosen, err := method.ChooseFeatures(ctx, before[done:], p.Train, p.Validation, run.SharedStream(method.StreamName(steps...)))
		if err != nil {
			return p, fmt.Errorf("choosing the features: %w", err)
		}
		debug.FreeOSMemory() // of the trials, whose gaps are too small for the features
		steps = slices.Concat(before, chosen)
		p.chosen = []result.Choice{{Setting: result.ChosenFeatures, Value: config.StepsText(steps)}}
	}
	chain, err := method.FitFeatures(ctx, steps[done:], p.Train, run.SharedStream(method.StreamName(steps...)))
	if err != nil {
		return p, err
	}
	p.Train.Samples, p.Validation.Samples, p.Test.Samples = chain.Apply(p.Train.Samples), chain.Apply(p.Validation.Samples), chain.Apply(p.Test.Samples)
	p.made.Steps = slices.Concat(p.made.Steps, chain)
	return p, nil
}

func (p prepared) verify(ctx context.Context, setup config.Setup, e exam, s method.Session) (out runner.Outcome, err error) {
	in := p.trial.Inputs() // The job's own pairs and labels, on the shared samples.
	in.Train.Samples, in.Validation.Samples, in.Test.Samples = p.Train.Samples, p.Validation.Samples, p.Test.Samples
	learnt, chosen := method.SavedVerifier{Input: p.input, Rule: method.Rule{Features: p.made}}, slices.Clip(p.chosen)
	var a answers
	if external, ok := setup.Params.(method.ExternalVerifier); ok {
		a, err = e.askExternal(ctx, external, in, s)
	} else if _, auto := method.SplitAuto(setup.Features); auto != nil && auto.Regularise {
		var changes string
		learnt.Rule.Scorer, changes, err = method.FitRegularised(ctx, setup.Params.(method.Verifier), in.Train, in.Validation, s)
		chosen = append(chosen, result.Choice{Setting: result.ChosenParams, Value: changes})
	} else {
		learnt.Rule.Scorer, err = setup.Params.(method.Verifier).Fit(ctx, in.Train, in.Validation, s)
	}
	if err != nil {
		return out, err
	}
	if scorer := learnt.Rule.Scorer; scorer.Score != nil {
		a = e.ask(scorer, in)
	}
	if out, err = e.judge(ctx, p.trial, setup.Params, a, learnt); chosen != nil {
		out.Files = append(out.Files, result.ChosenFile(chosen))
	}
	return out, err
}
