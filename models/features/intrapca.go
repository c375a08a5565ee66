package features

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/highorder/highorder/internal/dense"
	"github.com/highorder/highorder/internal/portable"
	"github.com/highorder/highorder/models"
	"github.com/highorder/highorder/models/internal/eigen"
)

// maxIntraInputs bounds a full eigendecomposition to minutes.
const maxIntraInputs = 4096

// IntraPCAOptions are the settings of FitIntraPCA.
type IntraPCAOptions struct {
	// Ridge times the mean eigenvalue is added to every eigenvalue. It limits
	// the gain in directions where the pairs happen to differ little.
	Ridge float64
}

// IntraPCA maps a row x to Whitener·x.
type IntraPCA struct{ Whitener models.Matrix }

// FitIntraPCA whitens the variation within matched pairs (Cao, Ying and Li
// 2013). With C the mean of (x − y)(x − y)' and λ its mean eigenvalue, the
// whitener is the symmetric root (C + Ridge·λ·I)^−½. Other roots give the same
// inner products; this one keeps each output closest to its input.
//
// With no ridge, the directions in which no pair differs are mapped to zero.
func FitIntraPCA(ctx context.Context, matched models.Pairs, o IntraPCAOptions) (*IntraPCA, error) {
	if err := checkWhitening(o.Ridge, matched.Samples.Cols); err != nil {
		return nil, err
	}
	if len(matched.Index) == 0 {
		return nil, errors.New("intra-PCA needs matched training pairs, and has none")
	}
	covariance, err := differenceCovariance(ctx, matched)
	if err != nil {
		return nil, err
	}
	return whitening(ctx, covariance, o.Ridge)
}

func checkWhitening(ridge float64, inputs int) error {
	switch {
	case ridge != 0 && !positive(ridge):
		return fmt.Errorf("ridge is %v; it must be finite and at least 0", ridge)
	case inputs > maxIntraInputs:
		return fmt.Errorf("the samples have %d inputs, and the step takes at most %d; reduce them by PCA first", inputs, maxIntraInputs)
	}
	return nil
}

// whitening overwrites covariance.
func whitening(ctx context.Context, covariance models.Matrix, ridge float64) (*IntraPCA, error) {
	n := covariance.Rows
	var trace float64
	for i := range n {
		trace += float64(covariance.At(i, i))
	}
	for i := range n {
		covariance.Row(i)[i] += float32(ridge * trace / float64(n))
	}
	values, axes, err := eigen.Leading(ctx, covariance, n, nil) // a full decomposition draws nothing
	if err != nil {
		return nil, fmt.Errorf("finding the intra-personal components: %w", err)
	}
	if len(values) == 0 {
		return nil, errors.New("no matched training pair has two different samples; check the data and the earlier steps")
	}
	for i, v := range values {
		dense.Scale(axes.Row(i), float32(portable.Pow(v, -0.25)), axes.Row(i))
	}
	p := &IntraPCA{Whitener: models.NewMatrix(n, n)}
	dense.TMul(p.Whitener, axes, axes)
	return p, nil
}

func differenceCovariance(ctx context.Context, p models.Pairs) (models.Matrix, error) {
	x := p.Samples
	covariance, buffer := models.NewMatrix(x.Cols, x.Cols), make([]float32, blockRows*x.Cols)
	for pairs := range slices.Chunk(p.Index, blockRows) {
		if err := ctx.Err(); err != nil {
			return models.Matrix{}, err
		}
		differences := view(buffer, len(pairs), x.Cols)
		for i, pair := range pairs {
			if min(pair.Left, pair.Right) < 0 || max(pair.Left, pair.Right) >= x.Rows {
				return models.Matrix{}, fmt.Errorf("a pair names rows %d and %d, but there are %d samples", pair.Left, pair.Right, x.Rows)
			}
			dense.Sub(differences.Row(i), x.Row(pair.Left), x.Row(pair.Right))
		}
		dense.Gemm(dense.T, dense.N, 1/float32(len(p.Index)), differences, differences, 1, covariance)
	}
	return covariance, nil
}

func (p *IntraPCA) width(inputs int) int {
	mustMatch("IntraPCA", p.Whitener.Cols, inputs)
	return p.Whitener.Rows
}

func (p *IntraPCA) apply(dst, src models.Matrix) { dense.MulT(dst, src, p.Whitener) }
