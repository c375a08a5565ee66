package method

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/highorder/highorder/experiments/internal/dataset"
	"github.com/highorder/highorder/models"
	"github.com/highorder/highorder/models/features"
)

func TestImageStepsSurviveSavingAndRefuseWrongSizes(t *testing.T) {
	rng, frame, images := rand.New(rand.NewPCG(1, 2)), features.Frame{Width: 8, Height: 6}, models.NewMatrix(20, 48)
	for i := range images.Data {
		images.Data[i] = rng.Float32()
	}
	turned := must(features.FitTurnedRBF(t.Context(), images, features.TurnedRBFOptions{
		Polar: features.Polar{Frame: frame, Sectors: 8, Rings: 2, Directions: 4},
		PCA:   features.PCAOptions{Dims: 5}, RBF: features.RBFOptions{Centres: 7, Sharpness: 3},
	}, rng))
	for _, step := range []features.Step{features.Gradients{Frame: frame, Cells: 2, Directions: 4}, turned} {
		chain := features.Chain{step}
		chain = append(chain, must(features.FitPCA(t.Context(), chain.Apply(images), features.PCAOptions{Dims: 3}, rng)))
		m := Saved{Verifier: &SavedVerifier{Input: Input{Layout: dataset.Layout{Inputs: 48}}, Rule: Rule{Features: SavedFeatures{Steps: chain}, Scorer: cosineScorer()}}}
		file := must(m.Encode())
		if got := must(DecodeSaved(file)).Verifier.Rule.Features.Steps.Apply(images); !slices.Equal(got.Data, chain.Apply(images).Data) {
			t.Errorf("%T gives other features after saving", step)
		}
		for _, c := range []struct{ old, with, want string }{
			{`"width": 8`, `"width": 7`, "does not fit"},
			{`"directions": 4`, `"directions": 2`, "does not fit"},
			{`"directions": 4`, `"directions": 0`, "out of range"},
			{`"directions": 4`, `"directions": 4000000`, "out of range"},
		} {
			_, err := DecodeSaved(repack(file, func(e map[string][]byte) {
				e[headerName] = bytes.Replace(e[headerName], []byte(c.old), []byte(c.with), 1)
			}))
			if err == nil || !strings.Contains(err.Error(), c.want) {
				t.Errorf("%T with %s: got %v, want %q", step, c.with, err, c.want)
			}
		}
	}
}
