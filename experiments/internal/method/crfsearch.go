package method

import (
	"cmp"
	"context"
	"fmt"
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
	shareOnce    bool
	// bareStart starts EM at the best labels with no prior on shape.
	bareStart bool
	// nearest, if set, takes the place of the per-pixel prior.
	nearest *work.Value[*nearestMasks]
}

func (c crfSearch) check() error { return cmp.Or(c.pixels.check(), c.grid.check()) }

// stage shares the search among the rows that have these settings.
func (c crfSearch) stage(s *Stages, settings config.Settings) (model *work.Value[*gridCRF], needs []work.Node) {
	pixels := c.pixels.stage(s)
	needs = []work.Node{s.examples, pixels}
	if c.shape != nil {
		needs = append(needs, c.prior, c.shape)
	}
	if c.nearest != nil {
		needs = append(needs, c.nearest)
	}
	model = s.crfs.Share(config.Canonical(settings), func(ctx context.Context) (*gridCRF, error) {
		examples, err := s.examples.Get(ctx)
		if err != nil {
			return nil, err
		}
		m := gridCRF{contrast: c.contrast, rounds: c.rounds, shareOnce: c.shareOnce}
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
	if c.nearest != nil {
		if m.nearest, err = c.nearest.Get(ctx); err != nil {
			return err
		}
	}
	if c.bareStart {
		m.prior = m.prior.Scaled(0)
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

// grid holds the candidates for each number of a balance.
type grid struct{ offsets, smoothness, weights []float64 }

func (g grid) check() error {
	return cmp.Or(checkCandidates("offsets", g.offsets), checkCandidates("smoothness", g.smoothness), checkCandidates("weights", g.weights))
}

// checkCandidates asks for order because a candidate is judged with its neighbours.
func checkCandidates(key string, values []float64) error {
	if len(values) == 0 {
		return fmt.Errorf("%s is empty: list at least one candidate", key)
	}
	for i := 1; i < len(values); i++ {
		if values[i] <= values[i-1] {
			return fmt.Errorf("%s has %v after %v: list the candidates in rising order", key, values[i], values[i-1])
		}
	}
	return nil
}

// best scores every combination, and returns the one with the best neighbourhood.
func (g grid) best(ctx context.Context, score func(balance) float64) (balance, error) {
	var points []balance
	var scores []float64
	for _, weight := range g.weights {
		for _, smoothness := range g.smoothness {
			for _, offset := range g.offsets {
				if err := ctx.Err(); err != nil {
					return balance{}, err
				}
				b := balance{offset, smoothness, weight}
				points, scores = append(points, b), append(scores, score(b))
			}
		}
	}
	return points[peak(scores, len(g.offsets), len(g.smoothness), len(g.weights))], nil
}

// peak returns the index of the highest score after smoothing along each axis,
// the fastest axis first. On a few dozen images, a score that stands out from
// its neighbours is mostly luck.
func peak(scores []float64, axes ...int) int {
	const neighbour = 0.25 // the share of each of the two
	stride := 1
	for _, n := range axes {
		raw := slices.Clone(scores)
		scores = make([]float64, len(raw))
		for i, score := range raw {
			scores[i] = score
			if i/stride%n > 0 {
				scores[i] += float64(neighbour * (raw[i-stride] - score))
			}
			if i/stride%n < n-1 {
				scores[i] += float64(neighbour * (raw[i+stride] - score))
			}
		}
		stride *= n
	}
	return slices.Index(scores, slices.Max(scores))
}
