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

// resample fills dst with bilinear samples of src on the grid w. Beyond its
// edges, src repeats them. It must be at least 2 × 2.
func resample(dst, src models.Matrix, w frame) {
	for i := range dst.Rows {
		start := w.at(Point{0, float64(i)})
		sampleLine(dst.Row(i), src, float32(start.X), float32(start.Y), float32(w.right.X), float32(w.right.Y))
	}
}

// sampleLine fills dst with samples from (nextX, nextY) on, in steps of (dx, dy).
func sampleLine(dst []float32, src models.Matrix, nextX, nextY, dx, dy float32) {
	lastX, lastY := float32(src.Cols)-1.01, float32(src.Rows)-1.01
	above, width := src.Data, src.Cols
	below := above[width:]
	above = above[:len(below)] // one check of an index then serves both
	for j := range dst {
		x, y := clamp(nextX, lastX), clamp(nextY, lastY)
		nextX, nextY = nextX+dx, nextY+dy
		col, line := int(x), int(y)
		u, v, at := x-float32(col), y-float32(line), line*width+col
		top, bottom := above[at]+float32(u*(above[at+1]-above[at])), below[at]+float32(u*(below[at+1]-below[at]))
		dst[j] = top + float32(v*(bottom-top))
	}
}

// clamp is faster than min and max, which must mind NaN and the sign of zero.
func clamp(v, last float32) float32 {
	if v > last {
		return last
	}
	if v > 0 {
		return v
	}
	return 0
}
