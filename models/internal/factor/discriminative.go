package factor

import (
	"context"
	"math/rand/v2"

	"github.com/highorder/highorder/internal/dense"
	"github.com/highorder/highorder/models"
	"github.com/highorder/highorder/models/internal/sgd"
)

// FitDiscriminative minimises −log p(z | x, y) (Eq 4 and 17) by its exact gradient.
func (m *Machine) FitDiscriminative(ctx context.Context, data models.Labelled, t models.Training, rng *rand.Rand) error {
	if err := sgd.Check(data, m.Inputs, m.Classes, t); err != nil {
		return err
	}
	return sgd.Run(ctx, m.discriminative(zero(m.Shape), sgd.BatchRows(data, t)), data, t, rng)
}

func (m *Machine) discriminative(grad *Machine, rows int) sgd.Objective {
	head, w := newHead(m, rows, cheaperGating), m.packVisible()
	responses := func() models.Matrix { return models.NewMatrix(rows, m.Factors) }
	allFx, allFy, dProducts, losses := responses(), responses(), responses(), make([]float64, rows)
	var batch sgd.Batch
	blocks := &sgd.Blocks{Size: block, Work: 2 * m.Factors * (m.Inputs + m.Classes*m.Hidden), Do: func(b sgd.Block) {
		fx, fy, dProduct := own(allFx, b), own(allFy, b), scratch(dProducts, b)
		dense.MulPacked(fx, own(batch.X, b), w[layerX])
		dense.MulPacked(fy, own(batch.Y, b), w[layerY])
		dense.Product(own(head.product, b).Data, fx.Data, fy.Data)
		sgd.CrossEntropy(losses[b.From:b.To], head.forward(b), batch.Class[b.From:b.To], batch.X.Rows)

		head.backward(b, dProduct)
		dense.Product(fx.Data, fx.Data, dProduct.Data)
		dense.Product(fy.Data, fy.Data, dProduct.Data)
	}}
	x, y := m.learner(grad, layerX, w[layerX]), m.learner(grad, layerY, w[layerY])
	x.Terms = []sgd.Term{func() (float32, models.Matrix, models.Matrix) { return 1, batch.X, head.batch(allFy) }}
	y.Terms = []sgd.Term{func() (float32, models.Matrix, models.Matrix) { return 1, batch.Y, head.batch(allFx) }}
	x.Biases, y.Biases = sgd.Parameters{}, sgd.Parameters{} // they cancel in p(z | x, y)
	return sgd.Objective{Parts: append(head.parts(grad), m.visibleParts(x, y)...), Forward: func(b sgd.Batch) float64 {
		batch, head.pairs = b, b.X.Rows
		blocks.Run(head.pairs)
		return sgd.Mean(losses[:head.pairs])
	}}
}
