package metric

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/highorder/highorder/internal/dense"
	"github.com/highorder/highorder/models"
	"github.com/highorder/highorder/models/features"
)

// SubSMLOptions are the settings of FitSubSML.
type SubSMLOptions struct {
	// Gamma is the cost of leaving the identity, against the hinge loss summed
	// over the pairs.
	Gamma float64
	// Tolerance is the duality gap to stop at, as a fraction of the objective.
	Tolerance float64
	// Sweeps is the largest number of passes over the pairs. It is an error if
	// they do not reach Tolerance.
	Sweeps int
}

// DefaultSubSML returns the harness's options.
func DefaultSubSML() SubSMLOptions { return SubSMLOptions{Gamma: 10, Tolerance: 0.001, Sweeps: 1000} }

func (o SubSMLOptions) check() error {
	switch {
	case !(o.Gamma > 0) || !dense.Finite(o.Gamma):
		return fmt.Errorf("gamma is %v; it must be finite and above 0", o.Gamma)
	case !(o.Tolerance > 0 && o.Tolerance < 1):
		return fmt.Errorf("tolerance is %v; it must be above 0 and below 1", o.Tolerance)
	case o.Sweeps < 1:
		return fmt.Errorf("sweeps is %d; it must be at least 1", o.Sweeps)
	}
	return nil
}

// SubSML is the similarity f(x, y) = x'Gy − (x − y)'M(x − y) of two samples
// that have been scaled to length 1. G and M are symmetric.
type SubSML struct{ G, M models.Matrix }

// Score returns the similarity of each pair. It panics if the samples do not
// have the length of a row of G.
func (s *SubSML) Score(p models.Pairs) []float64 {
	p.Samples = unitRows(p.Samples)
	return s.scoreUnit(p)
}

func unitRows(x models.Matrix) models.Matrix {
	return features.Chain{features.Normalize{Length: 1}}.Apply(x)
}

// scoreUnit multiplies each sample once, however many pairs it is in.
func (s *SubSML) scoreUnit(p models.Pairs) []float64 {
	x := p.Samples
	gx, mx := models.NewMatrix(x.Rows, x.Cols), models.NewMatrix(x.Rows, x.Cols)
	dense.Mul(gx, x, s.G)
	dense.Mul(mx, x, s.M)
	scores := make([]float64, len(p.Index))
	difference, mapped := make([]float32, x.Cols), make([]float32, x.Cols)
	for i, pair := range p.Index {
		subtract(difference, x, pair)
		subtract(mapped, mx, pair)
		scores[i] = float64(dense.Dot(gx.Row(pair.Left), x.Row(pair.Right)) - dense.Dot(difference, mapped))
	}
	return scores
}

// FitSubSML learns a similarity by subspace similarity metric learning (Cao,
// Ying and Li 2013). With z = 1 for a matched pair and −1 otherwise, it minimises
//
//	Σ max(0, 1 − z·f(x, y)) + Gamma/2·(|M − I|² + |G − I|²)
//
// by coordinate ascent on the dual, in random order. The subspace of the name
// is that of features.FitIntraPCA, which the caller applies first.
func FitSubSML(ctx context.Context, train models.Labelled, o SubSMLOptions, rng *rand.Rand) (*SubSML, error) {
	if err := o.check(); err != nil {
		return nil, fmt.Errorf("Sub-SML: %w", err)
	}
	if err := checkPairs(train); err != nil {
		return nil, fmt.Errorf("Sub-SML: %w", err)
	}
	train.Samples = unitRows(train.Samples)
	d := newSubSMLDual(train, o.Gamma)
	for sweep := 0; ; sweep++ {
		gap, active := d.survey()
		if gap <= o.Tolerance {
			return &SubSML{G: d.G, M: d.M}, nil
		}
		if sweep == o.Sweeps {
			return nil, fmt.Errorf("Sub-SML: the duality gap is still %.2g after %d sweeps; raise sweeps, gamma or tolerance", gap, sweep)
		}
		rng.Shuffle(len(active), func(i, j int) { active[i], active[j] = active[j], active[i] })
		for block := range slices.Chunk(active, ascentBlock) {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			d.ascend(block)
		}
	}
}
