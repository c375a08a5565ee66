package factor

import (
	"github.com/highorder/highorder/internal/dense"
	"github.com/highorder/highorder/internal/portable"
	"github.com/highorder/highorder/models"
)

// Centre sets the biases c and d so that, on average over the pairs, each hidden
// unit's input under the matched class is 0, and so is every logit. Binary
// visible units also get the log odds of their means as the biases a and b.
func (m *Machine) Centre(p models.Pairs) {
	if len(p.Index) == 0 {
		return
	}
	share := 1 / float32(len(p.Index))
	if m.Units == models.Binary {
		m.centreVisible(p.Samples)
	}
	fx, fy := m.responses(p.Samples)
	if m.Hidden > 0 {
		mean := make([]float32, m.Factors)
		for _, pair := range p.Index {
			dense.AddProduct(mean, fx.Row(pair.Left), fy.Row(pair.Right))
		}
		dense.Product(mean, mean, m.matched())
		for k := range m.C {
			m.C[k] = -share * dense.Dot(mean, m.Wh.Row(k))
		}
	}
	sums, logits := make([]float64, m.Classes), m.logits(p, fx, fy)
	for i, v := range logits.Data {
		sums[i%m.Classes] += float64(v)
	}
	for t, sum := range sums {
		m.D[t] -= float32(share * float32(sum))
	}
}

func (m *Machine) centreVisible(samples models.Matrix) {
	sums := make([]float32, m.Inputs)
	dense.AddColumnSums(sums, 1, samples)
	for i, sum := range sums {
		on := min(max(float64(sum), 0), float64(samples.Rows))
		m.A[i] = float32(portable.Log((on + 1) / (float64(samples.Rows) - on + 1))) // Laplace's rule keeps the odds finite
	}
	copy(m.B, m.A)
}
