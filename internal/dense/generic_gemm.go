package dense

import "math"

const genericPanelWidth = 32

// multiplyGeneric gives each element one chain of fused multiply-adds.
func multiplyGeneric(p *panel) {
	var b panelCopy
	b.load(p)
	for i := range p.rows {
		sums, c := b.times(p.a[i*p.aRowStride:], p.aColStride), p.c[i*p.cStride:]
		for j, bits := range sums[:p.cols] {
			if sum := float32(math.Float64frombits(bits)); p.beta == 0 {
				c[j] = p.alpha * sum
			} else {
				c[j] = fma(p.beta, c[j], float32(p.alpha*sum))
			}
		}
	}
}

// A panelCopy is the factor b of a panel, filled up with zeros.
type panelCopy struct {
	rows        [blockDepth][genericPanelWidth]float64
	depth, cols int
	// With factors from least to most, no sum overflows or is rounded while denormal.
	least, most float64
}

func (b *panelCopy) load(p *panel) {
	smallest, largest := 1.0, 1.0
	for k := range p.depth {
		for j, v := range p.b[k*p.bStride:][:p.cols] {
			if b.rows[k][j] = float64(v); v != 0 {
				smallest, largest = min(smallest, math.Abs(float64(v))), max(largest, math.Abs(float64(v)))
			}
		}
	}
	b.depth, b.cols, b.least, b.most = p.depth, p.cols, 0x1p-100/smallest, 0x1p100/largest
}

// times multiplies a row with b. Its sums are float32s in the bits of float64s.
// Rounding those bits is quicker than fma, and agrees with it except at a midpoint.
func (b *panelCopy) times(a []float32, stride int) (sums [genericPanelWidth]uint64) {
	const half, dropped = 1 << 28, 1<<29 - 1
	tame, cols := true, uint(b.cols)
	for k := range b.rows[:b.depth] {
		x, y, j := float64(a[k*stride]), &b.rows[k], uint(0)
		if tame = tame && math.Abs(x) < b.most; tame && (math.Abs(x) >= b.least || x == 0) {
			step := func(j uint) uint64 {
				return math.Float64bits(float64(x*y[j])+math.Float64frombits(sums[j])) + half
			}
			for ; j < min(cols, genericPanelWidth-3); j += 4 {
				s0, s1, s2, s3 := step(j), step(j+1), step(j+2), step(j+3)
				if s0&dropped == 0 || s1&dropped == 0 || s2&dropped == 0 || s3&dropped == 0 {
					break
				}
				sums[j], sums[j+1], sums[j+2], sums[j+3] = s0&^dropped, s1&^dropped, s2&^dropped, s3&^dropped
			}
		}
		for ; j < cols; j++ {
			sums[j] = math.Float64bits(float64(fma(float32(x), float32(y[j]), float32(math.Float64frombits(sums[j])))))
		}
	}
	return sums
}

func packGeneric(dst, src []float32, srcStride, rows int) {
	type row = [genericPanelWidth]float32
	for i := range rows {
		*(*row)(dst[i*genericPanelWidth:]) = row(src[i*srcStride:])
	}
}

func transposeGeneric(dst []float32, dstStride int, src []float32, srcStride, rows, cols int) {
	for i := range rows {
		for j, x := range src[i*srcStride:][:cols] {
			dst[j*dstStride+i] = x
		}
	}
}
