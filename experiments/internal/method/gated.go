package method

import (
	"context"
	"fmt"
	"math/rand/v2"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/models"
	"github.com/highorder/highorder/models/chbm"
)

func (g gating) gatedConfig(inputs, classes int) chbm.GatedConfig {
	return chbm.GatedConfig{
		Inputs: inputs, Classes: classes, Factors: g.Factors, Hidden: g.Hidden, Tied: g.Tied, Units: g.units(),
		InitScale: g.InitScale, InitCoupling: g.InitCoupling,
	}
}

// start returns the untrained model for these pairs.
func (g gating) start(train models.Pairs, classes int, balance float64, rng *rand.Rand) (*chbm.Gated, error) {
	c := g.gatedConfig(train.Samples.Cols, classes)
	c.InitBalance = balance
	model, err := chbm.NewGated(c, rng)
	if err == nil && g.InitCentred {
		model.Centre(train)
	}
	return model, err
}

// scorer takes a copy, which further training does not change.
func (g gating) scorer(m *chbm.Gated) Scorer {
	return unordered(parameterScorer("gated-chbm", m.Clone()), g.Tied || g.Ordered)
}

// gatedGen is the Gated CHBM trained by Algorithm 1.
type gatedGen struct {
	verifying
	deciding `yaml:",inline"`
	Gating   gating      `yaml:",inline"`
	Learning contrastive `yaml:",inline"`
}

func newGatedGen() config.Settings {
	return &gatedGen{deciding: defaultDeciding(), Gating: defaultGating(), Learning: defaultContrastive(20)}
}

func (*gatedGen) Kind() string { return "gated-chbm-gen" }

func (m *gatedGen) needsLength() bool { return m.Gating.needsLength() }

func (m *gatedGen) values(inputs float64) float64 { return m.Gating.values(inputs) }

func (m *gatedGen) variants(inputs int) []Verifier {
	return []Verifier{variant(m, func(v *gatedGen) {
		v.Gating.startAtCosine(inputs, 0.25)
		v.Learning.Descent.gently(2, 0.00002)
	}), m}
}

func (m *gatedGen) Fit(ctx context.Context, train, validation models.Labelled, s Session) (Scorer, error) {
	model, err := m.Gating.start(train.Pairs, 2, 0, s.Rand)
	if err != nil {
		return Scorer{}, err
	}
	epochs := newSelector(m, validation, s, m.Learning.Descent.Epochs, func() Scorer { return m.Gating.scorer(model) })
	return epochs.result(model.FitGenerative(ctx, train, m.Learning.options(), m.Learning.Descent.training(m.Gating.Ordered, epochs.candidate), s.Rand))
}

// gatedDis is the Gated CHBM pre-trained by Algorithm 1, then trained on Eq 17.
type gatedDis struct {
	verifying
	deciding `yaml:",inline"`
	Gating   gating      `yaml:",inline"`
	Descent  descent     `yaml:",inline"`
	Pretrain contrastive `yaml:"pretrain"`
}

func newGatedDis() config.Settings {
	return &gatedDis{deciding: defaultDeciding(), Gating: defaultGating(), Descent: defaultDescent(20, 0.01), Pretrain: defaultContrastive(1)}
}

func (*gatedDis) Kind() string { return "gated-chbm-dis" }

func (m *gatedDis) needsLength() bool { return m.Gating.needsLength() }

func (m *gatedDis) values(inputs float64) float64 { return m.Gating.values(inputs) }

func (m *gatedDis) variants(inputs int) (all []Verifier) {
	for _, rate := range []float64{0.00002, 0.0005} {
		all = append(all, variant(m, func(v *gatedDis) {
			v.Gating.startAtCosine(inputs, 0.5)
			v.Descent.gently(3, rate)
			v.Pretrain.Descent.Epochs = 0
		}))
	}
	return append(all,
		variant(m, func(v *gatedDis) { v.Descent.InputNoise = 0.3 }),
		// Where a match is a transformation and no likeness, each side needs filters of its own.
		variant(m, func(v *gatedDis) { v.Gating.Tied, v.Descent.InputNoise, v.Descent.LearningRate = false, 0.6, 0.005 }))
}

func (m *gatedDis) Fit(ctx context.Context, train, validation models.Labelled, s Session) (Scorer, error) {
	model, err := m.Gating.start(train.Pairs, 2, 0, s.Rand)
	if err != nil {
		return Scorer{}, err
	}
	epochs := newSelector(m, validation, s, m.Pretrain.Descent.Epochs+m.Descent.Epochs, func() Scorer { return m.Gating.scorer(model) })
	if err := model.FitGenerative(ctx, train, m.Pretrain.options(), m.Pretrain.Descent.training(m.Gating.Ordered, epochs.warmUp), s.Rand); err != nil {
		return Scorer{}, fmt.Errorf("pre-training: %w", err)
	}
	return epochs.result(model.FitDiscriminative(ctx, train, m.Descent.training(m.Gating.Ordered, epochs.candidate), s.Rand))
}

func (*gatedGen) readScorer(r *reader, p scorerPart, inputs int) Scorer {
	if p.Kind != "gated-chbm" {
		return Scorer{}
	}
	g := r.gating(p.Arrays, inputs)
	return parameterScorer(p.Kind, restore(r, p.Arrays, chbm.NewGated, g.gatedConfig(inputs, 2)))
}

func (*gatedDis) readScorer(r *reader, p scorerPart, inputs int) Scorer {
	return new(gatedGen).readScorer(r, p, inputs)
}
