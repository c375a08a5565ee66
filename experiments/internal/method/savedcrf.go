package method

import (
	"slices"

	"github.com/highorder/highorder/models"
	"github.com/highorder/highorder/models/chopp"
	"github.com/highorder/highorder/models/crf"
	"github.com/highorder/highorder/models/features"
	"github.com/highorder/highorder/models/unet"
)

type crfPart struct {
	Scales       []float64 `json:"scales,omitzero"`
	Wavelengths  []float64 `json:"wavelengths,omitzero"`
	Orientations int       `json:"orientations,omitzero"`
	Offset       float64   `json:"offset"`
	Smoothness   float64   `json:"smoothness"`
	Sharpness    float64   `json:"sharpness"`
	Floor        float64   `json:"floor"`
	Arrays       arrays    `json:"arrays,omitzero"`
	// Network stands in for the pixel features and the arrays.
	Network *networkPart `json:"network,omitempty"`
	Shape   *shapePart   `json:"shape,omitempty"`
}

type shapePart struct {
	Kind        string  `json:"kind"`
	Temperature float64 `json:"temperature,omitempty"`
	Rounds      int     `json:"rounds,omitempty"`
	Neighbours  int     `json:"neighbours,omitempty"`
	Weight      float64 `json:"weight,omitempty"`
	Arrays      arrays  `json:"arrays"`
}

const (
	priorKind   = "prior"
	nearestKind = "nearest"
	sumKind     = "sum"
	oneOfJKind  = "one-of-j"

	// maxPixelFeatures bounds the features of all the pixels of one image.
	maxPixelFeatures = 1 << 29
	// maxEnergy keeps every sum of terms finite in float32.
	maxEnergy = 1e15
)

// crfMethod marks the methods whose Labeller is a gridCRF.
type crfMethod struct{ segmenting }

func (m *gridCRF) save(w *writer, p *segmentationPart) {
	f := m.pixels.features
	p.CRF = &crfPart{
		Scales: f.Scales, Wavelengths: f.Wavelengths, Orientations: f.Orientations,
		Offset: m.offset(), Smoothness: m.balance.smoothness, Sharpness: m.contrast.Sharpness, Floor: m.contrast.Floor,
	}
	if u := m.pixels.unary; u != nil {
		p.CRF.Arrays = arrays{"weights": putVector(w, u.Weights), "bias": putVector(w, []float32{u.Bias})}
	} else {
		p.CRF.Network = w.network(m.pixels.network)
	}
	if m.nearest != nil {
		p.CRF.Shape = &shapePart{Kind: nearestKind, Neighbours: m.nearest.neighbours, Weight: m.balance.weight, Arrays: arrays{"masks": w.matrix(m.nearest.masks)}}
	}
	if m.shape == nil || m.nearest != nil {
		return
	}
	s := &shapePart{Kind: priorKind, Arrays: arrays{"b": putVector(w, m.shape.B)}}
	if p.CRF.Shape = s; m.rbm != nil {
		s.Kind, s.Temperature, s.Rounds = sumKind, m.shape.Temperature, m.rounds
		if m.shape.Composition == chopp.OneOfJ {
			s.Kind = oneOfJKind
		}
		s.Arrays["w"], s.Arrays["c"], s.Arrays["start"] = w.matrix(m.shape.W), putVector(w, m.shape.C), putVector(w, m.prior.B)
	}
}

func (crfMethod) readLabeller(r *reader, part *segmentationPart) Labeller {
	p := part.CRF
	if p == nil {
		return nil
	}
	r.require(part.Arrays == nil, "it has both a mask and a CRF")
	r.require(within([]float64{p.Offset}, -maxEnergy, maxEnergy), "its offset is out of range")
	r.require(within([]float64{p.Smoothness, p.Sharpness}, 0, maxEnergy) && p.Floor >= 0 && p.Floor <= 1, "its edge weights are out of range")
	m := &gridCRF{
		pixels:   new(pixelModel),
		contrast: crf.Contrast{Sharpness: p.Sharpness, Floor: p.Floor}, balance: balance{offset: p.Offset, smoothness: p.Smoothness},
	}
	if p.Network != nil {
		r.require(p.Arrays == nil, "it has both a network and a logistic regression")
		m.pixels.network = r.network(p.Network, max(part.Width, part.Height))
	} else {
		r.regression(m.pixels, p, part)
	}
	if r.err == nil && p.Shape != nil {
		r.shape(m, p.Shape, part.Width*part.Height)
	}
	return m
}

func (r *reader) regression(m *pixelModel, p *crfPart, part *segmentationPart) {
	dims, side := 1, max(part.Width, part.Height)
	if part.Unaries == nil {
		m.features = features.Pixels{Scales: p.Scales, Wavelengths: p.Wavelengths, Orientations: p.Orientations}
		dims = m.features.Dims()
		r.require(within(p.Scales, 0.1, 256) && within(p.Wavelengths, 2, 256) && p.Orientations >= 1 && p.Orientations <= 32 &&
			dims*side*side <= maxPixelFeatures, "its pixel features are out of range")
	}
	weights, bias := r.vector(p.Arrays, "weights", dims), r.vector(p.Arrays, "bias", 1)
	if r.require(within(slices.Concat(weights, bias), -maxEnergy, maxEnergy), "its unary is out of range"); r.err != nil {
		return
	}
	if m.unary = (&crf.Unary{Weights: weights, Bias: bias[0]}); part.Unaries == nil {
		m.describer = m.features.Describer(part.Width, part.Height)
	}
}

func (r *reader) shape(m *gridCRF, p *shapePart, area int) {
	if p.Kind == nearestKind {
		masks := r.matrix(p.Arrays, "masks", anySize, area)
		r.require(p.Neighbours >= 1 && within(masks.Data, 0, 1) && within([]float64{p.Weight}, 0, maxEnergy), "its nearest masks are out of range")
		m.nearest, m.balance.weight = newNearestMasks(masks, p.Neighbours), p.Weight
		return
	}
	s := &chopp.Potential{W: models.Matrix{Cols: area}, B: r.vector(p.Arrays, "b", area), Temperature: p.Temperature}
	m.shape, m.prior = s, new(chopp.Potential)
	switch p.Kind {
	case priorKind:
	case oneOfJKind:
		s.Composition = chopp.OneOfJ
		fallthrough
	case sumKind:
		s.W = r.matrix(p.Arrays, "w", anySize, area)
		s.C, m.prior.B, m.rounds, m.rbm = r.vector(p.Arrays, "c", s.W.Rows), r.vector(p.Arrays, "start", area), p.Rounds, s
		r.require(p.Rounds >= 1, "it has no rounds of EM")
	default:
		r.unknown("shape", p.Kind)
	}
	r.require(s.Check() == nil && within(slices.Concat(s.W.Data, s.B, s.C, m.prior.B), -maxEnergy, maxEnergy), "its shape is out of range")
}

type networkPart struct {
	Channels []int    `json:"channels"`
	Mirror   bool     `json:"mirror,omitempty"`
	Layers   []arrays `json:"layers"`
}

func (w *writer) network(n *unet.Network) *networkPart {
	p := &networkPart{Channels: n.Channels, Mirror: n.Mirror}
	for _, l := range n.Layers {
		p.Layers = append(p.Layers, arrays{"weights": w.matrix(l.Weights), "bias": putVector(w, l.Bias)})
	}
	return p
}

// network reads one for images whose longer side is given.
func (r *reader) network(p *networkPart, side int) *unet.Network {
	n := &unet.Network{Channels: p.Channels, Mirror: p.Mirror}
	for _, a := range p.Layers {
		n.Layers = append(n.Layers, unet.Layer{Weights: r.matrix(a, "weights", anySize, anySize), Bias: r.vector(a, "bias", anySize)})
	}
	err := n.Check()
	r.require(err == nil, "%v", err)
	if r.err == nil {
		const mapsPerLevel = 8
		r.require(mapsPerLevel*float64(slices.Max(n.Channels))*float64(side*side) <= maxPixelFeatures, "its network is too wide for its images")
	}
	return n
}
