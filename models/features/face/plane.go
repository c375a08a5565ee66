package face

import (
	"image"
	"math"

	"github.com/highorder/highorder/internal/dense"
	"github.com/highorder/highorder/internal/portable"
	"github.com/highorder/highorder/models"
)

// plane returns the grey levels of img, one row of pixels per row.
func plane(img *image.Gray) models.Matrix {
	m := models.NewMatrix(img.Rect.Dy(), img.Rect.Dx())
	for y := range m.Rows {
		row := m.Row(y)
		for x, v := range img.Pix[y*img.Stride:][:m.Cols] {
			row[x] = float32(v)
		}
	}
	return m
}

// smoothed returns m blurred just enough to be sampled every step pixels.
func smoothed(m models.Matrix, step float64) models.Matrix {
	if step <= 1.1 {
		return m
	}
	// A sharp picture counts as blurred by half a pixel already.
	sigma := 0.5 * math.Sqrt(float64(step*step)-1)
	spare, out := models.NewMatrix(m.Rows, m.Cols), models.NewMatrix(m.Rows, m.Cols)
	turned := func(m models.Matrix) models.Matrix { return models.Matrix{Rows: m.Cols, Cols: m.Rows, Data: m.Data} }
	blurColumns(spare, m, sigma)
	dense.Transpose(turned(out), spare)
	blurColumns(turned(spare), turned(out), sigma)
	dense.Transpose(out, turned(spare))
	return out
}

// blurColumns sets dst to m blurred down its columns, repeating its edges.
func blurColumns(dst, m models.Matrix, sigma float64) {
	reach := int(math.Ceil(2.5 * sigma))
	weights, total := make([]float32, 0, 2*reach+1), 0.0
	for d := -reach; d <= reach; d++ {
		weight := portable.Exp(-float64(d*d) / (2 * sigma * sigma))
		weights, total = append(weights, float32(weight)), total+weight
	}
	for y := range m.Rows {
		row := dst.Row(y)
		clear(row)
		for k, weight := range weights {
			dense.Axpy(row, weight, m.Row(min(max(y+k-reach, 0), m.Rows-1)))
		}
		dense.Scale(row, float32(1/total), row)
	}
}

// resample fills dst with bilinear samples of src on the grid w, turned: a row of dst is a column
// of the grid. Beyond its edges, src repeats them. It must be at least 2 × 2.
func resample(dst, src models.Matrix, w frame) {
	x, y := make([]float32, dst.Cols), make([]float32, dst.Cols)
	for i := range dst.Cols {
		start := w.at(Point{0, float64(i)})
		x[i], y[i] = float32(start.X), float32(start.Y)
	}
	dense.Sample(dst, src, x, y, float32(w.right.X), float32(w.right.Y))
}
