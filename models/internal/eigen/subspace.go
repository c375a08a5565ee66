package eigen

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/highorder/highorder/internal/portable"
	"github.com/highorder/highorder/models"
)

// Subspace returns size orthonormal rows of length n that roughly span the
// leading eigenvectors of a positive semi-definite matrix, the strongest first.
// Rows beyond its rank may be zero.
//
// multiply sets dst to src times the matrix, and is called once per iteration.
// It should divide by the trace, which keeps squared lengths within float32.
func Subspace(ctx context.Context, multiply func(dst, src models.Matrix), size, n, iterations int, rng *rand.Rand) (models.Matrix, error) {
	basis, image := models.NewMatrix(size, n), models.NewMatrix(size, n)
	for i := range basis.Data {
		basis.Data[i] = 2 * (float32(rng.Float32()) - 0.5)
	}
	for range iterations {
		if err := ctx.Err(); err != nil {
			return models.Matrix{}, err
		}
		multiply(image, basis)
		basis, image = image, basis
		orthonormalize(basis)
	}
	return basis, nil
}

// Whitener returns T with T·a·T' = I, for a positive semi-definite matrix with
// its strongest directions first. T is the inverse of the Cholesky factor, less
// the rows of the directions that are only rounding error.
func Whitener(a models.Matrix) models.Matrix {
	n := a.Rows
	var largest float64
	for i := range n {
		largest = max(largest, float64(a.At(i, i)))
	}
	var inverse, factor [][]float64 // rows of T, and columns of the factor
	for i := range n {
		row, column := make([]float64, n), make([]float64, n)
		row[i] = 1
		for j := i; j < n; j++ {
			column[j] = float64(a.At(i, j))
		}
		for j, earlier := range factor {
			portable.Axpy(row[:i], -earlier[i], inverse[j][:i])
			portable.Axpy(column[i:], -earlier[i], earlier[i:])
		}
		if pivot := column[i]; pivot > rankTolerance*largest {
			portable.Scale(row, 1/math.Sqrt(pivot))
			portable.Scale(column, 1/math.Sqrt(pivot))
			inverse, factor = append(inverse, row), append(factor, column)
		}
	}
	t := models.NewMatrix(len(inverse), n)
	for i, row := range inverse {
		for j, v := range row {
			t.Row(i)[j] = float32(v)
		}
	}
	return t
}
