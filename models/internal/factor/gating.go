package factor

import (
	"github.com/highorder/highorder/internal/dense"
	"github.com/highorder/highorder/models"
	"github.com/highorder/highorder/models/internal/sgd"
)

// A gating computes Σ_f product_f · Wz[t]_f · Wh[k]_f for every pair of a head's
// batch and subclass (t, k), with one matrix product for all classes. Wz is first
// multiplied into one of the other two, which is cheapest for the smaller.
type gating interface {
	// forward fills the head's input.
	forward(b sgd.Block)
	// backward takes the gradient for the input, in the head's slope, to the products.
	backward(b sgd.Block, dProduct models.Matrix)
	parts(grad *Machine) []sgd.Part
}

func cheaperGating(h *head) gating {
	if 2*h.product.Rows <= h.m.Hidden {
		return newGatedPairs(h)
	}
	return newGatedWeights(h)
}

// gatedWeights has one row Wh[k]·Wz[t] per subclass (t, k).
type gatedWeights struct {
	*head
	gates  models.Matrix
	packed packed
}

func newGatedWeights(h *head) gating {
	g := &gatedWeights{head: h, gates: models.NewMatrix(h.input.Cols, h.m.Factors)}
	g.gate()
	g.packed = pack(g.gates)
	return g
}

func (g *gatedWeights) gate() {
	m := g.m
	for t := range m.Classes {
		dense.ScaleColumns(g.gates.Slice(t*m.Hidden, (t+1)*m.Hidden), m.Wh, m.Wz.Row(t))
	}
}

func (g *gatedWeights) forward(b sgd.Block) {
	dense.MulPacked(scratch(g.input, b), own(g.product, b), g.packed.back)
}

func (g *gatedWeights) backward(b sgd.Block, dProduct models.Matrix) {
	dense.MulPacked(dProduct, own(g.slope, b), g.packed.forth)
}

// parts has just one, since the gradient for each of Wh and Wz holds the other.
func (g *gatedWeights) parts(grad *Machine) []sgd.Part {
	m := g.m
	weights, biases := m.latent()
	dWeights, dBiases := grad.latent()
	return []sgd.Part{{
		Weights: sgd.Parameters{Values: weights, Grad: dWeights}, Biases: sgd.Parameters{Values: biases, Grad: dBiases},
		Sum: func() {
			clear(dWeights)
			clear(dBiases)
			dense.AddColumnSums(grad.D, 1, g.batch(g.logits))
			dense.AddColumnSums(grad.C, 1, g.byClass(g.batch(g.slope)))
			dGates := g.gates // which Moved makes again
			dense.TMul(dGates, g.batch(g.slope), g.batch(g.product))
			for t := range m.Classes {
				for k := range m.Hidden {
					dGate := dGates.Row(t*m.Hidden + k)
					dense.AddProduct(grad.Wh.Row(k), dGate, m.Wz.Row(t))
					dense.AddProduct(grad.Wz.Row(t), dGate, m.Wh.Row(k))
				}
			}
		},
		Moved: func() {
			g.gate()
			g.packed.renew(g.gates.Rows)
		},
	}}
}

// gatedPairs has the row product[i]·Wz[t] for each pair i and class t, side by side.
type gatedPairs struct {
	*head
	gated, dGated models.Matrix
	hidden        packed
}

func newGatedPairs(h *head) gating {
	rows, cols := h.product.Rows, h.m.Classes*h.m.Factors
	return &gatedPairs{h, models.NewMatrix(rows, cols), models.NewMatrix(rows, cols), pack(h.m.Wh)}
}

func (g *gatedPairs) forward(b sgd.Block) {
	for i := b.From; i < b.To; i++ {
		dense.ScaleColumns(g.byClass(g.gated.Slice(i, i+1)), g.m.Wz, g.product.Row(i))
	}
	dense.MulPacked(g.byClass(scratch(g.input, b)), g.byClass(own(g.gated, b)), g.hidden.back)
}

func (g *gatedPairs) backward(b sgd.Block, dProduct models.Matrix) {
	dGated := g.byClass(own(g.dGated, b))
	dense.MulPacked(dGated, g.byClass(own(g.slope, b)), g.hidden.forth)
	clear(dProduct.Data)
	for i := range dGated.Rows {
		dense.AddProduct(dProduct.Row(i/g.m.Classes), dGated.Row(i), g.m.Wz.Row(i%g.m.Classes))
	}
}

func (g *gatedPairs) parts(grad *Machine) []sgd.Part {
	m := g.m
	hidden := m.learner(grad, layerH, g.hidden.forth, g.hidden.back)
	hidden.Terms = []sgd.Term{func() (float32, models.Matrix, models.Matrix) {
		return 1, g.byClass(g.batch(g.slope)), g.byClass(g.batch(g.gated))
	}}
	return append(hidden.Parts(), m.classPart(grad, func() {
		dense.AddColumnSums(grad.D, 1, g.batch(g.logits))
		dGated := g.byClass(g.batch(g.dGated))
		for i := range dGated.Rows {
			dense.AddProduct(grad.Wz.Row(i%m.Classes), dGated.Row(i), g.product.Row(i/m.Classes))
		}
	}, nil))
}
