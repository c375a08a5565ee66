package chopp

import (
	"math/rand/v2"

	"github.com/highorder/highorder/internal/dense"
	"github.com/highorder/highorder/models"
)

// chains are Gibbs chains on a potential with T > 0, one to a row.
type chains struct {
	*Potential
	y, h models.Matrix
	// drive holds the log odds that the potential gives each pixel.
	drive models.Matrix
	noise *dense.Noise
}

func newChains(p *Potential, count int, rng *rand.Rand) chains {
	return chains{
		Potential: p, noise: dense.NewNoise(rng),
		y: models.NewMatrix(count, len(p.B)), h: models.NewMatrix(count, len(p.C)), drive: models.NewMatrix(count, len(p.B)),
	}
}

// first returns the first count chains, sharing their state.
func (c chains) first(count int) chains {
	c.y, c.h, c.drive = c.y.Slice(0, count), c.h.Slice(0, count), c.drive.Slice(0, count)
	return c
}

func (c chains) coldness() float32 { return float32(1 / c.Temperature) }

// meanHidden sets h to E[h | y].
func (c chains) meanHidden() {
	dense.MulT(c.h, c.y, c.W)
	dense.AddRow(c.h, c.C)
	if c.Composition == OneOfJ {
		for n := range c.h.Rows {
			compete(c.h.Row(n), c.Temperature)
		}
		return
	}
	dense.Scale(c.h.Data, c.coldness(), c.h.Data)
	dense.Sigmoid(c.h.Data, c.h.Data)
	// This rounds tiny means to 0, so that their products are not denormal.
	dense.Affine(c.h.Data, 1, c.h.Data, 1)
	dense.Affine(c.h.Data, 1, c.h.Data, -1)
}

// drawHidden replaces the means in h with a sample, and updates drive.
func (c chains) drawHidden() {
	if c.Composition == Sum {
		c.noise.Bernoulli(c.h.Data, c.h.Data)
	} else {
		for n := range c.h.Rows {
			c.drawOne(c.h.Row(n))
		}
	}
	for n := range c.drive.Rows {
		dense.Scale(c.drive.Row(n), c.coldness(), c.B)
	}
	dense.Gemm(dense.N, dense.N, c.coldness(), c.h, c.W, 1, c.drive)
}

// drawOne turns on one unit with the probabilities in h, or none with the rest.
func (c chains) drawOne(h []float32) {
	var u [1]float32
	c.noise.Uniform(u[:])
	for j, probability := range h {
		h[j] = 0
		if u[0] >= 0 && u[0] < probability {
			h[j] = 1
		}
		u[0] -= probability
	}
}

// drawLabels sets y to a sample of independent labels, and their log odds to
// their probabilities.
func (c chains) drawLabels(y, logOdds []float32) {
	dense.Sigmoid(logOdds, logOdds)
	c.noise.Bernoulli(y, logOdds)
}

// sweepRBM draws h given y and then y given h, with no image.
func (c chains) sweepRBM() {
	c.meanHidden()
	c.drawHidden()
	c.drawLabels(c.y.Data, c.drive.Data)
}

// mixRBM brings the chains nearer to the RBM's distribution. Under OneOfJ a
// chain hardly ever leaves its pattern, but the RBM is then a mixture of J+1
// parts, from which an exact draw is cheap.
func (c chains) mixRBM(sweeps int) {
	if c.Composition == Sum {
		for range sweeps {
			c.sweepRBM()
		}
		return
	}
	shares := c.mixtureLogOdds()
	compete(shares, 1)
	for n := range c.h.Rows {
		copy(c.h.Row(n), shares)
	}
	c.drawHidden()
	c.drawLabels(c.y.Data, c.drive.Data)
}

// mixtureLogOdds returns, with y summed out, the log odds of each hidden unit
// being the only one on against none being on.
func (p *Potential) mixtureLogOdds() []float32 {
	coldness, pixels := float32(1/p.Temperature), len(p.B)
	off, on, slope := make([]float32, pixels), make([]float32, pixels), make([]float32, pixels)
	dense.Scale(off, coldness, p.B)
	dense.Softplus(off, slope, off)
	logOdds := make([]float32, len(p.C))
	for j, c := range p.C {
		dense.Add(on, p.B, p.W.Row(j))
		dense.Scale(on, coldness, on)
		dense.Softplus(on, slope, on)
		dense.Sub(on, on, off)
		logOdds[j] = float32(coldness*c) + dense.Sum(on)
	}
	return logOdds
}

// addSlope adds Σ_n weights[n]·∂(−E(yⁿ)/T)/∂θ to grad, and overwrites h.
func (c chains) addSlope(grad *Potential, weights []float32) {
	c.meanHidden()
	for n, weight := range weights {
		dense.Scale(c.h.Row(n), weight*c.coldness(), c.h.Row(n))
		dense.Axpy(grad.B, weight*c.coldness(), c.y.Row(n))
	}
	dense.AddColumnSums(grad.C, 1, c.h)
	dense.Gemm(dense.T, dense.N, 1, c.h, c.y, 1, grad.W)
}

// labels returns the state of each chain.
func (c chains) labels() [][]uint8 {
	all := make([][]uint8, c.y.Rows)
	for n := range all {
		all[n] = make([]uint8, c.y.Cols)
		setLabels(all[n], c.y.Row(n))
	}
	return all
}
