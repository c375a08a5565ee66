// Package dense is the float32 arithmetic under the models: matrix products,
// elementwise functions, optimiser steps and noise. It runs on the fastest
// kernel set that the CPU has, unless REPRODUCE_KERNELS names another.
//
// Every function is safe to call from many goroutines on separate outputs, and
// free of allocation in steady state. A result has the same bits with every
// kernel set and any alignment, and a row of a product never depends on the other
// rows of the call. Shapes that do not fit are a programming error, and panic. The
// output of an elementwise function may be one of its inputs, but may not
// overlap one in any other way.
//
// Everything runs on the calling goroutine, unless cores have been lent:
//
//	defer dense.Lend(threads - 1)()
//
// A large product then splits its output among those that are free, as [Share]
// does with any [Task]. The result has the same bits for any number of them.
package dense

// Matrix is row-major, with no gaps between rows. A models.Matrix is assignable to it.
type Matrix = struct {
	Rows, Cols int
	Data       []float32
}

func row(m Matrix, i int) []float32 { return m.Data[i*m.Cols : (i+1)*m.Cols : (i+1)*m.Cols] }
