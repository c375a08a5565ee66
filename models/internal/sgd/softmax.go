package sgd

import (
	"slices"

	"github.com/highorder/highorder/internal/portable"
	"github.com/highorder/highorder/models"
)

// Softmax turns logits into probabilities in place, and returns the logarithm
// of their normaliser.
func Softmax(logits []float32) float64 {
	top := slices.Max(logits)
	sum := 0.0
	for t, v := range logits {
		e := 1.0
		if v != top {
			// The floor keeps denormals, which are slow, out of the gradients.
			e = portable.Exp(max(float64(v-top), -40))
		}
		logits[t] = float32(e)
		sum += e
	}
	for t := range logits {
		logits[t] /= float32(sum)
	}
	return float64(top) + portable.Log(sum)
}

// CrossEntropy returns the mean of −log p(class) over the rows, and replaces
// the logits with its gradient.
func CrossEntropy(logits models.Matrix, class []int) float64 {
	loss, share := 0.0, 1/float32(logits.Rows)
	for i, c := range class {
		row := logits.Row(i)
		own := float64(row[c])
		loss += Softmax(row) - own
		row[c]--
		for t := range row {
			row[t] *= share
		}
	}
	return loss / float64(logits.Rows)
}
