package dense

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"github.com/highorder/highorder/models"
)

// A shape is that of an m×k matrix times a k×n one.
type shape struct{ m, k, n int }

func (s shape) String() string { return fmt.Sprintf("%dx%dx%d", s.m, s.k, s.n) }

type form struct {
	name   string
	ta, tb Op
}

var forms = []form{{"NN", N, N}, {"NT", N, T}, {"TN", T, N}, {"TT", T, T}}

// awkwardShapes reach every tile height and column mask, both sides of each
// decision to pack, and both sides of each block boundary.
func awkwardShapes() []shape {
	shapes := []shape{
		{0, 3, 4}, {3, 0, 4}, {3, 4, 0}, {1, 1, 1}, {101, 169, 3}, {101, 257, 1}, {2, 101, 169}, {100, 2, 129},
		{13, 256, 33}, {14, 257, 130}, {5, 513, 17}, {240, 9, 32}, {241, 11, 131}, {487, 259, 2},
		{12, 7, 128}, {13, 7, 127}, {13, 7, 128}, {48, 7, 33}, {49, 7, 33},
	}
	for m := 1; m <= 25; m++ {
		shapes = append(shapes, shape{m, 1 + m%11, 37})
	}
	for n := 1; n <= 65; n++ {
		shapes = append(shapes, shape{23, 1 + n%13, n})
	}
	return shapes
}

// stored returns the matrix that gives m when op is applied to it.
func stored(m models.Matrix, op Op) models.Matrix {
	if op == N {
		return m
	}
	out := models.Matrix{Rows: m.Cols, Cols: m.Rows, Data: make([]float32, len(m.Data))}
	for i, x := range m.Data {
		out.Data[i%m.Cols*m.Rows+i/m.Cols] = x
	}
	return out
}

func operands(rng *rand.Rand, s shape) (a, b, c models.Matrix) {
	return randomMatrix(rng, s.m, s.k), randomMatrix(rng, s.k, s.n), randomMatrix(rng, s.m, s.n)
}

// exactGemm also returns what float32 rounding may cost each element.
func exactGemm(alpha float32, a, b models.Matrix, beta float32, c models.Matrix) (want, tolerance []float64) {
	for i := range c.Rows {
		for j := range c.Cols {
			var sum, size float64
			if beta != 0 {
				sum = float64(beta) * float64(c.At(i, j))
				size = math.Abs(sum)
			}
			for k, x := range a.Row(i) {
				term := float64(alpha) * float64(x) * float64(b.Data[k*b.Cols+j])
				sum, size = sum+term, size+math.Abs(term)
			}
			want, tolerance = append(want, sum), append(tolerance, 5e-7*size)
		}
	}
	return want, tolerance
}

func TestGemmAgreesWithFloat64AndFallback(t *testing.T) {
	eachSet(t, func(t *testing.T) {
		rng := newRand()
		for _, s := range awkwardShapes() {
			a, b, c := operands(rng, s)
			checkGemm(t, -0.7, a, b, 0.3, c)
			for i := range c.Data {
				c.Data[i] = nan
			}
			checkGemm(t, 1, a, b, 0, c)
		}
	})
}

func checkGemm(t *testing.T, alpha float32, a, b models.Matrix, beta float32, c models.Matrix) {
	want, tolerance := exactGemm(alpha, a, b, beta, c)
	fallback := c.Clone()
	genericSet().gemm(N, N, alpha, a, b, beta, fallback)
	for shift, f := range forms {
		got := guardedMatrix(t, c, shift)
		Gemm(f.ta, f.tb, alpha, guardedMatrix(t, stored(a, f.ta), 1), guardedMatrix(t, stored(b, f.tb), 3), beta, got)
		for i, x := range got.Data {
			if !near(x, want[i], tolerance[i]) || x != fallback.Data[i] {
				t.Fatalf("%s %v, beta %v: element %d is %v, want %v; the fallback has %v",
					f.name, shape{a.Rows, a.Cols, b.Cols}, beta, i, x, want[i], fallback.Data[i])
			}
		}
	}
}

func TestShorthandsKnownAnswer(t *testing.T) {
	a := models.Matrix{Rows: 2, Cols: 2, Data: []float32{1, 2, 3, 4}}
	b := models.Matrix{Rows: 2, Cols: 2, Data: []float32{5, 6, 7, 8}}
	eachSet(t, func(t *testing.T) {
		for _, test := range []struct {
			multiply func(c, a, b Matrix)
			want     []float32
		}{{Mul, []float32{19, 22, 43, 50}}, {MulT, []float32{17, 23, 39, 53}}, {TMul, []float32{26, 30, 38, 44}}} {
			c := a.Clone()
			if test.multiply(c, a, b); !slices.Equal(c.Data, test.want) {
				t.Errorf("got %v, want %v", c.Data, test.want)
			}
		}
	})
}

func TestRowOfProductIgnoresOtherRowsAndAlignment(t *testing.T) {
	a, b, c := operands(newRand(), shape{245, 261, 35})
	eachSet(t, func(t *testing.T) {
		whole := c.Clone()
		Gemm(N, N, 0.7, a, b, 0.3, whole)
		for shift, f := range forms {
			for _, r := range [][2]int{{0, 1}, {3, 10}, {101, 120}, {238, 245}} {
				part := guardedMatrix(t, c.Slice(r[0], r[1]), shift)
				Gemm(f.ta, f.tb, 0.7, stored(a.Slice(r[0], r[1]), f.ta), guardedMatrix(t, stored(b, f.tb), shift), 0.3, part)
				if !slices.Equal(part.Data, whole.Slice(r[0], r[1]).Data) {
					t.Errorf("%s: rows %v differ when multiplied alone", f.name, r)
				}
			}
		}
	})
}

func TestGemmFromManyGoroutines(t *testing.T) {
	rng := newRand()
	var group sync.WaitGroup
	for range 4 {
		a, b, want := operands(rng, shape{40, 40, 40})
		MulT(want, a, b)
		group.Go(func() {
			got := want.Clone()
			for range 200 {
				if MulT(got, a, b); !slices.Equal(got.Data, want.Data) {
					t.Error("concurrent products disturb each other")
					return
				}
			}
		})
	}
	group.Wait()
}

func TestBandedProductIsThePlainOne(t *testing.T) {
	eachSet(t, func(t *testing.T) {
		for n, reach := range map[int]int{1: 0, 32: 40, 100: 3, 300: 20} {
			a, b, want := operands(newRand(), shape{n, n, 19})
			for i := range a.Data {
				if max(i/n-i%n, i%n-i/n) > reach {
					a.Data[i] = 0
				}
			}
			got := guardedMatrix(t, want, 1)
			Mul(want, a, b)
			if MulBanded(got, a, reach, b); !slices.Equal(got.Data, want.Data) {
				t.Errorf("%d rows with a reach of %d differ", n, reach)
			}
		}
	})
}
