package sgd_test

import (
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/highorder/highorder/internal/dense"
	"github.com/highorder/highorder/models"
	"github.com/highorder/highorder/models/chbm"
)

// The sizes are large enough for both halves of a step to be cut, and the last batch is short.
func TestThreadsChangeNoBitOfTraining(t *testing.T) {
	const width, pairs = 200, 170
	rng := rand.New(rand.NewPCG(1, 1))
	data := models.Labelled{Pairs: models.Pairs{Samples: models.NewMatrix(2*pairs, width)}}
	dense.NewNoise(rng).Uniform(data.Samples.Data)
	for i := range pairs {
		data.Index, data.Class = append(data.Index, models.Pair{Left: i, Right: pairs + i}), append(data.Class, i%2)
	}
	train := func(c chbm.GatedConfig, lent int) (map[string]models.Matrix, []float64) {
		defer dense.Lend(lent)()
		var losses []float64
		rng := rand.New(rand.NewPCG(2, 2))
		s := models.Training{Epochs: 2, Batch: 75, Rate: 0.001, InputNoise: 0.01, Swap: true, OnEpoch: func(_ int, loss float64) { losses = append(losses, loss) }}
		m, err := chbm.NewGated(c, rng)
		if err == nil {
			err = m.FitGenerative(t.Context(), data, models.Contrastive{Steps: 2}, s, rng)
		}
		if err == nil {
			err = m.FitDiscriminative(t.Context(), data, s, rng)
		}
		if err != nil {
			t.Fatal(err)
		}
		return m.Parameters(), losses
	}
	for _, c := range []chbm.GatedConfig{
		{Inputs: width, Classes: 2, Factors: 130, Hidden: 20, Tied: true, InitScale: 0.1},
		{Inputs: width, Classes: 3, Factors: 100, Hidden: 160, Units: models.Binary, InitScale: 0.1},
	} {
		want, wantLosses := train(c, 0)
		for _, lent := range []int{1, 4} {
			if got, losses := train(c, lent); !reflect.DeepEqual(got, want) || !reflect.DeepEqual(losses, wantLosses) {
				t.Errorf("%+v differs with %d lent cores", c, lent)
			}
		}
	}
}
