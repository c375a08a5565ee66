package dense

// Packed is a copy of a matrix in the order in which a product reads its right
// factor. Products that share one save rearranging it, and have the same bits.
type Packed struct {
	set    *kernelSet
	source Matrix
	op     Op
	panels view
}

// Pack returns op(m), packed. m may not be empty, and the result may share its storage.
func Pack(op Op, m Matrix) *Packed {
	v, width := viewOf(m, op), active.panelWidth
	if op == N && m.Cols < farStride {
		return &Packed{active, m, op, v}
	}
	v.rowStride, v.colStride, v.panelStride = width, 1, width*v.rows
	v.data = make([]float32, ceilDiv(v.cols, width)*v.panelStride)
	p := &Packed{active, m, op, v}
	p.Renew(0, m.Rows)
	return p
}

// Renew copies the rows from, ..., to-1 of the matrix again, after they have
// changed. Calls on different rows may run at once.
func (p *Packed) Renew(from, to int) {
	m, v, width := p.source, &p.panels, p.set.panelWidth
	if v.panelStride == 0 {
		return
	}
	if p.op == T {
		for from < to {
			rows := min(to-from, width-from%width)
			p.set.transpose(v.data[v.column(from)+from%width:], width, m.Data[from*m.Cols:(from+rows)*m.Cols], m.Cols, rows, m.Cols)
			from += rows
		}
		return
	}
	source := m.Data[from*m.Cols : to*m.Cols]
	for j := 0; j < m.Cols && from < to; j += width {
		panel := v.data[v.column(j)+from*width:]
		if j+width <= m.Cols {
			p.set.pack(panel, source[j:], m.Cols, to-from)
			continue
		}
		for i := range to - from {
			copy(panel[i*width:], source[i*m.Cols+j:(i+1)*m.Cols])
		}
	}
}

// GemmPacked sets c = alpha*a*b + beta*c, as Gemm does. If c is narrower than b, it takes b's first columns.
func GemmPacked(alpha float32, a Matrix, b *Packed, beta float32, c Matrix) {
	product{b.set, viewOf(a, N), b.panels.block(0, 0, b.panels.rows, c.Cols), viewOf(c, N), alpha, beta}.run()
}

// MulPacked sets c = a*b.
func MulPacked(c, a Matrix, b *Packed) { GemmPacked(1, a, b, 0, c) }
