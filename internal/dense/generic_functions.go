package dense

import "math"

// These repeat _asm/transcendental.go and _asm/noise.go step by step, where the
// reasons for the steps are.

// Below minExponent, e^x is about to be denormal and is taken as 0.
const minExponent = -86

var (
	twiceExpSeries = []float32{2, 2, 1, 2. / 6, 2. / 24, 2. / 120, 2. / 720, 2. / 5040}
	logRatioSeries = []float32{2, 2. / 3, 2. / 5, 2. / 7, 2. / 9, 2. / 11, 2. / 13}
	sinSeries      = []float32{1, -1. / 6, 1. / 120, -1. / 5040, 1. / 362880, -1. / 39916800}
	cosSeries      = []float32{1, -1. / 2, 1. / 24, -1. / 720, 1. / 40320, -1. / 3628800, 1. / 479001600}
)

func polynomial(x float32, coefficients []float32) float32 {
	p := coefficients[len(coefficients)-1]
	for i := len(coefficients) - 2; i >= 0; i-- {
		p = fma(p, x, coefficients[i])
	}
	return p
}

func exp32(x float32) float32 {
	const rounder, ln2High = 3<<22 + 126, 355.0 / 512
	if x < minExponent {
		return 0
	}
	rounded := fma(x, math.Log2E, rounder)
	n := rounded - rounder
	r := fma(n, ln2High-math.Ln2, fma(n, -ln2High, x))
	return float32(polynomial(r, twiceExpSeries) * math.Float32frombits(math.Float32bits(rounded)<<23))
}

func expGeneric(dst, x []float32) {
	for i, v := range x {
		dst[i] = exp32(min(v, 89))
	}
}

// logistic returns sigmoid(x) and e^-|x|, which cannot overflow.
func logistic(x float32) (sigmoid, e float32) {
	e = exp32(min(x, -x))
	if x < 0 {
		return e / (e + 1), e
	}
	return 1 / (e + 1), e
}

func sigmoidGeneric(dst, x []float32) {
	for i, v := range x {
		dst[i], _ = logistic(v)
	}
}

func logRatio(s float32) float32 {
	return float32(s * polynomial(fma(s, s, negligible), logRatioSeries))
}

func softplusGeneric(dst, slope, x []float32) {
	for i, v := range x {
		s, e := logistic(v)
		slope[i] = s
		dst[i] = max(v, 0) + logRatio(e/(e+2))
	}
}

func log32(x float32) float32 {
	n := int32(math.Float32bits(x)-math.Float32bits(1/math.Sqrt2)) >> 23
	m := math.Float32frombits(math.Float32bits(x) - uint32(n<<23))
	return fma(float32(n), math.Ln2, logRatio((m-1)/(m+1)))
}

func boxMullerGeneric(u, v []float32) {
	for i := range u {
		radius, half := sqrt32(log32(1-u[i])*-2), (v[i]-0.5)*math.Pi
		sin, cos := float32(half*polynomial(half*half, sinSeries)), polynomial(half*half, cosSeries)
		u[i], v[i] = radius*((cos-sin)*(cos+sin)), radius*((sin+sin)*cos)
	}
}
