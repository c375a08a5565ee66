package face

import (
	"math/bits"

	"github.com/highorder/highorder/internal/dense"
	"github.com/highorder/highorder/models"
)

const lbpBins = 59

// uniformBin gives each pattern with at most two changes around the circle a
// bin of its own, and all others the last (Ojala et al. 2002).
var uniformBin = func() (table [256]uint8) {
	next := uint8(0)
	for code := range table {
		table[code] = lbpBins - 1
		if c := uint8(code); bits.OnesCount8(c^bits.RotateLeft8(c, 1)) <= 2 {
			table[code] = next
			next++
		}
	}
	return table
}()

// patterns counts the local binary patterns of a patch with a margin of r
// pixels. Bit k is set where neighbour k, clockwise from the top left, is
// brighter than the centre.
func (p *pool) patterns(patch models.Matrix, r int) []float32 {
	// All pixels are compared at once, and so are those of the margin between two columns.
	n, first := patch.Cols-2*r, r*patch.Cols+r
	centres := patch.Data[first : len(patch.Data)-first]
	codes, brighter := p.halves(len(centres))
	clear(codes)
	for k, d := range [...][2]int{{-1, -1}, {0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}} {
		dense.Less(brighter, centres, patch.Data[first+r*(d[0]*patch.Cols+d[1]):][:len(centres)])
		dense.Axpy(codes, float32(int(1)<<k), brighter)
	}
	for x := range n {
		p.voteCodes(x, codes[x*patch.Cols:][:n])
	}
	return p.take()
}

func (p *pool) voteCodes(x int, codes []float32) {
	before, after, share := p.column(x)
	line, step := 0, p.lines.Cols
	for _, code := range codes {
		vote(before, after, share, line+int(uniformBin[uint8(int32(code))]), 1)
		line += step
	}
}
