package eigen

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"github.com/highorder/highorder/internal/dense"
	"github.com/highorder/highorder/internal/portable"
	"github.com/highorder/highorder/models"
)

// decompose returns all the eigenvalues of the symmetric part of a, largest
// first, and their vectors as rows.
func decompose(ctx context.Context, a models.Matrix) ([]float64, models.Matrix, error) {
	t := tridiagonalise(a)
	order := make([]int, len(t.diagonal))
	for i := range order {
		if err := ctx.Err(); err != nil {
			return nil, models.Matrix{}, err
		}
		if !t.isolate(i) {
			return nil, models.Matrix{}, errors.New("the eigendecomposition did not converge")
		}
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(t.diagonal[j], t.diagonal[i]) })
	values, vectors := make([]float64, len(order)), models.NewMatrix(len(order), len(order))
	for i, from := range order {
		values[i] = t.diagonal[from]
		copy(vectors.Row(i), t.basis.Row(from))
	}
	return values, vectors, nil
}

// tridiagonal is the matrix basis·A·basis'.
type tridiagonal struct {
	// off[i] joins i to i+1, and the last is 0.
	diagonal, off []float64
	basis         models.Matrix
	// negligible is the size at which an entry of off counts as 0. It is far
	// below the rounding error of A, which was float32.
	negligible float64
}

// tridiagonalise clears the rows from the last up by Householder reflections
// (Golub and Van Loan, Matrix Computations, §8.3.1).
func tridiagonalise(a models.Matrix) tridiagonal {
	n := a.Rows
	t := tridiagonal{make([]float64, n), make([]float64, n), models.NewMatrix(n, n), 0}
	lower := make([][]float64, n)
	for i := range lower {
		lower[i] = make([]float64, i+1)
		for j := range lower[i] {
			lower[i][j] = (float64(a.At(i, j)) + float64(a.At(j, i))) / 2
		}
		t.negligible = max(t.negligible, 1e-12*math.Sqrt(portable.Dot(lower[i], lower[i])))
	}
	mirrors := make([][]float32, n)
	for i := n - 1; i > 0; i-- {
		u := lower[i][:i]
		t.off[i-1] = u[i-1]
		if math.Sqrt(portable.Dot(u[:i-1], u[:i-1])) <= t.negligible {
			continue
		}
		t.off[i-1] = -math.Copysign(math.Sqrt(portable.Dot(u, u)), u[i-1])
		u[i-1] -= t.off[i-1]
		portable.Scale(u, math.Sqrt(2/portable.Dot(u, u)))
		reflect(lower[:i], u)
		for _, v := range u {
			mirrors[i] = append(mirrors[i], float32(v))
		}
	}
	for i := range n {
		t.diagonal[i], t.basis.Row(i)[i] = lower[i][i], 1
	}
	const together = 32 // rows, which stay in the cache while the mirrors pass
	for first := 0; first < n; first += together {
		for _, u := range mirrors[first:] {
			for i := first; i < min(first+together, len(u)); i++ {
				row := t.basis.Row(i)[:len(u)]
				dense.Axpy(row, -dense.Dot(row, u), u)
			}
		}
	}
	return t
}

// reflect sets a symmetric A, given as its lower triangle, to H·A·H, where H = I - u·u'.
func reflect(lower [][]float64, u []float64) {
	w := make([]float64, len(u))
	for i, row := range lower {
		ui, sum := u[i], float64(row[i]*u[i])
		u, w := u[:i], w[:i+1]
		for j, v := range row[:i] {
			sum += float64(v * u[j])
			w[j] += float64(v * ui)
		}
		w[i] = sum
	}
	portable.Axpy(w, -portable.Dot(u, w)/2, u)
	for i, row := range lower {
		ui, wi := u[i], w[i]
		u, w := u[:len(row)], w[:len(row)]
		for j := range row {
			row[j] -= float64(ui*w[j]) + float64(wi*u[j])
		}
	}
}

// isolate makes diagonal[first] an eigenvalue, given that those before it are.
// It reports whether it converged.
func (t tridiagonal) isolate(first int) bool {
	const mostSweeps = 100
	for range mostSweeps {
		last := first + slices.IndexFunc(t.off[first:], func(e float64) bool { return math.Abs(e) <= t.negligible })
		if last <= first {
			return last == first
		}
		t.sweep(first, last)
	}
	return false
}

// sweep makes one implicit QL step with Wilkinson's shift on an unreduced block
// (Golub and Van Loan, Matrix Computations, §8.3, mirrored).
func (t tridiagonal) sweep(first, last int) {
	d, e := t.diagonal, t.off
	half := float64((d[first+1] - d[first]) / 2)
	shift := d[first] - e[first]*e[first]/(half+math.Copysign(portable.Hypot(half, e[first]), half))
	// Each rotation folds bulge into kept, and leaves a new bulge one row up.
	kept, bulge := d[last]-shift, e[last-1]
	for i := last - 1; i >= first && bulge != 0; i-- {
		length := math.Copysign(portable.Hypot(kept, bulge), kept)
		c, s := kept/length, bulge/length
		if i < last-1 {
			e[i+1] = length
		}
		w := float64(s*(d[i]-d[i+1])) + float64(2*c*e[i])
		d[i], d[i+1], e[i] = d[i]-float64(s*w), d[i+1]+float64(s*w), float64(c*w)-e[i]
		if i > first {
			kept, bulge = e[i], s*e[i-1]
			e[i-1] *= c
		}
		rotate(t.basis.Row(i), t.basis.Row(i+1), c, s)
	}
}

// rotate sets x, y = c·x − s·y, s·x + c·y, as three shears. c must not be negative.
func rotate(x, y []float32, c, s float64) {
	shear := float32(-s / (1 + c))
	dense.Axpy(x, shear, y)
	dense.Axpy(y, float32(s), x)
	dense.Axpy(x, shear, y)
}
