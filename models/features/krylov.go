package features

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/highorder/highorder/internal/dense"
	"github.com/highorder/highorder/models"
	"github.com/highorder/highorder/models/internal/eigen"
)

// MaxScatter is the largest side of a scatter matrix that FitPCA forms.
const MaxScatter = 8000

// FitPCAOn is FitPCA for the rows of x that are numbered in train, in time and memory that
// grow only in proportion to their number and to their length. It never multiplies all
// samples, or all inputs, with each other, but searches a block Krylov space (Musco and Musco
// 2015). The axes are orthonormal and the training scores uncorrelated, but the last axes
// mix with those just beyond them.
func FitPCAOn(ctx context.Context, x models.Matrix, train []int, o PCAOptions, rng *rand.Rand) (*PCA, error) {
	if err := o.check(len(train)); err != nil {
		return nil, err
	}
	if err := checkRows(train, x.Rows); err != nil {
		return nil, err
	}
	samples := centreSome(x, train)
	basis, scores, err := samples.krylov(ctx, min(o.Dims, len(train), x.Cols), dense.NewNoise(rng))
	if err != nil {
		return nil, err
	}
	// What is left is a small PCA, within that space.
	scatter := models.NewMatrix(scores.Rows, scores.Rows)
	dense.MulT(scatter, scores, scores)
	values, rotation, err := principalAxes(ctx, scatter, o.Dims, rng)
	if err != nil {
		return nil, err
	}
	axes := models.NewMatrix(rotation.Rows, x.Cols)
	dense.Mul(axes, rotation, basis)
	o.scaleAxes(axes, values, len(train))
	return &PCA{Mean: samples.mean, Components: axes, Variances: values}, nil
}

// krylov returns orthonormal rows that come close to spanning the leading dims
// components, and for each the scores of the samples. It makes them a block at a
// time: the scores along one block weigh the samples for the next.
func (x centred) krylov(ctx context.Context, dims int, noise *dense.Noise) (basis, scores models.Matrix, err error) {
	// Narrow blocks get further with the same arithmetic, until memory cannot feed the products.
	const blocks, wholeTiles = 11, 48
	size := ((dims-1)/200 + 1) * wholeTiles // so the space has at least 2.6 times dims
	basis, scores = models.NewMatrix(blocks*size, x.samples.Cols), models.NewMatrix(blocks*size, len(x.rows))
	scale, err := x.unitScale()
	if err != nil {
		return basis, scores, err
	}
	weights := models.NewMatrix(size, len(x.rows))
	for from := 0; from < basis.Rows && ctx.Err() == nil; from += size {
		// A row of zeros is one of the first block, or has run out of new directions.
		for i := range size {
			if dense.Dot(weights.Row(i), weights.Row(i)) == 0 {
				noise.Normal(weights.Row(i))
			}
		}
		block := basis.Slice(from, from+size)
		x.weigh(block, scale, weights)
		for i := range size {
			setLength(block.Row(i), block.Row(i), 1)
		}
		// Rounding error must not pass for a direction: it would soon spoil the others.
		eigen.Extend(basis.Slice(0, from), block, 1e-5)
		x.project(scores.Slice(from, from+size), block)
		dense.Scale(weights.Data, scale, scores.Slice(from, from+size).Data)
	}
	return basis, scores, ctx.Err()
}

// unitScale returns one over the length of X, which keeps squared lengths within float32.
func (x centred) unitScale() (float32, error) {
	buffer, sum := make([]float32, x.samples.Cols), 0.0
	for i := range x.rows {
		row := x.block(buffer, i, 0, 1, len(buffer)).Data
		sum += float64(dense.Dot(row, row))
	}
	return float32(1 / math.Sqrt(sum)), checkTrace(sum)
}

// A tile of X is formed at a time, and stays in the cache for its product.
const tileRows, tileCols = 192, 2048

// weigh sets dst = scale·weights·X. Each thread takes some of the columns.
func (x centred) weigh(dst models.Matrix, scale float32, weights models.Matrix) {
	dense.Each(dst.Cols, tileCols, func(left, right int) {
		buffer, sum := make([]float32, tileRows*tileCols), models.NewMatrix(dst.Rows, right-left)
		for top := 0; top < len(x.rows); top += tileRows {
			tile := x.block(buffer, top, left, min(tileRows, len(x.rows)-top), sum.Cols)
			dense.GemmWindows(dense.N, scale, dense.Columns(weights, top, top+tile.Rows), tile, 1, sum)
		}
		for i := range dst.Rows {
			copy(dst.Row(i)[left:], sum.Row(i))
		}
	})
}

// project sets dst = axes·X'. Each thread takes some of the samples.
func (x centred) project(dst, axes models.Matrix) {
	turned := models.NewMatrix(axes.Cols, axes.Rows)
	dense.Transpose(turned, axes)
	dense.Each(dst.Cols, tileRows, func(top, bottom int) {
		buffer, sum := make([]float32, tileRows*tileCols), models.NewMatrix(bottom-top, dst.Rows)
		for left := 0; left < axes.Cols; left += tileCols {
			tile := x.block(buffer, top, left, sum.Rows, min(tileCols, axes.Cols-left))
			dense.Gemm(dense.N, dense.N, 1, tile, turned.Slice(left, left+tile.Cols), 1, sum)
		}
		setColumns(dst, top, sum)
	})
}
