package dense

import (
	"fmt"
)

// AddRow adds v to each row of m.
func AddRow(m Matrix, v []float32) {
	checkStorage(m)
	checkLengths(m.Cols, len(v))
	for i := range m.Rows {
		active.add(row(m, i), row(m, i), v)
	}
}

// ScaleColumns sets column j of dst to v[j] times column j of m.
func ScaleColumns(dst, m Matrix, v []float32) {
	checkStorage(dst, m)
	checkLengths(m.Rows, dst.Rows)
	checkLengths(m.Cols, dst.Cols, len(v))
	for i := range m.Rows {
		active.product(row(dst, i), row(m, i), v)
	}
}

// AddColumnSums adds alpha times the sum of the rows of m to dst.
func AddColumnSums(dst []float32, alpha float32, m Matrix) {
	checkStorage(m)
	AddWindowSums(dst, alpha, Windows{m.Rows, m.Cols, m.Cols, m.Data})
}

// AddWindowSums is AddColumnSums for the rows of w.
func AddWindowSums(dst []float32, alpha float32, w Windows) {
	checkLengths(w.Cols, len(dst))
	for i := range w.Rows {
		active.axpy(dst, w.Data[i*w.Step:][:w.Cols], alpha)
	}
}

// Transpose sets dst = m'. The two must not overlap.
func Transpose(dst, m Matrix) {
	checkStorage(dst, m)
	checkLengths(m.Rows, dst.Cols)
	checkLengths(m.Cols, dst.Rows)
	const side = 64 // a square of each matrix fits in the L1 cache
	for i := 0; i < m.Rows; i += side {
		for j := 0; j < m.Cols; j += side {
			active.transpose(dst.Data[j*dst.Cols+i:], dst.Cols, m.Data[i*m.Cols+j:], m.Cols, min(side, m.Rows-i), min(side, m.Cols-j))
		}
	}
}

// Windows is a matrix whose rows may overlap: row i is Data[i*Step:][:Cols].
// A convolution is a product with it, and needs no copy of its input.
type Windows struct {
	Rows, Cols, Step int
	Data             []float32
}

// Columns returns the columns from, ..., to-1 of m, sharing its storage.
func Columns(m Matrix, from, to int) Windows {
	return Windows{m.Rows, to - from, m.Cols, m.Data[from:]}
}

// GemmWindows sets c = alpha*op(a)*b + beta*c, as Gemm does. No size may be 0.
func GemmWindows(ta Op, alpha float32, a Windows, b Matrix, beta float32, c Matrix) {
	if min(a.Rows, a.Cols, a.Step, b.Cols) < 1 || (a.Rows-1)*a.Step+a.Cols > len(a.Data) {
		panic(fmt.Sprintf("dense: %d×%d windows, %d apart in %d values, cannot multiply %d×%d", a.Rows, a.Cols, a.Step, len(a.Data), b.Rows, b.Cols))
	}
	v := view{data: a.Data, rows: a.Rows, cols: a.Cols, rowStride: a.Step, colStride: 1}
	product{active, v.turned(ta), viewOf(b, N), viewOf(c, N), alpha, beta}.run()
}
