package factor

import (
	"github.com/highorder/highorder/internal/dense"
	"github.com/highorder/highorder/models"
	"github.com/highorder/highorder/models/internal/sgd"
)

// head maps the products fx·fy of a batch to its class logits, with h summed out
// of Eq 11: the exponent of Eq 12, or of Eq 3 where there is no h.
type head struct {
	m *Machine
	// gating is nil, and classes is set, where there is no h.
	gating  gating
	classes packed
	// pairs is the size of the batch, whose products the caller fills in.
	pairs           int
	product, logits models.Matrix
	// input is M of Eq 18, then its softplus; slope is σ(M), then the gradient for
	// M. Both have a row per pair and a column per subclass (t, k).
	input, slope models.Matrix
}

func newHead(m *Machine, rows int, newGating func(*head) gating) *head {
	h := &head{
		m: m, product: models.NewMatrix(rows, m.Factors), logits: models.NewMatrix(rows, m.Classes),
		input: models.NewMatrix(rows, m.Classes*m.Hidden), slope: models.NewMatrix(rows, m.Classes*m.Hidden),
	}
	if m.Hidden == 0 {
		h.classes = pack(m.Wz)
	} else {
		h.gating = newGating(h)
	}
	return h
}

// byClass views a matrix with a row per pair as one with a row per pair and class.
func (h *head) byClass(v models.Matrix) models.Matrix {
	return models.Matrix{Rows: v.Rows * h.m.Classes, Cols: v.Cols / h.m.Classes, Data: v.Data}
}

// forward returns the logits of a block.
func (h *head) forward(b sgd.Block) models.Matrix {
	logits := own(h.logits, b)
	if h.gating == nil {
		dense.MulPacked(logits, own(h.product, b), h.classes.back)
	} else {
		h.gating.forward(b)
		input := h.byClass(scratch(h.input, b))
		dense.AddRow(input, h.m.C)
		dense.Softplus(input.Data, own(h.slope, b).Data, input.Data)
		for i := range logits.Data {
			logits.Data[i] = dense.Sum(input.Row(i))
		}
	}
	dense.AddRow(logits, h.m.D)
	return logits
}

// backward follows forward, once the logits have been replaced by the gradient
// for them. It sets dProduct to that for the products (Eq 18 and 19).
func (h *head) backward(b sgd.Block, dProduct models.Matrix) {
	dLogits := own(h.logits, b)
	if h.gating == nil {
		dense.MulPacked(dProduct, dLogits, h.classes.forth)
		return
	}
	dInput := h.byClass(own(h.slope, b))
	for i, d := range dLogits.Data {
		dense.Scale(dInput.Row(i), d, dInput.Row(i))
	}
	h.gating.backward(b, dProduct)
}

// parts learn Wh, Wz, c and d.
func (h *head) parts(grad *Machine) []sgd.Part {
	if h.gating != nil {
		return h.gating.parts(grad)
	}
	return []sgd.Part{h.m.classPart(grad, func() {
		dense.TMul(grad.Wz, h.batch(h.logits), h.batch(h.product))
		dense.AddColumnSums(grad.D, 1, h.batch(h.logits))
	}, func() { h.classes.renew(h.m.Classes) })}
}

func (h *head) batch(m models.Matrix) models.Matrix { return m.Slice(0, h.pairs) }
