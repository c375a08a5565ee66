package dense

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/highorder/highorder/models"
)

func TestWindowsMultiplyAsTheirCopyDoes(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	// Small whole numbers make every sum exact.
	filled := func(rows, cols int) models.Matrix {
		m := models.Matrix{Rows: rows, Cols: cols, Data: make([]float32, rows*cols)}
		for i := range m.Data {
			m.Data[i] = float32(rng.IntN(9) - 4)
		}
		return m
	}
	for _, size := range [][4]int{{1, 1, 1, 1}, {7, 9, 3, 5}, {500, 48, 16, 16}, {300, 6, 2, 130}, {40, 300, 100, 33}} {
		a := Windows{Rows: size[0], Cols: size[1], Step: size[2]}
		a.Data = filled(1, (a.Rows-1)*a.Step+a.Cols).Data
		copied := filled(a.Rows, a.Cols)
		for i := range a.Rows {
			copy(copied.Row(i), a.Data[i*a.Step:])
		}
		for op, sides := range map[Op][2]int{N: {a.Rows, a.Cols}, T: {a.Cols, a.Rows}} {
			b, got := filled(sides[1], size[3]), filled(sides[0], size[3])
			want := got.Clone()
			Gemm(op, N, 1, copied, b, 2, want)
			if GemmWindows(op, 1, a, b, 2, got); !slices.Equal(got.Data, want.Data) {
				t.Errorf("sizes %v, transposed %v: the products differ", size, op)
			}
		}
	}
}
