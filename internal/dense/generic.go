package dense

import (
	"math"
	"math/bits"
)

// genericSet is plain Go, and runs anywhere. It defines the result of every
// kernel: the other sets are tested to give its bits.
func genericSet() *kernelSet {
	return &kernelSet{
		name: "generic", panelWidth: genericPanelWidth,
		multiply: multiplyGeneric, pack: packGeneric, transpose: transposeGeneric,
		exp: expGeneric, sigmoid: sigmoidGeneric, softplus: softplusGeneric, sqrt: sqrtGeneric,
		add: addGeneric, sub: subGeneric, product: productGeneric, product3: product3Generic, addProduct: addProductGeneric,
		axpy: axpyGeneric, affine: affineGeneric, dot: dotGeneric, sum: sumGeneric,
		adam: adamGeneric, momentum: momentumGeneric,
		uniform: uniformGeneric, less: lessGeneric, boxMuller: boxMullerGeneric, sample: sampleGeneric,
	}
}

func sqrt32(x float32) float32 { return float32(math.Sqrt(float64(x))) }

func sqrtGeneric(dst, x []float32) {
	for i, v := range x {
		dst[i] = sqrt32(v)
	}
}

func addGeneric(dst, x, y []float32) {
	for i := range dst {
		dst[i] = x[i] + y[i]
	}
}

func subGeneric(dst, x, y []float32) {
	for i := range dst {
		dst[i] = x[i] - y[i]
	}
}

func productGeneric(dst, x, y []float32) {
	for i := range dst {
		dst[i] = x[i] * y[i]
	}
}

func product3Generic(dst, x, y, z []float32) {
	for i := range dst {
		dst[i] = x[i] * y[i] * z[i]
	}
}

func addProductGeneric(dst, x, y []float32) {
	for i := range dst {
		dst[i] = fma(x[i], y[i], dst[i])
	}
}

func axpyGeneric(dst, x []float32, alpha float32) {
	for i, v := range x {
		dst[i] = fma(alpha, v, dst[i])
	}
}

func affineGeneric(dst, x []float32, alpha, shift float32) {
	for i, v := range x {
		dst[i] = fma(alpha, v, shift)
	}
}

// lanes holds the partial sums of a reduction. Terms go 64 at a time into as
// many sums, and what is left goes 16 at a time into the first of them.
type lanes [64]float32

// next returns the sums that take the first of so many terms.
func (s *lanes) next(terms int) []float32 {
	if terms >= len(s) {
		return s[:]
	}
	return s[:min(terms, 16)]
}

func (s *lanes) total() float32 {
	for i := range 16 {
		s[i] = (s[i] + s[16+i]) + (s[32+i] + s[48+i])
	}
	quarter := func(i int) float32 { return (s[i] + s[i+8]) + (s[i+4] + s[i+12]) }
	return (quarter(0) + quarter(1)) + (quarter(2) + quarter(3))
}

func dotGeneric(x, y []float32) float32 {
	var s lanes
	for len(x) > 0 {
		sums := s.next(len(x))
		addProductGeneric(sums, x, y)
		x, y = x[len(sums):], y[len(sums):]
	}
	return s.total()
}

func sumGeneric(x []float32) float32 {
	var s lanes
	for len(x) > 0 {
		sums := s.next(len(x))
		addGeneric(sums, sums, x)
		x = x[len(sums):]
	}
	return s.total()
}

func flush(x float32) float32 {
	if -negligible < x && x < negligible {
		return 0
	}
	return x
}

func adamGeneric(w, grad, m, v []float32, beta1, beta2, rate, epsilon, keep float32) {
	for i, g := range grad {
		m[i] = flush(fma(beta1, m[i], float32((1-beta1)*g)))
		v[i] = flush(fma(beta2, v[i], float32((1-beta2)*g*g)))
		w[i] = flush(float32(keep*w[i]) - rate*m[i]/(sqrt32(v[i])+epsilon))
	}
}

func momentumGeneric(w, grad, velocity []float32, rate, momentum, decay float32) {
	for i, g := range grad {
		velocity[i] = flush(float32(momentum*velocity[i]) - float32(rate*fma(decay, w[i], g)))
		w[i] = flush(w[i] + velocity[i])
	}
}

func uniformGeneric(dst []float32, state *noiseState) {
	for n := range dst {
		i := n % streams
		s0, s1, s2, s3 := state[0][i], state[1][i], state[2][i], state[3][i]
		dst[n] = float32((s0+s3)>>8) * 0x1p-24
		s2 ^= s0
		s3 ^= s1
		state[0][i], state[1][i], state[2][i], state[3][i] = s0^s3, s1^s2, s2^s1<<9, bits.RotateLeft32(s3, 11)
	}
}

func lessGeneric(dst, x, y []float32) {
	for i := range dst {
		if x[i] < y[i] {
			dst[i] = 1
		} else {
			dst[i] = 0
		}
	}
}
