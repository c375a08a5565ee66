package factor

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/highorder/highorder/internal/dense"
	"github.com/highorder/highorder/models"
	"github.com/highorder/highorder/models/internal/sgd"
)

// Likelihood is the distribution that contrastive divergence fits.
type Likelihood int

// The likelihoods.
const (
	// Joint is p(x, y, z) (Eq 15).
	Joint Likelihood = iota
	// GivenX is p(y, z | x): x stays clamped in the negative phase.
	GivenX
)

// FitGenerative runs Algorithm 1. The likelihood itself is intractable, so the
// loss that it reports is the mean squared error of y's reconstruction.
func (m *Machine) FitGenerative(ctx context.Context, data models.Labelled, l Likelihood, cd models.Contrastive, t models.Training, rng *rand.Rand) error {
	if err := sgd.Check(data, m.Inputs, m.Classes, t); err != nil {
		return err
	}
	if m.Units == models.Binary {
		if low, high := slices.Min(data.Samples.Data), slices.Max(data.Samples.Data); low < 0 || high > 1 {
			return fmt.Errorf("binary units need inputs from 0 to 1, and these range from %.3g to %.3g: use Gaussian units", low, high)
		}
	}
	return sgd.Run(ctx, m.generative(zero(m.Shape), sgd.BatchRows(data, t), l, cd, rng), data, t, rng)
}

// generative estimates Eq 16: the data's term less that of a chain which starts at the data.
func (m *Machine) generative(grad *Machine, rows int, l Likelihood, cd models.Contrastive, rng *rand.Rand) sgd.Objective {
	data := newChain(m, rows)
	model, s := data.sibling(), newSampler(m, rows, l, cd, rng)
	model.x, model.y, model.z = models.NewMatrix(rows, m.Inputs), models.NewMatrix(rows, m.Inputs), make([]int, rows)
	residuals := models.NewMatrix(rows, m.Inputs)
	sweep, last := 0, max(cd.Steps, 1)-1
	blocks := &sgd.Blocks{Size: block, Work: m.Factors * (6*m.Inputs + 5*m.Hidden), Do: func(b sgd.Block) {
		if last > 0 {
			b.Scratch = b.From // the responses must last until the next sweep
		}
		data, model := data.block(b), model.block(b)
		meanH := model.h
		if sweep == 0 {
			data.respondX()
			data.respondY()
			data.meanH()
			data.completeOthers()
			meanH = data.h
			copy(model.z, data.z)
		}
		if s.sweep(&model, meanH, b); sweep == last {
			model.completeOthers()
			dense.Sub(own(residuals, b).Data, data.y.Data, model.y.Data)
		}
	}}
	return sgd.Objective{Parts: m.energyGradient(grad, data, model), Draw: s.draw, Forward: func(b sgd.Batch) float64 {
		n := b.X.Rows
		data.x, data.y, data.z, model.z = b.X, b.Y, b.Class, model.z[:n]
		if l == GivenX {
			model.x = b.X
		}
		data.scale, model.scale = -1/float32(n), 1/float32(n)
		for sweep = range last + 1 {
			if sweep > 0 {
				s.draw(n)
			}
			blocks.Run(n)
		}
		residual := residuals.Slice(0, n).Data
		return float64(dense.Dot(residual, residual)) / float64(len(residual))
	}}
}

// energyGradient sums ∂(−E)/∂θ over the states of the chains, each times its scale.
// They must share their weights, and have complete others.
func (m *Machine) energyGradient(grad *Machine, chains ...*chain) []sgd.Part {
	w := chains[0].weights
	learner := func(l layer) *sgd.Layer {
		learner := m.learner(grad, l, w[l].forth, w[l].back)
		for _, c := range chains {
			learner.Terms = append(learner.Terms, func() (float32, models.Matrix, models.Matrix) {
				units := [...]models.Matrix{layerX: c.x, layerY: c.y, layerH: c.h}[l]
				return c.scale, units.Slice(0, len(c.z)), c.others[l].Slice(0, len(c.z))
			})
		}
		return learner
	}
	parts := append(learner(layerH).Parts(), m.visibleParts(learner(layerX), learner(layerY))...)
	if m.Classes == 1 {
		return parts
	}
	return append(parts, m.classPart(grad, func() {
		for _, c := range chains {
			for i, t := range c.z {
				dense.Axpy(grad.Wz.Row(t), c.scale, c.others[layerZ].Row(i))
				grad.D[t] += c.scale
			}
		}
	}, func() { w[layerZ].renew(m.Classes) }))
}
