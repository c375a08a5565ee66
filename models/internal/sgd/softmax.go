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

// CrossEntropy sets losses to −log p(class) for each row, and replaces the logits
// with the gradient of the mean loss of a batch of so many pairs.
func CrossEntropy(losses []float64, logits models.Matrix, class []int, pairs int) {
	share := 1 / float32(pairs)
	for i, c := range class {
		row := logits.Row(i)
		own := float64(row[c])
		losses[i] = Softmax(row) - own
		row[c]--
		for t := range row {
			row[t] *= share
		}
	}
}

// Mean adds the losses in their order.
func Mean(losses []float64) (mean float64) {
	for _, loss := range losses {
		mean += loss
	}
	return mean / float64(len(losses))
}
