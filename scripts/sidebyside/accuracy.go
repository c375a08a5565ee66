package main

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"

	"github.com/highorder/highorder/experiments"
	"github.com/highorder/highorder/models"
	"github.com/highorder/highorder/models/chbm"
	"github.com/highorder/highorder/models/metric"
)

// targetAccuracy is just below that of every run of Table 1's Gated CHBM-dis on PCA inputs.
const targetAccuracy = 0.94

// A stage is a part of that method's training.
type stage struct {
	Descent descent `json:"descent"`
	Epochs  int     `json:"epochs"`
}

func accuracyRows(p peers) (rows []row) {
	for threads := 1; threads <= 2; threads++ {
		rows = append(rows, row{
			name: fmt.Sprintf("accuracy-%dt", threads), threads: threads, rounds: 3, goal: 3,
			peers: []program{p.python("PyTorch", "accuracy.py", "torch", "eager", "compiled")}, prepare: accuracyWork,
		})
	}
	return rows
}

// accuracyWork trains until the validation accuracy reaches the target, which is
// looked at after each discriminative epoch.
func accuracyWork() (work, error) {
	train, validation, err := mnistPairs()
	if err != nil {
		return work{}, err
	}
	s, rng := settings()[0], seeded(1)
	stages := []stage{{descent{true, 200, 0.01, 0.1, 0}, 10}, {s.descent, 30}}
	start, err := s.model(0.3, rng)
	if err != nil {
		return work{}, err
	}
	inputs := start.Parameters()
	inputs["samples"], inputs["pairs"] = train.Samples, pairTable(train)
	inputs["validation-samples"], inputs["validation-pairs"] = validation.Samples, pairTable(validation)
	arg, err := json.Marshal(stages)
	return work{
		title: fmt.Sprintf("Gated CHBM-dis to %.0f%% on MNIST basic", 100*targetAccuracy), inputs: inputs,
		args: []string{string(arg), fmt.Sprint(targetAccuracy)}, tolerance: 0.01,
		ours: func() (round, error) {
			var best float64
			var err error
			seconds := timed(func() { best, err = trainToTarget(start.Clone(), stages, train, validation, rng) })
			return round{[]float64{seconds}, []float64{best}}, err
		},
	}, err
}

func trainToTarget(m *chbm.Gated, stages []stage, train, validation models.Labelled, rng *rand.Rand) (best float64, err error) {
	ctx, reached := context.WithCancel(context.Background())
	defer reached()
	for _, s := range stages {
		t := s.Descent.training()
		if t.Epochs = s.Epochs; !s.Descent.Generative {
			t.OnEpoch = func(int, float64) {
				if best = max(best, bestAccuracy(m.Score(validation.Pairs), validation.Class)); best >= targetAccuracy {
					reached()
				}
			}
		}
		if err := s.Descent.fit(ctx, m, train, t, rng); err != nil && ctx.Err() == nil {
			return 0, err
		}
	}
	return best, nil
}

// bestAccuracy is that at the best threshold.
func bestAccuracy(scores []float64, class []int) float64 {
	order, right := make([]int, len(scores)), 0
	for i := range order {
		order[i], right = i, right+class[i]
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(scores[a], scores[b]) })
	most := right
	for _, i := range order {
		right += 1 - 2*class[i]
		most = max(most, right)
	}
	return float64(most) / float64(len(scores))
}

// mnistPairs has the harness hand over the inputs of Table 1's first run.
func mnistPairs() (train, validation models.Labelled, err error) {
	const config = `
name: table1
runs: 1
datasets: {basic: {format: mnist, variant: basic}}
methods: {keep: {features: [{pca: {dims: 50, whiten: 0.125}}, {normalize: {length: 8}}, {constant: {value: 4}}]}}
`
	keep := experiments.Verifier("keep", struct{}{}, func(_ context.Context, _ struct{}, t, v models.Labelled, _ *rand.Rand) (func(models.Pairs) []float64, error) {
		train, validation = t, v
		return metric.Cosine, nil
	})
	scratch, err := os.MkdirTemp("", "sidebyside")
	if err != nil {
		return train, validation, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	path := filepath.Join(scratch, "table1.yaml")
	if err := os.WriteFile(path, []byte(config), 0o644); err != nil {
		return train, validation, err
	}
	table1, err := experiments.ReadConfig(path)
	if err == nil {
		err = experiments.Run(context.Background(), table1, experiments.Options{
			Models: []experiments.Model{keep}, Out: filepath.Join(scratch, "out"), Cache: filepath.Join(scratch, "cache"),
		})
	}
	return train, validation, err
}
