// Package mincut finds minimum cuts of 4-connected grids by the algorithm of
// Boykov and Kolmogorov (2004). When only the unary terms change, it keeps the
// flow and the search trees of the last cut (Kohli and Torr, 2007).
package mincut

import (
	"math"
	"sync"
)

// The directions from a node, numbered so that d^1 is the opposite of d, and
// the two other values of a node's parent.
const (
	right uint8 = iota
	left
	down
	up
	root
	orphan
)

// The trees. A pixel is labelled 1 if it ends in the source's.
const (
	free uint8 = iota
	source
	sink
)

// A node takes half a cache line. Its neighbours are at fixed offsets, so
// there are no arcs to store.
type node struct {
	residual [4]float32 // towards each neighbour
	terminal float32    // residual from the source if positive, to the sink if negative
	// depth is the distance to the terminal as it was at time stamp.
	stamp, depth int32
	parent, tree uint8
	active       bool
}

// Grid is a flow network with a node for each pixel. It is for one goroutine.
type Grid struct {
	// nodes has an unconnected row above and below the pixels, and edges that
	// wrap around have no capacity, so no step needs a test for the border.
	nodes  []node
	offset [4]int32
	// unary holds the terms of the last cut, clamped to ±limit.
	unary, limit []float32
	active       queue
	orphans      []int32
	time         int32
}

// New returns a grid in which rightward[i] joins pixel i to pixel i+1, and
// downward[i] joins it to pixel i+width. Weights must be finite and not
// negative. Those that would cross the border are ignored.
func New(width, height int, rightward, downward []float32) *Grid {
	pixels := width * height
	g, _ := released.Get().(*Grid)
	if g != nil && len(g.unary) == pixels && int(g.offset[down]) == width {
		clear(g.nodes)
		g.time = 0
	} else {
		g = &Grid{
			nodes:  make([]node, pixels+2*width),
			offset: [4]int32{1, -1, int32(width), -int32(width)},
			unary:  make([]float32, pixels),
			limit:  make([]float32, pixels),
			active: newQueue(pixels),
		}
	}
	nodes := g.nodes[width:]
	for row := range height {
		for col := range width {
			i := row*width + col
			r := &nodes[i].residual
			if col+1 < width {
				r[right], nodes[i+1].residual[left] = rightward[i], rightward[i]
			}
			if row+1 < height {
				r[down], nodes[i+width].residual[up] = downward[i], downward[i]
			}
			// A unary term that outweighs a pixel's edges decides its label, however
			// large it is. Clamping it keeps later differences precise.
			g.limit[i] = 2*(r[right]+r[left]+r[down]+r[up]) + smallestLimit
		}
	}
	return g
}

var released sync.Pool

// Release lets New use g's memory again, which for a small grid costs as much as a cut.
func (g *Grid) Release() { released.Put(g) }

// smallestLimit lets a pixel without edges keep the sign of its unary term.
const smallestLimit = 0x1p-100

// Cut sets y to the labels that maximise Σ unary[i]·y[i] − Σ weight·[y[i] ≠ y[j]],
// up to float32 rounding. Of equally good labellings it takes the one with the
// fewest ones.
func (g *Grid) Cut(y []uint8, unary []float32) {
	if len(y) != len(g.unary) || len(unary) != len(g.unary) {
		panic("mincut: labels and unary terms must have one element per pixel")
	}
	g.time++
	if g.time == 1 {
		g.plant(unary)
	} else {
		g.replant(unary)
	}
	g.maximiseFlow()
	nodes := g.nodes[g.offset[down]:]
	for i := range y {
		y[i] = nodes[i].tree & source
	}
}

// plant starts the trees for the first cut.
func (g *Grid) plant(unary []float32) {
	nodes, first := g.nodes, g.offset[down]
	end := first + int32(len(unary))
	for i, u := range unary {
		g.unary[i] = clamp(u, g.limit[i])
		nodes[first+int32(i)].terminal = g.unary[i]
	}
	for i := first; i < end; i++ {
		n := &nodes[i]
		// Paths of a single edge are the commonest, and need no search.
		if m := &nodes[i+1]; opposed(n.terminal, m.terminal) {
			shortcut(n, m, right)
		}
		if m := &nodes[i+first]; opposed(n.terminal, m.terminal) {
			shortcut(n, m, down)
		}
		n.tree, n.parent, n.stamp, n.depth = treeOf(n.terminal), root, g.time, 1
	}
	for i := first; i < end; i++ {
		t := nodes[i].tree
		differs := (nodes[i+1].tree ^ t) | (nodes[i-1].tree ^ t) | (nodes[i+first].tree ^ t) | (nodes[i-first].tree ^ t)
		nodes[i].active = t*differs != 0 // not free, and beside another tree
		g.active.pushIf(i, nodes[i].active)
	}
}

// replant adds the change in each unary term to its node's terminal residual,
// which leaves the flow feasible, and repairs the trees.
func (g *Grid) replant(unary []float32) {
	first, now, side := g.offset[down], g.time, [4]float32{source: 1, sink: -1}
	nodes, last, limit := g.nodes[first:][:len(unary)], g.unary[:len(unary)], g.limit[:len(unary)]
	for pixel, u := range unary {
		u = clamp(u, limit[pixel])
		if u == last[pixel] {
			continue
		}
		i, n := int32(pixel)+first, &nodes[pixel]
		n.terminal += u - last[pixel]
		last[pixel] = u
		if n.terminal*side[n.tree&3] > 0 { // the usual case: n stays in its tree
			n.parent, n.stamp, n.depth = root, now, 1
			continue
		}
		tree := treeOf(n.terminal)
		if tree == free {
			if n.tree != free && n.parent == root {
				g.abandon(i)
			}
			continue
		}
		if tree != n.tree {
			if n.tree != free {
				g.release(i, g.possibleParents(i))
			}
			g.activate(i)
		}
		n.tree, n.parent, n.stamp, n.depth = tree, root, now, 1
	}
	g.adoptOrphans()
}

// shortcut sends what it can between n and its neighbour m in direction d,
// which are joined to opposite terminals.
func shortcut(n, m *node, d uint8) {
	if n.terminal < 0 {
		n, m, d = m, n, d^1
	}
	flow := least(least(n.terminal, -m.terminal), n.residual[d&3])
	n.terminal -= flow
	m.terminal += flow
	n.residual[d&3] -= flow
	m.residual[d&3^1] += flow
}

func opposed(a, b float32) bool {
	return (math.Float32bits(a)^math.Float32bits(b))>>31 != 0 && a != 0 && b != 0
}

func treeOf(terminal float32) uint8 { return bit(terminal > 0)*source | bit(terminal < 0)*sink }

func clamp(x, limit float32) float32 {
	const sign = 1 << 31
	bits := math.Float32bits(x)
	return math.Float32frombits(min(bits&^sign, math.Float32bits(limit)) | bits&sign)
}

// least is min for numbers that are not negative, whose bits order as they do.
// It needs no branch.
func least(a, b float32) float32 {
	return math.Float32frombits(uint32(min(int32(math.Float32bits(a)), int32(math.Float32bits(b)))))
}
