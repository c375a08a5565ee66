package siamese

import (
	"slices"

	"github.com/highorder/highorder/internal/dense"
	"github.com/highorder/highorder/models"
	"github.com/highorder/highorder/models/internal/sgd"
)

// join sets dst to x followed by y.
func join(dst, x, y []float32) { copy(dst[copy(dst, x):], y) }

func (m *Model) joinedLogOdds(output []float32) float32 {
	return m.head.b[0] + dense.Dot(m.head.w.Data, output)
}

// scoreJoined takes each pair through the tower, since the samples meet in its first layer.
func (m *Model) scoreJoined(p models.Pairs) []float64 {
	scores, pass, inputs := make([]float64, 0, len(p.Index)), newPass(m, block), models.NewMatrix(block, 2*p.Samples.Cols)
	for pairs := range slices.Chunk(p.Index, block) {
		for i, pair := range pairs {
			join(inputs.Row(i), p.Samples.Row(pair.Left), p.Samples.Row(pair.Right))
		}
		outputs := pass.forward(inputs.Slice(0, len(pairs)))
		for i := range pairs {
			scores = append(scores, float64(m.joinedLogOdds(outputs.Row(i))))
		}
	}
	return scores
}

func (m *Model) joinedObjective(rows int, grad *Model) sgd.Objective {
	pass, inputs := newPass(m, rows), models.NewMatrix(rows, m.tower[0].w.Rows)
	allLogits, losses := models.NewMatrix(rows, 2), make([]float64, rows)
	return sgd.Objective{Parts: sgd.Flat(m.params, grad.params, m.weights), Forward: func(b sgd.Batch) float64 {
		n := b.X.Rows
		for i := range n {
			join(inputs.Row(i), b.X.Row(i), b.Y.Row(i))
		}
		outputs, logits := pass.forward(inputs.Slice(0, n)), allLogits.Slice(0, n)
		for i := range n {
			logits.Row(i)[models.Mismatched], logits.Row(i)[models.Matched] = 0, m.joinedLogOdds(outputs.Row(i))
		}
		sgd.CrossEntropy(losses, logits, b.Class, n)

		for i := range n {
			d := logits.At(i, models.Matched)
			grad.head.b[0] += d
			dense.Axpy(grad.head.w.Data, d, outputs.Row(i))
			dense.Scale(pass.slope().Row(i), d, m.head.w.Data)
		}
		pass.backward(grad.tower)
		return sgd.Mean(losses[:n])
	}}
}
