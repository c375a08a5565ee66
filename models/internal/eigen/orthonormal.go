package eigen

import (
	"math"

	"github.com/highorder/highorder/internal/dense"
	"github.com/highorder/highorder/models"
)

// Orthonormalize makes the rows of q orthonormal by block Gram-Schmidt, given that
// those before first are. A row that is within noise of the span of those before it becomes zero.
func Orthonormalize(q models.Matrix, first int, noise float64) {
	const blockRows = 24
	scratch := make([]float32, blockRows*q.Rows)
	for from := first; from < q.Rows; from += blockRows {
		done, block := q.Slice(0, from), q.Slice(from, min(from+blockRows, q.Rows))
		overlap := models.Matrix{Rows: block.Rows, Cols: from, Data: scratch[:block.Rows*from]}
		// The second pass removes the rounding error of the first. It starts
		// from unit rows, so a row that it all but cancels was only that error.
		for _, shortest := range []float64{noise, 1e-2} {
			if from > 0 {
				dense.MulT(overlap, block, done)
				dense.Gemm(dense.N, dense.N, -1, overlap, done, 1, block)
			}
			gramSchmidt(block, shortest)
		}
	}
}

// gramSchmidt makes one pass over q, and zeroes the rows that it leaves
// shorter than shortest.
func gramSchmidt(q models.Matrix, shortest float64) {
	for i := range q.Rows {
		row := q.Row(i)
		for j := range i {
			dense.Axpy(row, -dense.Dot(row, q.Row(j)), q.Row(j))
		}
		if length := math.Sqrt(float64(dense.Dot(row, row))); length < shortest {
			clear(row)
		} else {
			dense.Scale(row, float32(1/length), row)
		}
	}
}
