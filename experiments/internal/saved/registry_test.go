package saved

import (
	"context"
	"math/rand/v2"
	"testing"

	"github.com/highorder/highorder/experiments/internal/dataset"
	"github.com/highorder/highorder/experiments/internal/method"
	"github.com/highorder/highorder/experiments/internal/work"
	"github.com/highorder/highorder/models"
)

// A new method needs a place in the format only if it brings a new kind of Scorer or Labeller.
func TestEveryBuiltInModelThatPredictsCanBeSaved(t *testing.T) {
	for _, create := range method.Models() {
		var m Model
		switch model := create().(type) {
		case method.Verifier:
			m.Verifier = fitVerifier(t, model)
		case method.Segmenter:
			m.Segmenter = fitSegmenter(t, model)
		case method.Fuser: // testdata holds one.
			continue
		default:
			if method.Savable(model) {
				t.Errorf("%T passes for savable", model)
			}
			continue
		}
		if _, err := m.Encode(); err != nil || !method.Savable(create()) {
			t.Errorf("%s cannot be saved: %v", create().Kind(), err)
		}
	}
}

func fitVerifier(t *testing.T, model method.Verifier) *Verifier {
	const samples, inputs = 12, 3
	rng := rand.New(rand.NewPCG(1, 1))
	var pairs models.Labelled
	pairs.Samples = models.NewMatrix(samples, inputs)
	for i := range pairs.Samples.Data {
		pairs.Samples.Data[i] = rng.Float32()
	}
	for i := 1; i < samples; i++ {
		pairs.Index, pairs.Class = append(pairs.Index, models.Pair{Left: i - 1, Right: i}), append(pairs.Class, i%2)
	}
	scorer := must(model.Fit(t.Context(), pairs, pairs, method.Session{Rand: rng}))
	return &Verifier{Input: Input{Layout: dataset.Layout{Inputs: inputs}}, Rule: Rule{Scorer: scorer}}
}

func fitSegmenter(t *testing.T, model method.Segmenter) *method.LabellerParts {
	format := dataset.NewShapes()
	format.Count, format.Size = 3, 8
	var all models.Segmented
	for _, scene := range must(format.LoadScenes(t.Context(), dataset.Env{})).All {
		all.Images, all.Masks = append(all.Images, scene.Image), append(all.Masks, scene.Mask)
	}
	examples := work.NewValue(func(context.Context) (method.Examples, error) {
		return method.Examples{Train: all, Validation: all}, nil
	})
	stream := func(string) *rand.Rand { return rand.New(rand.NewPCG(1, 1)) }
	fitting := model.Plan(method.NewStages(examples, stream))
	for _, need := range fitting.Needs {
		need.Hold()
	}
	return method.PartsOf(must(fitting.Fit(t.Context(), method.Session{Rand: stream("")})), format.Size, format.Size)
}
