package result

import "math"

// Within tests whether the true difference lies between -margin and margin.
// t is how many standard errors Mean lies inside the nearer bound.
//
// If t is above 0, p is that of two one-sided tests (Schuirmann 1987), against
// a difference outside the bounds. Otherwise it is against one inside them, and
// doubled, since either bound could be passed by chance. SE must be above 0.
func (d Difference) Within(margin float64) (t, p float64) {
	t = (margin - math.Abs(d.Mean)) / d.SE
	if t > 0 {
		return t, d.student().CDF(-t)
	}
	return t, 2 * d.student().CDF(t)
}
