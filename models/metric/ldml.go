package metric

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/highorder/highorder/internal/dense"
	"github.com/highorder/highorder/internal/portable"
	"github.com/highorder/highorder/models"
	"github.com/highorder/highorder/models/internal/sgd"
)

// LDMLOptions are the settings of FitLDML.
type LDMLOptions struct {
	// Rank is the largest number of rows of L. 0 means one per input.
	Rank int
	// Spread is the standard deviation of the training pairs' log odds at the
	// start. It sets the scale of the identity that L starts from.
	Spread float64
	// Training sets up the ascent. Its Rate is relative to the starting L and
	// bias, so it does not depend on the scale of the samples.
	Training models.Training
	// OnModel, if set, is called after each epoch with the epoch's mean loss
	// and a copy of the model, which it may keep.
	OnModel func(epoch int, loss float64, m *LDML)
}

// DefaultLDML returns the harness's options.
func DefaultLDML() LDMLOptions {
	t := models.DefaultTraining()
	t.Epochs, t.Rate = 10, 0.0003
	return LDMLOptions{Spread: 3, Training: t}
}

// LDML gives a pair the log odds Bias − |L(x − y)|² of being matched.
type LDML struct {
	Distance Mahalanobis
	Bias     float64
}

// Score returns the log odds of each pair.
func (m *LDML) Score(p models.Pairs) []float64 {
	scores := m.Distance.Score(p)
	for i := range scores {
		scores[i] += m.Bias
	}
	return scores
}

// FitLDML learns a distance by logistic discriminant metric learning
// (Guillaumin, Verbeek and Schmid 2009): gradient ascent on the log likelihood
// of the classes. It starts from the first rows of a multiple of the identity,
// with even odds at the mean distance.
func FitLDML(ctx context.Context, train models.Labelled, o LDMLOptions, rng *rand.Rand) (*LDML, error) {
	l, err := newLikelihood(train, o)
	if err != nil {
		return nil, fmt.Errorf("LDML: %w", err)
	}
	t := o.Training
	t.OnEpoch = func(epoch int, loss float64) {
		if o.Training.OnEpoch != nil {
			o.Training.OnEpoch(epoch, loss)
		}
		if o.OnModel != nil {
			o.OnModel(epoch, loss, l.model())
		}
	}
	objective := sgd.Objective{Parts: sgd.Flat(l.params, l.grad, len(l.params)-1), Forward: l.gradient}
	if err := sgd.Run(ctx, objective, train, t, rng); err != nil {
		return nil, fmt.Errorf("LDML: %w", err)
	}
	return l.model(), nil
}

// likelihood writes the log odds as gain·(mean·β − |W(x − y)|²), so that W
// starts as the identity and β as 1.
type likelihood struct {
	params, grad []float32 // W, then β
	rank, inputs int
	gain, mean   float64
	mapped       models.Matrix
}

func newLikelihood(train models.Labelled, o LDMLOptions) (*likelihood, error) {
	inputs := train.Samples.Cols
	switch {
	case o.Rank < 0:
		return nil, fmt.Errorf("rank is %d; it must be a number of rows, or 0 for all", o.Rank)
	case !(o.Spread > 0) || !dense.Finite(o.Spread):
		return nil, fmt.Errorf("spread is %v; it must be finite and above 0", o.Spread)
	}
	if err := checkPairs(train); err != nil {
		return nil, err
	}
	if err := sgd.Check(train, inputs, 2, o.Training); err != nil {
		return nil, err
	}
	rank := inputs
	if o.Rank > 0 {
		rank = min(o.Rank, inputs)
	}
	distances, difference := make([]float64, len(train.Index)), make([]float32, inputs)
	for i, pair := range train.Index {
		subtract(difference, train.Samples, pair)
		distances[i] = squaredLength(difference[:rank])
	}
	mean, deviation := portable.MeanSD(distances)
	if !(deviation > 0) {
		return nil, errors.New("the training pairs are all equally far apart; check the samples, or raise rank")
	}
	return &likelihood{
		params: append(identity(rank, inputs).Data, 1), grad: make([]float32, rank*inputs+1),
		rank: rank, inputs: inputs, gain: o.Spread / deviation, mean: mean,
		mapped: models.NewMatrix(sgd.BatchRows(train, o.Training), rank),
	}, nil
}

// split views a vector that is laid out like params.
func (l *likelihood) split(v []float32) (w models.Matrix, beta *float32) {
	return models.Matrix{Rows: l.rank, Cols: l.inputs, Data: v[:len(v)-1]}, &v[len(v)-1]
}

func (l *likelihood) model() *LDML {
	w, beta := l.split(l.params)
	factor := models.NewMatrix(w.Rows, w.Cols)
	dense.Scale(factor.Data, float32(math.Sqrt(l.gain)), w.Data)
	return &LDML{Distance: Mahalanobis{Factor: factor}, Bias: l.gain * l.mean * float64(*beta)}
}

func (l *likelihood) gradient(b sgd.Batch) float64 {
	w, beta := l.split(l.params)
	gradW, gradBeta := l.split(l.grad)
	n, differences, mapped := float64(b.X.Rows), b.X, l.mapped.Slice(0, b.X.Rows)
	dense.Sub(differences.Data, b.X.Data, b.Y.Data)
	dense.MulT(mapped, differences, w)
	var loss, total float64
	for i, class := range b.Class {
		// Beyond this margin a pair's gradient is lost in rounding, and would
		// only bring in denormal numbers, which are slow.
		const certain = 30
		z, row := sign(class), mapped.Row(i)
		margin := min(z*l.gain*(float64(l.mean*float64(*beta))-squaredLength(row)), certain)
		loss += max(-margin, 0) + portable.Log1p(portable.Exp(-math.Abs(margin)))
		slope := -z * l.gain / (1 + portable.Exp(margin)) / n
		total += slope
		dense.Scale(row, float32(-2*slope), row)
	}
	dense.Gemm(dense.T, dense.N, 1, mapped, differences, 1, gradW)
	*gradBeta += float32(total * l.mean)
	return loss / n
}
