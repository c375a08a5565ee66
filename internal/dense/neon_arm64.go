package dense

import "math"

// A neonTable holds the constants of the assembly, which loads each group below
// whole. The first must fill 8 registers, and the others 16.
type neonTable struct {
	logRatio   [7]float32
	negligible float32

	twiceExp                                 [8]float32
	minExponent, maxExponent, log2E, rounder float32
	minusLn2High, minusLn2Low, zero, two     float32

	sin               [6]float32
	cos               [7]float32
	pi, ln2, rootHalf float32
}

var neonConstants = neonTable{
	logRatio: [7]float32(logRatioSeries), negligible: negligible,

	twiceExp:    [8]float32(twiceExpSeries),
	minExponent: minExponent, maxExponent: 89, log2E: math.Log2E, rounder: 3<<22 + 126,
	minusLn2High: -355.0 / 512, minusLn2Low: 355.0/512 - math.Ln2, zero: 0, two: 2,

	sin: [6]float32(sinSeries), cos: [7]float32(cosSeries),
	pi: math.Pi, ln2: math.Ln2, rootHalf: 1 / math.Sqrt2,
}

//go:noescape
func multiplyWideNEON(p *panel, more *float32, moreDepth int)

//go:noescape
func packNEON(dst, src []float32, srcStride, rows int)

//go:noescape
func transposeStripNEON(dst []float32, dstStride int, src []float32, srcStride, cols int)

//go:noescape
func addNEON(dst, x, y []float32)

//go:noescape
func subNEON(dst, x, y []float32)

//go:noescape
func productNEON(dst, x, y []float32)

//go:noescape
func product3NEON(dst, x, y, z []float32)

//go:noescape
func addProductNEON(dst, x, y []float32)

//go:noescape
func axpyNEON(dst, x []float32, alpha float32)

//go:noescape
func affineNEON(dst, x []float32, alpha, shift float32)

//go:noescape
func sqrtNEON(dst, x []float32)

//go:noescape
func lessNEON(dst, x, y []float32)

//go:noescape
func dotNEON(x, y []float32) float32

//go:noescape
func sumNEON(x []float32) float32

//go:noescape
func expNEON(dst, x []float32)

//go:noescape
func sigmoidNEON(dst, x []float32)

//go:noescape
func softplusNEON(dst, slope, x []float32)

//go:noescape
func boxMullerNEON(u, v []float32)

//go:noescape
func adamNEON(w, grad, m, v []float32, beta1, beta2, rate, epsilon, keep float32)

//go:noescape
func momentumNEON(w, grad, velocity []float32, rate, momentum, decay float32)

//go:noescape
func uniformNEON(dst []float32, state *noiseState)
