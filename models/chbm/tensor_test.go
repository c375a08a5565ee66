package chbm

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/highorder/highorder/models"
	"github.com/highorder/highorder/models/internal/sgd"
)

func randomise(v []float32, rng *rand.Rand) {
	for i := range v {
		v[i] = float32(0.6 * rng.NormFloat64())
	}
}

// equation3 is p(z | x, y), written out.
func equation3(m *tensor, x, y []float32, z int) float64 {
	weights, total := make([]float64, len(m.d)), 0.0
	for t := range weights {
		exponent := float64(m.d[t])
		for i := range x {
			for j := range y {
				exponent += float64(m.w.At(i, t*len(y)+j)) * float64(x[i]) * float64(y[j])
			}
		}
		weights[t] = math.Exp(exponent)
		total += weights[t]
	}
	return weights[z] / total
}

func fivePairs(rng *rand.Rand) models.Pairs {
	p := models.Pairs{Samples: models.NewMatrix(10, 4)}
	randomise(p.Samples.Data, rng)
	for i := range 5 {
		p.Index = append(p.Index, models.Pair{Left: i, Right: 5 + i})
	}
	return p
}

func TestFullModelMatchesEquation3AndItsGradient(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	m, p, class := newTensor(4, 3), fivePairs(rng), []int{0, 1, 2, 1, 0}
	randomise(m.params, rng)
	batch := sgd.Batch{X: p.Samples.Slice(0, 5), Y: p.Samples.Slice(5, 10), Class: class}
	got := (&Model{full: m}).Clone().Posterior(p)
	loss := func() (sum float64) {
		for i, z := range class {
			sum -= math.Log(equation3(m, batch.X.Row(i), batch.Y.Row(i), z)) / 5
		}
		return sum
	}
	for i, z := range class {
		if want := equation3(m, batch.X.Row(i), batch.Y.Row(i), z); math.Abs(float64(got.At(i, z))-want) > 1e-5 {
			t.Errorf("p(z | x, y) = %g, want %g", got.At(i, z), want)
		}
	}
	grad := newTensor(4, 3)
	o := m.objective(8, grad)
	if got := o.Gradient(batch); math.Abs(got-loss()) > 1e-5 {
		t.Errorf("loss = %g, want %g", got, loss())
	}
	for i, w := range m.params {
		const step = 1.0 / 128
		m.params[i] = w + step
		above := loss()
		m.params[i] = w - step
		want := (above - loss()) / (2 * step)
		m.params[i] = w
		if math.Abs(float64(grad.params[i])-want) > 1e-4 {
			t.Errorf("gradient %d = %g, want %g", i, grad.params[i], want)
		}
	}
}

func TestFactoredModelEqualsItsFullTensor(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	factored, err := New(Config{Inputs: 4, Classes: 3, Factors: 6, InitScale: 2}, rng)
	if err != nil {
		t.Fatal(err)
	}
	f, full := factored.factored, newTensor(4, 3)
	randomise(f.D, rng)
	copy(full.d, f.D)
	for n := range full.w.Data {
		i, class, j := n/12, n%12/4, n%4
		for k := range f.Factors {
			full.w.Data[n] += f.Wx.At(i, k) * f.Wy.At(j, k) * f.Wz.At(class, k)
		}
	}
	p := fivePairs(rng)
	got, want := factored.Posterior(p), (&Model{full: full}).Posterior(p)
	for i := range want.Data {
		if math.Abs(float64(got.Data[i]-want.Data[i])) > 1e-5 {
			t.Fatalf("factored gives %v, full gives %v", got.Data, want.Data)
		}
	}
}
