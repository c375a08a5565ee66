package crf

import (
	"github.com/highorder/highorder/internal/portable"
	"github.com/highorder/highorder/models"
)

// Contrast is the contrast-sensitive Potts model (Boykov and Jolly, 2001).
// Neighbours whose colours are a distance d apart pay
//
//	Floor + (1-Floor) * exp(-Sharpness * d² / mean d²)
//
// for unequal labels, the mean being over the edges of their image.
type Contrast struct {
	// Sharpness is at least 0.
	Sharpness float64
	// Floor, from 0 to 1, is what a cut costs along the strongest of edges.
	Floor float64
}

// Edges returns the Right and Down of the image's Field.
func (c Contrast) Edges(image models.Image) (right, down []float32) {
	n := image.Width * image.Height
	right, down = make([]float32, n), make([]float32, n)
	eachEdge := func(visit func(weight *float32, i, j int)) {
		for i := range n {
			if (i+1)%image.Width != 0 {
				visit(&right[i], i, i+1)
			}
			if i+image.Width < n {
				visit(&down[i], i, i+image.Width)
			}
		}
	}
	total, edges := 0.0, 0.0
	eachEdge(func(weight *float32, i, j int) {
		for k := range 3 {
			d := image.RGB[3*i+k] - image.RGB[3*j+k]
			*weight += float32(d * d)
		}
		total, edges = total+float64(*weight), edges+1
	})
	rate := 0.0
	if total > 0 {
		rate = c.Sharpness * edges / total
	}
	eachEdge(func(weight *float32, _, _ int) {
		*weight = float32(c.Floor + float64((1-c.Floor)*portable.Exp(-rate*float64(*weight))))
	})
	return right, down
}
