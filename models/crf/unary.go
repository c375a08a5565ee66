package crf

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/highorder/highorder/internal/dense"
	"github.com/highorder/highorder/internal/portable"
	"github.com/highorder/highorder/models"
)

// Unary is a logistic regression from the features of a pixel to its label.
type Unary struct {
	Weights []float32
	Bias    float32
}

// LogOdds returns, for each row of features, the log odds of the foreground.
// They serve as the Unary of a Field.
func (u *Unary) LogOdds(features models.Matrix) []float32 {
	odds := make([]float32, features.Rows)
	for i := range odds {
		odds[i] = dense.Dot(features.Row(i), u.Weights) + u.Bias
	}
	return odds
}

// FitUnary fits a Unary to pixels, one in each row of features, by Newton's
// method. Pixels whose label is Void are left out. It minimises the mean log
// loss plus decay/2 times the squared length of the weights and the bias, taken
// on standardised features. The decay must be positive.
func FitUnary(ctx context.Context, features models.Matrix, labels []uint8, decay float64) (*Unary, error) {
	switch {
	case features.Rows != len(labels):
		return nil, fmt.Errorf("%d pixels have %d labels: give one label per pixel", features.Rows, len(labels))
	case !(decay > 0):
		return nil, errors.New("the unary needs a positive weight decay")
	}
	problem := newLogistic(features, labels, decay)
	if len(problem.y) == 0 {
		return nil, errors.New("every training pixel is void")
	}
	mean, scale := standardise(problem.x)
	w, err := problem.minimise(ctx)
	if err != nil {
		return nil, err
	}
	dense.Product(w, w, scale)
	return &Unary{Weights: w[:features.Cols], Bias: w[features.Cols] - dense.Dot(w, mean)}, nil
}

// logistic is the loss of FitUnary. The last column of x is 1.
type logistic struct {
	x     models.Matrix
	y     []float32
	decay float64
}

// blockRows is how many pixels are summed in float32, within the CPU's cache.
const blockRows = 512

func newLogistic(features models.Matrix, labels []uint8, decay float64) logistic {
	x := models.NewMatrix(features.Rows, features.Cols+1)
	var y []float32
	for i, label := range labels {
		if label != models.Void {
			row := x.Row(len(y))
			row[copy(row, features.Row(i))] = 1
			y = append(y, float32(label))
		}
	}
	return logistic{x.Slice(0, len(y)), y, decay}
}

// standardise sets x to (x - mean)*scale, but for its last column. A column that
// is constant up to rounding becomes 0.
func standardise(x models.Matrix) (mean, scale []float32) {
	n := x.Cols - 1
	sums, squares := make([]float64, n), make([]float64, n)
	for i := range x.Rows {
		for j, v := range x.Row(i)[:n] {
			sums[j] += float64(v)
			squares[j] += float64(float64(v) * float64(v))
		}
	}
	mean, scale = make([]float32, x.Cols), make([]float32, x.Cols)
	scale[n] = 1
	for j := range n {
		m, square := sums[j]/float64(x.Rows), squares[j]/float64(x.Rows)
		mean[j] = float32(m)
		if variance := square - float64(m*m); variance > 1e-10*max(1, square) {
			scale[j] = float32(1 / math.Sqrt(variance))
		}
	}
	for i := range x.Rows {
		dense.Sub(x.Row(i), x.Row(i), mean)
	}
	dense.ScaleColumns(x, x, scale)
	return mean, scale
}

// expansion is the loss near a point, to second order.
type expansion struct {
	loss              float64
	gradient, hessian []float64
}

func (l logistic) expand(w []float32) expansion {
	d, n := l.x.Cols, float64(l.x.Rows)
	e := expansion{gradient: make([]float64, d), hessian: make([]float64, d*d)}
	weighted, gradient, hessian := models.NewMatrix(blockRows, d), make([]float32, d), models.NewMatrix(d, d)
	odds, softplus, p := make([]float32, blockRows), make([]float32, blockRows), make([]float32, blockRows)
	for from := 0; from < l.x.Rows; from += blockRows {
		x := l.x.Slice(from, min(from+blockRows, l.x.Rows))
		for i := range x.Rows {
			odds[i] = dense.Dot(x.Row(i), w)
		}
		dense.Softplus(softplus, p, odds)
		clear(gradient)
		for i, y := range l.y[from : from+x.Rows] {
			e.loss += float64(softplus[i]-float32(y*odds[i])) / n
			dense.Axpy(gradient, p[i]-y, x.Row(i))
			// The floor keeps denormal numbers, which are slow, out of the product.
			dense.Scale(weighted.Row(i), max(p[i]*(1-p[i]), 1e-12), x.Row(i))
		}
		dense.TMul(hessian, x, weighted.Slice(0, x.Rows))
		accumulate(e.gradient, 1/n, gradient)
		accumulate(e.hessian, 1/n, hessian.Data)
	}
	e.loss += float64(l.decay / 2 * float64(dense.Dot(w, w)))
	accumulate(e.gradient, l.decay, w)
	for j := range d {
		e.hessian[j*d+j] += l.decay
	}
	return e
}

func accumulate(dst []float64, alpha float64, x []float32) {
	for i, v := range x {
		dst[i] += float64(alpha * float64(v))
	}
}

// newton returns the step to subtract, and the fall in loss that it promises.
func (e expansion) newton() (step []float32, fall float64, err error) {
	// With the Hessian as L·L', the step is the gradient over L and then over L'.
	d := len(e.gradient)
	factor, solution := slices.Clone(e.hessian), make([]float64, d)
	row := func(i int) []float64 { return factor[i*d:][:i] }
	for i := range d {
		for j := range i {
			row(i)[j] = (row(i)[j] - portable.Dot(row(j), row(i))) / factor[j*d+j]
		}
		pivot := factor[i*d+i] - portable.Dot(row(i), row(i))
		if !(pivot > 0) || !dense.Finite(pivot) {
			return nil, 0, errors.New("the unary cannot be fitted: raise its weight decay, and check that the features are finite")
		}
		factor[i*d+i] = math.Sqrt(pivot)
		solution[i] = (e.gradient[i] - portable.Dot(row(i), solution)) / factor[i*d+i]
	}
	step, fall = make([]float32, d), portable.Dot(solution, solution)/2
	for i := d - 1; i >= 0; i-- {
		value := solution[i] / factor[i*d+i]
		portable.Axpy(solution, -value, row(i))
		step[i] = float32(value)
	}
	return step, fall, nil
}

// minimise halves a step that raises the loss, and tries again.
func (l logistic) minimise(ctx context.Context) ([]float32, error) {
	const trials, tolerance = 50, 1e-6
	w, next := make([]float32, l.x.Cols), make([]float32, l.x.Cols)
	here, size := l.expand(w), float32(1)
	for range trials {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		step, fall, err := here.newton()
		if err != nil {
			return nil, err
		}
		copy(next, w)
		dense.Axpy(next, -size, step)
		if fall*float64(size) < tolerance {
			return next, nil
		}
		if there := l.expand(next); there.loss < here.loss {
			w, next, here, size = next, w, there, 1
		} else {
			size /= 2
		}
	}
	return w, nil
}
