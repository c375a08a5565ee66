// Package tosses is a toy task: calling the tosses of a bent coin.
package tosses

import (
	"context"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/experiments/internal/method"
	"github.com/highorder/highorder/experiments/internal/result"
	"github.com/highorder/highorder/experiments/internal/runner"
	"github.com/highorder/highorder/experiments/internal/work"
)

type coin struct {
	Heads float64 `yaml:"heads" check:"min=0,max=1"`
}

type caller struct{}

func (*coin) Kind() string   { return "coin" }
func (*caller) Kind() string { return "heads" }

// Task implements runner.Task.
type Task struct{}

// Info implements runner.Task.
func (Task) Info() config.TaskInfo {
	return config.TaskInfo{Name: "tosses", Metric: "hits", Noun: "hits", Caption: "Share of right calls"}
}

// AddTo implements runner.Cataloguer.
func (Task) AddTo(c *config.Catalog) {
	c.Formats = append(c.Formats, func() config.Settings { return &coin{Heads: 0.5} })
	c.Models = append(c.Models, func() config.Settings { return new(caller) })
}

// Open implements runner.Task.
func (Task) Open(_ context.Context, d config.Dataset, _ runner.Env) (runner.Data, error) {
	split := func(_ context.Context, run runner.Run, _ *work.Scope) (runner.Split, error) {
		toss := func(context.Context, method.Session, []result.Job) (out runner.Outcome, _ error) {
			rng, hits := run.SplitStream(), 0.0
			for range 10000 {
				if rng.Float64() < d.Format.(*coin).Heads {
					hits++
				}
			}
			out.Metrics = []result.Metric{{Name: "hits", Value: hits / 10000}}
			return out, nil
		}
		return runner.Split{Work: func(context.Context, runner.Spec) (runner.Work, error) { return runner.Work{Do: toss}, nil }}, nil
	}
	return runner.Data{About: result.Data{Origin: result.Synthetic, Checksum: config.Canonical(d.Format)}, Split: split}, nil
}
