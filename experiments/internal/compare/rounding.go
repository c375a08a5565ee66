package compare

import (
	"math"

	"github.com/highorder/highorder/experiments/internal/input"
)

// precision is the most that any number of a column shows, in decimals and in
// significant digits. One number cannot tell it, as writers drop final zeros.
type precision struct {
	finest float64 // the smallest place value of a last digit
	digits int
}

func columnPrecision(t *input.Table, name string) precision {
	p := precision{finest: 1}
	column, ok := t.Column(name)
	if !ok {
		return p
	}
	for _, row := range t.Rows {
		x, err := t.Number(row, column)
		step := input.Step(row.Cells[column])
		if err != nil || step == 0 || math.IsInf(step, 0) {
			continue
		}
		if p.finest = min(p.finest, step); x != 0 {
			p.digits = max(p.digits, magnitude(x)-magnitude(step)+1)
		}
	}
	return p
}

// step is what x was rounded to, whether by decimals or by significant digits.
// A column of whole numbers, such as accuracies of 1, is taken to be exact.
func (p precision) step(x float64) float64 {
	switch {
	case p.finest == 1:
		return 0
	case x == 0:
		return p.finest
	}
	return max(p.finest, math.Pow10(magnitude(x)-p.digits+1))
}

// magnitude is the power of ten of the first digit.
func magnitude(x float64) int { return int(math.Floor(math.Log10(math.Abs(x)) + 1e-12)) }

// maxCount is the largest test set whose steps grain looks for.
const maxCount = 100_000

// grain is the largest 1/n of which all values are multiples, as accuracies on
// n pairs are, or 0 if there is none.
func grain(values []float64) float64 {
	n := 1.0
	for _, x := range values {
		if n *= denominator(x * n); n > maxCount {
			return 0
		}
	}
	return 1 / n
}

// denominator follows the continued fraction of x until it is met to within
// the ten decimals of a summary.csv, or maxCount is passed.
func denominator(x float64) float64 {
	previous, q := 0.0, 1.0
	for rest := x - math.Floor(x); q <= maxCount && math.Abs(q*x-math.Round(q*x)) > 1e-7; {
		var whole float64
		whole, rest = math.Modf(1 / rest)
		previous, q = q, whole*q+previous
	}
	return q
}
