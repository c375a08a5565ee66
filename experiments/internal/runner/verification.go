package runner

import (
	"context"
	"fmt"
	"math/rand/v2"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/experiments/internal/dataset"
	"github.com/highorder/highorder/experiments/internal/method"
	"github.com/highorder/highorder/experiments/internal/protocol"
	"github.com/highorder/highorder/experiments/internal/result"
	"github.com/highorder/highorder/experiments/internal/saved"
	"github.com/highorder/highorder/experiments/internal/work"
	"github.com/highorder/highorder/models"
	"github.com/highorder/highorder/models/features"
)

// verification shares a collection among its runs, a run's trial among its
// methods, and features among the methods that list the same steps.
type verification struct {
	seeds      seeds
	about      result.Data
	collection *work.Value[*dataset.Collection]
	trials     work.Table[portion, *protocol.Trial]
	features   work.Table[chain, samples]
	// mostPairs is the largest train_pairs of a planned job.
	mostPairs int
	// rows and cols are the size of the collection's samples.
	rows, cols int
	// divided tells that each run has its own copy of the samples.
	divided bool
}

// portion names a run with its first so many training pairs, or with all if pairs is 0.
type portion struct{ run, pairs int }

// chain names the features of one portion of a run.
type chain struct {
	portion
	steps string
}

// samples holds the features of each split.
type samples struct {
	train, validation, test models.Matrix
	// steps are those that made them.
	steps features.Chain
}

func (r Runner) openVerification(ctx context.Context, d config.Dataset, env dataset.Env, s seeds) (study, error) {
	if format, ok := d.Format.(dataset.Faces); ok {
		return r.openFaces(ctx, d.ID, format, env, s)
	}
	format, ok := d.Format.(dataset.Verification)
	if !ok {
		return nil, fmt.Errorf("the format %s does not suit the task verification", d.Format.Kind())
	}
	v := &verification{seeds: s}
	v.collection = work.NewValue(func(ctx context.Context) (*dataset.Collection, error) {
		c, err := format.Load(ctx, env)
		if err != nil {
			return nil, err
		}
		return c, unchanged(v.about, c.Checksum)
	})
	v.collection.Hold()
	c, err := v.collection.Get(ctx)
	if err != nil {
		return nil, err
	}
	v.rows, v.cols, v.divided = c.Samples.Rows, c.Samples.Cols, c.Division != nil
	v.about = result.Data{ID: d.ID, Origin: result.Origin(c.Origin), Note: c.Note, Checksum: c.Checksum}
	return v, nil
}

func (v *verification) data() result.Data { return v.about }

func (v *verification) close() { v.collection.Release() }

func (v *verification) reseeded(s seeds) study {
	c := *v
	c.seeds = s
	return &c
}

func (v *verification) split(ctx context.Context, run int) ([]byte, error) {
	trial, err := v.trial(run).Get(ctx)
	if err != nil {
		return nil, err
	}
	if v.mostPairs > 0 {
		_, _, err = trial.FirstPairs(v.mostPairs)
	}
	return trial.SplitsCSV(), err
}

func (v *verification) trial(run int) *work.Value[*protocol.Trial] {
	return v.trials.Share(portion{run: run}, func(ctx context.Context) (*protocol.Trial, error) {
		c, err := v.collection.Get(ctx)
		if err != nil {
			return nil, err
		}
		return protocol.Draw(c, v.seeds.split(run))
	}, v.collection)
}

// narrowed is the trial as a method with train_pairs sees it.
func (v *verification) narrowed(p portion) *work.Value[*protocol.Trial] {
	whole := v.trial(p.run)
	if p.pairs == 0 {
		return whole
	}
	return v.trials.Share(p, func(ctx context.Context) (*protocol.Trial, error) {
		t, err := whole.Get(ctx)
		if err == nil {
			t, _, err = t.FirstPairs(p.pairs)
		}
		return t, err
	}, whole)
}

// transformed is a trial's samples after steps that were fitted on its training split.
func (v *verification) transformed(steps []config.Settings, p portion) *work.Value[samples] {
	trial, canonical := v.narrowed(p), config.Canonical(steps...)
	return v.features.Share(chain{p, canonical}, func(ctx context.Context) (samples, error) {
		t, err := trial.Get(ctx)
		if err != nil {
			return samples{}, err
		}
		in := t.Inputs()
		return transform(ctx, steps, t, samples{train: in.Train.Samples, validation: in.Validation.Samples, test: in.Test.Samples}, v.seeds.shared(p.run, canonical))
	}, trial)
}

// transform fits steps on the training split of x, and applies them to every split.
func transform(ctx context.Context, steps []config.Settings, t *protocol.Trial, x samples, rng *rand.Rand) (samples, error) {
	train := t.Inputs().Train
	train.Samples = x.train
	f, err := method.FitFeatures(ctx, steps, train, rng)
	if err != nil {
		return samples{}, err
	}
	return samples{f.Apply(x.train), f.Apply(x.validation), f.Apply(x.test), f}, nil
}

func (v *verification) work(setup config.Setup, run int) computation {
	p := portion{run, setup.TrainPairs}
	v.mostPairs = max(v.mostPairs, p.pairs)
	trial, features := v.narrowed(p), v.transformed(setup.Features, p)
	learnt := &saved.Model{Verifier: &saved.Verifier{}}
	return computation{
		learnt: learnt,
		needs:  []work.Node{trial, features},
		run: func(ctx context.Context, s method.Session) (result.Job, error) {
			t, err := trial.Get(ctx)
			if err != nil {
				return result.Job{}, err
			}
			learnt.Verifier.Input.Layout = t.Layout
			x, err := features.Get(ctx)
			if err != nil {
				return result.Job{}, err
			}
			return verify(ctx, setup.Params, t, x, s, learnt.Verifier)
		},
	}
}

// verify leaves in learnt all but its Input.
func verify(ctx context.Context, model config.Settings, t *protocol.Trial, x samples, s method.Session, learnt *saved.Verifier) (result.Job, error) {
	if external, ok := model.(method.ExternalVerifier); ok {
		return verifyExternally(ctx, external, t, x, s.Rand)
	}
	verifier, ok := model.(method.Verifier)
	if !ok {
		return result.Job{}, fmt.Errorf("the model %s does not suit the task verification", model.Kind())
	}
	in := t.Inputs()
	in.Train.Samples, in.Validation.Samples, in.Test.Samples = x.train, x.validation, x.test
	scorer, err := verifier.Fit(ctx, in.Train, in.Validation, s)
	if err != nil {
		return result.Job{}, err
	}
	validation := scorer.Score(in.Validation.Pairs)
	job, err := judge(t, validation, scorer.Score(in.Test))
	if err == nil {
		learnt.Rule, learnt.Threshold = saved.Rule{Features: saved.Features{Steps: x.steps}, Scorer: scorer}, t.Threshold(validation)
	}
	return job, err
}

func judge(t *protocol.Trial, validation, test []float64) (result.Job, error) {
	o, err := t.Evaluate(validation, test)
	if err != nil {
		return result.Job{}, err
	}
	return result.Job{Scores: o.ScoresCSV, Metrics: []result.Metric{
		{Name: "accuracy", Value: o.Accuracy},
		{Name: "auc", Value: o.AUC},
		{Name: "eer", Value: o.EER},
		{Name: "validation_accuracy", Value: o.ValidationAccuracy},
	}}, nil
}
