package result

import (
	"cmp"
	"math"
	"slices"

	"github.com/highorder/highorder/internal/portable"
)

// Difference estimates the mean of a minus the mean of b. With too few runs to
// tell the noise, SE and DF are NaN; with none, so is Mean.
type Difference struct{ Mean, SE, DF float64 }

// Sample summarises independent runs. SD has the divisor N-1.
type Sample struct {
	N        int
	Mean, SD float64
}

// Paired compares runs that share their splits: a[i] goes with b[i]. The
// slices must be equally long.
func Paired(a, b []float64) Difference {
	d := make([]float64, len(a))
	for i := range d {
		d[i] = a[i] - b[i]
	}
	n := float64(len(d))
	mean, sd := portable.MeanSD(d)
	if n < 2 {
		return untestable(mean)
	}
	return Difference{mean, sd / math.Sqrt(n), n - 1}
}

// Welch compares unrelated runs, whose variances may differ. DF is by
// Satterthwaite's formula.
func Welch(a, b Sample) Difference {
	na, nb, mean := float64(a.N), float64(b.N), a.Mean-b.Mean
	switch fewest := min(a.N, b.N); {
	case fewest < 1:
		return untestable(math.NaN())
	case fewest < 2:
		return untestable(mean)
	}
	va, vb := a.SD*a.SD/na, b.SD*b.SD/nb
	if va+vb == 0 {
		return Difference{mean, 0, na + nb - 2}
	}
	share := va / (va + vb)
	return Difference{mean, math.Sqrt(va + vb), 1 / (share*share/(na-1) + (1-share)*(1-share)/(nb-1))}
}

func untestable(mean float64) Difference { return Difference{mean, math.NaN(), math.NaN()} }

// P is the two-sided p-value against a true difference of zero, or NaN if SE
// is. With no noise at all it is the limit: 1 if Mean is zero, and otherwise 0.
func (d Difference) P() float64 {
	switch {
	case math.IsNaN(d.Mean + d.SE + d.DF):
		return math.NaN()
	case d.Mean == 0:
		return 1
	case d.SE == 0:
		return 0
	}
	return 2 * portable.StudentTail(math.Abs(d.Mean/d.SE), d.DF)
}

// Interval is the confidence interval at a level between 0 and 1, such as
// 0.95. Its ends are NaN if SE is.
func (d Difference) Interval(level float64) (low, high float64) {
	if math.IsNaN(d.SE + d.DF) {
		return math.NaN(), math.NaN()
	}
	half := float64(d.SE * portable.StudentCritical((1-level)/2, d.DF))
	return d.Mean - half, d.Mean + half
}

// Within tests whether the true difference lies between -margin and margin.
// t is how many standard errors Mean lies inside the nearer bound.
//
// If t is above 0, p is that of two one-sided tests (Schuirmann 1987), against
// a difference outside the bounds. Otherwise it is against one inside them, and
// doubled, since either bound could be passed by chance. SE must be above 0.
func (d Difference) Within(margin float64) (t, p float64) {
	t = (margin - math.Abs(d.Mean)) / d.SE
	if t > 0 {
		return t, portable.StudentTail(t, d.DF)
	}
	return t, 2 * portable.StudentTail(-t, d.DF)
}

// Holm adjusts p-values by Holm's step-down method (1979), keeping their order.
// If those at or below a level are rejected, the chance of any false rejection
// is at most that level, however the tests depend on each other. A NaN is no
// test: it stays NaN, and does not enlarge the family.
func Holm(p []float64) []float64 {
	var tests []int
	for i, x := range p {
		if !math.IsNaN(x) {
			tests = append(tests, i)
		}
	}
	slices.SortFunc(tests, func(i, j int) int { return cmp.Compare(p[i], p[j]) })
	adjusted, floor := slices.Clone(p), 0.0
	for rank, i := range tests {
		floor = max(floor, min(1, float64(len(tests)-rank)*p[i]))
		adjusted[i] = floor
	}
	return adjusted
}
