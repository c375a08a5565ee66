package metric

import (
	"math"

	"github.com/highorder/highorder/internal/dense"
	"github.com/highorder/highorder/internal/portable"
	"github.com/highorder/highorder/models"
)

// CrossCorrelation is like PhaseCorrelation, but correlates only the pixels in which two
// shifted images overlap. That suits small images, of which a shift replaces much.
type CrossCorrelation struct {
	// Width is that of the images, and must divide their number of pixels.
	Width int
	// Reach is the length of the longest shift, to the nearest pixel, and at least 1.
	Reach int
	// Blur is the deviation of a Gaussian that first smooths the images, in pixels.
	Blur float64
	// Still times the correlation at no shift is taken off the score.
	Still float64
}

// Score returns for each pair the highest correlation over the shifts other than none.
func (c CrossCorrelation) Score(p models.Pairs) []float64 {
	images, scores := c.blurred(p.Samples), make([]float64, len(p.Index))
	across, down := min(c.Reach, c.Width/2), min(c.Reach, images.Cols/c.Width/2)
	for i, pair := range p.Index {
		a, b, peak := images.Row(pair.Left), images.Row(pair.Right), -1.0
		for y := -down; y <= down; y++ {
			for x := -across; x <= across; x++ {
				if square := x*x + y*y; square > 0 && square <= c.Reach*(c.Reach+1) {
					peak = max(peak, c.at(a, b, x, y))
				}
			}
		}
		scores[i] = peak - float64(c.Still*c.at(a, b, 0, 0))
	}
	return scores
}

// at is the correlation of a with b moved by (dx, dy), or 0 if either is flat where they overlap.
func (c CrossCorrelation) at(a, b []float32, dx, dy int) float64 {
	var n, sumA, sumB, aa, bb, ab float64
	for y := max(dy, 0); y < len(a)/c.Width+min(dy, 0); y++ {
		for x := max(dx, 0); x < c.Width+min(dx, 0); x++ {
			u, v := float64(a[y*c.Width+x]), float64(b[(y-dy)*c.Width+x-dx])
			n, sumA, sumB = n+1, sumA+u, sumB+v
			aa, bb, ab = aa+float64(u*u), bb+float64(v*v), ab+float64(u*v)
		}
	}
	const flat = 1e-10 // of the squares, which is more than rounding leaves
	spreadA, spreadB := aa-sumA*sumA/n, bb-sumB*sumB/n
	if spreadA <= flat*aa || spreadB <= flat*bb {
		return 0
	}
	return (ab - sumA*sumB/n) / math.Sqrt(spreadA*spreadB)
}

func (c CrossCorrelation) blurred(images models.Matrix) models.Matrix {
	if c.Blur == 0 {
		return images
	}
	weights, out := models.NewMatrix(images.Cols, images.Cols), models.NewMatrix(images.Rows, images.Cols)
	for i := range weights.Rows {
		row := weights.Row(i)
		for j := range row {
			dx, dy := i%c.Width-j%c.Width, i/c.Width-j/c.Width
			row[j] = float32(portable.Exp(-float64(dx*dx+dy*dy) / 2 / c.Blur / c.Blur))
			if row[j] < 1e-9 {
				row[j] = 0 // since tiny numbers are slow
			}
		}
		dense.Scale(row, 1/dense.Sum(row), row)
	}
	dense.MulT(out, images, weights)
	return out
}
