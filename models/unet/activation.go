package unet

import (
	"math"

	"github.com/highorder/highorder/internal/dense"
)

// activation follows a convolution in training. It standardises each channel
// over the batch (Ioffe and Szegedy, 2015), gives it a gain and a bias, and
// applies z·sigmoid(z).
type activation struct {
	gain, bias parameter
	// standard and slope are kept from the forward pass for the backward one.
	standard, slope maps
	// mean and variance are the last batch's, and scale is 1 over its deviation.
	mean, variance, scale []float32
	// usualMean and usualVariance are averages over the recent batches.
	usualMean, usualVariance []float32
	// Each of wide is as long as a row of pixels, so that a row takes one call.
	wide [4][]float32
}

// varianceFloor is added to every variance, since a channel may be constant.
const varianceFloor = 1e-5

func deviation(variance float32) float32 {
	return float32(math.Sqrt(float64(variance) + varianceFloor))
}

func newActivation(m maps) *activation {
	each := func() []float32 { return make([]float32, m.channels) }
	a := &activation{
		gain: newParameter(m.channels), bias: newParameter(m.channels), standard: m.like(), slope: m.like(),
		mean: each(), variance: each(), scale: each(), usualMean: each(), usualVariance: each(),
	}
	dense.Affine(a.gain.value, 1, a.gain.value, 1)
	for i := range a.wide {
		a.wide[i] = make([]float32, m.width*m.channels)
	}
	return a
}

// spread fills wide[i] with copies of alpha times the channels.
func (a *activation) spread(i int, alpha float32, channels []float32) []float32 {
	wide := a.wide[i]
	dense.Scale(wide[:len(channels)], alpha, channels)
	for n := len(channels); n < len(wide); n *= 2 {
		copy(wide[n:], wide[:n])
	}
	return wide
}

// gather undoes spread: it sets channels to alpha times their sums along wide.
func gather(channels []float32, alpha float32, wide []float32) {
	clear(channels)
	dense.AddColumnSums(channels, alpha, dense.Matrix{Rows: len(wide) / len(channels), Cols: len(channels), Data: wide})
}

func (a *activation) zeros(i int) []float32 {
	clear(a.wide[i])
	return a.wide[i]
}

// perPixel turns a sum over the batch into a mean.
func (a *activation) perPixel() float32 { return 1 / float32(a.standard.rows()*a.standard.width) }

// centre sets standard to m less its mean, and measures the variance.
func (a *activation) centre(m maps) {
	sum := a.zeros(0)
	for r := range m.rows() {
		dense.Add(sum, sum, m.row(r))
	}
	gather(a.mean, a.perPixel(), sum)
	mean, squares := a.spread(0, 1, a.mean), a.zeros(1)
	for r := range m.rows() {
		x := a.standard.row(r)
		dense.Sub(x, m.row(r), mean)
		dense.AddProduct(squares, x, x)
	}
	gather(a.variance, a.perPixel(), squares)
}

// forward works on m in place.
func (a *activation) forward(m maps) {
	a.centre(m)
	for c, v := range a.variance {
		a.scale[c] = 1 / deviation(v)
	}
	scale, gain, bias, gate := a.spread(0, 1, a.scale), a.spread(1, 1, a.gain.value), a.spread(2, 1, a.bias.value), a.wide[3]
	for r := range m.rows() {
		x, z, slope := a.standard.row(r), m.row(r), a.slope.row(r)
		dense.Product(x, x, scale)
		dense.Product(z, x, gain)
		dense.Add(z, z, bias)
		dense.Sigmoid(gate, z)
		dense.Product(z, z, gate)
		dense.Affine(slope, -1, gate, 1)
		dense.Product(slope, slope, z)
		dense.Add(slope, slope, gate)
	}
}

// backward replaces the gradient of the output, in m, with that of the input.
func (a *activation) backward(m maps) {
	sum, products := a.zeros(0), a.zeros(1)
	for r := range m.rows() {
		g := m.row(r)
		dense.Product(g, g, a.slope.row(r))
		dense.Add(sum, sum, g)
		dense.AddProduct(products, g, a.standard.row(r))
	}
	gather(a.bias.grad, 1, sum)
	gather(a.gain.grad, 1, products)
	// Standardising cancels whatever shifts or stretches a whole channel.
	shift, stretch := a.spread(0, -a.perPixel(), a.bias.grad), a.spread(1, -a.perPixel(), a.gain.grad)
	gain, scale := a.spread(2, 1, a.gain.value), a.spread(3, 1, a.scale)
	for r := range m.rows() {
		g := m.row(r)
		dense.Add(g, g, shift)
		dense.AddProduct(g, stretch, a.standard.row(r))
		dense.Product3(g, g, gain, scale)
	}
}

// remember moves the usual mean and variance a share of the way to the last batch's.
func (a *activation) remember(share float32) {
	for c := range a.mean {
		a.usualMean[c] += float32(share * (a.mean[c] - a.usualMean[c]))
		a.usualVariance[c] += float32(share * (a.variance[c] - a.usualVariance[c]))
	}
}

// fold makes the usual standardisation, the gain and the bias part of l.
func (a *activation) fold(l Layer) {
	factors := make([]float32, len(l.Bias))
	for c := range factors {
		factors[c] = a.gain.value[c] / deviation(a.usualVariance[c])
		l.Bias[c] = a.bias.value[c] - float32(factors[c]*a.usualMean[c])
	}
	dense.ScaleColumns(l.Weights, l.Weights, factors)
}
