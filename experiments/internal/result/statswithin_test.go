package result

import (
	"math"
	"math/rand/v2"
	"testing"
)

// Student's t with two degrees of freedom has a tail in closed form.
func TestWithinMatchesBothOneSidedTests(t *testing.T) {
	tail := func(t float64) float64 { return (1 - t/math.Sqrt(2+t*t)) / 2 }
	const margin, se = 1.0, 0.25
	for _, mean := range []float64{-3, -1.2, -0.4, 0, 0.7, 2} {
		want := max(tail((margin-mean)/se), tail((mean+margin)/se))
		if math.Abs(mean) > margin {
			want = 2 * tail((math.Abs(mean)-margin)/se)
		}
		if got, p := (Difference{mean, se, 2}).Within(margin); math.Abs(p-want) > 1e-12 || got > 0 != (math.Abs(mean) < margin) {
			t.Errorf("mean %v: t is %v and p is %v, want p = %v", mean, got, p, want)
		}
	}
}

// A true difference at the margin is the hardest case for either verdict.
func TestWithinKeepsItsLevel(t *testing.T) {
	const trials = 20000
	rng := rand.New(rand.NewPCG(1, 1))
	rates := func(margin float64) (inside, outside float64) {
		runs, zeros := make([]float64, 5), make([]float64, 5)
		for range trials {
			for i := range runs {
				runs[i] = margin + rng.NormFloat64()
			}
			switch t, p := Paired(runs, zeros).Within(margin); {
			case p > 0.05:
			case t > 0:
				inside++
			default:
				outside++
			}
		}
		return inside / trials, outside / trials
	}
	if inside, _ := rates(5); math.Abs(inside-0.05) > 0.005 {
		t.Errorf("a difference at a wide margin is found inside it at the rate %v", inside)
	}
	if _, outside := rates(1e-6); math.Abs(outside-0.05) > 0.005 {
		t.Errorf("a difference at a narrow margin is found outside it at the rate %v", outside)
	}
}
