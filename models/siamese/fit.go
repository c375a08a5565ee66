package siamese

import (
	"context"
	"math/rand/v2"

	"github.com/highorder/highorder/internal/dense"
	"github.com/highorder/highorder/models"
	"github.com/highorder/highorder/models/internal/sgd"
)

// Fit minimises the logistic loss on matched and mismatched pairs, from the
// present weights.
func (m *Model) Fit(ctx context.Context, data models.Labelled, t models.Training, rng *rand.Rand) error {
	if err := sgd.Check(data, m.config.Widths[0], 2, t); err != nil {
		return err
	}
	return sgd.Run(ctx, m.objective(sgd.BatchRows(data, t), zero(m.config)), data, t, rng)
}

func (m *Model) objective(rows int, grad *Model) sgd.Objective {
	if m.config.Joined {
		return m.joinedObjective(rows, grad)
	}
	left, right, losses := newPass(m, rows), newPass(m, rows), make([]float64, rows)
	allTerms, allLogits := models.NewMatrix(rows, m.head.w.Rows), models.NewMatrix(rows, 2)
	return sgd.Objective{Parts: sgd.Flat(m.params, grad.params, m.weights), Forward: func(b sgd.Batch) float64 {
		u, v := left.forward(b.X), right.forward(b.Y)
		terms, logits := allTerms.Slice(0, u.Rows), allLogits.Slice(0, u.Rows)
		for i := range u.Rows {
			row := logits.Row(i)
			row[models.Mismatched], row[models.Matched] = 0, m.compare(terms.Row(i), u.Row(i), v.Row(i))
		}
		sgd.CrossEntropy(losses, logits, b.Class, u.Rows)

		dU, dV := left.slope(), right.slope()
		for i := range u.Rows {
			d := logits.At(i, models.Matched)
			grad.head.b[0] += d
			dense.Axpy(grad.head.w.Data, d, terms.Row(i))
			if m.config.Product {
				dense.Scale(dU.Row(i), d, v.Row(i))
				dense.Scale(dV.Row(i), d, u.Row(i))
			} else {
				dense.Sub(dU.Row(i), u.Row(i), v.Row(i))
				dense.Scale(dV.Row(i), -2*d, dU.Row(i))
				dense.Scale(dU.Row(i), 2*d, dU.Row(i))
			}
		}
		dense.ScaleColumns(dU, dU, m.head.w.Data)
		dense.ScaleColumns(dV, dV, m.head.w.Data)
		left.backward(grad.tower)
		right.backward(grad.tower)
		return sgd.Mean(losses[:u.Rows])
	}}
}
