//go:build !arm64

package dense

import "math"

// fma returns x*y + z, rounded once. In float64 the product is exact, but the
// sum may round onto the midpoint of two float32s, and from there to the wrong
// one. An inexact sum is therefore made odd (Boldo and Melquiond, 2008).
func fma(x, y, z float32) float32 {
	product, addend := float64(float64(x)*float64(y)), float64(z)
	sum := product + addend
	if mayBeMidpoint(sum) {
		part := sum - product
		if lost := (product - (sum - part)) + (addend - part); math.Abs(lost) > 0 {
			sum = math.Nextafter(sum, math.Copysign(math.MaxFloat64, lost))
		}
	}
	return float32(sum)
}

func mayBeMidpoint(x float64) bool { return math.Float64bits(x)&(1<<28-1) == 0 }

// axpyGeneric carries the matrix products, so it saves the call of fma where it can.
func axpyGeneric(dst, x []float32, alpha float32) {
	dst, factor := dst[:len(x)], float64(alpha)
	for i, v := range x {
		before := float64(dst[i])
		if sum := float64(factor*float64(v)) + before; !mayBeMidpoint(sum) {
			dst[i] = float32(sum)
		} else if sum != before || sum == 0 && math.Signbit(before) {
			dst[i] = fma(alpha, v, dst[i])
		}
	}
}
