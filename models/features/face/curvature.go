package face

import "github.com/highorder/highorder/models"

const curvatureBins = 2 * siftBins

// curvatures sums the lines of a patch with a margin of r pixels, at least 2. A
// pixel votes with the difference between the eigenvalues of its Hessian. Bin k
// is a dark line that is crossed in the direction k·22.5°, from right towards
// down, and bin 8 + k a bright one.
func (p *pool) curvatures(patch models.Matrix, r int) []float32 {
	// The diagonal neighbours, d across and d down, are about r away too.
	n, d := patch.Cols-2*r, 2*r/3
	gain := float32(r*r) / float32(2*d*d)
	cos, sin := p.halves(2 * n) // of the dark lines, then of the bright
	for x := range n {
		left, middle, right := patch.Row(x), patch.Row(x+r), patch.Row(x+2*r)
		before, after := patch.Row(x+r-d), patch.Row(x+r+d)
		clear(cos)
		clear(sin)
		for y := range n {
			at := y + r
			xx, yy := left[at]+right[at]-2*middle[at], middle[y]+middle[at+r]-2*middle[at]
			twiceXY := gain * (before[at-d] + after[at+d] - after[at-d] - before[at+d])
			// The vector (xx − yy, 2xy) has twice the angle of the upper eigenvector.
			bright := bit(xx+yy < 0)
			sign := float32(1 - 2*bright)
			cos[bright*n+y], sin[bright*n+y] = sign*(xx-yy), sign*twiceXY
		}
		p.voteVectors(x, 0, cos[:n], sin[:n])
		p.voteVectors(x, siftBins, cos[n:], sin[n:])
	}
	return p.take()
}

// bit compiles to no branch, which would be taken at random.
func bit(b bool) int {
	if b {
		return 1
	}
	return 0
}
