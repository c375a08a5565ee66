package features

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/highorder/highorder/internal/dense"
	"github.com/highorder/highorder/internal/portable"
	"github.com/highorder/highorder/models"
	"github.com/highorder/highorder/models/internal/eigen"
)

// PCAOptions are the settings of FitPCA.
type PCAOptions struct {
	// Dims is the largest number of components to keep.
	Dims int
	// Whiten divides each component by its variance to this power: 0 leaves
	// it alone, and 0.5 gives it unit variance.
	Whiten float64
}

// PCA maps a row x to Components·(x − Mean).
type PCA struct {
	Mean []float32
	// Components holds one principal axis per row, already whitened. The
	// entry of largest magnitude in each is positive.
	Components models.Matrix
	// Variances holds the sample variance along each axis before whitening,
	// largest first.
	Variances []float64
}

// FitPCA finds the leading principal components of the rows of train.
//
// Components with under a millionth of the first one's variance are rounding
// error, which whitening would magnify. They are left out, so the result has
// fewer than Dims components when the samples span fewer dimensions. Large
// problems use a randomised solver, which rng starts. With more than MaxScatter of both
// samples and inputs, that is the one of FitPCAOn.
func FitPCA(ctx context.Context, train models.Matrix, o PCAOptions, rng *rand.Rand) (*PCA, error) {
	if err := o.check(train.Rows); err != nil {
		return nil, err
	}
	if min(train.Rows, train.Cols) > MaxScatter {
		return FitPCAOn(ctx, train, upTo(train.Rows), o, rng)
	}
	x := centre(train)
	scatter, err := x.scatter(ctx)
	if err != nil {
		return nil, err
	}
	values, axes, err := principalAxes(ctx, scatter, o.Dims, rng)
	if err != nil {
		return nil, err
	}
	if x.wide() {
		axes = x.combine(axes)
	}
	o.scaleAxes(axes, values, train.Rows)
	return &PCA{Mean: x.mean, Components: axes, Variances: values}, nil
}

func (o PCAOptions) check(samples int) error {
	switch {
	case o.Dims < 1:
		return fmt.Errorf("dims is %d; it must be at least 1", o.Dims)
	case !(o.Whiten >= 0 && o.Whiten <= 0.5):
		return fmt.Errorf("whiten is %v; it must be from 0 (none) to 0.5 (full)", o.Whiten)
	case samples < 2:
		return fmt.Errorf("PCA needs at least 2 training samples, and has %d", samples)
	}
	return nil
}

var errAllSame = errors.New("the training samples are all the same; check the data and the earlier steps")

func principalAxes(ctx context.Context, scatter models.Matrix, dims int, rng *rand.Rand) ([]float64, models.Matrix, error) {
	values, axes, err := eigen.Leading(ctx, scatter, dims, rng)
	if err != nil {
		return nil, models.Matrix{}, fmt.Errorf("finding the principal components: %w", err)
	}
	if len(values) == 0 {
		return nil, models.Matrix{}, errAllSame
	}
	return values, axes, nil
}

// scaleAxes turns the eigenvalues of a scatter matrix into variances, and gives
// each axis its sign and its whitened length.
func (o PCAOptions) scaleAxes(axes models.Matrix, values []float64, samples int) {
	for i := range values {
		values[i] /= float64(samples - 1)
		axis := axes.Row(i)
		setLength(axis, axis, signOfLargest(axis)*portable.Pow(values[i], -o.Whiten))
	}
}

func signOfLargest(x []float32) float64 {
	var largest float64
	for _, v := range x {
		if math.Abs(float64(v)) > math.Abs(largest) {
			largest = float64(v)
		}
	}
	return math.Copysign(1, largest)
}

func (p *PCA) width(inputs int) int {
	mustMatch("PCA", len(p.Mean), inputs)
	return p.Components.Rows
}

func (p *PCA) apply(dst, src models.Matrix) {
	for i := range src.Rows {
		dense.Sub(src.Row(i), src.Row(i), p.Mean)
	}
	dense.MulT(dst, src, p.Components)
}
