// Package metric scores pairs of samples by a fixed similarity or a learnt
// distance. A higher score always means that a pair is more likely matched.
package metric

import (
	"math"

	"github.com/highorder/highorder/models"
)

// Cosine returns the cosine of the angle between the two samples of each pair,
// or 0 where either is all zeros.
func Cosine(p models.Pairs) []float64 {
	scores := make([]float64, len(p.Index))
	for i, pair := range p.Index {
		left, right := p.Samples.Row(pair.Left), p.Samples.Row(pair.Right)
		var xx, xy, yy float64
		for j := range left {
			x, y := float64(left[j]), float64(right[j])
			xx += float64(x * x)
			xy += float64(x * y)
			yy += float64(y * y)
		}
		if xx != 0 && yy != 0 {
			scores[i] = xy / math.Sqrt(xx*yy)
		}
	}
	return scores
}
