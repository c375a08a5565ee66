// Package protocol makes the splits of a run (all in split.go), draws its pairs
// and judges a method's scores. It is the only holder of test labels: a method
// gets test pairs without them, and nothing that is chosen here depends on them.
package protocol

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/highorder/highorder/experiments/internal/dataset"
	"github.com/highorder/highorder/experiments/internal/input"
	"github.com/highorder/highorder/models"
)

// Trial is the pairs of one run. It never changes, so jobs may share it.
type Trial struct {
	train, validation, test split
	// Layout says how to read more samples like the training ones.
	Layout dataset.Layout
}

// split stands on its own samples, so a Trial does not care whether they are
// the same in every run, nor whether its pairs were drawn or listed.
type split struct {
	name  string
	ids   []string // one for each row of the samples
	pairs models.Labelled
}

// Draw draws the pairs of one run. If a split has too few samples for its
// pairs, the error is a *input.Error.
func Draw(c *dataset.Collection, rng *rand.Rand) (*Trial, error) {
	if c.Division != nil {
		return drawOwn(c, rng)
	}
	samples, layout, err := c.FittedOn(c.Splits.Train)
	if err != nil {
		return nil, err
	}
	t := &Trial{Layout: layout}
	for _, plan := range []struct {
		split *split
		name  string
		rows  []int
		pairs int
	}{
		{&t.train, "train", c.Splits.Train, c.Pairs.Train},
		{&t.validation, "validation", c.Splits.Validation, c.Pairs.Validation},
		{&t.test, "test", c.Splits.Test, c.Pairs.Test},
	} {
		pairs, err := drawPairs(Gather(c.Classes, plan.rows), plan.pairs, stream(rng))
		if err != nil {
			return nil, &input.Error{
				Cause:  fmt.Sprintf("the %s split cannot give %d pairs: %v", plan.name, plan.pairs, err),
				Remedy: fmt.Sprintf("lower pairs.%s, or give the split more samples", plan.name),
			}
		}
		pairs.Samples = gatherRows(samples, plan.rows)
		*plan.split = split{name: plan.name, ids: Gather(c.IDs, plan.rows), pairs: pairs}
	}
	t.train.pairs.Identity = identities(Gather(c.Classes, c.Splits.Train))
	return t, nil
}

// Inputs is all that a method may see. Each Samples matrix holds its own split
// alone, and is shared between jobs: it must not be written to. Train alone has
// an Identity, and only if the protocol lets a method form pairs of its own.
type Inputs struct {
	Train, Validation models.Labelled
	Test              models.Pairs
}

// Inputs returns the pairs and labels as copies, which the caller may reorder.
func (t *Trial) Inputs() Inputs {
	return Inputs{Train: t.train.labelled(), Validation: t.validation.labelled(), Test: t.test.unlabelled()}
}

func (s split) unlabelled() models.Pairs {
	return models.Pairs{Samples: s.pairs.Samples, Index: slices.Clone(s.pairs.Index)}
}

func (s split) labelled() models.Labelled {
	l := models.Labelled{Pairs: s.unlabelled(), Class: slices.Clone(s.pairs.Class)}
	l.Identity = slices.Clone(s.pairs.Identity)
	return l
}

// stream gives a split random numbers of its own, so that more training pairs
// leave the test pairs alone.
func stream(rng *rand.Rand) *rand.Rand { return rand.New(rand.NewPCG(rng.Uint64(), rng.Uint64())) }
