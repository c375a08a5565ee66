package features

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"sync"

	"github.com/highorder/highorder/internal/dense"
	"github.com/highorder/highorder/models"
	"github.com/highorder/highorder/models/internal/eigen"
)

// Gram holds all that PCA needs to know of a set of samples. With long samples
// and many training subsets, it does the costly part once for all of them.
type Gram struct {
	// Products holds the inner product of every two samples, measured from the
	// mean of them all. A PCA does not depend on the origin, and from a distant
	// one float32 would lose the differences between the samples.
	Products models.Matrix
}

// NewGram multiplies the rows of x on the given number of goroutines, which
// does not affect the result.
func NewGram(ctx context.Context, x models.Matrix, workers int) (Gram, error) {
	centred, sum := centre(x), newSymmetricSum(x.Rows)
	buffer := make([]float32, x.Rows*panelWidth)
	defer dense.Lend(workers - 1)()
	for from := 0; from < x.Cols; from += panelWidth {
		if err := ctx.Err(); err != nil {
			return Gram{}, err
		}
		sum.add(centred.block(buffer, 0, from, x.Rows, min(panelWidth, x.Cols-from)))
	}
	products := sum.finish()
	for i := range products.Rows {
		if !dense.Finite(float64(products.At(i, i))) {
			return Gram{}, errGramNotFinite
		}
	}
	return Gram{Products: products}, nil
}

// Scores returns the principal components of every sample, one row each, with
// the PCA fitted on the samples numbered in train alone. Up to the sign of each
// component, that is what FitPCA on those samples and then Apply give.
//
// Above 2,000 training samples it makes fewer iterations than FitPCA. The axes
// are still orthonormal and the training scores uncorrelated, but the last axes
// mix with those just beyond them.
//
// Scores does not change g, and copies only a few rows of it at a time.
func (g Gram) Scores(ctx context.Context, train []int, o PCAOptions, rng *rand.Rand) (models.Matrix, error) {
	f, err := g.fit(ctx, train, o, rng)
	if err != nil {
		return models.Matrix{}, err
	}
	scores := models.NewMatrix(f.coordinates.Cols, f.axes.Rows)
	dense.Gemm(dense.T, dense.T, 1, f.coordinates, f.axes, 0, scores)
	return scores, nil
}

// PCA returns the step that carries Scores over to new samples. x must be the
// samples that g was made from. Given the same other arguments, the step maps x
// to what Scores returns, but for float32 rounding. The signs of its components
// are therefore those of Scores, and not those of FitPCA.
func (g Gram) PCA(ctx context.Context, x models.Matrix, train []int, o PCAOptions, rng *rand.Rand) (*PCA, error) {
	if x.Rows != g.Products.Rows {
		return nil, fmt.Errorf("the Gram matrix is of %d samples, and not of these %d", g.Products.Rows, x.Rows)
	}
	f, err := g.fit(ctx, train, o, rng)
	if err != nil {
		return nil, err
	}
	// Each component is a combination of the training samples.
	mixed, coefficients := models.NewMatrix(f.axes.Rows, f.whitener.Cols), models.NewMatrix(f.axes.Rows, len(train))
	dense.Mul(mixed, f.axes, f.whitener)
	dense.Mul(coefficients, mixed, f.weights)
	spread, samples := models.NewMatrix(coefficients.Rows, x.Rows), centreSome(x, train)
	for k, sample := range train {
		for i := range spread.Rows {
			spread.Row(i)[sample] += coefficients.At(i, k)
		}
	}
	samples.rows = upTo(x.Rows)
	return &PCA{Mean: samples.mean, Components: samples.combine(spread), Variances: f.variances}, nil
}

// gramFit is a PCA in terms of the training samples.
type gramFit struct {
	subspace
	// axes holds the components in the subspace's coordinates.
	axes      models.Matrix
	variances []float64
}

func (g Gram) fit(ctx context.Context, train []int, o PCAOptions, rng *rand.Rand) (gramFit, error) {
	if err := o.check(len(train)); err != nil {
		return gramFit{}, err
	}
	s, err := g.subspace(ctx, train, o.Dims, rng)
	if err != nil {
		return gramFit{}, err
	}
	// What is left is a small PCA, within the subspace.
	fitted := columns(s.coordinates, train)
	scatter := models.NewMatrix(fitted.Rows, fitted.Rows)
	dense.MulT(scatter, fitted, fitted)
	values, axes, err := principalAxes(ctx, scatter, o.Dims, rng)
	if err != nil {
		return gramFit{}, err
	}
	o.scaleAxes(axes, values, len(train))
	return gramFit{s, axes, values}, nil
}

// subspace has the orthonormal axes whitener·weights·X, for training samples X.
type subspace struct {
	weights, whitener models.Matrix
	// coordinates has one column per sample: its position from the training mean.
	coordinates models.Matrix
}

// subspace spans the leading dims components and a few more.
func (g Gram) subspace(ctx context.Context, train []int, dims int, rng *rand.Rand) (subspace, error) {
	trace, err := g.trace(train)
	if err != nil {
		return subspace{}, err
	}
	n, iterations := len(train), 12
	if n > 2000 {
		iterations = 3
	}
	dims = min(dims, n)
	weights, err := eigen.Subspace(ctx, func(dst, src models.Matrix) {
		g.multiply(dst, src, float32(1/trace), train, train)
		centreRows(dst, dst)
	}, min(dims+max(dims/5, 32), n), n, iterations, rng)
	if err != nil {
		return subspace{}, err
	}

	// Each row of weights combines the training samples into one direction.
	all := upTo(g.Products.Rows)
	along := models.NewMatrix(weights.Rows, len(all))
	g.multiply(along, weights, 1, train, all)
	centreRows(along, columns(along, train))
	overlaps := models.NewMatrix(weights.Rows, weights.Rows)
	dense.MulT(overlaps, columns(along, train), weights)
	whitener := eigen.Whitener(overlaps)
	coordinates := models.NewMatrix(whitener.Rows, along.Cols)
	dense.Mul(coordinates, whitener, along)
	return subspace{weights, whitener, coordinates}, ctx.Err()
}

// trace checks the training samples, and returns the sum of their squared lengths.
func (g Gram) trace(train []int) (float64, error) {
	if err := checkRows(train, g.Products.Rows); err != nil {
		return 0, err
	}
	var trace float64
	for _, i := range train {
		trace += float64(g.Products.At(i, i))
	}
	return trace, checkTrace(trace)
}

func checkRows(train []int, samples int) error {
	for _, i := range train {
		if i < 0 || i >= samples {
			return fmt.Errorf("training sample %d is not one of the %d samples", i, samples)
		}
	}
	return nil
}

func checkTrace(trace float64) error {
	switch {
	case trace < 0x1p-126: // the smallest normal float32
		return errAllSame
	case !positive(trace):
		return errGramNotFinite
	}
	return nil
}

// multiply sets dst = scale·weights·Products[train, samples]. It first centres
// the rows of weights, which is the same as centring the training samples.
func (g Gram) multiply(dst, weights models.Matrix, scale float32, train, samples []int) {
	centreRows(weights, weights)
	turned := dense.Pack(dense.T, weights)
	buffers := sync.Pool{New: func() any { return new(make([]float32, tileRows*(len(train)+weights.Rows))) }}
	dense.Each(len(samples), tileRows, func(from, to int) {
		buffer := buffers.Get().(*[]float32)
		defer buffers.Put(buffer)
		block, part := view(*buffer, to-from, len(train)), view((*buffer)[tileRows*len(train):], to-from, weights.Rows)
		for i := range block.Rows {
			gather(block.Row(i), g.Products.Row(samples[from+i]), train)
		}
		dense.GemmPacked(scale, block, turned, 0, part)
		setColumns(dst, from, part)
	})
}

// setColumns writes the rows of m into the columns of dst, from the given one on.
func setColumns(dst models.Matrix, first int, m models.Matrix) {
	turned := models.NewMatrix(m.Cols, m.Rows)
	dense.Transpose(turned, m)
	for i := range dst.Rows {
		copy(dst.Row(i)[first:], turned.Row(i))
	}
}

// centreRows subtracts from each row of m the mean of that row of reference.
func centreRows(m, reference models.Matrix) {
	for i := range m.Rows {
		var sum float64
		for _, v := range reference.Row(i) {
			sum += float64(v)
		}
		dense.Affine(m.Row(i), 1, m.Row(i), float32(-sum/float64(reference.Cols)))
	}
}

func columns(m models.Matrix, index []int) models.Matrix {
	out := models.NewMatrix(m.Rows, len(index))
	for i := range m.Rows {
		gather(out.Row(i), m.Row(i), index)
	}
	return out
}

func gather(dst, src []float32, index []int) {
	dst = dst[:len(index)]
	for j, i := range index {
		dst[j] = src[i]
	}
}

var errGramNotFinite = errors.New("a sample holds NaN, infinity or a value too large to square in float32; check the data")
