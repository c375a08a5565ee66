package siamese

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/highorder/highorder/models"
	"github.com/highorder/highorder/models/internal/sgd"
)

func randomMatrix(rows, cols int, rng *rand.Rand) models.Matrix {
	m := models.NewMatrix(rows, cols)
	for i := range m.Data {
		m.Data[i] = float32(rng.NormFloat64())
	}
	return m
}

// tiny has no parameter at its special starting value.
func tiny(t *testing.T, c Config, rng *rand.Rand) *Model {
	t.Helper()
	m, err := New(c, rng)
	if err != nil {
		t.Fatal(err)
	}
	for i := range m.params {
		m.params[i] = float32(0.5 * rng.NormFloat64())
	}
	return m
}

func tinyConfigs() []Config {
	return []Config{{Widths: []int{3, 2}}, {Widths: []int{3, 5, 4, 2}}, {Widths: []int{3, 5, 4, 2}, Product: true}, {Widths: []int{3, 5, 4, 2}, Joined: true}}
}

// logOdds is the model in scalar float64 arithmetic.
func logOdds(m *Model, x, y []float32) float64 {
	embed := func(sample []float32) (in []float64) {
		for _, v := range sample {
			in = append(in, float64(v))
		}
		for depth, l := range m.tower {
			out := make([]float64, l.w.Cols)
			for j := range out {
				out[j] = float64(l.b[j])
				for i, v := range in {
					out[j] += v * float64(l.w.At(i, j))
				}
				if depth < len(m.tower)-1 {
					out[j] = max(out[j], 0)
				}
			}
			in = out
		}
		return in
	}
	sum := float64(m.head.b[0])
	if m.config.Joined {
		for k, output := range embed(slices.Concat(x, y)) {
			sum += float64(m.head.w.Data[k]) * output
		}
		return sum
	}
	u, v := embed(x), embed(y)
	for k, w := range m.head.w.Data {
		term := (u[k] - v[k]) * (u[k] - v[k])
		if m.config.Product {
			term = u[k] * v[k]
		}
		sum += float64(w) * term
	}
	return sum
}

func TestScoreMatchesScalarArithmetic(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	p := models.Pairs{Samples: randomMatrix(300, 3, rng), Index: []models.Pair{{Left: 0, Right: 299}, {Left: 256, Right: 255}, {Left: 7, Right: 7}}}
	for _, c := range tinyConfigs() {
		m := tiny(t, c, rng)
		for i, got := range m.Clone().Score(p) {
			if want := logOdds(m, p.Samples.Row(p.Index[i].Left), p.Samples.Row(p.Index[i].Right)); math.Abs(got-want) > 1e-4 {
				t.Errorf("%v, pair %d: got %v, want %v", c, i, got, want)
			}
		}
	}
}

func TestGradientMatchesFiniteDifferences(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	b := sgd.Batch{X: randomMatrix(5, 3, rng), Y: randomMatrix(5, 3, rng), Class: []int{0, 1, 1, 0, 1}}
	for _, c := range tinyConfigs() {
		m := tiny(t, c, rng)
		loss := func() (mean float64) {
			for i, class := range b.Class {
				mean += math.Log1p(math.Exp(float64(1-2*class)*logOdds(m, b.X.Row(i), b.Y.Row(i)))) / float64(len(b.Class))
			}
			return mean
		}
		grad := zero(c)
		o := m.objective(8, grad) // The last batch of an epoch is short.
		if got := o.Gradient(b); math.Abs(got-loss()) > 1e-5 {
			t.Errorf("%v: the loss is %v, want %v", c, got, loss())
		}
		for i, at := range m.params {
			high, low := at+1e-5, at-1e-5
			m.params[i] = high
			above := loss()
			m.params[i] = low
			want := (above - loss()) / float64(high-low)
			m.params[i] = at
			if math.Abs(float64(grad.params[i])-want) > 1e-4 {
				t.Errorf("%v, parameter %d: got %v, want %v", c, i, grad.params[i], want)
			}
		}
	}
}

// The classes are the two diagonals of the plane, which no linear metric separates.
func TestLearnsACurvedRelation(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	draw := func() (data models.Labelled) {
		data.Samples = randomMatrix(2000, 2, rng)
		diagonal := func(i int) bool { return data.Samples.At(i, 0)*data.Samples.At(i, 1) > 0 }
		for i := 0; i < data.Samples.Rows; i += 2 {
			class := models.Mismatched
			if diagonal(i) == diagonal(i+1) {
				class = models.Matched
			}
			data.Index, data.Class = append(data.Index, models.Pair{Left: i, Right: i + 1}), append(data.Class, class)
		}
		return data
	}
	train, test := draw(), draw()
	for _, product := range []bool{false, true} {
		m, err := New(Config{Widths: []int{2, 16, 16, 4}, Product: product}, rng)
		if err == nil {
			err = m.Fit(t.Context(), train, models.Training{Epochs: 20, Batch: 30, Rate: 0.02}, rng)
		}
		if err != nil {
			t.Fatal(err)
		}
		right := 0
		for i, score := range m.Score(test.Pairs) {
			if (score > 0) == (test.Class[i] == models.Matched) {
				right++
			}
		}
		if right < 900 {
			t.Errorf("product %v: %d of 1000 are right", product, right)
		}
	}
}

func TestNewRefusesEmptyLayers(t *testing.T) {
	for _, widths := range [][]int{nil, {3}, {3, 0, 2}} {
		if _, err := New(Config{Widths: widths}, rand.New(rand.NewPCG(0, 0))); err == nil {
			t.Errorf("%v is accepted", widths)
		}
	}
}
