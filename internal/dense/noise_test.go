package dense

import (
	"math"
	"slices"
	"testing"
)

func TestUniformStreamIsTheSameWithEverySet(t *testing.T) {
	draw := func() (all []float32) {
		noise := NewNoise(newRand())
		for _, n := range awkwardLengths() {
			x := make([]float32, n)
			noise.AddNormal(x, 1)
			noise.Uniform(x)
			all = append(all, x...)
		}
		return all
	}
	use(t, genericSet())
	want := draw()
	eachSet(t, func(t *testing.T) {
		if !slices.Equal(draw(), want) {
			t.Error("the stream differs from the fallback's")
		}
	})
}

// The wanted values are the outputs of xoshiro128+ from the state 1, 2, 3, 4.
func TestUniformKnownAnswer(t *testing.T) {
	eachSet(t, func(t *testing.T) {
		var noise Noise
		for word := range noise.state {
			noise.state[word][streams-1] = uint32(word + 1)
		}
		x := make([]float32, streams)
		for _, want := range []uint32{5, 12295, 25178119, 27286542, 39879690, 1140358681, 3276312097, 4110231701} {
			if noise.Uniform(x); x[streams-1]*0x1p24 != float32(want>>8) {
				t.Errorf("got %v/2^24, want %d/2^24", x[streams-1]*0x1p24, want>>8)
			}
		}
	})
}

const draws = 1 << 17

// checkMean allows four standard errors.
func checkMean(t *testing.T, what string, mean, variance float64, sample func(i int) float64) {
	t.Helper()
	var sum float64
	for i := range draws {
		sum += sample(i)
	}
	if got := sum / draws; !near(float32(got), mean, 4*math.Sqrt(variance/draws)) {
		t.Errorf("%s has mean %v, want %v", what, got, mean)
	}
}

func TestUniformMoments(t *testing.T) {
	eachSet(t, func(t *testing.T) {
		x := make([]float32, draws+streams)
		NewNoise(newRand()).Uniform(x)
		if slices.Min(x) < 0 || slices.Max(x) >= 1 {
			t.Errorf("the range is %v to %v", slices.Min(x), slices.Max(x))
		}
		centred := func(i int) float64 { return float64(x[i]) - 0.5 }
		checkMean(t, "u-1/2", 0, 1.0/12, centred)
		checkMean(t, "its square", 1.0/12, 1.0/180, func(i int) float64 { return centred(i) * centred(i) })
		for _, lag := range []int{1, streams / 2, streams} {
			checkMean(t, "a lagged product", 0, 1.0/144, func(i int) float64 { return centred(i) * centred(i+lag) })
		}
	})
}

func TestNormalMoments(t *testing.T) {
	eachSet(t, func(t *testing.T) {
		noise := NewNoise(newRand())
		partner := len(noise.buffer) / 2 // the distance between the two numbers of a pair
		x := slices.Repeat([]float32{3}, draws+partner)
		noise.AddNormal(x, 2)
		z := func(i int) float64 { return (float64(x[i]) - 3) / 2 }
		checkMean(t, "z", 0, 1, z)
		checkMean(t, "z²", 1, 2, func(i int) float64 { return z(i) * z(i) })
		checkMean(t, "z³", 0, 15, func(i int) float64 { return z(i) * z(i) * z(i) })
		checkMean(t, "z⁴", 3, 96, func(i int) float64 { return z(i) * z(i) * z(i) * z(i) })
		for _, lag := range []int{1, streams, partner} {
			checkMean(t, "a lagged product", 0, 1, func(i int) float64 { return z(i) * z(i+lag) })
		}
		tail := math.Erfc(3 / math.Sqrt2)
		checkMean(t, "|z|>3", tail, tail, func(i int) float64 { return min(1, math.Floor(math.Abs(z(i))/3)) })
	})
}

func TestBoxMullerAtTheEndsOfTheInterval(t *testing.T) {
	eachSet(t, func(t *testing.T) {
		u, v := []float32{0, 1 - 0x1p-24}, []float32{1 - 0x1p-24, 0}
		active.boxMuller(u, v)
		if u[0] != 0 || v[0] != 0 || !near(u[1], -math.Sqrt(48*math.Ln2), 5e-6) || !near(v[1], 0, 5e-6) {
			t.Errorf("got %v and %v", u, v)
		}
	})
}

func TestBernoulliFrequency(t *testing.T) {
	eachSet(t, func(t *testing.T) {
		noise := NewNoise(newRand())
		for _, p := range []float64{0, 0.03, 0.5, 1} {
			x := slices.Repeat([]float32{float32(p)}, draws)
			noise.Bernoulli(x, x)
			if slices.ContainsFunc(x, func(v float32) bool { return v != 0 && v != 1 }) {
				t.Error("a sample is neither 0 nor 1")
			}
			checkMean(t, "a sample", p, p*(1-p), func(i int) float64 { return float64(x[i]) })
		}
	})
}

func TestNormalDrawsWhatAddNormalAdds(t *testing.T) {
	for _, n := range []int{0, 1, 7, 512, 1029} {
		a, b, got, want := NewNoise(newRand()), NewNoise(newRand()), make([]float32, n), make([]float32, n)
		a.Normal(got)
		if b.AddNormal(want, 1); !slices.Equal(got, want) || a.state != b.state {
			t.Errorf("%d numbers differ", n)
		}
	}
}
