package compare

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/highorder/highorder/experiments/internal/result"
	"github.com/highorder/highorder/internal/portable"
)

const (
	// alpha bounds the chance that noise alone makes any row differ.
	alpha = 0.025
	// mainShare of alpha goes to the main metrics, so that the many others cost
	// them little power.
	mainShare     = 0.8
	intervalLevel = 0.95
	// epsilon covers the arithmetic's own rounding, and a summary's ten decimals.
	epsilon = 1e-10
)

// The values of Row.Test.
const (
	pairedTest   = "paired"
	welchTest    = "welch"
	borrowedTest = "one-sd"
)

// test fills in the difference and its uncorrected p-value.
func (r *Row) test(a, b *sample, sameSplits bool) {
	rounding := max(a.step, b.step)/2 + epsilon
	x, y := commonRuns(a, b)
	equal := slices.EqualFunc(x, y, func(x, y float64) bool { return math.Abs(x-y) <= rounding })
	var d result.Difference
	if sameSplits && (len(x) > 1 || len(x) == 1 && equal) {
		if len(x) < max(a.N, b.N) {
			r.Note = fmt.Sprintf("only the runs that both have: %d of %d and %d", len(x), a.N, b.N)
		}
		r.NA, r.NB, r.MeanA, r.MeanB = len(x), len(y), Number(portable.Sum(x)/float64(len(x))), Number(portable.Sum(y)/float64(len(y)))
		d, r.Test = result.Paired(y, x), pairedTest
	} else {
		d, r.Test = unpaired(a.Sample, b.Sample)
		if a.N != b.N {
			r.Note = fmt.Sprintf("the numbers of runs are %d and %d", a.N, b.N)
		}
	}
	r.Difference = Number(d.Mean)
	switch {
	case equal && math.Abs(d.Mean) <= rounding:
		r.Verdict, r.Test = Same, ""
		return
	case math.IsNaN(d.SE):
		r.Verdict, r.Test = Untested, ""
		return
	}
	// A few runs of a coarse metric often tie, which would pass for no noise at
	// all. Each value is uncertain by at least its grain, with variance grain²/12.
	g := grain(append(a.values(), b.values()...))
	d.SE = max(d.SE, g*math.Sqrt((1/float64(r.NA)+1/float64(r.NB))/12))
	low, high := d.Interval(intervalLevel)
	r.Low, r.High = Number(low-rounding), Number(high+rounding)
	d.Mean = max(0, math.Abs(d.Mean)-rounding)
	r.P, r.Verdict = Number(d.P()), Noise
}

func commonRuns(a, b *sample) (x, y []float64) {
	for _, run := range slices.Sorted(maps.Keys(a.runs)) {
		if value, ok := b.runs[run]; ok {
			x, y = append(x, a.runs[run]), append(y, value)
		}
	}
	return x, y
}

// unpaired estimates b minus a. If only one side shows its noise, the other is
// taken to have the same, as it would if the two did not differ.
func unpaired(a, b result.Sample) (result.Difference, string) {
	known := a
	switch {
	case !math.IsNaN(a.SD + b.SD):
		return result.Welch(b, a), welchTest
	case math.IsNaN(a.SD):
		known = b
	}
	se := known.SD * math.Sqrt(1/float64(a.N)+1/float64(b.N))
	return result.Difference{Mean: b.Mean - a.Mean, SE: se, DF: float64(known.N - 1)}, borrowedTest
}

// judge corrects the p-values, settles the verdicts, and counts the real differences.
func judge(rows []Row, o Options) (differences int) {
	correct(rows, true, mainShare)
	correct(rows, false, 1-mainShare)
	for i := range rows {
		r := &rows[i]
		significant := r.Verdict == Noise && r.P <= alpha
		byToleranceAlone := r.Verdict == Untested && r.main && o.Tolerance != nil
		if significant || byToleranceAlone {
			r.Verdict = Differs
			if o.Tolerance != nil && math.Abs(float64(r.Difference)) <= *o.Tolerance+epsilon {
				r.Verdict = Tolerated
			}
		}
		if byToleranceAlone {
			r.Note = "by the tolerance alone"
		}
		if o.Exact && isShared(*r) && r.Verdict != Failed {
			r.Verdict = Differs
			if r.compared > 0 && r.identical == r.compared {
				r.Verdict = Same
			}
		}
		if r.lost && r.Verdict != Differs && r.Verdict != Failed {
			r.Verdict = Lost
		}
		if o.counts(r.Verdict) {
			differences++
		}
	}
	return differences
}

// correct applies Holm's method to the main rows or to the rest, and scales
// the p-values so that testing them at alpha spends only a share of it.
func correct(rows []Row, main bool, share float64) {
	var family []*Row
	var p []float64
	for i, r := range rows {
		if r.main == main {
			family, p = append(family, &rows[i]), append(p, float64(r.P))
		}
	}
	for i, adjusted := range result.Holm(p) {
		family[i].P = Number(min(1, adjusted/share))
	}
}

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
