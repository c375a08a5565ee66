package portable

import (
	"crypto/sha256"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

func sine(x float64) float64   { s, _ := Sincos(x); return s }
func cosine(x float64) float64 { _, c := Sincos(x); return c }

// The digest holds the functions to the same bits wherever this test runs.
func TestFunctionsAgreeWithMathAndKeepTheirBits(t *testing.T) {
	digest, rng := sha256.New(), rand.New(rand.NewPCG(1, 2))
	within := func(limit float64) func() float64 {
		return func() float64 { return math.Ldexp(float64(rng.Int64()-1<<62), -62-rng.IntN(12)) * limit }
	}
	positive := func() float64 { return math.Ldexp(float64(rng.Int64()), rng.IntN(400)-263) }
	for _, f := range []struct {
		name         string
		ours, theirs func(float64) float64
		draw         func() float64
	}{
		{"Exp", Exp, math.Exp, within(700)},
		{"Log", Log, math.Log, positive},
		{"Log1p", Log1p, math.Log1p, within(0.99)},
		{"sine", sine, math.Sin, within(200)},
		{"cosine", cosine, math.Cos, within(200)},
		{"Pow", func(y float64) float64 { return Pow(0.9, y) }, func(y float64) float64 { return math.Pow(0.9, y) }, within(8)},
		{"Atan2, right", func(y float64) float64 { return Atan2(y, 1) }, math.Atan, within(50)},
		{"Atan2, below", func(x float64) float64 { return Atan2(-1, x) }, func(x float64) float64 { return math.Atan2(-1, x) }, within(50)},
		{"Hypot", func(x float64) float64 { return Hypot(x, 3) }, func(x float64) float64 { return math.Hypot(x, 3) }, within(50)},
	} {
		for range 20_000 {
			x := f.draw()
			got, want := f.ours(x), f.theirs(x)
			if !(math.Abs(got-want) <= 1e-15*math.Abs(want)) {
				t.Fatalf("%s(%v) = %v, want %v", f.name, x, got, want)
			}
			fmt.Fprintln(digest, math.Float64bits(got))
		}
	}
	if got, want := fmt.Sprintf("%.8x", digest.Sum(nil)), "03bbbac7afd24ba5"; got != want {
		t.Errorf("the digest of the values is %s, want %s", got, want)
	}
}

func TestSpecialValues(t *testing.T) {
	inf, nan, minusZero := math.Inf(1), math.NaN(), math.Copysign(0, -1)
	for i, c := range [][2]float64{
		{Exp(0), 1}, {Exp(-inf), 0}, {Exp(inf), inf}, {Exp(710), inf}, {Exp(-745), math.SmallestNonzeroFloat64}, {Exp(nan), nan},
		{Log(1), 0}, {Log(0), -inf}, {Log(-1), nan}, {Log(inf), inf}, {Log(nan), nan}, {Log1p(1e-300), 1e-300}, {Log1p(-1), -inf},
		{Pow(0, 0), 1}, {Pow(0, 3), 0}, {Pow(0, -1), inf}, {Pow(1, 77), 1}, {sine(0), 0}, {cosine(0), 1}, {cosine(math.Pi), -1},
		{Atan2(0, 0), 0}, {Atan2(0, -1), math.Pi}, {Atan2(minusZero, -1), -math.Pi}, {Atan2(2, 0), math.Pi / 2}, {Atan2(nan, 1), nan},
		{Hypot(0, 0), 0}, {Hypot(-3, 4), 5}, {Hypot(0x3p-800, 0x4p-800), 0x5p-800},
		{StudentTail(0, 4), 0.5}, {StudentTail(inf, 4), 0}, {StudentTail(nan, 4), nan},
	} {
		if fmt.Sprint(c[0]) != fmt.Sprint(c[1]) {
			t.Errorf("case %d: got %v, want %v", i, c[0], c[1])
		}
	}
}

func TestStatisticsAgreeWithGonum(t *testing.T) {
	agree := func(what string, got, want float64) {
		if !(math.Abs(got-want) <= 1e-10*math.Abs(want)) {
			t.Errorf("%s: got %v, want %v", what, got, want)
		}
	}
	for _, df := range []float64{1, 2, 3.7, 4, 9, 30, 999} {
		student := distuv.StudentsT{Sigma: 1, Nu: df}
		for _, x := range []float64{0.01, 0.5, 1, 1.7, 2.5, 6, 30} {
			agree(fmt.Sprint("tail of ", x, " at ", df), StudentTail(x, df), student.CDF(-x))
		}
		agree(fmt.Sprint("critical value at ", df), StudentCritical(0.025, df), student.Quantile(0.975))
	}
	x := []float64{1e6 + 0.1, 1e6 - 0.3, 1e6 + 0.7, 1e6}
	mean, sd := MeanSD(x)
	agree("mean", mean, stat.Mean(x, nil))
	agree("sd", sd, stat.StdDev(x, nil))
	if _, sd := MeanSD([]float64{0.1, 0.1, 0.1}); sd != 0 {
		t.Errorf("equal values have the sd %v", sd)
	}
	if _, sd := MeanSD(x[:1]); !math.IsNaN(sd) {
		t.Errorf("one value has the sd %v", sd)
	}
}
