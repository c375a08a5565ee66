package factor

import (
	"slices"

	"github.com/highorder/highorder/internal/dense"
	"github.com/highorder/highorder/models"
	"github.com/highorder/highorder/models/internal/sgd"
)

// Logits returns, for each pair and class, log Σ_h exp(−E) without the terms
// that hold x or y alone. Their softmax is p(z | x, y) (Eq 3 and 12).
func (m *Machine) Logits(p models.Pairs) models.Matrix {
	fx, fy := m.responses(p.Samples)
	return m.logits(p, fx, fy)
}

func (m *Machine) logits(p models.Pairs, fx, fy models.Matrix) models.Matrix {
	logits := models.Matrix{Rows: len(p.Index), Cols: m.Classes, Data: make([]float32, 0, len(p.Index)*m.Classes)}
	head := newHead(m, block, newGatedWeights)
	for pairs := range slices.Chunk(p.Index, block) {
		for i, pair := range pairs {
			dense.Product(head.product.Row(i), fx.Row(pair.Left), fy.Row(pair.Right))
		}
		logits.Data = append(logits.Data, head.forward(sgd.Block{To: len(pairs)}).Data...)
	}
	return logits
}

// LogMass returns, for each pair under class 0, log Σ_h exp(−E): its log
// probability, but for the normaliser that all pairs share.
func (m *Machine) LogMass(p models.Pairs) []float64 {
	alone := func(sample int, bias []float32) float64 {
		v := p.Samples.Row(sample)
		if m.Units == models.Gaussian {
			return float64(dense.Dot(v, bias)) - float64(float64(dense.Dot(v, v))/2)
		}
		return float64(dense.Dot(v, bias))
	}
	logits, mass := m.Logits(p), make([]float64, len(p.Index))
	for i, pair := range p.Index {
		mass[i] = float64(logits.At(i, 0)) + (alone(pair.Left, m.A) + alone(pair.Right, m.B))
	}
	return mass
}

// responses projects each sample once, since pairs share them.
func (m *Machine) responses(samples models.Matrix) (fx, fy models.Matrix) {
	fx = models.NewMatrix(samples.Rows, m.Factors)
	dense.Mul(fx, samples, m.Wx)
	fy = fx
	if !m.Tied {
		fy = models.NewMatrix(samples.Rows, m.Factors)
		dense.Mul(fy, samples, m.Wy)
	}
	return fx, fy
}

// ReconstructionErrors returns, for each pair under class 0, the squared
// distance from y to its mean given x and the means of h.
func (m *Machine) ReconstructionErrors(p models.Pairs) []float64 {
	out := make([]float64, 0, len(p.Index))
	c := newChain(m, block)
	x, y, z := models.NewMatrix(block, m.Inputs), models.NewMatrix(block, m.Inputs), make([]int, block)
	for pairs := range slices.Chunk(p.Index, block) {
		for i, pair := range pairs {
			copy(x.Row(i), p.Samples.Row(pair.Left))
			copy(y.Row(i), p.Samples.Row(pair.Right))
		}
		n := len(pairs)
		c.start(x.Slice(0, n), y.Slice(0, n), z[:n])
		c.meanH()
		c.respondH()
		c.meanY()
		for i, pair := range pairs {
			residual := y.Row(i)
			dense.Sub(residual, residual, p.Samples.Row(pair.Right))
			out = append(out, float64(dense.Dot(residual, residual)))
		}
	}
	return out
}
