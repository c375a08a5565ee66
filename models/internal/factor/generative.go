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

type layer int

const (
	layerX layer = iota
	layerY
	layerZ
)

// orders are the six sampling cases of Algorithm 1.
var orders = [...][3]layer{
	{layerX, layerY, layerZ}, {layerX, layerZ, layerY},
	{layerY, layerX, layerZ}, {layerY, layerZ, layerX},
	{layerZ, layerX, layerY}, {layerZ, layerY, layerX},
}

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
	return sgd.Run(ctx, m.generative(sgd.BatchRows(data, t), l, cd, rng), data, t, rng)
}

// generative estimates Eq 16: the data's term less that of a chain which starts at the data.
func (m *Machine) generative(rows int, l Likelihood, cd models.Contrastive, rng *rand.Rand) sgd.Objective {
	grad := zero(m.Shape)
	s := sampler{chain: newChain(m, rows), likelihood: l, meanVisible: cd.MeanVisible, fixedOrder: cd.FixedOrder, rng: rng, noise: dense.NewNoise(rng)}
	allResiduals := models.NewMatrix(rows, m.Inputs)
	return m.objective(grad, func(b sgd.Batch) float64 {
		residual := allResiduals.Slice(0, b.Y.Rows).Data
		copy(residual, b.Y.Data)
		share := 1 / float32(b.X.Rows)

		s.start(b.X, b.Y, b.Class)
		s.meanH()
		s.addGradient(grad, -share)
		for range max(cd.Steps, 1) {
			s.sweep()
		}
		s.addGradient(grad, share)

		dense.Sub(residual, residual, b.Y.Data)
		return float64(dense.Dot(residual, residual)) / float64(len(residual))
	})
}

// sampler moves a chain by Gibbs sampling.
type sampler struct {
	*chain
	likelihood  Likelihood
	meanVisible bool
	fixedOrder  bool
	rng         *rand.Rand
	noise       *dense.Noise
}

// sweep draws h from its means, then x, y and z, and leaves the new means in h.
func (s *sampler) sweep() {
	s.noise.Bernoulli(s.h.Data, s.h.Data)
	s.respondH()
	for _, l := range s.order() {
		switch {
		case l == layerX && s.likelihood == Joint:
			s.meanX()
			s.drawVisible(s.x)
			s.respondX()
		case l == layerY:
			s.meanY()
			s.drawVisible(s.y)
			s.respondY()
		case l == layerZ && s.m.Classes > 1:
			s.drawZ()
			s.respondZ()
		}
	}
	s.meanH()
}

func (s *sampler) order() [3]layer {
	if s.fixedOrder {
		return orders[0]
	}
	return orders[s.rng.IntN(len(orders))]
}

func (s *sampler) drawVisible(mean models.Matrix) {
	switch {
	case s.meanVisible:
	case s.m.Units == models.Binary:
		s.noise.Bernoulli(mean.Data, mean.Data)
	default:
		s.noise.AddNormal(mean.Data, 1)
	}
}

func (s *sampler) drawZ() {
	logits := s.logitsZ()
	for i := range s.z {
		p := logits.Row(i)
		sgd.Softmax(p)
		t := 0
		for u := s.rng.Float32(); t < len(p)-1 && u >= p[t]; t++ {
			u -= p[t]
		}
		s.z[i] = t
	}
}
