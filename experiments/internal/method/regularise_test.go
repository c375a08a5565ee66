package method

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/highorder/highorder/models"
)

// quarterTurns has pairs that match if y is x with each plane turned by a right angle, and noise.
// Their cosine tells nothing.
func quarterTurns(count int, rng *rand.Rand) (l models.Labelled) {
	l.Samples = models.NewMatrix(2*count, 32)
	for i := range l.Samples.Data {
		l.Samples.Data[i] = float32(1.4 * rng.NormFloat64())
	}
	for i := range count {
		x, y := l.Samples.Row(2*i), l.Samples.Row(2*i+1)
		for k := 0; k < len(x) && i%2 == models.Matched; k += 2 {
			y[k], y[k+1] = 0.7*(y[k]-x[k+1]), 0.7*(y[k+1]+x[k])
		}
		l.Index, l.Class = append(l.Index, models.Pair{Left: 2 * i, Right: 2*i + 1}), append(l.Class, i%2)
	}
	return l
}

func TestTheDefaultGatedCHBMUntiesItsFiltersForATransformation(t *testing.T) {
	again := func() *rand.Rand { return rand.New(rand.NewPCG(1, 1)) }
	rng := again()
	train, validation := quarterTurns(3000, rng), quarterTurns(400, rng)
	s := Session{Rand: again(), Again: again, OnEpoch: func(int, int, float64, float64) {}}
	scorer, changes, err := FitRegularised(t.Context(), newGatedDis().(Verifier), train, validation, s)
	if err != nil || !strings.Contains(changes, "tied: false") {
		t.Fatalf("it chose %s: %v", changes, err)
	}
	right := 0
	for i, score := range scorer.Score(validation.Pairs) {
		if score > 0 == (validation.Class[i] == models.Matched) {
			right++
		}
	}
	if right < 360 {
		t.Errorf("%d of 400 pairs are right", right)
	}
}
