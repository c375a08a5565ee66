package result

import (
	"cmp"
	"math"
	"slices"
)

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
