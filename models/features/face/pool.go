package face

import (
	"slices"

	"github.com/highorder/highorder/internal/dense"
	"github.com/highorder/highorder/models"
)

// pool sums per-pixel votes into a grid of histograms. A vote is shared among
// the four nearest cells, so that a small shift makes a small change.
//
// Patches come turned, with a column of pixels in each row. The votes of a column go to
// different lines, so that none has to wait for the sum before it.
type pool struct {
	cells, bins int
	// For each row or column of pixels: the cell before it in a grid with a
	// margin of one cell, and the share that goes to the cell after that.
	cell  []int
	share []float32
	// lines holds each row of pixels, pooled across, with the margin.
	lines  models.Matrix
	counts []float32
	// scratch is for a texture's own use.
	scratch []float32
}

func newPool(cells, cellSize, bins int) *pool {
	p := &pool{
		cells: cells, bins: bins,
		lines:  models.NewMatrix(cells*cellSize, (cells+2)*bins),
		counts: make([]float32, cells*cells*bins),
	}
	for i := range cells * cellSize {
		position := (float32(i)+0.5)/float32(cellSize) + 0.5
		p.cell, p.share = append(p.cell, int(position)), append(p.share, position-float32(int(position)))
	}
	return p
}

// halves returns two slices of scratch.
func (p *pool) halves(size int) (a, b []float32) {
	p.scratch = slices.Grow(p.scratch[:0], 2*size)
	return p.scratch[:size], p.scratch[size : 2*size]
}

// column returns the lines from the cells before and after column x on, and the share of the latter.
func (p *pool) column(x int) (before, after []float32, share float32) {
	after = p.lines.Data[(p.cell[x]+1)*p.bins:]
	return p.lines.Data[p.cell[x]*p.bins:][:len(after)], after, p.share[x]
}

// vote adds weight at a place in a column.
func vote(before, after []float32, share float32, at int, weight float32) {
	part := float32(weight * share)
	after[at] += part
	before[at] += weight - part
}

// take returns the histograms, row by row and valid until the next call, and
// empties the pool.
func (p *pool) take() []float32 {
	width := p.cells * p.bins
	clear(p.counts)
	for y, cell := range p.cell {
		inner := p.lines.Row(y)[p.bins:][:width]
		if cell > 0 {
			dense.Axpy(p.counts[(cell-1)*width:][:width], 1-p.share[y], inner)
		}
		if cell < p.cells {
			dense.Axpy(p.counts[cell*width:][:width], p.share[y], inner)
		}
	}
	clear(p.lines.Data)
	return p.counts
}
