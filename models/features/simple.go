package features

import (
	"errors"
	"fmt"
	"math"

	"github.com/highorder/highorder/internal/dense"
	"github.com/highorder/highorder/models"
)

// Sqrt maps each value v to sign(v)·√|v|.
type Sqrt struct{}

func (Sqrt) width(inputs int) int { return inputs }

func (Sqrt) apply(dst, src models.Matrix) {
	const sign = 1 << 31
	out := dst.Data[:len(src.Data)]
	for i, v := range src.Data {
		bits := math.Float32bits(v)
		root := float32(math.Sqrt(float64(math.Float32frombits(bits &^ sign))))
		out[i] = math.Float32frombits(math.Float32bits(root) | bits&sign)
	}
}

// Normalize scales each row to a Euclidean length. A row of zeros stays so.
type Normalize struct{ Length float64 }

func (Normalize) width(inputs int) int { return inputs }

func (n Normalize) apply(dst, src models.Matrix) {
	for i := range src.Rows {
		setLength(dst.Row(i), src.Row(i), n.Length)
	}
}

// setLength sets dst to x at the given length, or to x if that is all zeros.
func setLength(dst, x []float32, length float64) {
	squared := float64(dense.Dot(x, x))
	if squared > 1e-30 && squared < 1e30 {
		dense.Scale(dst, float32(length/math.Sqrt(squared)), x)
		return
	}
	// The squares, or the factor, may be out of float32's range.
	factor := 0.0
	if squared = sumOfSquares(x); squared != 0 {
		factor = length / math.Sqrt(squared)
	}
	for i, v := range x {
		dst[i] = float32(factor * float64(v))
	}
}

func sumOfSquares(x []float32) float64 {
	var sum float64
	for _, v := range x {
		sum += float64(float64(v) * float64(v))
	}
	return sum
}

// Scale multiplies every value by one factor. Unlike Normalize, it is linear.
type Scale struct{ Factor float64 }

// FitScale returns the Scale that gives the rows of train a root-mean-square
// length of rms.
func FitScale(train models.Matrix, rms float64) (Scale, error) {
	if !positive(rms) {
		return Scale{}, fmt.Errorf("rms is %v; it must be above 0", rms)
	}
	sum := sumOfSquares(train.Data)
	if sum == 0 {
		return Scale{}, errAllZero
	}
	if !positive(sum) {
		return Scale{}, errNotFinite
	}
	return Scale{Factor: rms / math.Sqrt(sum/float64(train.Rows))}, nil
}

func (Scale) width(inputs int) int { return inputs }

func (s Scale) apply(dst, src models.Matrix) { dense.Scale(dst.Data, float32(s.Factor), src.Data) }

// Constant appends one input, the same for every row. It gives a model that is
// bilinear in two samples the terms that are linear in each.
type Constant struct{ Value float64 }

func (Constant) width(inputs int) int { return inputs + 1 }

func (c Constant) apply(dst, src models.Matrix) {
	for i := range src.Rows {
		copy(dst.Row(i), src.Row(i))
		dst.Row(i)[src.Cols] = float32(c.Value)
	}
}

var (
	errAllZero   = errors.New("no training sample has a value other than 0; check the data and the earlier steps")
	errNotFinite = errors.New("a training sample holds NaN or infinity; check the data and the earlier steps")
)

// positive reports whether v is finite and above 0.
func positive(v float64) bool { return v > 0 && !math.IsInf(v, 1) }
