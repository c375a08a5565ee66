package features

import (
	"errors"
	"fmt"
	"math"

	"github.com/highorder/highorder/models"
)

// outlying is how many standard deviations from its column's mean a value must
// lie to be left out of the final estimate.
const outlying = 6

// Standardize maps the value x of column j to (x − Mean[j])·Gain[j], held
// within ±Clip unless Clip is 0.
type Standardize struct {
	Mean, Gain []float64
	Clip       float64
}

// FitStandardize returns the step that gives each column of train the mean 0
// and the standard deviation 1, whatever its unit and offset. A constant column
// becomes 0. Values over six standard deviations out do not count, so that one
// slip in a column does not flatten the rest of it.
func FitStandardize(train models.Matrix, clip float64) (*Standardize, error) {
	if clip != 0 && !positive(clip) {
		return nil, fmt.Errorf("clip is %v; it must be finite and at least 0", clip)
	}
	if train.Rows < 2 {
		return nil, errors.New("it takes at least 2 training samples to measure a spread")
	}
	all := columnMoments(train, func(int, float64) bool { return true })
	usual := columnMoments(train, func(j int, v float64) bool { return math.Abs(v-all[j].mean) <= outlying*all[j].sd })
	s := &Standardize{Mean: make([]float64, train.Cols), Gain: make([]float64, train.Cols), Clip: clip}
	varies := false
	for j, m := range usual {
		if m.sd == 0 {
			m = all[j]
		}
		if math.IsNaN(all[j].sd) {
			return nil, errNotFinite
		}
		if s.Mean[j] = m.mean; m.sd > 0 {
			s.Gain[j], varies = 1/m.sd, true
		}
	}
	if !varies {
		return nil, errAllSame
	}
	return s, nil
}

type moments struct{ count, mean, squares, sd float64 }

// columnMoments uses Welford's update, in which an offset cancels exactly.
func columnMoments(x models.Matrix, counts func(column int, v float64) bool) []moments {
	all := make([]moments, x.Cols)
	for i := range x.Rows {
		for j, value := range x.Row(i) {
			if v, m := float64(value), &all[j]; counts(j, v) {
				step := v - m.mean
				m.count++
				m.mean += step / m.count
				m.squares += float64(step * (v - m.mean))
			}
		}
	}
	for j := range all {
		all[j].sd = math.Sqrt(all[j].squares / all[j].count)
	}
	return all
}

func (s *Standardize) width(inputs int) int {
	mustMatch("Standardize", len(s.Mean), inputs)
	return inputs
}

func (s *Standardize) apply(dst, src models.Matrix) {
	limit := s.Clip
	if limit == 0 {
		limit = math.MaxFloat32
	}
	for i := range src.Rows {
		out := dst.Row(i)
		for j, v := range src.Row(i) {
			out[j] = float32(min(max((float64(v)-s.Mean[j])*s.Gain[j], -limit), limit))
		}
	}
}
