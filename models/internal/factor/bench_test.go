package factor

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/highorder/highorder/models"
)

// BenchmarkStep times a whole training step at settings of the built-in
// configs. It reports the fastest of many short epochs.
func BenchmarkStep(b *testing.B) {
	table1 := models.Training{Batch: 200, Rate: 0.001, Decay: 0.1}
	noisy, fig2 := table1, models.Training{Batch: 20, Rate: 0.0001, Swap: true}
	noisy.InputNoise = 0.6
	plain := models.Training{Batch: 20, Rate: 0.0001, Optimizer: models.PlainSGD}
	dots := Shape{Inputs: 169, Factors: 100, Hidden: 200, Classes: 2, Units: models.Gaussian}
	for _, c := range []struct {
		name       string
		shape      Shape
		training   models.Training
		generative bool
	}{
		{"table1-dis", Shape{Inputs: 51, Factors: 256, Hidden: 64, Classes: 2, Tied: true, Units: models.Gaussian}, noisy, false},
		{"table1-gen", Shape{Inputs: 41, Factors: 384, Hidden: 96, Classes: 2, Tied: true, Units: models.Gaussian}, table1, true},
		{"fig2-dis", dots, fig2, false},
		{"fig2-gen", dots, fig2, true},
		{"table1-printed", Shape{Inputs: 784, Factors: 128, Hidden: 16, Classes: 2, Units: models.Binary}, plain, true},
		{"table4-gen", Shape{Inputs: 400, Factors: 400, Hidden: 32, Classes: 2, Tied: true, Units: models.Gaussian}, table1, true},
	} {
		b.Run(c.name, func(b *testing.B) {
			rng, t := rand.New(rand.NewPCG(1, 1)), c.training
			steps := max(200/t.Batch, 3)
			data := separatePairs(steps*t.Batch, c.shape, rng)
			var last time.Time
			fastest := math.Inf(1)
			t.Epochs, t.OnEpoch = 40, func(int, float64) {
				fastest, last = min(fastest, time.Since(last).Seconds()), time.Now()
			}
			for b.Loop() {
				m, err := New(c.shape, Start{Scale: 0.3}, rng)
				switch {
				case err != nil:
				case c.generative:
					err = m.FitGenerative(b.Context(), data, Joint, models.Contrastive{}, t, rng)
				default:
					err = m.FitDiscriminative(b.Context(), data, t, rng)
				}
				if err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(1e6*fastest/float64(steps), "µs/step")
		})
	}
}

func separatePairs(n int, s Shape, rng *rand.Rand) models.Labelled {
	data := models.Labelled{Pairs: models.Pairs{Samples: randomRows(2*n, s.Inputs, s.Units, rng)}, Class: randomClasses(n, s.Classes, rng)}
	for i := range n {
		data.Index = append(data.Index, models.Pair{Left: i, Right: n + i})
	}
	return data
}
