package method

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/highorder/highorder/experiments/internal/config"
	"github.com/highorder/highorder/experiments/internal/work"
	"github.com/highorder/highorder/internal/dense"
	"github.com/highorder/highorder/internal/portable"
	"github.com/highorder/highorder/models"
)

// ipwNearest is iPW with a per-pixel prior of each image's own: the mean of the training
// masks that suit its unary best. It is the simplest prior that knows whole shapes.
type ipwNearest struct {
	crfMethod
	Prior      ipwPrior `yaml:",inline"`
	Neighbours int      `yaml:"neighbours" check:"min=1"`
	// Shift adds copies of the masks, moved by up to so many pixels along each axis.
	Shift int `yaml:"shift" check:"min=0,max=8"`
}

func newIPWNearest() config.Settings { return &ipwNearest{Prior: defaultIPWPrior(), Neighbours: 10} }

func (*ipwNearest) Kind() string { return "ipw-nearest" }

func (m *ipwNearest) Validate() error { return m.Prior.Validate() }

func (m *ipwNearest) values(pixels float64) float64 { return m.Prior.values(pixels) }

func (m *ipwNearest) copiesOfData() float64 { return 1.25 * float64((2*m.Shift+1)*(2*m.Shift+1)) }

func (m *ipwNearest) Plan(s *Stages) Fitting {
	c := m.Prior.search(s)
	c.nearest = work.From(s.examples, func(_ context.Context, e Examples) (*nearestMasks, error) {
		masks := shifted(e.Train.Masks, m.Shift)
		all := models.NewMatrix(len(masks), len(masks[0].Labels))
		for n, mask := range masks {
			for i, label := range mask.Labels {
				if all.Row(n)[i] = float32(label); label == models.Void {
					all.Row(n)[i] = 0.5
				}
			}
		}
		return newNearestMasks(all, m.Neighbours), nil
	})
	return c.fitting(s, m)
}

// shifted returns each mask at every shift within reach. What comes in at an edge repeats that edge.
func shifted(masks []models.Mask, reach int) (all []models.Mask) {
	side := 2*reach + 1
	for _, m := range masks {
		for k := range side * side {
			dx, dy, moved := k%side-reach, k/side-reach, m
			moved.Labels = make([]uint8, len(m.Labels))
			for i := range moved.Labels {
				x, y := min(max(i%m.Width-dx, 0), m.Width-1), min(max(i/m.Width-dy, 0), m.Height-1)
				moved.Labels[i] = m.Labels[y*m.Width+x]
			}
			all = append(all, moved)
		}
	}
	return all
}

// nearestMasks has a mask in each row.
type nearestMasks struct {
	masks      models.Matrix
	neighbours int
	// spread is the length of each mask less its mean.
	spread []float32
}

func newNearestMasks(masks models.Matrix, neighbours int) *nearestMasks {
	n := &nearestMasks{masks: masks, neighbours: min(neighbours, masks.Rows)}
	for i := range masks.Rows {
		sum := float64(dense.Sum(masks.Row(i)))
		squares := float64(dense.Dot(masks.Row(i), masks.Row(i))) - sum*sum/float64(masks.Cols)
		n.spread = append(n.spread, float32(math.Sqrt(max(squares, 1))))
	}
	return n
}

// logOdds returns those of the mean of the masks that correlate most with the unary's probabilities.
func (n *nearestMasks) logOdds(unary []float32) []float32 {
	p := make([]float32, len(unary))
	dense.Sigmoid(p, unary)
	dense.Affine(p, 1, p, -dense.Sum(p)/float32(len(p)))
	order, likeness := make([]int, n.masks.Rows), make([]float32, n.masks.Rows)
	for i := range order {
		order[i], likeness[i] = i, dense.Dot(p, n.masks.Row(i))/n.spread[i]
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(cmp.Compare(likeness[b], likeness[a]), a-b) })
	clear(p)
	for _, i := range order[:n.neighbours] {
		dense.Add(p, p, n.masks.Row(i))
	}
	for i, count := range p { // Half a mask on either side keeps the odds finite.
		p[i] = float32(portable.Log((float64(count) + 0.5) / (float64(n.neighbours) - float64(count) + 0.5)))
	}
	return p
}
