package face

import (
	"math"

	"github.com/highorder/highorder/internal/dense"
	"github.com/highorder/highorder/models"
)

const siftBins = 8

// gradients sums the gradients of a patch with a margin of r pixels. Bin k is
// the direction k·45°, from right towards down.
func (p *pool) gradients(patch models.Matrix, r int) []float32 {
	n := patch.Cols - 2*r
	right, down := p.halves(n)
	for x := range n {
		middle := patch.Row(x + r)
		dense.Sub(right, patch.Row(x + 2*r)[r:][:n], patch.Row(x)[r:][:n])
		dense.Sub(down, middle[2*r:], middle[:n])
		p.voteVectors(x, 0, right, down)
	}
	return p.take()
}

// The bins of a vector, by the signs of dy and dx, and for the axis by whether |dy| > |dx|.
var (
	diagonalBin = [4]int{1, 3, 7, 5}
	axisBin     = [8]int{0, 4, 0, 4, 2, 2, 6, 6}
)

// voteVectors splits each row's vector into its components along the two nearest of
// the 8 directions, which needs no arc tangent. Their bins start at first.
func (p *pool) voteVectors(x, first int, right, down []float32) {
	before, after, share := p.column(x)
	down, step := down[:len(right)], p.lines.Cols
	for y, across := range right {
		dx, dy := math.Float32bits(across), math.Float32bits(down[y])
		signs := dy>>31<<1 | dx>>31
		// Without its sign, a float's bits order as it does.
		dx, dy = dx<<1>>1, dy<<1>>1
		steep := (dx - dy) >> 31
		long, short := math.Float32frombits(max(dx, dy)), math.Float32frombits(min(dx, dy))
		vote(before, after, share, first+axisBin[(steep<<2|signs)&7], long-short)
		vote(before, after, share, first+diagonalBin[signs&3], float32(math.Sqrt2*short))
		first += step
	}
}
