package sgd

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/highorder/highorder/models"
)

// numbered has n pairs (i, n+i) of class i%2, on samples that hold their own row number.
func numbered(n int) models.Labelled {
	data := models.Labelled{Pairs: models.Pairs{Samples: models.NewMatrix(2*n, 1)}}
	for i := range n {
		data.Samples.Data[i], data.Samples.Data[n+i] = float32(i), float32(n+i)
		data.Index = append(data.Index, models.Pair{Left: i, Right: n + i})
		data.Class = append(data.Class, i%2)
	}
	return data
}

// run trains one weight and one bias.
func run(ctx context.Context, t models.Training, gradient func(o *Parameters, b Batch) float64) (*Parameters, error) {
	p := &Parameters{Values: []float32{1, 1}, Grad: make([]float32, 2)}
	o := Objective{Parts: Flat(p.Values, p.Grad, 1), Forward: func(b Batch) float64 { return gradient(p, b) }}
	return p, Run(ctx, o, numbered(10), t, rand.New(rand.NewPCG(1, 1)))
}

func TestEachEpochVisitsEveryPairOnce(t *testing.T) {
	var seen []float32
	epochs := 0
	training := models.Training{Epochs: 3, Batch: 4, Rate: 0.1, OnEpoch: func(epoch int, loss float64) {
		slices.Sort(seen)
		if epochs++; epoch != epochs || loss != 2 || !slices.Equal(seen, numbered(10).Samples.Data[:10]) {
			t.Errorf("epoch %d had loss %g and pairs %v", epoch, loss, seen)
		}
		seen = nil
	}}
	_, err := run(t.Context(), training, func(_ *Parameters, b Batch) float64 {
		for i, x := range b.X.Data {
			if b.Y.Data[i] != x+10 || b.Class[i] != int(x)%2 {
				t.Errorf("row %d of %v mixes pairs", i, b)
			}
		}
		seen = append(seen, b.X.Data...)
		return 2
	})
	if err != nil || epochs != 3 {
		t.Errorf("ran %d epochs, error %v", epochs, err)
	}
}

func TestOptimizersFindAMinimumAndDecayOnlyWeights(t *testing.T) {
	for _, optimizer := range []models.Optimizer{models.Adam, models.SGD, models.PlainSGD} {
		training := models.Training{Epochs: 300, Batch: 5, Rate: 0.05, Decay: 0.5, Optimizer: optimizer}
		o, err := run(t.Context(), training, func(o *Parameters, _ Batch) float64 {
			o.Grad[1] += o.Values[1] - 3
			return 0
		})
		if err != nil || math.Abs(float64(o.Values[0])) > 0.01 || math.Abs(float64(o.Values[1])-3) > 0.01 {
			t.Errorf("optimizer %d ended at %v with error %v, want [0 3]", optimizer, o.Values, err)
		}
	}
}

func TestPlainStepsAreAllTheRateTimesTheGradient(t *testing.T) {
	o, err := run(t.Context(), models.Training{Epochs: 3, Batch: 5, Rate: 0.25, Optimizer: models.PlainSGD}, func(o *Parameters, _ Batch) float64 {
		o.Grad[0], o.Grad[1] = 2, -1
		return 0
	})
	if want := []float32{1 - 6*0.5, 1 + 6*0.25}; err != nil || !slices.Equal(o.Values, want) {
		t.Errorf("six steps end at %v with error %v, want %v", o.Values, err, want)
	}
}

func TestRunStopsOnDivergenceAndCancellation(t *testing.T) {
	training := models.Training{Epochs: 1, Batch: 10, Rate: 0.1}
	_, badLoss := run(t.Context(), training, func(*Parameters, Batch) float64 { return math.Inf(1) })
	_, badGradient := run(t.Context(), training, func(o *Parameters, _ Batch) float64 {
		o.Grad[0] = float32(math.NaN())
		return 0
	})
	loss := 0.1
	_, exploded := run(t.Context(), models.Training{Epochs: 4, Batch: 10, Rate: 0.1}, func(*Parameters, Batch) float64 {
		loss *= 10
		return loss
	})
	for _, err := range []error{badLoss, badGradient, exploded} {
		if err == nil || !strings.Contains(err.Error(), "diverged") {
			t.Errorf("got %v, want a divergence", err)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := run(ctx, training, nil); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want cancellation", err)
	}
}

func TestCheckNamesTheFault(t *testing.T) {
	for want, spoil := range map[string]func(*models.Labelled, *models.Training){
		"positive Batch":     func(_ *models.Labelled, t *models.Training) { t.Batch = 0 },
		"no training pairs":  func(d *models.Labelled, _ *models.Training) { d.Index = nil },
		"one class per pair": func(d *models.Labelled, _ *models.Training) { d.Class = d.Class[1:] },
		"have 2 inputs":      func(d *models.Labelled, _ *models.Training) { d.Samples.Cols = 2 },
		"are 6 samples":      func(d *models.Labelled, _ *models.Training) { d.Index[1].Right = 6 },
		"has class 2":        func(d *models.Labelled, _ *models.Training) { d.Class[0] = 2 },
	} {
		data, training := numbered(3), models.Training{Batch: 1, Rate: 1}
		spoil(&data, &training)
		if err := Check(data, 1, 2, training); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
