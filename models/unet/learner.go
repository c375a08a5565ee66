package unet

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/highorder/highorder/internal/dense"
	"github.com/highorder/highorder/models"
)

// parameter is a vector with its gradient and Adam's two moments.
type parameter struct{ value, grad, first, second []float32 }

func newParameter(n int) parameter {
	return parameter{make([]float32, n), make([]float32, n), make([]float32, n), make([]float32, n)}
}

// learner is a network in training, with room for one batch.
type learner struct {
	channels []int
	wiring   wiring
	weights  []parameter
	// activations follow every layer but the last, which has the bias instead.
	activations []*activation
	bias        parameter
	// truth is 1 at the foreground's pixels, and known at those that are not void.
	truth, known maps
	turned, row  []float32
}

func newLearner(channels []int, images, width, height int, rng *rand.Rand) *learner {
	w, noise := newWiring(channels, images, width, height), dense.NewNoise(rng)
	l := &learner{
		channels: channels, wiring: w, bias: newParameter(1),
		truth: w.output().like(), known: w.output().like(), row: make([]float32, width),
	}
	most := 0
	for k, link := range w {
		p := newParameter(link.inputs() * link.out)
		noise.AddNormal(p.value, float32(1/math.Sqrt(float64(link.inputs()))))
		l.weights, most = append(l.weights, p), max(most, len(p.value))
		if k < len(w)-1 {
			l.activations = append(l.activations, newActivation(link.to))
		}
	}
	l.turned = make([]float32, most)
	return l
}

func (s shape) matrix(values []float32) models.Matrix {
	return models.Matrix{Rows: s.inputs(), Cols: s.out, Data: values}
}

// gradient sets every grad, and returns the batch's mean log loss. It uses up
// the batch. On large images that takes seconds, so each layer looks at ctx.
func (l *learner) gradient(ctx context.Context) (float64, error) {
	for k, link := range l.wiring {
		if err := ctx.Err(); err != nil {
			return 0, err
		}
		l.wiring.feed(k)
		link.to.convolve(link.from, link.side, link.matrix(l.weights[k].value))
		if k < len(l.activations) {
			l.activations[k].forward(link.to)
		}
	}
	loss := l.loss()
	for k, link := range slices.Backward(l.wiring) {
		if err := ctx.Err(); err != nil {
			return 0, err
		}
		if k < len(l.activations) {
			l.activations[k].backward(link.to)
		}
		grad, each := link.matrix(l.weights[k].grad), link.side*link.in
		for y := range link.side {
			dense.GemmWindows(dense.T, 1, link.from.windows(link.side, y), link.to.matrix(), 0, grad.Slice(y*each, (y+1)*each))
		}
		if k > 0 {
			link.from.convolve(link.to, link.side, l.turn(k))
			l.wiring.feedBack(k)
		}
	}
	return loss, nil
}

// loss replaces the output with its gradient.
func (l *learner) loss() float64 {
	out, total := l.wiring.output(), 0.0
	pixels := max(dense.Sum(l.known.data), 1)
	for r := range out.rows() {
		z, truth, known := out.row(r), l.truth.row(r), l.known.row(r)
		dense.Affine(z, 1, z, l.bias.value[0])
		total -= float64(dense.Dot(z, truth))
		dense.Softplus(l.row, z, z)
		total += float64(dense.Dot(l.row, known))
		dense.Product(z, z, known)
		dense.Sub(z, z, truth)
		dense.Scale(z, 1/pixels, z)
	}
	l.bias.grad[0] = dense.Sum(out.data)
	return total / float64(pixels)
}

// turn returns the weights that carry a gradient back through layer k: its
// square is turned by half a circle, and its inputs and outputs change places.
func (l *learner) turn(k int) models.Matrix {
	s := l.wiring[k].shape
	taps, weights := s.side*s.side, s.matrix(l.weights[k].value)
	turned := models.Matrix{Rows: taps * s.out, Cols: s.in, Data: l.turned[:len(weights.Data)]}
	for t := range taps {
		dense.Transpose(turned.Slice((taps-1-t)*s.out, (taps-t)*s.out), weights.Slice(t*s.in, (t+1)*s.in))
	}
	return turned
}

// descend takes a step, with decay on the weights alone.
func (l *learner) descend(step dense.AdamStep) {
	move := func(p parameter) { dense.Adam(p.value, p.grad, p.first, p.second, step) }
	for _, p := range l.weights {
		move(p)
	}
	step.Decay = 0
	move(l.bias)
	const recent = 30 // batches
	for _, a := range l.activations {
		move(a.gain)
		move(a.bias)
		a.remember(1 / float32(min(step.T, recent)))
	}
}

func (l *learner) network() *Network {
	n := &Network{Channels: slices.Clone(l.channels)}
	for k, link := range l.wiring {
		layer := Layer{link.matrix(l.weights[k].value).Clone(), make([]float32, link.out)}
		if k < len(l.activations) {
			l.activations[k].fold(layer)
		} else {
			copy(layer.Bias, l.bias.value)
		}
		n.Layers = append(n.Layers, layer)
	}
	return n
}
