package method

import (
	"context"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/models"
)

// centred scores a pair by its inner product about the mean training sample.
type centred struct {
	verifying
	Gain float64 `yaml:"gain" check:"above=0"`
}

func newCentred() config.Settings { return &centred{Gain: 1} }

func (*centred) Kind() string { return "centred" }

func (*centred) values(inputs float64) float64 { return inputs }

func (m *centred) Fit(_ context.Context, train, _ models.Labelled, _ Session) (Scorer, error) {
	mean := make([]float32, train.Samples.Cols)
	for i, v := range train.Samples.Data {
		mean[i%len(mean)] += v * float32(m.Gain) / float32(train.Samples.Rows)
	}
	return centredScorer(mean), nil
}

func centredScorer(mean []float32) Scorer {
	score := func(p models.Pairs) []float64 {
		scores := make([]float64, len(p.Index))
		for i, pair := range p.Index {
			for j, m := range mean {
				scores[i] += float64(p.Samples.At(pair.Left, j)-m) * float64(p.Samples.At(pair.Right, j)-m)
			}
		}
		return scores
	}
	return Scorer{score, func(w *writer) scorerPart {
		return scorerPart{Kind: "centred", Arrays: arrays{"mean": putVector(w, mean)}}
	}}
}

func (*centred) readScorer(r *reader, p scorerPart, inputs int) Scorer {
	if p.Kind != "centred" {
		return Scorer{}
	}
	return centredScorer(r.vector(p.Arrays, "mean", inputs))
}
