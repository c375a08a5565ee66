package dense

import (
	"slices"
	"testing"
)

func TestSampleIsExactOnARampAndRepeatsItsEdges(t *testing.T) {
	const width, height = 9, 7
	ramp := func(x, y float32) float64 { return 3*float64(x) - 2*float64(y) }
	src := Matrix{height, width, make([]float32, width*height)}
	for i := range src.Data {
		src.Data[i] = float32(ramp(float32(i%width), float32(i/width)))
	}
	var first []float32
	eachSet(t, func(t *testing.T) {
		rng := newRand()
		var all []float32
		for n := 1; n <= 19; n++ {
			x, y := normals(rng, n), normals(rng, n)
			Affine(x, 4, x, 4)
			Affine(y, 4, y, 3)
			x[n/2], y[n/3] = []float32{nan, inf, -inf, 1}[n%4], []float32{inf, 2, nan}[n%3]
			dst := Matrix{3, n, guarded(t, make([]float32, 3*n), 1)}
			Sample(dst, Matrix{height, width, guarded(t, src.Data, 3)}, guarded(t, x, 1), guarded(t, y, 2), 0.5, -0.25)
			for i, got := range dst.Data {
				steps := float32(i / n)
				if want := ramp(clamp(x[i%n]+0.5*steps, width-1.01), clamp(y[i%n]-0.25*steps, height-1.01)); !near(got, want, 1e-4) {
					t.Fatalf("sample %d of 3×%d is %v, want %v", i, n, got, want)
				}
			}
			all = append(all, dst.Data...)
		}
		if first == nil {
			first = all
		} else if !slices.Equal(all, first) {
			t.Error("the bits are not those of plain Go")
		}
	})
}
