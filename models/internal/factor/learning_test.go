package factor

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/highorder/highorder/internal/dense"
	"github.com/highorder/highorder/models"
	"github.com/highorder/highorder/models/internal/sgd"
)

func randomBatch(m *Machine, rows int, rng *rand.Rand) sgd.Batch {
	return sgd.Batch{X: randomRows(rows, m.Inputs, m.Units, rng), Y: randomRows(rows, m.Inputs, m.Units, rng), Class: randomClasses(rows, m.Classes, rng)}
}

// repeated returns a new batch that holds b so many times.
func repeated(b sgd.Batch, times int) sgd.Batch {
	tile := func(m models.Matrix) models.Matrix {
		return models.Matrix{Rows: m.Rows * times, Cols: m.Cols, Data: slices.Repeat(m.Data, times)}
	}
	return sgd.Batch{X: tile(b.X), Y: tile(b.Y), Class: slices.Repeat(b.Class, times)}
}

// meanLoss is the batch's mean of −log(mass / normaliser).
func meanLoss(m *Machine, b sgd.Batch, normaliser func(x, y []float32) float64) float64 {
	sum := 0.0
	for i, z := range b.Class {
		sum -= math.Log(mass(m, b.X.Row(i), b.Y.Row(i), z) / normaliser(b.X.Row(i), b.Y.Row(i)))
	}
	return sum / float64(len(b.Class))
}

func TestDiscriminativeGradientMatchesFiniteDifferences(t *testing.T) {
	for _, shape := range slices.Concat(gatedShapes, plainShapes) {
		t.Run(shape.name, func(t *testing.T) {
			checkDiscriminativeGradient(t, shape.Shape, 7, 10)
		})
	}
	t.Run("gated pairs", func(t *testing.T) {
		shape := Shape{Inputs: 3, Factors: 4, Hidden: 6, Classes: 3}
		if _, ok := newHead(zero(shape), 3, cheaperGating).gating.(*gatedPairs); !ok {
			t.Fatal("a batch of half the hidden units does not gate its pairs")
		}
		checkDiscriminativeGradient(t, shape, 2, 3)
	})
}

func checkDiscriminativeGradient(t *testing.T, s Shape, rows, capacity int) {
	rng := rand.New(rand.NewPCG(1, 1))
	m := tiny(t, s, rng)
	b := randomBatch(m, rows, rng)
	loss := func() float64 {
		return meanLoss(m, b, func(x, y []float32) float64 { return classMass(m, x, y) })
	}
	grad := zero(s)
	o := m.discriminative(grad, capacity)
	near(t, "loss", float32(o.Gradient(repeated(b, 1))), loss(), 1e-4)
	for i, want := range finiteDifferences(m, loss) {
		near(t, "gradient", grad.params[i], want, 1e-3)
	}
}

// Both phases of contrastive divergence are this gradient.
func TestFreeEnergyGradientMatchesFiniteDifferences(t *testing.T) {
	for _, shape := range gatedShapes {
		t.Run(shape.name, func(t *testing.T) {
			rng := rand.New(rand.NewPCG(2, 2))
			m := tiny(t, shape.Shape, rng)
			b := randomBatch(m, 8, rng)
			c, grad := newChain(m, 8), zero(m.Shape)
			c.start(b.X, b.Y, b.Class)
			c.meanH()
			c.completeOthers()
			c.scale = -1.0 / 8
			for _, part := range m.energyGradient(grad, c) {
				part.Sum()
			}
			loss := func() float64 { return meanLoss(m, b, func(_, _ []float32) float64 { return 1 }) }
			for i, want := range finiteDifferences(m, loss) {
				near(t, "gradient", grad.params[i], want, 1e-3)
			}
		})
	}
}

// exactGradient is Eq 16, from a partition function summed over all states.
func exactGradient(m *Machine, b sgd.Batch, l Likelihood) []float64 {
	givenX := func(x, _ []float32) (sum float64) {
		for _, y := range allBits(m.Inputs) {
			sum += classMass(m, x, y)
		}
		return sum
	}
	return finiteDifferences(m, func() float64 {
		if l == GivenX {
			return meanLoss(m, b, givenX)
		}
		partition := 0.0
		for _, x := range allBits(m.Inputs) {
			partition += givenX(x, nil)
		}
		return meanLoss(m, b, func(_, _ []float32) float64 { return partition })
	})
}

func TestContrastiveGradientApproachesTheExactOne(t *testing.T) {
	for _, c := range []struct {
		name       string
		shape      Shape
		likelihood Likelihood
	}{
		{"Gated CHBM", gatedShapes[0].Shape, Joint},
		{"three classes", gatedShapes[1].Shape, Joint},
		{"tied", gatedShapes[2].Shape, Joint},
		{"MorphBM", gatedShapes[3].Shape, Joint},
		{"Gated RBM", gatedShapes[3].Shape, GivenX},
	} {
		t.Run(c.name, func(t *testing.T) {
			rng := rand.New(rand.NewPCG(3, 3))
			m := tiny(t, c.shape, rng)
			b := randomBatch(m, 4, rng)
			exact := exactGradient(m, b, c.likelihood)
			relativeError := func(steps int) float64 {
				const copies, rounds = 250, 20
				grad, sum := zero(m.Shape), make([]float32, len(m.params))
				o := m.generative(grad, 4*copies, c.likelihood, models.Contrastive{Steps: steps}, rng)
				for range rounds {
					o.Gradient(repeated(b, copies))
					dense.Add(sum, sum, grad.params)
				}
				var miss, norm float64
				for i, want := range exact {
					miss += math.Pow(float64(sum[i])/rounds-want, 2)
					norm += want * want
				}
				return math.Sqrt(miss / norm)
			}
			one, many := relativeError(1), relativeError(30)
			if many > 0.03 || many > one/2 {
				t.Errorf("relative error is %.3f after 1 step and %.3f after 30; want under 0.03 and at least halved", one, many)
			}
		})
	}
}

// Without weights a Gaussian unit is N(bias, 1), whatever the other layers do.
func TestGaussianUnitsAreSampledWithUnitVariance(t *testing.T) {
	const rows = 20000
	rng := rand.New(rand.NewPCG(4, 4))
	m := zero(Shape{Inputs: 1, Factors: 2, Hidden: 2, Classes: 1})
	m.B[0] = 3
	for _, c := range []struct {
		meanVisible bool
		want        float64
	}{{false, 10}, {true, 9}} {
		b := sgd.Batch{X: models.NewMatrix(rows, 1), Y: models.NewMatrix(rows, 1), Class: make([]int, rows)}
		square := m.generative(zero(m.Shape), rows, Joint, models.Contrastive{MeanVisible: c.meanVisible}, rng).Gradient(b)
		near(t, "E[y²]", float32(square), c.want, 0.02)
	}
}

func TestGenerativeTrainingRefusesWhatItCannotFit(t *testing.T) {
	for _, c := range []struct {
		units models.Units
		rate  float64
		want  string
	}{{models.Binary, 0.01, "from 0 to 1"}, {models.Gaussian, 10, "diverged"}} {
		rng := rand.New(rand.NewPCG(6, 6))
		m, err := New(Shape{Inputs: 8, Factors: 8, Hidden: 4, Classes: 2, Units: c.units}, Start{Scale: 0.3}, rng)
		if err != nil {
			t.Fatal(err)
		}
		data := models.Labelled{Pairs: randomPairs(m, rng), Class: randomClasses(block+5, 2, rng)}
		data.Samples = randomRows(9, 8, models.Gaussian, rng)
		err = m.FitGenerative(t.Context(), data, Joint, models.Contrastive{}, models.Training{Epochs: 3, Batch: 20, Rate: c.rate}, rng)
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}
