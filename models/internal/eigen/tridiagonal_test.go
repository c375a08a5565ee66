package eigen

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/highorder/highorder/models"
)

func TestDecomposeRecoversAKnownSpectrum(t *testing.T) {
	const n = 150
	for name, value := range map[string]func(int) float64{
		"power law": func(i int) float64 { return math.Pow(float64(i+1), -1.5) },
		"steep":     func(i int) float64 { return math.Pow(3, float64(-i)) },
		"repeated":  func(i int) float64 { return float64(3 - i/50) },
		"low rank":  func(i int) float64 { return float64(max(0, 4-i)) },
		"tiny":      func(i int) float64 { return 1e-25 / float64(i+1) },
		"zero":      func(int) float64 { return 0 },
	} {
		t.Run(name, func(t *testing.T) {
			a := withSpectrum(n, value, rand.New(rand.NewPCG(1, 2)))
			values, vectors, err := decompose(t.Context(), a)
			if err != nil || len(values) != n {
				t.Fatalf("got %d values and error %v; want %d", len(values), err, n)
			}
			for i, got := range values {
				if math.Abs(got-value(i)) > 2e-6*value(0) {
					t.Errorf("value %d = %v, want %v", i, got, value(i))
				}
				checkPair(t, a, vectors, i, got, 2e-6*value(0))
			}
		})
	}
}

// The matrix min(i, j) + 1 has its eigenvalues in closed form.
func TestLeadingDecomposesALargeMatrix(t *testing.T) {
	const n = 768
	a := models.NewMatrix(n, n)
	for i := range a.Data {
		a.Data[i] = float32(min(i/n, i%n) + 1)
	}
	values, vectors, err := Leading(t.Context(), a, n, nil)
	if err != nil || len(values) != n {
		t.Fatalf("got %d values and error %v; want %d", len(values), err, n)
	}
	for i, got := range values {
		if want := 1 / (2 - 2*math.Cos(float64(2*i+1)*math.Pi/(2*n+1))); math.Abs(got/want-1) > 1e-6 {
			t.Errorf("value %d = %v, want %v", i, got, want)
		}
		if i%59 == 0 {
			checkPair(t, a, vectors, i, got, 2e-6*values[0])
		}
	}

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, _, err := Leading(ctx, a, n, nil); !errors.Is(err, context.Canceled) {
		t.Errorf("with a cancelled context, got error %v", err)
	}
}
