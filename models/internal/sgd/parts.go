package sgd

import (
	"github.com/highorder/highorder/internal/dense"
	"github.com/highorder/highorder/models"
)

// Parameters are values to learn, and the gradient for each.
type Parameters struct{ Values, Grad []float32 }

func (p Parameters) slice(from, to int) Parameters {
	return Parameters{p.Values[from:to], p.Grad[from:to]}
}

// A Part is some of a model's parameters. Its gradient is summed and followed
// while it is in the cache, and beside the other parts if there are threads.
type Part struct {
	// Only the Weights decay.
	Weights, Biases Parameters
	// Sum sets the gradient, and Moved follows the step. Either may be nil. They
	// must read no parameter of another part.
	Sum, Moved func()
}

// Flat returns the parts of an Objective whose Forward adds the whole gradient to
// grad. params holds so many weights, then the biases, and grad is laid out alike.
func Flat(params, grad []float32, weights int) (parts []Part) {
	const size = 1 << 15
	all := Parameters{params, grad}
	for from := 0; from < len(params); from += size {
		to := min(from+size, len(params))
		border := min(max(weights, from), to)
		parts = append(parts, Part{Weights: all.slice(from, border), Biases: all.slice(border, to), Moved: func() { clear(grad[from:to]) }})
	}
	return parts
}

// A Term adds scale·unitsᵀ·slopes to the gradient of a Layer's weights, and scale times
// the sum of units to that of its biases. Both have a row for each pair of the latest batch.
type Term func() (scale float32, units, slopes models.Matrix)

// A Layer has a row of weights for each of its units, and perhaps a bias.
type Layer struct {
	W, Grad models.Matrix
	Biases  Parameters
	// Packed are the copies of W that must follow it.
	Packed []*dense.Packed
	Terms  []Term
}

// partRows is a whole number of tiles and of panels, and so many that reading
// the slopes once more for each part costs little.
const partRows = 96

// Parts returns the layer in parts of whole rows.
func (l *Layer) Parts() (parts []Part) {
	count := (l.W.Rows + partRows/2) / partRows
	for i := range max(count, 1) {
		from, to := i*partRows, (i+1)*partRows
		if i >= count-1 {
			to = l.W.Rows
		}
		p := Part{Weights: Parameters{l.W.Slice(from, to).Data, l.Grad.Slice(from, to).Data}}
		if l.Biases.Values != nil {
			p.Biases = l.Biases.slice(from, to)
		}
		p.Sum = func() { l.sum(from, to, p.Biases.Grad) }
		p.Moved = func() {
			for _, packed := range l.Packed {
				packed.Renew(from, to)
			}
		}
		parts = append(parts, p)
	}
	return parts
}

func (l *Layer) sum(from, to int, biasGrad []float32) {
	clear(biasGrad)
	for i, term := range l.Terms {
		scale, units, slopes := term()
		dense.GemmWindows(dense.T, scale, dense.Columns(units, from, to), slopes, float32(min(i, 1)), l.Grad.Slice(from, to))
		if len(biasGrad) > 0 {
			dense.AddWindowSums(biasGrad, scale, dense.Columns(units, from, to))
		}
	}
}
