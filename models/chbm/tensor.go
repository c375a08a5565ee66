package chbm

import (
	"context"
	"math/rand/v2"

	"github.com/highorder/highorder/internal/dense"
	"github.com/highorder/highorder/models"
	"github.com/highorder/highorder/models/internal/sgd"
)

// tensor is the unfactored CHBM. The biases a and b cancel in Eq 3, so it has none.
type tensor struct {
	// w holds W_ijt in row i and column t·inputs + j.
	w      models.Matrix
	d      []float32
	params []float32 // backs w and d
}

func newTensor(inputs, classes int) *tensor {
	weights := inputs * classes * inputs
	params := make([]float32, weights+classes)
	return &tensor{
		w:      models.Matrix{Rows: inputs, Cols: classes * inputs, Data: params[:weights]},
		d:      params[weights:],
		params: params,
	}
}

func (m *tensor) clone() *tensor {
	c := newTensor(m.w.Rows, len(m.d))
	copy(c.params, m.params)
	return c
}

// bilinear finishes one pair's logits from xw, its row of x·w.
func (m *tensor) bilinear(logits, xw, y []float32) {
	for t, d := range m.d {
		logits[t] = d + dense.Dot(xw[t*len(y):][:len(y)], y)
	}
}

func (m *tensor) logits(p models.Pairs) models.Matrix {
	xw := models.NewMatrix(p.Samples.Rows, m.w.Cols)
	dense.Mul(xw, p.Samples, m.w)
	logits := models.NewMatrix(len(p.Index), len(m.d))
	for i, pair := range p.Index {
		m.bilinear(logits.Row(i), xw.Row(pair.Left), p.Samples.Row(pair.Right))
	}
	return logits
}

func (m *tensor) fit(ctx context.Context, data models.Labelled, t models.Training, rng *rand.Rand) error {
	if err := sgd.Check(data, m.w.Rows, len(m.d), t); err != nil {
		return err
	}
	return sgd.Run(ctx, m.objective(sgd.BatchRows(data, t), newTensor(m.w.Rows, len(m.d))), data, t, rng)
}

// objective is Eq 4, with the gradient of Eq 5.
func (m *tensor) objective(rows int, grad *tensor) sgd.Objective {
	inputs := m.w.Rows
	allXw, allLogits, losses := models.NewMatrix(rows, m.w.Cols), models.NewMatrix(rows, len(m.d)), make([]float64, rows)
	var x, xw models.Matrix
	layer := &sgd.Layer{W: m.w, Grad: grad.w, Terms: []sgd.Term{func() (float32, models.Matrix, models.Matrix) { return 1, x, xw }}}
	return sgd.Objective{
		Parts: append(layer.Parts(), sgd.Flat(m.d, grad.d, 0)...),
		Forward: func(b sgd.Batch) float64 {
			n := b.X.Rows
			x, xw = b.X, allXw.Slice(0, n)
			logits := allLogits.Slice(0, n)
			dense.Mul(xw, x, m.w)
			for i := range n {
				m.bilinear(logits.Row(i), xw.Row(i), b.Y.Row(i))
			}
			sgd.CrossEntropy(losses, logits, b.Class, n)

			for i := range n {
				for t, delta := range logits.Row(i) {
					dense.Scale(xw.Row(i)[t*inputs:][:inputs], delta, b.Y.Row(i))
				}
			}
			dense.AddColumnSums(grad.d, 1, logits)
			return sgd.Mean(losses[:n])
		},
	}
}
