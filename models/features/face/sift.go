package face

import (
	"math"

	"github.com/highorder/highorder/models"
)

const siftBins = 8

// gradients sums the gradients of a patch with a margin of r pixels. Bin k is
// the direction k·45°, from right towards down.
func (p *pool) gradients(patch models.Matrix, r int) []float32 {
	n := patch.Cols - 2*r
	for y := range n {
		above, middle, below := patch.Row(y), patch.Row(y+r), patch.Row(y+2*r)
		for x := range n {
			p.voteVector(x, 0, middle[x+2*r]-middle[x], below[x+r]-above[x+r])
		}
		p.endRow(y)
	}
	return p.take()
}

// The bins of a vector, by the signs of dy and dx, and for the axis by whether |dy| > |dx|.
var (
	diagonalBin = [4]int{1, 3, 7, 5}
	axisBin     = [8]int{0, 4, 0, 4, 2, 2, 6, 6}
)

// voteVector splits a vector into its components along the two nearest of the 8
// directions, which needs no arc tangent. Their bins start at first.
func (p *pool) voteVector(x, first int, right, down float32) {
	dx, dy := math.Float32bits(right), math.Float32bits(down)
	signs := dy>>31<<1 | dx>>31
	// Without its sign, a float's bits order as it does.
	dx, dy = dx<<1>>1, dy<<1>>1
	steep := (dx - dy) >> 31
	long, short := math.Float32frombits(max(dx, dy)), math.Float32frombits(min(dx, dy))
	p.vote(x, first+axisBin[steep<<2|signs], long-short)
	p.vote(x, first+diagonalBin[signs], float32(math.Sqrt2*short))
}
