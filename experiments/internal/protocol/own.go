package protocol

import (
	"cmp"
	"fmt"
	"math/rand/v2"

	"github.com/highorder/highorder/experiments/internal/dataset"
	"github.com/highorder/highorder/experiments/internal/input"
)

// The numbers of pairs that a split gets by default, if its samples make so many.
const (
	usualTrainPairs      = 20_000
	usualValidationPairs = 2_000
	usualTestPairs       = 10_000
)

// drawOwn makes one run's splits and pairs of the user's own samples.
func drawOwn(c *dataset.Collection, rng *rand.Rand) (*Trial, error) {
	b := newBuilder(rng)
	fill := b.drawnPairs
	if c.Division.Listed != nil {
		fill = b.splitList
	}
	if err := fill(c, rng); err != nil {
		return nil, err
	}
	t := new(Trial)
	var rows [3][]int
	t.train, rows[0] = b.train.finish(c.IDs)
	t.validation, rows[1] = b.validation.finish(c.IDs)
	t.test, rows[2] = b.test.finish(c.IDs)
	samples, layout, err := c.FittedOn(rows[0])
	if err != nil {
		return nil, err
	}
	for i, s := range []*split{&t.train, &t.validation, &t.test} {
		s.pairs.Samples = gatherRows(samples, rows[i])
	}
	t.Layout = layout
	return t, nil
}

// drawnPairs splits the samples, and draws pairs within each split. They are
// spread over the classes, so that one large class does not decide the result.
func (b builder) drawnPairs(c *dataset.Collection, rng *rand.Rand) error {
	if !c.Division.ByIdentity {
		b.splitSamples(c, rng)
	} else if err := b.splitClasses(c, rng); err != nil {
		return err
	}
	b.train.class = c.Classes
	draw := func(s *splitBuilder, asked, usual int) error {
		from := newPool(s.samples, c.Classes, c.Division.Original)
		if from.most() == 0 {
			return &input.Error{
				Cause: fmt.Sprintf("the %s split needs a matched and a mismatched pair, which its %d samples of %d classes do not give (a sample is no match for its copy)",
					s.name, len(from.samples), len(from.members)),
				Remedy: "add samples, change the shares `validation` and `test`, or use `split: identity` if the classes are many and small",
			}
		}
		return s.fill(from, cmp.Or(asked, min(usual, from.most())), "pairs."+s.name)
	}
	asked := c.Division.Pairs
	return cmp.Or(
		draw(b.train, asked.Train, usualTrainPairs),
		draw(b.validation, asked.Validation, usualValidationPairs),
		draw(b.test, asked.Test, usualTestPairs),
	)
}
