package sgd

import (
	"math/rand/v2"
	"slices"

	"github.com/highorder/highorder/internal/dense"
	"github.com/highorder/highorder/models"
)

// loader gathers shuffled pairs into two Batches in turn, so that one is loaded
// while the other is still in use.
type loader struct {
	data    models.Labelled
	order   []int
	done    int // of order
	buffers [2]Batch
	rng     *rand.Rand
	swap    bool
	noise   *dense.Noise
	sd      float32
	fresh   *redrawer // nil if the pairs stay
}

// BatchRows is the number of rows in the largest batch that Run will make.
func BatchRows(data models.Labelled, t models.Training) int { return min(t.Batch, len(data.Index)) }

func newLoader(data models.Labelled, t models.Training, rng *rand.Rand) *loader {
	rows, cols := BatchRows(data, t), data.Samples.Cols
	buffer := func() Batch {
		return Batch{models.NewMatrix(rows, cols), models.NewMatrix(rows, cols), make([]int, rows)}
	}
	var fresh *redrawer
	if t.FreshPairs {
		data.Index = slices.Clone(data.Index)
		fresh = newRedrawer(data.Pairs)
	}
	return &loader{
		fresh:   fresh,
		data:    data,
		order:   rng.Perm(len(data.Index)),
		buffers: [2]Batch{buffer(), buffer()},
		rng:     rng,
		swap:    t.Swap,
		noise:   dense.NewNoise(rng),
		sd:      float32(t.InputNoise),
	}
}

func (l *loader) shuffle() {
	l.done = 0
	if l.fresh != nil {
		l.fresh.redraw(l.data.Index, l.rng)
	}
	l.rng.Shuffle(len(l.order), func(i, j int) { l.order[i], l.order[j] = l.order[j], l.order[i] })
}

// next returns an empty Batch at the end of an epoch.
func (l *loader) next() Batch {
	l.buffers[0], l.buffers[1] = l.buffers[1], l.buffers[0]
	b := l.buffers[0]
	n := min(len(b.Class), len(l.order)-l.done)
	b = Batch{b.X.Slice(0, n), b.Y.Slice(0, n), b.Class[:n]}
	l.done += n
	for row, i := range l.order[l.done-n : l.done] {
		pair := l.data.Index[i]
		if l.swap && l.rng.IntN(2) == 1 {
			pair.Left, pair.Right = pair.Right, pair.Left
		}
		copy(b.X.Row(row), l.data.Samples.Row(pair.Left))
		copy(b.Y.Row(row), l.data.Samples.Row(pair.Right))
		b.Class[row] = l.data.Class[i]
	}
	if l.sd > 0 {
		l.noise.AddNormal(b.X.Data, l.sd)
		l.noise.AddNormal(b.Y.Data, l.sd)
	}
	return b
}
