package method

import (
	"context"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/models"
	"github.com/highorder/highorder/models/gbm"
)

// mapping is the Gated RBM or the MorphBM. They differ only in the likelihood
// that they fit, and train on the matched pairs alone.
type mapping struct {
	verifying
	Gating   gating      `yaml:",inline"`
	Learning contrastive `yaml:",inline"`
	Score    string      `yaml:"score" check:"oneof=compatibility reconstruction"`
	joint    bool
}

func newGatedRBM() config.Settings { return newMapping(false) }
func newMorphBM() config.Settings  { return newMapping(true) }

func newMapping(joint bool) *mapping {
	return &mapping{Gating: defaultGating(), Learning: defaultContrastive(20), Score: "compatibility", joint: joint}
}

func (m *mapping) Kind() string {
	if m.joint {
		return "morphbm"
	}
	return "gated-rbm"
}

func (m *mapping) needsLength() bool { return m.Gating.needsLength() }

func (m *mapping) values(inputs float64) float64 { return m.Gating.values(inputs) }

func (g gating) mappingConfig(inputs int) gbm.Config {
	return gbm.Config{
		Inputs: inputs, Factors: g.Factors, Hidden: g.Hidden, Tied: g.Tied, Units: g.units(),
		InitScale: g.InitScale, InitCoupling: g.InitCoupling,
	}
}

func (m *mapping) Fit(ctx context.Context, train, validation models.Labelled, s Session) (Scorer, error) {
	model, err := gbm.New(m.Gating.mappingConfig(train.Samples.Cols), s.Rand)
	if err != nil {
		return Scorer{}, err
	}
	epochs := newSelector(validation, s, m.Learning.Descent.Epochs, func() Scorer { return mappingScorer(m.Score, m.Gating, model.Clone()) })
	fit := model.FitConditional
	if m.joint {
		fit = model.FitJoint
	}
	return epochs.result(fit(ctx, train.OfClass(models.Matched), m.Learning.options(), m.Learning.Descent.training(epochs.candidate), s.Rand))
}

func mappingScorer(kind string, g gating, m *gbm.Model) Scorer {
	score := m.Compatibility
	if kind == "reconstruction" {
		score = m.Reconstruction
	}
	return Scorer{score, func(w *writer) scorerPart {
		return scorerPart{Kind: kind, Binary: g.units() == models.Binary, Arrays: w.parameters(m)}
	}}
}

func (*mapping) readScorer(r *reader, p scorerPart, inputs int) Scorer {
	if p.Kind != "compatibility" && p.Kind != "reconstruction" {
		return Scorer{}
	}
	g := r.gating(p.Arrays, inputs)
	if p.Binary {
		g.Visible = "binary"
	}
	return mappingScorer(p.Kind, g, restore(r, p.Arrays, gbm.New, g.mappingConfig(inputs)))
}
