package chopp

import (
	"math/rand/v2"
	"slices"

	"github.com/highorder/highorder/internal/dense"
	"github.com/highorder/highorder/models/crf"
)

// Sample draws masks from the CRF f augmented with p, each from a Gibbs chain
// of its own that starts at f.MAP() and runs for the given number of sweeps.
func (p *Potential) Sample(f crf.Field, count, sweeps int, rng *rand.Rand) [][]uint8 {
	must(p.checkWarm())
	must(p.checkField(f))
	s, start := newSampler(p, f.Width, count, rng), f.MAP()
	for n := range count {
		setFloats(s.y.Row(n), start)
	}
	image := []lattice{newLattice(f)}
	for range sweeps {
		s.sweep(image, 1, 1)
	}
	return s.labels()
}

// lattice is a field laid out for vector arithmetic: right[i] joins pixel i to
// i+1 and is 0 at the end of a row, and down[i] joins it to i+width.
type lattice struct {
	unary, right, down []float32
	degree             []float32 // the sum of each pixel's weights
}

func newLattice(f crf.Field) lattice {
	n := len(f.Unary)
	l := lattice{unary: f.Unary, right: slices.Clone(f.Right[:n-1]), down: f.Down[:n-f.Width], degree: make([]float32, n)}
	for i := f.Width - 1; i < n-1; i += f.Width {
		l.right[i] = 0
	}
	l.addNeighbours(l.degree, slices.Repeat([]float32{1}, n))
	return l
}

// addNeighbours adds to each pixel of dst the weighted sum of y over its neighbours.
func (l lattice) addNeighbours(dst, y []float32) {
	for _, weights := range [2][]float32{l.right, l.down} {
		edges := len(weights)
		offset := len(y) - edges
		dense.AddProduct(dst[:edges], weights, y[offset:])
		dense.AddProduct(dst[offset:], weights, y[:edges])
	}
}

// cut returns Σ weight·[y_i ≠ y_j], and overwrites scratch.
func (l lattice) cut(y, scratch []float32) float32 {
	clear(scratch)
	l.addNeighbours(scratch, y)
	dense.Sub(scratch, l.degree, scratch) // the weight of edges to the background
	return dense.Dot(y, scratch)
}

// sampler runs block Gibbs sampling of p(y, h | x) for several images at once.
type sampler struct {
	chains
	// colours are 1 on the white and on the black squares of a checkerboard.
	// Pixels of one colour are independent given the rest.
	colours       [2][]float32
	base, scratch []float32
}

func newSampler(p *Potential, width, count int, rng *rand.Rand) sampler {
	vector := func() []float32 { return make([]float32, len(p.B)) }
	s := sampler{chains: newChains(p, count, rng), colours: [2][]float32{vector(), vector()}, base: vector(), scratch: vector()}
	for i := range p.B {
		s.colours[(i/width+i%width)%2][i] = 1
	}
	return s
}

// sweep draws h, then the white pixels, then the black. The chains are shared
// out evenly and in order among the images, whose terms have the given scales.
func (s sampler) sweep(images []lattice, unary, pairwise float32) {
	s.meanHidden()
	s.drawHidden()
	unary, pairwise = unary*s.coldness(), float32(pairwise*s.coldness())
	each := s.y.Rows / len(images)
	for k, l := range images {
		// An edge adds weight·(2·y_j − 1) to the log odds of pixel i.
		dense.Scale(s.base, unary, l.unary)
		dense.Axpy(s.base, -pairwise, l.degree)
		for n := k * each; n < (k+1)*each; n++ {
			y, drive := s.y.Row(n), s.drive.Row(n)
			dense.Add(drive, drive, s.base)
			for _, colour := range s.colours {
				s.redraw(y, colour, drive, l, 2*pairwise)
			}
		}
	}
}

// redraw samples the pixels of one colour. Drawing all of them and keeping half
// is faster on vectors than picking them out.
func (s sampler) redraw(y, colour, drive []float32, l lattice, coupling float32) {
	v := s.scratch
	clear(v)
	l.addNeighbours(v, y)
	dense.Scale(v, coupling, v)
	dense.Add(v, v, drive)
	s.drawLabels(v, v)
	dense.Sub(v, v, y)
	dense.AddProduct(y, colour, v)
}
