package metric

import (
	"math"

	"github.com/highorder/highorder/internal/dense"
	"github.com/highorder/highorder/models"
)

// ascentBlock is how many coordinate steps share one update of G and M.
const ascentBlock = 96

// subSMLDual has one variable α from 0 to 1 per pair. With d = x − y,
//
//	G = I + Σ αz·(xy' + yx')/2γ    M = I − Σ αz·dd'/γ.
//
// The steps of a block see each other through the kernel of its pairs, which
// gives the result of stepping one at a time at the speed of matrix products.
type subSMLDual struct {
	SubSML
	train models.Labelled
	gamma float64
	alpha []float64

	x, y, d, scratch models.Matrix // one row per pair of the block
	xx, yy, xy       []float32     // inner products of those rows
}

func newSubSMLDual(train models.Labelled, gamma float64) *subSMLDual {
	dims := train.Samples.Cols
	rows := func() models.Matrix { return models.NewMatrix(ascentBlock, dims) }
	square := func() []float32 { return make([]float32, ascentBlock*ascentBlock) }
	return &subSMLDual{
		SubSML: SubSML{G: identity(dims, dims), M: identity(dims, dims)},
		train:  train, gamma: gamma, alpha: make([]float64, len(train.Index)),
		x: rows(), y: rows(), d: rows(), scratch: rows(),
		xx: square(), yy: square(), xy: square(),
	}
}

// survey returns the duality gap as a fraction of the objective, and the pairs
// that add to it. The others are at their optimum for now.
func (s *subSMLDual) survey() (gap float64, active []int) {
	objective := s.gamma / 2 * (squaredFromIdentity(s.G) + squaredFromIdentity(s.M))
	for t, f := range s.scoreUnit(s.train.Pairs) {
		shortfall := 1 - float64(sign(s.train.Class[t])*f)
		hinge := max(shortfall, 0)
		objective += hinge
		if share := hinge - float64(s.alpha[t]*shortfall); share > 0 {
			gap += share
			active = append(active, t)
		}
	}
	return gap / max(objective, math.SmallestNonzeroFloat64), active
}

// ascend maximises the dual over the α of each pair of the block in turn.
func (s *subSMLDual) ascend(block []int) {
	n := len(block)
	scores := s.load(block)
	steps := make([]float32, n)
	for i, t := range block {
		// Two zero samples have no kernel, and their α goes straight to 1.
		z, before := sign(s.train.Class[t]), s.alpha[t]
		s.alpha[t] = min(max(before+s.gamma*(1-float64(z*scores[i]))/max(s.kernel(n, i, i), 0), 0), 1)
		step := z * (s.alpha[t] - before) / s.gamma
		for j := i + 1; j < n; j++ {
			scores[j] += float64(step * s.kernel(n, i, j))
		}
		steps[i] = float32(step)
	}
	s.addOuter(s.G, 0.5, steps, s.x, s.y)
	s.addOuter(s.G, 0.5, steps, s.y, s.x)
	s.addOuter(s.M, -1, steps, s.d, s.d)
}

// load gathers the pairs of a block, and returns their present scores.
func (s *subSMLDual) load(block []int) []float64 {
	n := len(block)
	x, y, d, mapped := s.x.Slice(0, n), s.y.Slice(0, n), s.d.Slice(0, n), s.scratch.Slice(0, n)
	for i, t := range block {
		copy(x.Row(i), s.train.Samples.Row(s.train.Index[t].Left))
		copy(y.Row(i), s.train.Samples.Row(s.train.Index[t].Right))
	}
	dense.Sub(d.Data, x.Data, y.Data)
	square := func(data []float32) models.Matrix { return models.Matrix{Rows: n, Cols: n, Data: data[:n*n]} }
	dense.MulT(square(s.xx), x, x)
	dense.MulT(square(s.yy), y, y)
	dense.MulT(square(s.xy), x, y)

	scores := make([]float64, n)
	dense.Mul(mapped, x, s.G)
	for i := range n {
		scores[i] = float64(dense.Dot(mapped.Row(i), y.Row(i)))
	}
	dense.Mul(mapped, d, s.M)
	for i := range n {
		scores[i] -= float64(dense.Dot(mapped.Row(i), d.Row(i)))
	}
	return scores
}

// kernel is how far a unit step on pair i moves the score of pair j, in a block of n.
func (s *subSMLDual) kernel(n, i, j int) float64 {
	xx, yy, xy, yx := float64(s.xx[i*n+j]), float64(s.yy[i*n+j]), float64(s.xy[i*n+j]), float64(s.xy[j*n+i])
	dd := xx + yy - xy - yx
	return float64((float64(xx*yy)+float64(xy*yx))/2) + float64(dd*dd)
}

// addOuter adds scale·Σ steps[i]·aᵢbᵢ' to m.
func (s *subSMLDual) addOuter(m models.Matrix, scale float32, steps []float32, a, b models.Matrix) {
	for i, step := range steps {
		dense.Scale(s.scratch.Row(i), step, b.Row(i))
	}
	dense.Gemm(dense.T, dense.N, scale, a.Slice(0, len(steps)), s.scratch.Slice(0, len(steps)), 1, m)
}

func squaredFromIdentity(m models.Matrix) float64 {
	var sum float64
	for i := range m.Rows {
		for j, v := range m.Row(i) {
			if i == j {
				v--
			}
			sum += float64(float64(v) * float64(v))
		}
	}
	return sum
}
