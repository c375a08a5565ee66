package dataset

import (
	"fmt"
	"math"

	"github.com/highorder/highorder/experiments/internal/input"
	"github.com/highorder/highorder/models"
)

// FittedOn returns the samples as a run with these training rows sees them, and
// how to read more like them. No other row has a say in either.
func (c *Collection) FittedOn(train []int) (samples models.Matrix, l Layout, err error) {
	samples, l = c.Samples, c.Layout
	if g := c.exact; g.at != nil {
		l.Rebased = grid{len(train), g.cols, func(i, j int) float64 { return g.at(train[i], j) }}.rebases()
		if len(l.Rebased)+len(c.Layout.Rebased) > 0 {
			if samples, err = g.narrow(c.path, l.Rebased); err != nil {
				return samples, l, err
			}
		}
	}
	for _, row := range train {
		if size := magnitude(samples.Row(row)); size > 0 {
			if l.Smallest == 0 || size < l.Smallest {
				l.Smallest = size
			}
			l.Largest = max(l.Largest, size)
		}
	}
	return samples, l, nil
}

func magnitude(sample []float32) (size float64) {
	for _, v := range sample {
		size = max(size, math.Abs(float64(v)))
	}
	return size
}

// checkScale refuses samples of which most are in other units than the training
// samples were, such as 0 to 255 for 0 to 1.
func (l Layout) checkScale(path string, samples models.Matrix) error {
	const leeway = 8
	low, high := l.Smallest/leeway, l.Largest*leeway
	if l.Side > 0 {
		l.Largest, high = 1, 1.5
	}
	strange, largest := 0, 0.0
	for i := range samples.Rows {
		size := magnitude(samples.Row(i))
		if largest = max(largest, size); high > 0 && size > 0 && (size < low || size > high) {
			strange++
		}
	}
	if 2*strange <= samples.Rows {
		return nil
	}
	return &input.Error{
		File: path, Cause: fmt.Sprintf("the values here reach %.4g, and those that the model was trained on %.4g", largest, l.Largest),
		Remedy: "bring them to the scale of the training data, as by dividing pixels by 255",
	}
}
