package factor

import (
	"github.com/highorder/highorder/internal/dense"
	"github.com/highorder/highorder/models"
)

// head maps the products fx·fy of a batch to its class logits, with h summed out
// of Eq 11: the exponent of Eq 12, or of Eq 3 where there is no h.
type head struct {
	m      *Machine
	gating gating
	// input is M of Eq 18, then its softplus; slope is σ(M). Both have one row
	// per (pair, class).
	input, slope models.Matrix
	logits       models.Matrix
}

func newHead(m *Machine, rows int, g gating) *head {
	return &head{
		m:      m,
		gating: g,
		input:  models.NewMatrix(rows*m.Classes, m.Hidden),
		slope:  models.NewMatrix(rows*m.Classes, m.Hidden),
		logits: models.NewMatrix(rows, m.Classes),
	}
}

// forward returns the logits, which are valid until the next call.
func (h *head) forward(product models.Matrix) models.Matrix {
	m, logits := h.m, h.logits.Slice(0, product.Rows)
	if m.Hidden == 0 {
		dense.MulT(logits, product, m.Wz)
	} else {
		input, slope := h.input.Slice(0, len(logits.Data)), h.slope.Slice(0, len(logits.Data))
		h.gating.forward(input, product)
		dense.AddRow(input, m.C)
		dense.Softplus(input.Data, slope.Data, input.Data)
		for i := range logits.Data {
			logits.Data[i] = dense.Sum(input.Row(i))
		}
	}
	dense.AddRow(logits, m.D)
	return logits
}

// backward follows forward. It adds the gradient for Wh, Wz, c and d to grad,
// and replaces product with the gradient for it (Eq 18 and 19).
func (h *head) backward(grad *Machine, product, dLogits models.Matrix) {
	m := h.m
	dense.AddColumnSums(grad.D, 1, dLogits)
	if m.Hidden == 0 {
		dense.Gemm(dense.T, dense.N, 1, dLogits, product, 1, grad.Wz)
		dense.Mul(product, dLogits, m.Wz)
		return
	}
	dInput := h.slope.Slice(0, len(dLogits.Data))
	for i, d := range dLogits.Data {
		dense.Scale(dInput.Row(i), d, dInput.Row(i))
	}
	dense.AddColumnSums(grad.C, 1, dInput)
	h.gating.backward(grad, product, dInput)
}
