package result

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"
)

// Student's sleep data (1908), whose tests R's t.test prints in its manual.
func sleep() (a, b []float64) {
	return []float64{0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0, 2}, []float64{1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4}
}

func sample(x []float64) Sample { return Sample{len(x), stat.Mean(x, nil), stat.StdDev(x, nil)} }

func near(t *testing.T, what string, got, want, within float64) {
	t.Helper()
	if !(math.Abs(got-want) <= within) {
		t.Errorf("%s = %v, want %v", what, got, want)
	}
}

func TestSleepData(t *testing.T) {
	a, b := sleep()
	for name, c := range map[string]struct {
		d                   Difference
		t, df, p, low, high float64
	}{
		"paired": {Paired(a, b), -4.0621, 9, 0.002833, -2.4598858, -0.7001142},
		"Welch":  {Welch(sample(a), sample(b)), -1.8608, 17.776, 0.07939, -3.3654832, 0.2054832},
	} {
		low, high := c.d.Interval(0.95)
		near(t, name+" mean", c.d.Mean, -1.58, 1e-12)
		near(t, name+" t", c.d.Mean/c.d.SE, c.t, 5e-5)
		near(t, name+" df", c.d.DF, c.df, 5e-4)
		near(t, name+" p", c.d.P(), c.p, 5e-6)
		near(t, name+" low", low, c.low, 5e-8)
		near(t, name+" high", high, c.high, 5e-8)
	}
}

func TestPMatchesClosedFormsFarIntoTheTail(t *testing.T) {
	for _, x := range []float64{0.1, 1, 12, 1e3, 1e6} {
		near(t, "one degree", Difference{x, 1, 1}.P()/(2*math.Atan(1/x)/math.Pi), 1, 1e-9)
		root := math.Sqrt(2 + x*x)
		near(t, "two degrees", Difference{-x, 1, 2}.P()*root*(root+x)/2, 1, 1e-9)
	}
}

func TestTooFewRunsGiveNoTest(t *testing.T) {
	for _, d := range []Difference{Paired(nil, nil), Paired([]float64{3}, []float64{1}), Welch(Sample{1, 3, 0}, Sample{5, 1, 1}), Welch(Sample{}, Sample{5, 1, 1})} {
		if low, high := d.Interval(0.95); !math.IsNaN(d.P()) || !math.IsNaN(low) || !math.IsNaN(high) {
			t.Errorf("%+v has p %v and the interval %v to %v", d, d.P(), low, high)
		}
	}
	near(t, "one run's mean", Paired([]float64{3}, []float64{1}).Mean, 2, 0)
}

func TestNoNoise(t *testing.T) {
	near(t, "equal", Paired([]float64{1, 2}, []float64{1, 2}).P(), 1, 0)
	near(t, "shifted", Paired([]float64{2, 3}, []float64{1, 2}).P(), 0, 0)
	low, high := Welch(Sample{3, 2, 0}, Sample{3, 1, 0}).Interval(0.95)
	near(t, "low", low, 1, 0)
	near(t, "high", high, 1, 0)
}

func TestHolm(t *testing.T) {
	p := []float64{0.04, 0.01, math.NaN(), 0.03, 0.005, 0.9, 0.6}
	before := slices.Clone(p)
	got := Holm(p)
	for i, want := range []float64{0.12, 0.05, math.NaN(), 0.12, 0.03, 1, 1} {
		if math.IsNaN(want) != math.IsNaN(got[i]) || math.Abs(got[i]-want) > 1e-15 {
			t.Errorf("Holm(%v) = %v, want %v at %d", before, got, want, i)
		}
	}
	near(t, "the argument", p[0], before[0], 0)
}

func TestIntervalsCoverTheTruth(t *testing.T) {
	const trials = 10000
	rng := rand.New(rand.NewPCG(1, 2))
	var paired, welch float64
	covers := func(d Difference) float64 {
		if low, high := d.Interval(0.95); low <= 1 && 1 <= high {
			return 1.0 / trials
		}
		return 0
	}
	for range trials {
		a, b := make([]float64, 10), make([]float64, 10)
		for i := range a {
			a[i], b[i] = 1+3*rng.NormFloat64(), rng.NormFloat64()
		}
		paired, welch = paired+covers(Paired(a, b)), welch+covers(Welch(sample(a), sample(b[:6])))
	}
	near(t, "paired coverage", paired, 0.95, 0.007) // three standard errors
	near(t, "Welch coverage", welch, 0.95, 0.007)
}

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
