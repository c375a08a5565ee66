package dense

import (
	"os"
	"syscall"
	"testing"
	"unsafe"

	"github.com/highorder/highorder/models"
)

// fenced returns memory that ends where an inaccessible page begins.
func fenced(t *testing.T) []float32 {
	const size = 1 << 20
	memory, err := syscall.Mmap(-1, 0, size+os.Getpagesize(), syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_ANON|syscall.MAP_PRIVATE)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := syscall.Munmap(memory); err != nil {
			t.Error(err)
		}
	})
	if err := syscall.Mprotect(memory[size:], syscall.PROT_NONE); err != nil {
		t.Fatal(err)
	}
	return unsafe.Slice((*float32)(unsafe.Pointer(&memory[0])), size/4)
}

// Guard elements cannot show a stray read whose value is dropped. Here it
// faults, which fails the test.
func TestNoKernelReadsPastItsOperands(t *testing.T) {
	fences := [][]float32{fenced(t), fenced(t), fenced(t), fenced(t)}
	last := func(i, n int) []float32 { return fences[i][len(fences[i])-n:] }
	matrix := func(i, rows, cols int, op Op) models.Matrix {
		if op == T {
			rows, cols = cols, rows
		}
		return models.Matrix{Rows: rows, Cols: cols, Data: last(i, rows*cols)}
	}
	noise := NewNoise(newRand())
	eachSet(t, func(*testing.T) {
		for _, s := range awkwardShapes() {
			for _, f := range forms {
				Gemm(f.ta, f.tb, 1, matrix(0, s.m, s.k, f.ta), matrix(1, s.k, s.n, f.tb), 1, matrix(2, s.m, s.n, N))
			}
			Transpose(matrix(0, s.m, s.n, T), matrix(1, s.m, s.n, N))
		}
		for _, n := range awkwardLengths() {
			for _, op := range operations() {
				op.run(arguments{last(0, n), last(1, n), last(2, n), last(3, n), noise})
			}
			Dot(last(0, n), last(1, n))
			Sum(last(0, n))
		}
	})
}
