package face

import "github.com/highorder/highorder/internal/dense"

// pool sums per-pixel votes into a grid of histograms. A vote is shared among
// the four nearest cells, so that a small shift makes a small change.
type pool struct {
	cells, bins int
	// For each row or column of pixels: the cell before it in a grid with a
	// margin of one cell, and the share that goes to the cell after that.
	cell  []int
	share []float32
	// line holds one row of pixels, pooled across; grid holds all, with the margin.
	line, grid, counts []float32
	// codes has room for the patterns of one row.
	codes []uint8
}

func newPool(cells, cellSize, bins int) *pool {
	p := &pool{
		cells: cells, bins: bins,
		line:   make([]float32, (cells+2)*bins),
		grid:   make([]float32, (cells+2)*cells*bins),
		counts: make([]float32, cells*cells*bins),
		codes:  make([]uint8, cells*cellSize),
	}
	for i := range cells * cellSize {
		position := (float32(i)+0.5)/float32(cellSize) + 0.5
		p.cell, p.share = append(p.cell, int(position)), append(p.share, position-float32(int(position)))
	}
	return p
}

// vote adds weight to a bin, at column x of the present row.
func (p *pool) vote(x, bin int, weight float32) {
	at, after := p.cell[x]*p.bins+bin, float32(weight*p.share[x])
	p.line[at] += weight - after
	p.line[at+p.bins] += after
}

// endRow shares out the votes of row y.
func (p *pool) endRow(y int) {
	width := p.cells * p.bins
	inner := p.line[p.bins:][:width]
	dense.Axpy(p.grid[p.cell[y]*width:][:width], 1-p.share[y], inner)
	dense.Axpy(p.grid[(p.cell[y]+1)*width:][:width], p.share[y], inner)
	clear(p.line)
}

// take returns the histograms, row by row and valid until the next call, and
// empties the pool.
func (p *pool) take() []float32 {
	copy(p.counts, p.grid[p.cells*p.bins:])
	clear(p.grid)
	return p.counts
}
