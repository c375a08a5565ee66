package dense

import (
	"fmt"
	"math"
)

// Exp sets dst = e^x. A result too small for a normal float32 may be 0.
func Exp(dst, x []float32) {
	checkLengths(len(dst), len(x))
	active.exp(dst, x)
}

// Sigmoid sets dst = 1/(1+e^-x).
func Sigmoid(dst, x []float32) {
	checkLengths(len(dst), len(x))
	active.sigmoid(dst, x)
}

// Softplus sets dst = log(1+e^x), and slope to its derivative, sigmoid(x).
func Softplus(dst, slope, x []float32) {
	checkLengths(len(dst), len(slope), len(x))
	active.softplus(dst, slope, x)
}

// Sqrt sets dst to the square root of x.
func Sqrt(dst, x []float32) {
	checkLengths(len(dst), len(x))
	active.sqrt(dst, x)
}

// Add sets dst = x + y.
func Add(dst, x, y []float32) {
	checkLengths(len(dst), len(x), len(y))
	active.add(dst, x, y)
}

// Sub sets dst = x - y.
func Sub(dst, x, y []float32) {
	checkLengths(len(dst), len(x), len(y))
	active.sub(dst, x, y)
}

// Product sets dst = x*y, element by element.
func Product(dst, x, y []float32) {
	checkLengths(len(dst), len(x), len(y))
	active.product(dst, x, y)
}

// Product3 sets dst = x*y*z, element by element.
func Product3(dst, x, y, z []float32) {
	checkLengths(len(dst), len(x), len(y), len(z))
	active.product3(dst, x, y, z)
}

// AddProduct adds x*y to dst, element by element.
func AddProduct(dst, x, y []float32) {
	checkLengths(len(dst), len(x), len(y))
	active.addProduct(dst, x, y)
}

// Less sets dst to 1 where x < y, and to 0 elsewhere.
func Less(dst, x, y []float32) {
	checkLengths(len(dst), len(x), len(y))
	active.less(dst, x, y)
}

// Axpy adds alpha*x to dst.
func Axpy(dst []float32, alpha float32, x []float32) {
	checkLengths(len(dst), len(x))
	active.axpy(dst, x, alpha)
}

// Scale sets dst = alpha*x.
func Scale(dst []float32, alpha float32, x []float32) { Affine(dst, alpha, x, 0) }

// Affine sets dst = alpha*x + shift.
func Affine(dst []float32, alpha float32, x []float32, shift float32) {
	checkLengths(len(dst), len(x))
	active.affine(dst, x, alpha, shift)
}

// Dot returns the inner product of x and y.
func Dot(x, y []float32) float32 {
	checkLengths(len(x), len(y))
	return active.dot(x, y)
}

// Sum returns the sum of the elements of x.
func Sum(x []float32) float32 { return active.sum(x) }

// Finite tells whether x is neither NaN nor infinite.
func Finite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }

func checkLengths(want int, lengths ...int) {
	for _, n := range lengths {
		if n != want {
			panic(mismatch{want, n})
		}
	}
}

// mismatch formats its text only when it is read, which keeps checkLengths small enough to inline.
type mismatch [2]int

func (m mismatch) Error() string {
	return fmt.Sprintf("dense: sizes %d and %d must be equal", m[0], m[1])
}

// checkStorage is what keeps the assembly inside the memory of a matrix.
func checkStorage(matrices ...Matrix) {
	for _, m := range matrices {
		if m.Rows < 0 || m.Cols < 0 || len(m.Data) != m.Rows*m.Cols {
			panic(fmt.Sprintf("dense: a %d×%d matrix has %d elements", m.Rows, m.Cols, len(m.Data)))
		}
	}
}
