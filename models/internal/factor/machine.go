// Package factor holds the algebra that the Gated RBM, MorphBM, factored CHBM
// and Gated CHBM share. All four have the energy of the CHBM paper's Eq 14,
//
//	−E = Σ_f (Wxᵀx)_f (Wyᵀy)_f (Whᵀh)_f (Wzᵀz)_f + aᵀx + bᵀy + cᵀh + dᵀz,
//
// in which a layer that a model lacks responds with 1. Gaussian visible units
// add (|x|² + |y|²)/2 to E.
package factor

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/highorder/highorder/internal/dense"
	"github.com/highorder/highorder/models"
)

// Shape is the size of a Machine.
type Shape struct {
	Inputs, Factors int
	// Hidden is 0 for a model without h.
	Hidden int
	// Classes is 1 for a model without z.
	Classes int
	// Tied makes Wy the same matrix as Wx, and b the same as a.
	Tied  bool
	Units models.Units
}

// Machine is a set of parameters, or a gradient with respect to one.
type Machine struct {
	Shape
	// Eq 13: the tensor of Eq 6 is W_ijkt = Σ_f Wx_if Wy_jf Wh_kf Wz_tf, and is never
	// formed. Each matrix has one row per unit and one column per factor.
	Wx, Wy, Wh, Wz models.Matrix
	A, B, C, D     []float32

	// params backs all that is learned: first the weights, then the biases.
	params  []float32
	weights int
}

// Start describes the initial weights.
type Start struct {
	// Scale is the expected length of the random part of each filter.
	Scale float64
	// Coupling, if above 0, adds a start at the inner product.
	Coupling float64
}

// New returns a Machine with zero biases and random weights.
func New(s Shape, start Start, rng *rand.Rand) (*Machine, error) {
	if s.Inputs < 1 || s.Factors < 1 || s.Hidden < 0 || s.Classes < 1 || !(start.Scale > 0) || !(start.Coupling >= 0) {
		return nil, errors.New("a model needs at least one input and one factor, a positive initial scale, and no negative initial coupling")
	}
	if s.Units != models.Gaussian && s.Units != models.Binary {
		return nil, fmt.Errorf("there are no Units %d: use Gaussian or Binary", s.Units)
	}
	m := zero(s)
	noise := dense.NewNoise(rng)
	randomise := func(w []float32, mean, sd float64) {
		for i := range w {
			w[i] = float32(mean)
		}
		noise.AddNormal(w, float32(sd))
	}
	perInput, perFactor := start.Scale/math.Sqrt(float64(s.Inputs)), 1/math.Sqrt(float64(s.Factors))
	randomise(m.Wx.Data, 0, perInput)
	randomise(m.Wy.Data, 0, perInput)
	randomise(m.Wh.Data, 0, perFactor)
	switch {
	case s.Classes == 1:
		randomise(m.Wz.Data, 1, 0)
	case s.Hidden == 0:
		randomise(m.Wz.Data, 0, perFactor)
	default:
		randomise(m.Wz.Data, 0, 1)
	}
	if start.Coupling > 0 {
		m.startAtInnerProduct(start.Coupling)
	}
	return m, nil
}

func zero(s Shape) *Machine {
	sides, classes := 2, s.Classes
	if s.Tied {
		sides = 1
	}
	if classes == 1 {
		classes = 0
	}
	units := sides*s.Inputs + s.Hidden + classes
	m := &Machine{Shape: s, params: make([]float32, units*(s.Factors+1)), weights: units * s.Factors}
	weights, biases := m.params[:m.weights], m.params[m.weights:]
	layer := func(n int) (models.Matrix, []float32) {
		w, b := weights[:n*s.Factors], biases[:n]
		weights, biases = weights[len(w):], biases[n:]
		return models.Matrix{Rows: n, Cols: s.Factors, Data: w}, b
	}
	m.Wx, m.A = layer(s.Inputs)
	m.Wy, m.B = m.Wx, m.A
	if !s.Tied {
		m.Wy, m.B = layer(s.Inputs)
	}
	m.Wh, m.C = layer(s.Hidden)
	m.Wz, m.D = layer(classes)
	if classes == 0 {
		// A single class is a constant, so it stands outside params.
		m.Wz, m.D = models.NewMatrix(1, s.Factors), make([]float32, 1)
	}
	return m
}

// Clone returns an independent copy of m.
func (m *Machine) Clone() *Machine {
	c := zero(m.Shape)
	copy(c.params, m.params)
	copy(c.Wz.Data, m.Wz.Data)
	return c
}

// Filters returns copies of Wx and Wy with one filter per row.
func (m *Machine) Filters() (x, y models.Matrix) {
	x, y = models.NewMatrix(m.Factors, m.Inputs), models.NewMatrix(m.Factors, m.Inputs)
	dense.Transpose(x, m.Wx)
	dense.Transpose(y, m.Wy)
	return x, y
}
