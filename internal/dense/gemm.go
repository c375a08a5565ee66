package dense

import (
	"fmt"
	"sync"
)

// Op says whether a factor of a product is transposed.
type Op bool

// N takes a matrix as it is, and T takes its transpose.
const (
	N Op = false
	T Op = true
)

// A block of a stays in the L2 cache while panels of b pass through L1.
const (
	blockRows     = 240
	blockDepth    = 256
	maxPanelWidth = genericPanelWidth
)

// Gemm sets c = alpha*op(a)*op(b) + beta*c. When beta is 0 it does not read c.
// c must not overlap a or b.
func Gemm(ta, tb Op, alpha float32, a, b Matrix, beta float32, c Matrix) {
	active.gemm(ta, tb, alpha, a, b, beta, c)
}

// Mul sets c = a*b.
func Mul(c, a, b Matrix) { Gemm(N, N, 1, a, b, 0, c) }

// MulT sets c = a*b'.
func MulT(c, a, b Matrix) { Gemm(N, T, 1, a, b, 0, c) }

// TMul sets c = a'*b.
func TMul(c, a, b Matrix) { Gemm(T, N, 1, a, b, 0, c) }

// A view is a matrix whose element (i, j) is data[i*rowStride+j*colStride]. That of a
// Packed is in panels of rowStride columns, which start panelStride apart.
type view struct {
	data                 []float32
	rows, cols           int
	rowStride, colStride int
	panelStride          int
}

func viewOf(m Matrix, op Op) view {
	checkStorage(m)
	return view{data: m.Data, rows: m.Rows, cols: m.Cols, rowStride: m.Cols, colStride: 1}.turned(op)
}

func (v view) turned(op Op) view {
	if op == T {
		v.rows, v.cols, v.rowStride, v.colStride = v.cols, v.rows, v.colStride, v.rowStride
	}
	return v
}

// block returns the part that starts at (i, j), of at most the given size.
func (v view) block(i, j, rows, cols int) view {
	v.data = v.data[i*v.rowStride+v.column(j):]
	v.rows, v.cols = min(rows, v.rows-i), min(cols, v.cols-j)
	return v
}

// column returns where column j starts. In a Packed, it must be the first of a panel.
func (v *view) column(j int) int {
	if v.panelStride > 0 {
		return j / v.rowStride * v.panelStride
	}
	return j * v.colStride
}

// A panel is the work of one kernel call, c = alpha*a*b + beta*c. None of its
// sizes is 0, and the rows of b and c are contiguous.
type panel struct {
	a, b, c     []float32
	rows, cols  int
	depth       int
	aRowStride  int
	aColStride  int
	bStride     int
	cStride     int
	alpha, beta float32
}

// The buffers come first: Go starts so large an object on a page boundary,
// which keeps vector loads from them within cache lines.
type workspace struct {
	b     [blockDepth * maxPanelWidth]float32
	a     [blockRows * blockDepth]float32
	panel panel
	// shared is here so that handing it to other threads allocates nothing.
	shared product
}

var workspaces = sync.Pool{New: func() any { return new(workspace) }}

func (s *kernelSet) gemm(ta, tb Op, alpha float32, a, b Matrix, beta float32, c Matrix) {
	product{s, viewOf(a, ta), viewOf(b, tb), viewOf(c, N), alpha, beta}.run()
}

// A product is c = alpha*a*b + beta*c.
type product struct {
	set         *kernelSet
	a, b, c     view
	alpha, beta float32
}

func (p product) run() {
	a, b, c := &p.a, &p.b, &p.c
	if a.cols != b.rows || a.rows != c.rows || b.cols != c.cols {
		panic(fmt.Sprintf("dense: %d×%d times %d×%d does not give %d×%d", a.rows, a.cols, b.rows, b.cols, c.rows, c.cols))
	}
	switch {
	case len(c.data) == 0:
	case a.cols > 0:
		w := workspaces.Get().(*workspace)
		w.shared = p
		Share(w, p.mostParts())
		w.shared, w.panel = product{}, panel{} // the pool must not keep the caller's matrices alive
		workspaces.Put(w)
	case p.beta == 0:
		clear(c.data)
	default:
		p.set.affine(c.data, c.data, p.beta, 0)
	}
}

// Part implements Task.
func (w *workspace) Part(i, of int) {
	p := w.shared.part(i, of)
	if i > 0 {
		w = workspaces.Get().(*workspace)
		defer func() {
			w.panel = panel{}
			workspaces.Put(w)
		}()
	}
	p.compute(w)
}

// TileRows is a whole number of the tallest tiles of every set, and so the step in which to cut rows.
const TileRows = 12

// cut says along which side of c the parts lie, and in what steps. Each part
// reads one factor whole, which should be the smaller.
func (p *product) cut() (byRows bool, length, step int) {
	if p.c.rows >= min(p.c.cols, 2*blockRows) || p.c.cols < 2*p.set.panelWidth {
		return true, p.c.rows, TileRows
	}
	return false, p.c.cols, p.set.panelWidth
}

func (p *product) mostParts() int {
	_, length, step := p.cut()
	return MostParts(length, step, p.c.rows*p.c.cols/length*p.a.cols)
}

// part returns the i-th of the products that together make p.
func (p product) part(i, of int) product {
	if of == 1 {
		return p
	}
	byRows, length, step := p.cut()
	from, to := Cut(length, step, i, of)
	if byRows {
		p.a, p.c = p.a.block(from, 0, to-from, p.a.cols), p.c.block(from, 0, to-from, p.c.cols)
	} else {
		p.b, p.c = p.b.block(0, from, p.b.rows, to-from), p.c.block(0, from, p.c.rows, to-from)
	}
	return p
}

// compute cuts the inner dimension by its length alone. Each element is
// therefore summed in the same order, whatever else is in the call.
func (p *product) compute(w *workspace) {
	a, b, c := &p.a, &p.b, &p.c
	depth := chainLength(a.cols)
	for i := 0; i < c.rows; i += blockRows {
		keep := p.beta
		for k := 0; k < a.cols; k += depth {
			p.set.multiplyBlock(w, p.alpha, a.block(i, k, blockRows, depth), b.block(k, 0, depth, b.cols), keep, c.block(i, 0, blockRows, c.cols))
			keep = 1
		}
	}
}

// chainLength returns how many of a sum's terms go into each chain of multiply-adds.
func chainLength(terms int) int { return ceilDiv(terms, ceilDiv(terms, blockDepth)) }

// Copying an operand into cache order pays only if it is then read many times.
const (
	minPanelsToPackA = 4
	minRowsToPackB   = 13
	// Rows closer than farStride are nearly as quick to read where they are.
	farStride          = 128
	minRowsToPackNearB = 49
)

func paysToPack(b *view, rows int) bool {
	return b.panelStride == 0 && (rows >= minRowsToPackNearB || rows >= minRowsToPackB && b.rowStride >= farStride)
}

func (s *kernelSet) multiplyBlock(w *workspace, alpha float32, a, b view, beta float32, c view) {
	if a.colStride != 1 && c.cols >= minPanelsToPackA*s.panelWidth {
		s.transpose(w.a[:], a.cols, a.data, a.colStride, a.cols, a.rows)
		a = view{data: w.a[:], rows: a.rows, cols: a.cols, rowStride: a.cols, colStride: 1}
	}
	p := &w.panel
	*p = panel{
		a: a.data, rows: a.rows, depth: a.cols, aRowStride: a.rowStride, aColStride: a.colStride,
		cStride: c.rowStride, alpha: alpha, beta: beta,
	}
	for j, at, next := 0, 0, b.column(s.panelWidth); j < c.cols; j, at = j+s.panelWidth, at+next {
		p.c, p.cols = c.data[j:], min(s.panelWidth, c.cols-j)
		p.b, p.bStride = w.b[:], s.panelWidth
		source := b.data[at:]
		switch {
		case b.colStride != 1:
			s.transpose(p.b, p.bStride, source, b.colStride, p.cols, p.depth)
		case paysToPack(&b, p.rows) && p.cols == s.panelWidth:
			s.pack(p.b, source, b.rowStride, p.depth)
		default:
			p.b, p.bStride = source, b.rowStride
		}
		s.multiply(p)
	}
}

func ceilDiv(a, b int) int { return (a + b - 1) / b }
