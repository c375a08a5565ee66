package factor

import (
	"math/rand/v2"

	"github.com/highorder/highorder/internal/dense"
	"github.com/highorder/highorder/models"
	"github.com/highorder/highorder/models/internal/sgd"
)

// orders are the six sampling cases of Algorithm 1.
var orders = [...][3]layer{
	{layerX, layerY, layerZ}, {layerX, layerZ, layerY},
	{layerY, layerX, layerZ}, {layerY, layerZ, layerX},
	{layerZ, layerX, layerY}, {layerZ, layerY, layerX},
}

// sampler moves a chain by Gibbs sampling. It draws a sweep's random numbers
// ahead, so that no state depends on which thread moves it.
type sampler struct {
	units      models.Units
	fixedOrder bool
	// moves tells which layers a sweep visits.
	moves [4]bool
	rng   *rand.Rand
	noise *dense.Noise

	order [3]layer
	// drawn has a row for each pair. It is empty for a layer that stays, or takes its mean.
	drawn [4]models.Matrix
}

func newSampler(m *Machine, rows int, l Likelihood, cd models.Contrastive, rng *rand.Rand) *sampler {
	s := &sampler{
		units: m.Units, fixedOrder: cd.FixedOrder, moves: [4]bool{layerX: l == Joint, layerY: true, layerH: true, layerZ: m.Classes > 1},
		rng: rng, noise: dense.NewNoise(rng),
	}
	widths := [4]int{layerH: m.Hidden, layerZ: 1}
	if !cd.MeanVisible {
		widths[layerX], widths[layerY] = m.Inputs, m.Inputs
	}
	for l, width := range widths {
		if s.moves[l] {
			s.drawn[l] = models.NewMatrix(rows, width)
		}
	}
	return s
}

func (s *sampler) draw(pairs int) {
	s.noise.Uniform(s.drawn[layerH].Slice(0, pairs).Data)
	if s.order = orders[0]; !s.fixedOrder {
		s.order = orders[s.rng.IntN(len(orders))]
	}
	for _, l := range s.order {
		switch numbers := s.drawn[l].Slice(0, pairs).Data; {
		case l == layerZ:
			for k := range numbers {
				numbers[k] = s.rng.Float32()
			}
		case s.units == models.Binary:
			s.noise.Uniform(numbers)
		default:
			s.noise.Normal(numbers)
		}
	}
}

// sweep draws h from its means, then x, y and z, and leaves the new means in h.
func (s *sampler) sweep(c *chain, meanH models.Matrix, b sgd.Block) {
	dense.Less(c.h.Data, own(s.drawn[layerH], b).Data, meanH.Data)
	c.respondH()
	for _, l := range s.order {
		switch numbers := own(s.drawn[l], b).Data; {
		case !s.moves[l]:
		case l == layerX:
			c.meanX()
			s.drawVisible(c.x.Data, numbers)
			c.respondX()
		case l == layerY:
			c.meanY()
			s.drawVisible(c.y.Data, numbers)
			c.respondY()
		default:
			drawClasses(c.z, c.logitsZ(), numbers)
		}
	}
	c.meanH()
}

func (s *sampler) drawVisible(means, numbers []float32) {
	switch {
	case len(numbers) == 0:
	case s.units == models.Binary:
		dense.Less(means, numbers, means)
	default:
		dense.Add(means, means, numbers)
	}
}

func drawClasses(z []int, logits models.Matrix, uniform []float32) {
	for i, u := range uniform {
		p := logits.Row(i)
		sgd.Softmax(p)
		for z[i] = 0; z[i] < len(p)-1 && u >= p[z[i]]; z[i]++ {
			u -= p[z[i]]
		}
	}
}
