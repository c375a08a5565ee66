package dense

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/highorder/highorder/models"
)

var (
	nan = float32(math.NaN())
	inf = float32(math.Inf(1))
)

func newRand() *rand.Rand { return rand.New(rand.NewPCG(1, 2)) }

// use makes s the active set until the test ends. No test here may be parallel.
func use(tb testing.TB, s *kernelSet) {
	before := active
	active = s
	tb.Cleanup(func() { active = before })
}

// eachSet runs test with every kernel set that the CPU has.
func eachSet(t *testing.T, test func(t *testing.T)) {
	for _, s := range supportedSets() {
		t.Run(s.name, func(t *testing.T) {
			use(t, s)
			test(t)
		})
	}
}

func normals(rng *rand.Rand, n int) []float32 {
	x := make([]float32, n)
	for i := range x {
		x[i] = float32(rng.NormFloat64())
	}
	return x
}

func randomMatrix(rng *rand.Rand, rows, cols int) models.Matrix {
	return models.Matrix{Rows: rows, Cols: cols, Data: normals(rng, rows*cols)}
}

// guarded copies x to the given misalignment, between guard elements that must
// be intact when the test ends. They are huge, so reading one spoils a result.
func guarded(t *testing.T, x []float32, shift int) []float32 {
	const margin, guard = 40, 1.2345e30
	all := make([]float32, shift+len(x)+2*margin)
	for i := range all {
		all[i] = guard
	}
	from, to := margin+shift, margin+shift+len(x)
	copy(all[from:to], x)
	before, after := all[:from], all[to:]
	t.Cleanup(func() {
		for _, side := range [][]float32{before, after} {
			for _, v := range side {
				if v != guard {
					t.Errorf("a kernel wrote outside a slice of %d elements", len(x))
					return
				}
			}
		}
	})
	return all[from:to:to]
}

func guardedMatrix(t *testing.T, m models.Matrix, shift int) models.Matrix {
	m.Data = guarded(t, m.Data, shift)
	return m
}

// near also holds for two NaNs, and for equal infinities.
func near(got float32, want, tolerance float64) bool {
	if rounded := float64(float32(want)); math.IsNaN(want) || math.IsInf(rounded, 0) {
		return float64(got) == rounded || math.IsNaN(want) && math.IsNaN(float64(got))
	}
	return math.Abs(float64(got)-want) <= tolerance
}
