package runner

import (
	"context"
	"encoding/hex"
	"fmt"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/experiments/internal/dataset"
	"github.com/highorder/highorder/experiments/internal/method"
	"github.com/highorder/highorder/experiments/internal/protocol"
	"github.com/highorder/highorder/experiments/internal/result"
	"github.com/highorder/highorder/experiments/internal/spectrum"
	"github.com/highorder/highorder/experiments/internal/work"
	"github.com/highorder/highorder/models"
)

// filters generates random dots for each run, and shares them among its methods.
type filters struct {
	seeds  seeds
	dots   *dataset.Dots
	trials work.Table[int, *protocol.DotTrial]
}

func openFilters(_ context.Context, d config.Dataset, _ dataset.Env, s seeds) (study, error) {
	dots, ok := d.Format.(*dataset.Dots)
	if !ok {
		return nil, fmt.Errorf("the format %s does not suit the task filters; use dots", d.Format.Kind())
	}
	return &filters{seeds: s, dots: dots}, nil
}

// data takes its checksum from the settings, which with the seed decide every pixel.
func (f *filters) data() result.Data {
	checksum := hex.EncodeToString(digest(config.Canonical(f.dots)))
	return result.Data{ID: f.seeds.dataset, Origin: result.Synthetic, Note: f.dots.Note(), Checksum: checksum}
}

func (*filters) close() {}

func (f *filters) reseeded(s seeds) study {
	c := *f
	c.seeds = s
	return &c
}

func (f *filters) split(context.Context, int) ([]byte, error) {
	return protocol.DotSplitsCSV(f.dots), nil
}

func (f *filters) work(setup config.Setup, run int) computation {
	trial := f.trials.Share(run, func(ctx context.Context) (*protocol.DotTrial, error) {
		return protocol.DrawDots(ctx, f.dots, f.seeds.split(run))
	})
	return computation{
		needs: []work.Node{trial},
		run: func(ctx context.Context, s method.Session) (result.Job, error) {
			t, err := trial.Get(ctx)
			if err != nil {
				return result.Job{}, err
			}
			return f.learn(ctx, setup, t, s)
		},
	}
}

func (f *filters) learn(ctx context.Context, setup config.Setup, t *protocol.DotTrial, s method.Session) (result.Job, error) {
	learner, ok := setup.Params.(method.FilterLearner)
	if !ok {
		return result.Job{}, fmt.Errorf("the model %s does not suit the task filters", setup.Params.Kind())
	}
	in := t.Inputs()
	untrained, model, err := learner.FitFilters(ctx, in.Train, in.Validation, len(f.dots.Classes), s)
	if err != nil {
		return result.Job{}, err
	}
	o, err := t.Evaluate(model.Posterior(in.Validation.Pairs), model.Posterior(in.Test))
	if err != nil {
		return result.Job{}, err
	}
	side := f.dots.Size
	measure := func(x, y models.Matrix) spectrum.Summary { return spectrum.Summarise(spectrum.Measure(side, x, y)) }
	x, y := model.Filters()
	return result.Job{
		Scores: o.ScoresCSV,
		Metrics: append(filterMetrics(measure(untrained.Filters()), measure(x, y)),
			result.Metric{Name: "accuracy", Value: o.Accuracy},
			result.Metric{Name: "validation_accuracy", Value: o.ValidationAccuracy}),
		Files: []result.File{result.TilesFile(result.FiltersX, side, side, x), result.TilesFile(result.FiltersY, side, side, y)},
	}, nil
}

// filterMetrics leaves out the shares of phases if no pair has one.
func filterMetrics(untrained, trained spectrum.Summary) []result.Metric {
	metrics := []result.Metric{
		{Name: result.Cartesian, Value: trained.Cartesian},
		{Name: result.CartesianUntrained, Value: untrained.Cartesian},
		{Name: result.Angular, Value: trained.Angular},
		{Name: result.AngularUntrained, Value: untrained.Angular},
		{Name: result.PhasePairs, Value: trained.Phased},
	}
	if trained.Phased == 0 {
		return metrics
	}
	for bin, share := range trained.Histogram {
		metrics = append(metrics, result.Metric{Name: result.PhaseBin(bin*spectrum.BinDegrees, (bin+1)*spectrum.BinDegrees), Value: share})
	}
	return append(metrics,
		result.Metric{Name: result.PhaseQuadrature, Value: trained.Quadrature()},
		result.Metric{Name: result.PhaseAligned, Value: trained.Aligned()})
}
