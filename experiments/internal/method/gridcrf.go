package method

import (
	"context"
	"slices"

	"github.com/highorder/highorder/internal/portable"
	"github.com/highorder/highorder/models"
	"github.com/highorder/highorder/models/chopp"
	"github.com/highorder/highorder/models/crf"
)

// gridCRF is the CRF of every row but the mean mask. A row leaves out a term
// by giving it no weight.
type gridCRF struct {
	pixels   *pixelModel
	contrast crf.Contrast
	balance  balance
	// prior is the per-pixel prior, and shape the potential in use: the prior or
	// an RBM. Both carry the balance's weight, and are nil if the row has none.
	prior, shape *chopp.Potential
	// nearest, if set, gives each image a prior of its own in their place.
	nearest *nearestMasks
	rounds  int
	// shareOnce counts the foreground's share once, though the unary and the shape both
	// hold it. The best offset then moves little with the weight, and one grid suits all.
	shareOnce bool

	rbm    *chopp.Potential
	chosen []Choice
}

// balance holds the numbers that weigh the terms of the CRF against the unary.
type balance struct{ offset, smoothness, weight float64 }

// evidence is what an image says, before it is weighed.
type evidence struct {
	crf.Field
	// prior is that of the nearest masks, if they are used.
	prior []float32
}

func (m *gridCRF) evidence(image models.Image) (e evidence) {
	e.Field = crf.Field{Width: image.Width, Height: image.Height, Unary: m.pixels.logOdds(image)}
	if e.Right, e.Down = m.contrast.Edges(image); m.nearest != nil {
		e.prior = m.nearest.logOdds(e.Unary)
	}
	return e
}

func (m *gridCRF) offset() float64 {
	if !m.shareOnce {
		return m.balance.offset
	}
	share := m.pixels.share
	return m.balance.offset - float64(m.balance.weight*portable.Log(share/(1-share)))
}

func (m *gridCRF) weigh(e evidence) crf.Field {
	b := m.balance
	e.Unary = affine(1, e.Unary, m.offset())
	e.Right, e.Down = affine(b.smoothness, e.Right, 0), affine(b.smoothness, e.Down, 0)
	return e.Field
}

func affine(scale float64, x []float32, shift float64) []float32 {
	y := make([]float32, len(x))
	for i, v := range x {
		y[i] = float32(float64(scale*float64(v)) + shift)
	}
	return y
}

// solve is exact without hidden units. With them EM finds a local maximum, so
// it starts from the exact answer under m.prior.
func (m *gridCRF) solve(e evidence) (labels []uint8, bounds []float64) {
	f := m.weigh(e)
	switch {
	case m.nearest != nil:
		return withBias(f, affine(m.balance.weight, e.prior, 0)).MAP(), nil
	case m.shape == nil:
		return f.MAP(), nil
	case m.rbm == nil:
		return withBias(f, m.shape.B).MAP(), nil
	}
	return m.shape.MAP(f, withBias(f, m.prior.B).MAP(), m.rounds)
}

func withBias(f crf.Field, bias []float32) crf.Field {
	f.Unary = slices.Clone(f.Unary)
	for i, b := range bias {
		f.Unary[i] += b
	}
	return f
}

// meanIOU scores the model on images whose evidence is known.
func (m *gridCRF) meanIOU(evidence []evidence, truth []models.Mask) float64 {
	sum := 0.0
	for n, f := range evidence {
		labels, _ := m.solve(f)
		sum += models.IOU(labels, truth[n].Labels)
	}
	return sum / float64(len(evidence))
}

func (m *gridCRF) Label(image models.Image) (models.Mask, []float64) {
	labels, bounds := m.solve(m.evidence(image))
	return models.Mask{Width: image.Width, Height: image.Height, Labels: labels}, bounds
}

func (m *gridCRF) Chosen() []Choice { return m.chosen }

func (m *gridCRF) RBM() *chopp.Potential { return m.rbm }

func mapEach[A, B any](ctx context.Context, list []A, f func(A) B) ([]B, error) {
	out := make([]B, len(list))
	for i, a := range list {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		out[i] = f(a)
	}
	return out, nil
}
