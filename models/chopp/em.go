package chopp

import (
	"fmt"
	"slices"

	"github.com/highorder/highorder/internal/dense"
	"github.com/highorder/highorder/internal/mincut"
	"github.com/highorder/highorder/internal/portable"
	"github.com/highorder/highorder/models/crf"
)

// MAP climbs from start to a local maximum of p.Score(f, y) by the poster's EM
// algorithm. A nil start stands for f.MAP(). It stops when a round changes no
// label, or after the given number of rounds.
//
// bounds[0] is the variational bound at the start, and bounds[k] the bound after
// round k. Each is taken after the E-step, where it equals the Score, and none
// is lower than the one before but for float32 rounding.
func (p *Potential) MAP(f crf.Field, start []uint8, rounds int) (y []uint8, bounds []float64) {
	must(p.Check())
	must(p.checkField(f))
	grid := mincut.New(f.Width, f.Height, f.Right, f.Down)
	y = slices.Clone(start)
	if start == nil {
		y = make([]uint8, len(p.B))
		grid.Cut(y, f.Unary)
	}
	q, previous := make([]float32, len(p.C)), make([]uint8, len(y))
	visible, unary := make([]float32, len(y)), make([]float32, len(y))
	for round := 0; ; round++ {
		setFloats(visible, y)
		value := p.expect(q, visible)
		bounds = append(bounds, f.Score(y)+float64(dense.Dot(p.B, visible))-value)
		if round >= rounds || round > 0 && slices.Equal(y, previous) {
			grid.Release()
			return y, bounds
		}
		// The M-step: with q fixed, the potential is one more unary term.
		dense.Add(unary, f.Unary, p.B)
		for j, mean := range q {
			dense.Axpy(unary, mean, p.W.Row(j))
		}
		copy(previous, y)
		grid.Cut(y, unary)
	}
}

// expect is the E-step. It sets q to E[h | y], and returns f(y; T).
func (p *Potential) expect(q, y []float32) float64 {
	if len(y) != len(p.B) {
		panic(fmt.Sprintf("chopp: %d labels for a potential of %d pixels", len(y), len(p.B)))
	}
	for j, c := range p.C {
		q[j] = c + dense.Dot(p.W.Row(j), y)
	}
	if p.Composition == OneOfJ {
		return -compete(q, p.Temperature)
	}
	value := 0.0
	for j := range q {
		value -= compete(q[j:j+1], p.Temperature) // a free unit has no rival but being off
	}
	return value
}

// compete takes the inputs a of units of which at most one is on. It replaces
// them with the probabilities of being on, and returns T log(1 + Σ exp(a/T)).
func compete(a []float32, temperature float64) float64 {
	top, winner := float32(0), -1
	for j, v := range a {
		if v > top {
			top, winner = v, j
		}
	}
	if temperature == 0 {
		clear(a)
		if winner >= 0 {
			a[winner] = 1
		}
		return float64(top)
	}
	// The floor keeps denormals, which are slow, out of the products that follow.
	odds := func(v float32) float64 { return portable.Exp(max((float64(v)-float64(top))/temperature, -40)) }
	total := odds(0)
	for j, v := range a {
		e := odds(v)
		a[j] = float32(e)
		total += e
	}
	for j := range a {
		a[j] /= float32(total)
	}
	return float64(top) + float64(temperature*portable.Log(total))
}
