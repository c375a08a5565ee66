package eigen

import (
	"math"

	"github.com/highorder/highorder/internal/dense"
	"github.com/highorder/highorder/models"
)

// orthonormalize makes the rows of q orthonormal by block Gram-Schmidt. A row
// within the span of the rows before it may become zero.
func orthonormalize(q models.Matrix) {
	const blockRows = 24
	for from := 0; from < q.Rows; from += blockRows {
		Extend(q.Slice(0, from), q.Slice(from, min(from+blockRows, q.Rows)), 1e-15)
	}
}

// Extend makes the rows of block orthonormal to each other and to those of done, which
// are so already. A row of which less than noise is left becomes zero.
func Extend(done, block models.Matrix, noise float64) {
	overlap := models.NewMatrix(block.Rows, done.Rows)
	// The second pass removes the rounding error of the first. It starts
	// from unit rows, so a row that it all but cancels was only that error.
	for _, shortest := range []float64{noise, 1e-2} {
		if done.Rows > 0 {
			dense.MulT(overlap, block, done)
			dense.Gemm(dense.N, dense.N, -1, overlap, done, 1, block)
		}
		gramSchmidt(block, shortest)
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
