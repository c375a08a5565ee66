package main

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/highorder/highorder/internal/dense"
	"github.com/highorder/highorder/models"
	"github.com/highorder/highorder/models/chbm"
)

// smallBatch is that of Figure 2, and of Table 1 as printed.
const smallBatch = 20

// descent is the Settings of training.py.
type descent struct {
	Generative bool    `json:"generative"`
	Batch      int     `json:"batch"`
	Rate       float64 `json:"rate"`
	Decay      float64 `json:"decay"`
	InputNoise float64 `json:"input_noise"`
}

func (d descent) training() models.Training {
	return models.Training{Batch: d.Batch, Rate: d.Rate, Decay: d.Decay, InputNoise: d.InputNoise, Swap: true}
}

// fit trains m in the way that d asks for.
func (d descent) fit(ctx context.Context, m *chbm.Gated, data models.Labelled, t models.Training, rng *rand.Rand) error {
	if d.Generative {
		return m.FitGenerative(ctx, data, models.Contrastive{}, t, rng)
	}
	return m.FitDiscriminative(ctx, data, t, rng)
}

// pairTable has the two samples and the class of each pair.
func pairTable(data models.Labelled) models.Matrix {
	pairs := models.NewMatrix(len(data.Index), 3)
	for i, p := range data.Index {
		copy(pairs.Row(i), []float32{float32(p.Left), float32(p.Right), float32(data.Class[i])})
	}
	return pairs
}

// A setting is a Gated CHBM as a config trains it.
type setting struct {
	name, title string
	shape       chbm.GatedConfig
	descent
	pairs        int
	sampleLength float64
}

// settings follows configs/table1.yaml, for MNIST basic, and configs/fig2.yaml with
// two classes. Figure 2's discriminative row has that model's defaults.
func settings() []setting {
	dis := chbm.GatedConfig{Inputs: 51, Factors: 256, Hidden: 64, Classes: 2, Tied: true}
	gen := chbm.GatedConfig{Inputs: 41, Factors: 384, Hidden: 96, Classes: 2, Tied: true}
	dots := chbm.GatedConfig{Inputs: 169, Factors: 100, Hidden: 200, Classes: 2}
	return []setting{
		{"table1-dis", "Gated CHBM-dis, Table 1", dis, descent{false, 200, 0.005, 0.1, 0.6}, 40000, 9},
		{"table1-gen", "Gated CHBM-gen, Table 1", gen, descent{true, 200, 0.007, 0.05, 0}, 40000, 11},
		{"fig2-dis", "Gated CHBM-dis, Figure 2", dots, descent{false, 20, 0.0001, 0, 0}, 20000, 13},
		{"fig2-gen", "Gated CHBM-gen, Figure 2", dots, descent{true, 20, 0.0007, 0, 0}, 20000, 13},
	}
}

func trainingRows(p peers) (rows []row) {
	for _, s := range settings() {
		for threads := 1; threads <= 2; threads++ {
			rows = append(rows, row{
				name: fmt.Sprintf("epoch-%s-%dt", s.name, threads), threads: threads, rounds: 9, goal: 1,
				peers: []program{p.python("PyTorch", "training.py", "torch", "eager", "compiled")}, prepare: s.work,
			})
		}
	}
	return rows
}

// work is the first epoch of training. The two sides draw different random
// numbers, so their losses agree only roughly.
func (s setting) work() (work, error) {
	rng := seeded(1)
	data := s.clusters(s.pairs, rng)
	start, err := s.model(0.3, rng)
	if err != nil {
		return work{}, err
	}
	inputs := start.Parameters()
	inputs["samples"], inputs["pairs"] = data.Samples, pairTable(data)
	arg, err := json.Marshal(s.descent)
	return work{
		title: "an epoch of " + s.title, inputs: inputs, args: []string{string(arg)}, tolerance: 0.2, flops: s.flops(), batch: s.Batch,
		ours: func() (round, error) {
			var loss float64
			var err error
			seconds := timed(func() { loss, err = s.epoch(start.Clone(), data, s.training(), rng) })
			return round{[]float64{seconds}, []float64{loss}}, err
		},
	}, err
}

func (s setting) model(initScale float64, rng *rand.Rand) (*chbm.Gated, error) {
	s.shape.InitScale = initScale
	return chbm.NewGated(s.shape, rng)
}

func (s setting) epoch(m *chbm.Gated, data models.Labelled, t models.Training, rng *rand.Rand) (loss float64, err error) {
	t.Epochs, t.OnEpoch = 1, func(_ int, mean float64) { loss = mean }
	err = s.fit(context.Background(), m, data, t, rng)
	return loss, err
}

// flops counts the matrix products of an epoch, and leaves out all else.
func (s setting) flops() float64 {
	m := s.shape
	perFactor := 4*m.Inputs + 3*m.Classes*m.Hidden
	if s.Generative {
		perFactor = 10*m.Inputs + 7*m.Hidden + m.Classes
	}
	return 2 * float64(s.pairs) * float64(m.Factors*perFactor)
}

// clusters stands in for the data, whose values do not affect the time. Samples
// match if they come from the same one of ten clusters.
func (s setting) clusters(pairs int, rng *rand.Rand) models.Labelled {
	const clusters, each = 10, 1000
	noise, centres := dense.NewNoise(rng), models.NewMatrix(clusters, s.shape.Inputs)
	noise.AddNormal(centres.Data, 1)
	var data models.Labelled
	data.Samples = models.NewMatrix(clusters*each, s.shape.Inputs)
	for i := range data.Samples.Rows {
		x := data.Samples.Row(i)
		copy(x, centres.Row(i/each))
		noise.AddNormal(x, 1.5)
		dense.Scale(x, float32(s.sampleLength/math.Sqrt(sumOfSquares(x))), x)
	}
	for i := range pairs {
		class, left := i%2, rng.IntN(clusters)
		right := left
		if class == models.Mismatched {
			right = (left + 1 + rng.IntN(clusters-1)) % clusters
		}
		data.Index = append(data.Index, models.Pair{Left: left*each + rng.IntN(each), Right: right*each + rng.IntN(each)})
		data.Class = append(data.Class, class)
	}
	return data
}
