package dense

import "math"

const (
	genericPanelWidth = 32
	// So many sums stay in registers.
	sumsAtOnce = 8
)

// multiplyGeneric gives each element one chain of fused multiply-adds.
func multiplyGeneric(p *panel) {
	var b [genericPanelWidth / sumsAtOnce]wideColumns
	least := math.Inf(1) // of the squares in b, other than 0
	for k := range p.depth {
		for j, v := range p.b[k*p.bStride:][:p.cols] {
			y := float64(v)
			if b[uint(j)/sumsAtOnce][k][uint(j)%sumsAtOnce] = y; y*y < least && y != 0 {
				least = y * y
			}
		}
	}
	a := make([]float64, p.depth, blockDepth)
	for i := range p.rows {
		tiny := false // whether a product may be below 2^-100
		for k := range a {
			x := float64(p.a[i*p.aRowStride+k*p.aColStride])
			if a[k] = x; x*x*least < 0x1p-200 && x != 0 {
				tiny = true
			}
		}
		for j := 0; j < p.cols; j += sumsAtOnce {
			sums, c := b[j/sumsAtOnce].timesQuickly(a, tiny), p.c[i*p.cStride+j:]
			for j, wide := range sums[:min(sumsAtOnce, p.cols-j)] {
				if sum := float32(wide); p.beta == 0 {
					c[j] = p.alpha * sum
				} else {
					c[j] = fma(p.beta, c[j], float32(p.alpha*sum))
				}
			}
		}
	}
}

// wideColumns holds some columns of the factor b, filled up with zeros.
type wideColumns [blockDepth][sumsAtOnce]float64

// times multiplies a row with b. Factors and sums are float32s, held as float64s.
func (b *wideColumns) times(a []float64) (sums [sumsAtOnce]float64) {
	for k, x := range a {
		for j, y := range b[k] {
			sums[j] = float64(fma(float32(x), float32(y), float32(sums[j])))
		}
	}
	return sums
}

// timesQuickly rounds each sum twice, to float64 and to float32. That agrees with fma
// unless the first lands on a midpoint, or a tiny product leaves the sum denormal.
func (b *wideColumns) timesQuickly(a []float64, tiny bool) [sumsAtOnce]float64 {
	var s0, s1, s2, s3, s4, s5, s6, s7 float64
	rows := b[:len(a)]
	for k, x := range a {
		add := func(addend, y float64) float64 {
			product := float64(x * y)
			sum := product + addend
			if midway := uint32(math.Float64bits(sum))<<3 == 1<<31; midway && (sum-product != addend || sum-addend != product) {
				return math.NaN()
			}
			return float64(float32(sum))
		}
		y := &rows[k]
		s0, s1, s2, s3 = add(s0, y[0]), add(s1, y[1]), add(s2, y[2]), add(s3, y[3])
		s4, s5, s6, s7 = add(s4, y[4]), add(s5, y[5]), add(s6, y[6]), add(s7, y[7])
	}
	if tiny || math.IsNaN(s0+s1+s2+s3+s4+s5+s6+s7) {
		return b.times(a)
	}
	return [...]float64{s0, s1, s2, s3, s4, s5, s6, s7}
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
