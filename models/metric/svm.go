package metric

import (
	"errors"
	"math"

	"github.com/highorder/highorder/internal/portable"
)

// svm is the dual of a linear support vector machine with a free bias. The
// weights are Σ βᵢ·xᵢ, where the β sum to 0 and each lies between 0 and z·cost.
type svm struct {
	columns         [][]float64
	beta, low, high []float64
	weights         []float64
	// residual is z − w·x: the bias that would put each sample on its margin.
	residual []float64
}

// fitSVM uses sequential minimal optimisation, with the second-order choice of
// Fan, Chen and Lin (2005). It suits few columns.
func fitSVM(columns [][]float64, class []int, cost float64) (weights []float64, bias float64, err error) {
	const tolerance = 1e-5 // of a margin of 1
	n := len(class)
	s := svm{
		columns: columns, weights: make([]float64, len(columns)),
		beta: make([]float64, n), low: make([]float64, n), high: make([]float64, n), residual: make([]float64, n),
	}
	for i, c := range class {
		s.residual[i], s.low[i], s.high[i] = sign(c), min(sign(c)*cost, 0), max(sign(c)*cost, 0)
	}
	for range 1_000_000 + 10*n {
		i, top, bottom := s.extremes()
		if top-bottom < tolerance {
			return s.weights, (top + bottom) / 2, nil
		}
		s.step(i, s.partner(i))
	}
	return nil, 0, errors.New("the support vector machine did not converge; lower cost")
}

// extremes returns the largest residual whose β may rise, with its sample, and
// the smallest whose β may fall. At the optimum the bias lies between them.
func (s *svm) extremes() (rising int, top, bottom float64) {
	top, bottom = math.Inf(-1), math.Inf(1)
	for i, r := range s.residual {
		if r > top && s.beta[i] < s.high[i] {
			rising, top = i, r
		}
		if r < bottom && s.beta[i] > s.low[i] {
			bottom = r
		}
	}
	return rising, top, bottom
}

// partner returns the sample whose β it pays most to lower while that of i rises.
func (s *svm) partner(i int) (falling int) {
	var best float64
	for j, r := range s.residual {
		if slope := s.residual[i] - r; slope > 0 && s.beta[j] > s.low[j] {
			if gain := slope * slope / s.curvature(i, j); gain > best {
				falling, best = j, gain
			}
		}
	}
	return falling
}

func (s *svm) curvature(i, j int) float64 {
	sum := 1e-12 // lets equal samples step to their bounds
	for _, column := range s.columns {
		d := column[i] - column[j]
		sum += float64(d * d)
	}
	return sum
}

func (s *svm) step(i, j int) {
	step := min((s.residual[i]-s.residual[j])/s.curvature(i, j), s.high[i]-s.beta[i], s.beta[j]-s.low[j])
	s.beta[i], s.beta[j] = min(s.beta[i]+step, s.high[i]), max(s.beta[j]-step, s.low[j])
	for k, column := range s.columns {
		change := float64(step * (column[i] - column[j]))
		s.weights[k] += change
		portable.Axpy(s.residual, -change, column)
	}
}
