// Package sgd is the minibatch loop that all pair models train with.
//
// A step has two halves. In the first, each pair is worked on by itself, in
// Blocks. In the second, each Part of the parameters sums its gradient over the
// pairs and moves, while the next batch is loaded. Threads share both halves,
// and change no bit, since no sum is ever divided among them.
package sgd

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/highorder/highorder/internal/dense"
	"github.com/highorder/highorder/models"
)

// Batch holds one pair per row. An Objective may overwrite X and Y.
type Batch struct {
	X, Y  models.Matrix
	Class []int
}

// Objective is a loss to descend.
type Objective struct {
	// Parts should start with the largest.
	Parts []Part
	// Draw, if set, draws the random numbers that the next Forward needs for so
	// many pairs. It may run beside the Parts of the step before.
	Draw func(pairs int)
	// Forward readies the Parts to sum the gradient of the batch's mean loss. It
	// returns that loss, or a stand-in for it that is fit for a learning curve.
	Forward func(Batch) float64
}

// Gradient sets the gradient of each part for one batch, and returns the loss. It is for checking
// the mathematics: it takes no step, so the parts are not told that they have Moved.
func (o Objective) Gradient(b Batch) float64 {
	if o.Draw != nil {
		o.Draw(len(b.Class))
	}
	loss := o.Forward(b)
	for _, p := range o.Parts {
		if p.Sum != nil {
			p.Sum()
		}
	}
	return loss
}

// Check reports why a model of the given size cannot train on data.
func Check(data models.Labelled, inputs, classes int, t models.Training) error {
	switch {
	case t.Epochs < 0 || t.Batch < 1 || !(t.Rate > 0) || !(t.Decay >= 0) || !(t.InputNoise >= 0):
		return errors.New("training needs a positive Batch and Rate, and no negative Epochs, Decay or InputNoise")
	case t.Optimizer < models.Adam || t.Optimizer > models.PlainSGD:
		return fmt.Errorf("there is no Optimizer %d: use Adam, SGD or PlainSGD", t.Optimizer)
	case len(data.Index) == 0:
		return errors.New("there are no training pairs")
	case len(data.Class) != len(data.Index):
		return fmt.Errorf("%d pairs have %d classes: give one class per pair", len(data.Index), len(data.Class))
	case data.Samples.Cols != inputs:
		return fmt.Errorf("the samples have %d inputs, but the model has %d", data.Samples.Cols, inputs)
	}
	for i, p := range data.Index {
		if min(p.Left, p.Right) < 0 || max(p.Left, p.Right) >= data.Samples.Rows {
			return fmt.Errorf("pair %d is (%d, %d), but there are %d samples", i, p.Left, p.Right, data.Samples.Rows)
		}
		if c := data.Class[i]; c < 0 || c >= classes {
			return fmt.Errorf("pair %d has class %d, but the model's classes are 0 to %d", i, c, classes-1)
		}
	}
	if t.FreshPairs {
		return checkIdentities(data)
	}
	return nil
}

// blowUp is how many times the first loss an epoch's mean may reach. Adam bounds
// its steps, so a run that has exploded can still be finite.
const blowUp = 100

// Run trains on data that has passed Check.
func Run(ctx context.Context, o Objective, data models.Labelled, t models.Training, rng *rand.Rand) error {
	n := len(data.Index)
	loader := newLoader(data, t, rng)
	optimizer := newOptimizer(o.Parts, t, t.Epochs*((n+t.Batch-1)/t.Batch))
	var next Batch
	load := func() {
		if next = loader.next(); o.Draw != nil && len(next.Class) > 0 {
			o.Draw(len(next.Class))
		}
	}
	ceiling := math.NaN() // set from the first batch
	for epoch := 1; epoch <= t.Epochs; epoch++ {
		loader.shuffle()
		total := 0.0
		for load(); len(next.Class) > 0; {
			if err := ctx.Err(); err != nil {
				return err
			}
			pairs, loss := len(next.Class), o.Forward(next)
			if !dense.Finite(loss) {
				return diverged(epoch)
			}
			if math.IsNaN(ceiling) {
				ceiling = blowUp * max(loss, 1)
			}
			total += float64(loss * float64(pairs))
			optimizer.step(pairs, load)
		}
		if total/float64(n) > ceiling || !optimizer.finite() {
			return diverged(epoch)
		}
		if t.OnEpoch != nil {
			t.OnEpoch(epoch, total/float64(n))
		}
	}
	return nil
}

func diverged(epoch int) error {
	return fmt.Errorf("training diverged in epoch %d: lower the learning rate or scale the inputs down", epoch)
}
