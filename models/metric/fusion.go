package metric

import (
	"errors"
	"fmt"
	"math"

	"github.com/highorder/highorder/internal/dense"
	"github.com/highorder/highorder/internal/portable"
	"github.com/highorder/highorder/models"
)

// Fusion combines several scores s of a pair into Weights·s + Bias.
type Fusion struct {
	Weights []float64
	Bias    float64
}

// FitFusion trains a linear support vector machine on scores, which has one row
// per pair and one column per scorer. With each column standardised, and z = 1
// for a matched pair and −1 otherwise, it minimises
//
//	|w|²/2 + cost·Σ max(0, 1 − z·(w·s + b)).
//
// The result applies to raw scores. A constant column gets the weight 0.
func FitFusion(scores models.Matrix, class []int, cost float64) (*Fusion, error) {
	switch {
	case !(cost > 0) || !dense.Finite(cost):
		return nil, fmt.Errorf("fusion: cost is %v; it must be finite and above 0", cost)
	case scores.Cols < 1:
		return nil, errors.New("fusion: there are no scorers")
	}
	if err := checkClasses(class, scores.Rows); err != nil {
		return nil, fmt.Errorf("fusion: %w", err)
	}
	columns := make([][]float64, scores.Cols)
	means, scales := make([]float64, scores.Cols), make([]float64, scores.Cols)
	for j := range columns {
		column := make([]float64, scores.Rows)
		for i := range column {
			if column[i] = float64(scores.At(i, j)); !dense.Finite(column[i]) {
				return nil, fmt.Errorf("fusion: scorer %d gives pair %d the score %v; check that scorer", j, i, column[i])
			}
		}
		columns[j] = column
		means[j], scales[j] = standardise(column)
	}
	weights, bias, err := fitSVM(columns, class, cost)
	if err != nil {
		return nil, fmt.Errorf("fusion: %w", err)
	}
	for j := range weights {
		weights[j] *= scales[j]
		bias -= float64(weights[j] * means[j])
	}
	return &Fusion{Weights: weights, Bias: bias}, nil
}

// standardise sets x to scale·(x − mean), of variance 1 unless x is constant.
func standardise(x []float64) (mean, scale float64) {
	mean, deviation := portable.MeanSD(x)
	if n := float64(len(x)); deviation > 0 {
		scale = math.Sqrt(n/(n-1)) / deviation
	}
	for i, v := range x {
		x[i] = scale * (v - mean)
	}
	return mean, scale
}

// Score returns the fused score of each row. It panics if a row does not have
// one score per weight.
func (f *Fusion) Score(scores models.Matrix) []float64 {
	if scores.Cols != len(f.Weights) {
		panic(fmt.Sprintf("metric: a fusion of %d scorers was given %d", len(f.Weights), scores.Cols))
	}
	fused := make([]float64, scores.Rows)
	for i := range fused {
		fused[i] = f.Bias
		for j, s := range scores.Row(i) {
			fused[i] += float64(f.Weights[j] * float64(s))
		}
	}
	return fused
}
