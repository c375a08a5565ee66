package method

import (
	"cmp"
	"context"
	"slices"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/experiments/internal/work"
	"github.com/highorder/highorder/models/chopp"
	"github.com/highorder/highorder/models/crf"
)

// crfSearch fits the terms of a gridCRF on training data, and balances them on
// validation data.
type crfSearch struct {
	pixels   pixelKeys
	contrast crf.Contrast
	grid     grid
	// shape is nil for a row with no prior on shape, and prior with it.
	prior, shape *work.Value[*chopp.Potential]
	temperature  float64
	rounds       int
}

func (c crfSearch) check() error { return cmp.Or(c.pixels.check(), c.grid.check()) }

// stage shares the search among the rows that have these settings.
func (c crfSearch) stage(s *Stages, settings config.Settings) (model *work.Value[*gridCRF], needs []work.Node) {
	pixels := c.pixels.stage(s)
	needs = []work.Node{s.examples, pixels}
	if c.shape != nil {
		needs = append(needs, c.prior, c.shape)
	}
	model = s.crfs.Share(config.Canonical(settings), func(ctx context.Context) (*gridCRF, error) {
		examples, err := s.examples.Get(ctx)
		if err != nil {
			return nil, err
		}
		m := gridCRF{contrast: c.contrast, rounds: c.rounds}
		if m.pixels, err = pixels.Get(ctx); err != nil {
			return nil, err
		}
		if c.shape != nil {
			if err := c.addShape(ctx, &m); err != nil {
				return nil, err
			}
		}
		return c.choose(ctx, m, examples)
	}, needs...)
	return model, slices.Concat(needs, []work.Node{model})
}

// fitting is that of a row which ends with the search.
func (c crfSearch) fitting(s *Stages, settings config.Settings) Fitting {
	model, needs := c.stage(s, settings)
	return Fitting{Needs: needs, Fit: func(ctx context.Context, _ Session) (Labeller, error) { return model.Get(ctx) }}
}

func (c crfSearch) addShape(ctx context.Context, m *gridCRF) (err error) {
	if m.prior, err = c.prior.Get(ctx); err != nil {
		return err
	}
	learnt, err := c.shape.Get(ctx)
	if err != nil {
		return err
	}
	if learnt.W.Rows > 0 {
		m.rbm = learnt
	}
	shape := *learnt
	shape.Temperature, m.shape = c.temperature, &shape
	return nil
}

// choose takes a model whose terms have no weights yet.
func (c crfSearch) choose(ctx context.Context, unweighed gridCRF, e Examples) (*gridCRF, error) {
	with := func(b balance) *gridCRF {
		m := unweighed
		if m.balance = b; m.shape != nil {
			m.prior, m.shape = m.prior.Scaled(b.weight), m.shape.Scaled(b.weight)
		}
		return &m
	}
	evidence, err := mapEach(ctx, e.Validation.Images, unweighed.evidence)
	if err != nil {
		return nil, err
	}
	b, err := c.grid.best(ctx, func(b balance) float64 { return with(b).meanIOU(evidence, e.Validation.Masks) })
	if err != nil {
		return nil, err
	}
	m := with(b)
	m.chosen = []Choice{{"offset", b.offset}, {"smoothness", b.smoothness}, {"weight", b.weight}}
	return m, nil
}
