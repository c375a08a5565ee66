// Package eigen finds the leading eigenpairs of positive semi-definite
// matrices that are too large for a full decomposition.
package eigen

import (
	"context"
	"errors"
	"math/rand/v2"

	"github.com/highorder/highorder/internal/dense"
	"github.com/highorder/highorder/models"
)

const (
	// Each iteration shrinks the error of vector k by the ratio of the first
	// eigenvalue outside the subspace to eigenvalue k.
	iterations = 12
	// Below this fraction of the largest eigenvalue, float32 cannot tell an
	// eigenvalue from zero.
	rankTolerance = 1e-6
)

// Leading returns the k largest eigenvalues of the symmetric positive
// semi-definite matrix a, largest first, and their unit eigenvectors as rows.
// It returns fewer where the numerical rank of a is below k.
//
// A small matrix is decomposed exactly. A large one is first reduced by
// randomised subspace iteration (Halko, Martinsson and Tropp 2011, Algorithms
// 4.4 and 5.3). The vectors are then still orthonormal and diagonalise a, but
// where the spectrum is nearly flat they may mix with their neighbours.
func Leading(ctx context.Context, a models.Matrix, k int, rng *rand.Rand) ([]float64, models.Matrix, error) {
	var trace float64
	for i := range a.Rows {
		trace += float64(a.At(i, i))
	}
	if !dense.Finite(trace) {
		return nil, models.Matrix{}, errors.New("a value is not finite, or too large to square in float32")
	}
	if trace < 0x1p-126 { // the smallest normal float32
		return nil, models.NewMatrix(0, a.Cols), nil
	}
	k = min(k, a.Rows)
	size := k + max(k/2, 32)
	if 4*size >= 3*a.Rows {
		return exact(ctx, a, k)
	}

	basis, err := Subspace(ctx, func(dst, src models.Matrix) {
		dense.Gemm(dense.N, dense.N, float32(1/trace), src, a, 0, dst)
	}, size, a.Cols, iterations, rng)
	if err != nil {
		return nil, models.Matrix{}, err
	}

	image, reduced := models.NewMatrix(size, a.Cols), models.NewMatrix(size, size)
	dense.Mul(image, basis, a)
	dense.MulT(reduced, basis, image)
	values, rotation, err := exact(ctx, reduced, k)
	if err != nil {
		return nil, models.Matrix{}, err
	}
	vectors := models.NewMatrix(rotation.Rows, a.Cols)
	dense.Mul(vectors, rotation, basis)
	return values, vectors, nil
}

// exact is Leading by a full decomposition.
func exact(ctx context.Context, a models.Matrix, k int) ([]float64, models.Matrix, error) {
	values, vectors, err := decompose(ctx, a)
	if err != nil {
		return nil, models.Matrix{}, err
	}
	kept := 0
	for kept < min(k, a.Rows) && values[kept] > rankTolerance*values[0] {
		kept++
	}
	return values[:kept], vectors.Slice(0, kept), nil
}
