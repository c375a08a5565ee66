package portable

import "math"

// Sum adds from first to last, as Dot does.
func Sum(x []float64) (sum float64) {
	for _, v := range x {
		sum += v
	}
	return sum
}

// Dot returns the inner product.
func Dot(x, y []float64) (sum float64) {
	y = y[:len(x)]
	for i, v := range x {
		sum += float64(v * y[i])
	}
	return sum
}

// Axpy adds alpha*x to dst.
func Axpy(dst []float64, alpha float64, x []float64) {
	dst = dst[:len(x)]
	for i, v := range x {
		dst[i] += float64(alpha * v)
	}
}

// Scale multiplies x by alpha.
func Scale(x []float64, alpha float64) {
	for i := range x {
		x[i] *= alpha
	}
}

// MeanSD returns the mean, and the standard deviation with the divisor n-1.
// Either is NaN if x is too short for it.
func MeanSD(x []float64) (mean, sd float64) {
	n := float64(len(x))
	mean = Sum(x) / n
	var drift, squares float64 // drift is what rounding left of the mean
	for _, v := range x {
		drift, squares = drift+(v-mean), squares+float64((v-mean)*(v-mean))
	}
	return mean, math.Sqrt(max(0, squares-drift*drift/n) / (n - 1))
}
