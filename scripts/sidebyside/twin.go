package main

import (
	"fmt"
	"maps"
	"path/filepath"
	"strings"

	"github.com/highorder/highorder/internal/dense"
	"github.com/highorder/highorder/models"
	"github.com/highorder/highorder/models/chbm"
)

const twinName = "twin"

// sweeps are the orders in which the sampler draws the layers.
var sweeps = [...]string{"xyz", "xzy", "yxz", "yzx", "zxy", "zyx"}

// checkTwin has twin.py judge our losses and gradients at every setting, and
// returns its summary.
func checkTwin(p peers, folder string) (string, error) {
	twin := p.python("PyTorch", "twin.py", "torch")
	if err := twin.installed(); err != nil {
		return "", err
	}
	var folders []string
	for _, s := range settings() {
		cases, err := s.twinCases()
		if err != nil {
			return "", err
		}
		for i, matrices := range cases {
			name := filepath.Join(folder, fmt.Sprintf("%s-%d", s.name, i))
			if err := writeMatrices(name, matrices); err != nil {
				return "", err
			}
			folders = append(folders, name)
		}
	}
	summary, err := twin.prepare(1, folders...).Output()
	if err != nil {
		return "", fmt.Errorf("PyTorch does not confirm our losses and gradients: %w", err)
	}
	return strings.TrimSpace(string(summary)), nil
}

// twinCases returns six batches: for a generative setting, one for each sweep.
func (s setting) twinCases() ([]map[string]models.Matrix, error) {
	rng := seeded(1)
	m, err := s.model(0.6, rng)
	if err != nil {
		return nil, err
	}
	for _, bias := range []string{"a", "b", "c", "d"} {
		dense.NewNoise(rng).AddNormal(m.Parameters()[bias].Data, 0.3) // zeros would hide a bias that is left out
	}
	var cases []map[string]models.Matrix
	for seed := 0; len(cases) < len(sweeps); seed++ {
		data := s.clusters(s.Batch, rng)
		clear(data.Class[:s.Batch*3/4]) // With even classes, the gradient for d may cancel down to its rounding error.
		matrices := s.replay(data, seed)
		for ; s.Generative && int(matrices["order"].Data[0]) != len(cases); matrices = s.replay(data, seed) {
			seed++
		}
		ours, err := s.gradient(m, data, seed)
		if err != nil {
			return nil, err
		}
		maps.Copy(matrices, ours)
		maps.Copy(matrices, m.Parameters())
		cases = append(cases, matrices)
	}
	return cases, nil
}

// gradient returns the loss and the gradient of one batch. It reads them off a
// first step of SGD, and so tests the very code that trains.
func (s setting) gradient(m *chbm.Gated, data models.Labelled, seed int) (map[string]models.Matrix, error) {
	const rate = 1 << 16 // so large that the step loses no digits to the weights
	moved := m.Clone()
	loss, err := s.epoch(moved, data, models.Training{Batch: s.Batch, Optimizer: models.SGD, Rate: rate}, seeded(seed))
	out, before := map[string]models.Matrix{"loss": scalar(loss)}, m.Parameters()
	for name, g := range moved.Parameters() {
		dense.Sub(g.Data, before[name].Data, g.Data)
		dense.Scale(g.Data, 1.0/rate, g.Data)
		out["gradient-"+name] = g
	}
	return out, err
}

// replay returns the batch and the random numbers that one step draws from a
// seed. It must draw them in the same order as packages factor and sgd.
func (s setting) replay(data models.Labelled, seed int) map[string]models.Matrix {
	rng, n := seeded(seed), s.Batch
	var noise *dense.Noise
	if s.Generative {
		noise = dense.NewNoise(rng)
	}
	order := rng.Perm(n)
	dense.NewNoise(rng) // the loader's, for input noise
	rng.Shuffle(n, func(i, j int) { order[i], order[j] = order[j], order[i] })

	out := map[string]models.Matrix{}
	add := func(name string, cols int) models.Matrix {
		out[name] = models.NewMatrix(n, cols)
		return out[name]
	}
	x, y, z := add("x", s.shape.Inputs), add("y", s.shape.Inputs), add("z", s.shape.Classes)
	for row, i := range order {
		copy(x.Row(row), data.Samples.Row(data.Index[i].Left))
		copy(y.Row(row), data.Samples.Row(data.Index[i].Right))
		z.Row(row)[data.Class[i]] = 1
	}
	if !s.Generative {
		return out
	}
	noise.Uniform(add("draw-h", s.shape.Hidden).Data)
	sweep := rng.IntN(len(sweeps))
	out["order"] = scalar(float64(sweep))
	for _, layer := range strings.ReplaceAll(sweeps[sweep], "z", "") {
		noise.AddNormal(add("draw-"+string(layer), s.shape.Inputs).Data, 1)
	}
	uniform := add("draw-z", 1).Data
	for i := range uniform {
		uniform[i] = rng.Float32()
	}
	return out
}

func scalar(v float64) models.Matrix {
	return models.Matrix{Rows: 1, Cols: 1, Data: []float32{float32(v)}}
}
