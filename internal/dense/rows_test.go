package dense

import (
	"slices"
	"testing"

	"github.com/highorder/highorder/models"
)

func TestTranspose(t *testing.T) {
	sizes := []int{0, 1, 3, 4, 5, 7, 8, 9, 18, 64, 67, 139}
	eachSet(t, func(t *testing.T) {
		rng := newRand()
		for _, rows := range sizes {
			for _, cols := range sizes {
				m := guardedMatrix(t, randomMatrix(rng, rows, cols), 1)
				got := guardedMatrix(t, randomMatrix(rng, cols, rows), 2)
				if Transpose(got, m); !slices.Equal(got.Data, stored(m, T).Data) {
					t.Errorf("wrong transpose of %d×%d", rows, cols)
				}
			}
		}
	})
}

func TestRowOperationsKnownAnswer(t *testing.T) {
	eachSet(t, func(t *testing.T) {
		m := models.Matrix{Rows: 2, Cols: 3, Data: []float32{1, 2, 3, 4, 5, 6}}
		AddRow(m, []float32{10, 20, 30})
		ScaleColumns(m, m, []float32{1, -1, 2})
		sums := []float32{1, 1, 1}
		AddColumnSums(sums, 0.5, m)
		if !slices.Equal(m.Data, []float32{11, -22, 66, 14, -25, 72}) || !slices.Equal(sums, []float32{13.5, -22.5, 70}) {
			t.Errorf("got the matrix %v and the sums %v", m.Data, sums)
		}
	})
}
