package metric

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/highorder/highorder/internal/dense"
	"github.com/highorder/highorder/models"
)

// ITMLOptions are the settings of FitITML.
type ITMLOptions struct {
	// Gamma is the cost of relaxing one pair's bound, against that of leaving
	// the Euclidean distance. The more pairs there are, the less it need be.
	Gamma float64
	// Near and Far place the bounds for matched and for mismatched pairs, as
	// quantiles of the squared Euclidean distances of the training pairs. The
	// paper takes 0.05 and 0.95.
	Near, Far float64
	// Sweeps is the number of passes over the constraints.
	Sweeps int
	// Constraints is the largest number of pairs to use, drawn at random.
	// 0 means all.
	Constraints int
}

// DefaultITML returns the harness's options.
func DefaultITML() ITMLOptions { return ITMLOptions{Gamma: 0.1, Near: 0.01, Far: 0.95, Sweeps: 3} }

func (o ITMLOptions) check() error {
	switch {
	case !(o.Gamma > 0) || math.IsInf(o.Gamma, 1):
		return fmt.Errorf("gamma is %v; it must be finite and above 0", o.Gamma)
	case !(0 <= o.Near && o.Near <= o.Far && o.Far <= 1):
		return fmt.Errorf("near is %v and far is %v; they must be fractions from 0 to 1, with near at most far", o.Near, o.Far)
	case o.Sweeps < 1:
		return fmt.Errorf("sweeps is %d; it must be at least 1", o.Sweeps)
	case o.Constraints < 0:
		return fmt.Errorf("constraints is %d; it must be a number of pairs, or 0 for all", o.Constraints)
	}
	return nil
}

// FitITML learns a distance by information-theoretic metric learning (Davis,
// Kulis, Jain, Sra and Dhillon 2007). With D the LogDet divergence, it minimises
//
//	D(A, I) + Gamma·Σ D(ξ, ξ₀)
//
// over A and one bound ξ per pair, such that each matched pair is within its
// bound and each mismatched pair beyond it. ξ₀ is set by Near or Far. Each
// sweep makes one Bregman projection per pair, in a new random order.
//
// Pairs of identical samples are left out, since no A can move them.
func FitITML(ctx context.Context, train models.Labelled, o ITMLOptions, rng *rand.Rand) (*Mahalanobis, error) {
	if err := o.check(); err != nil {
		return nil, fmt.Errorf("ITML: %w", err)
	}
	constraints, err := newConstraints(train, o.Near, o.Far)
	if err != nil {
		return nil, fmt.Errorf("ITML: %w", err)
	}
	if o.Constraints > 0 && o.Constraints < len(constraints) {
		shuffle(constraints, rng)
		constraints = constraints[:o.Constraints]
	}
	p := newProjector(train.Samples, o.Gamma)
	for range o.Sweeps {
		shuffle(constraints, rng)
		for block := range slices.Chunk(constraints, projectionBlock) {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			p.project(block)
		}
		if !dense.Finite(squaredLength(p.factor.Data)) {
			return nil, errors.New("ITML diverged; lower gamma")
		}
	}
	return &Mahalanobis{Factor: p.factor}, nil
}

// constraint is sign·(distance − bound) ≤ 0 for one pair.
type constraint struct {
	pair  models.Pair
	sign  float64 // δ: 1 if matched, else −1
	bound float64 // ξ
	dual  float64 // λ, never negative
}

func newConstraints(train models.Labelled, near, far float64) ([]constraint, error) {
	if len(train.Class) != len(train.Index) {
		return nil, fmt.Errorf("there are %d pairs and %d classes; give each pair one class", len(train.Index), len(train.Class))
	}
	var constraints []constraint
	var distances []float64
	difference := make([]float32, train.Samples.Cols)
	for i, pair := range train.Index {
		class := train.Class[i]
		if class != models.Matched && class != models.Mismatched {
			return nil, fmt.Errorf("pair %d has class %d; it must be 0 (mismatched) or 1 (matched)", i, class)
		}
		if min(pair.Left, pair.Right) < 0 || max(pair.Left, pair.Right) >= train.Samples.Rows {
			return nil, fmt.Errorf("pair %d names rows %d and %d, but there are %d samples", i, pair.Left, pair.Right, train.Samples.Rows)
		}
		subtract(difference, train.Samples, pair)
		distance := squaredLength(difference)
		if !dense.Finite(distance) {
			return nil, fmt.Errorf("the distance of pair %d is not finite; check the samples and their scale", i)
		}
		if distance > 0 {
			constraints = append(constraints, constraint{pair: pair, sign: float64(2*class - 1)})
			distances = append(distances, distance)
		}
	}
	if len(constraints) == 0 {
		return nil, errors.New("no training pair has two different samples")
	}
	slices.Sort(distances)
	quantile := func(share float64) float64 {
		return distances[max(0, int(math.Ceil(share*float64(len(distances))))-1)]
	}
	upper, lower := quantile(near), quantile(far)
	for i := range constraints {
		constraints[i].bound = lower
		if constraints[i].sign > 0 {
			constraints[i].bound = upper
		}
	}
	return constraints, nil
}

// enforce makes the Bregman projection of the pair's bound and dual, given its
// present squared distance. It returns the factor by which A must change that
// distance.
//
// The step solves distance = bound exactly, for any γ.
func (c *constraint) enforce(distance, gamma float64) float64 {
	step := min(c.dual, c.sign*gamma/(gamma+1)*(1/distance-1/c.bound))
	c.dual -= step
	c.bound = 1 / (1/c.bound + c.sign*step/gamma)
	return 1 / (1 - float64(c.sign*step*distance))
}

func shuffle(c []constraint, rng *rand.Rand) {
	rng.Shuffle(len(c), func(i, j int) { c[i], c[j] = c[j], c[i] })
}
