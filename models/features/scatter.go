package features

import (
	"context"

	"github.com/highorder/highorder/internal/dense"
	"github.com/highorder/highorder/models"
)

// panelWidth is how many samples or inputs of a centred matrix exist at once.
const panelWidth = 512

// centred stands for the matrix X of samples less their mean. It is only ever
// formed a panel at a time, since a copy of wide descriptors takes gigabytes.
type centred struct {
	samples models.Matrix
	// rows are the samples that make up X.
	rows []int
	mean []float32
}

func centre(samples models.Matrix) centred { return centreSome(samples, upTo(samples.Rows)) }

func centreSome(samples models.Matrix, rows []int) centred {
	sums := make([]float64, samples.Cols)
	for _, i := range rows {
		for j, v := range samples.Row(i) {
			sums[j] += float64(v)
		}
	}
	mean := make([]float32, samples.Cols)
	for j, sum := range sums {
		mean[j] = float32(sum / float64(len(rows)))
	}
	return centred{samples, rows, mean}
}

func upTo(n int) []int {
	all := make([]int, n)
	for i := range all {
		all[i] = i
	}
	return all
}

func (x centred) wide() bool { return x.samples.Cols > x.samples.Rows }

// block forms rows × cols entries of X in buffer, from the given corner.
func (x centred) block(buffer []float32, top, left, rows, cols int) models.Matrix {
	b := view(buffer, rows, cols)
	for i := range rows {
		dense.Sub(b.Row(i), x.samples.Row(x.rows[top+i])[left:left+cols], x.mean[left:left+cols])
	}
	return b
}

// scatter returns the smaller of X'X and, for wide X, the Gram matrix XX'.
// The two have the same non-zero eigenvalues.
func (x centred) scatter(ctx context.Context) (models.Matrix, error) {
	n, long := min(x.samples.Rows, x.samples.Cols), max(x.samples.Rows, x.samples.Cols)
	sum := newSymmetricSum(n)
	buffer, transposed := make([]float32, n*panelWidth), make([]float32, n*panelWidth)
	for from := 0; from < long; from += panelWidth {
		if err := ctx.Err(); err != nil {
			return models.Matrix{}, err
		}
		width := min(panelWidth, long-from)
		if x.wide() {
			sum.add(x.block(buffer, 0, from, n, width))
			continue
		}
		panel := view(transposed, n, width)
		dense.Transpose(panel, x.block(buffer, from, 0, width, n))
		sum.add(panel)
	}
	return sum.finish(), nil
}

// combine returns weights·X, which turns eigenvectors of XX' into multiples of
// those of X'X.
func (x centred) combine(weights models.Matrix) models.Matrix {
	out := models.NewMatrix(weights.Rows, x.samples.Cols)
	buffer, product := make([]float32, x.samples.Rows*panelWidth), make([]float32, out.Rows*panelWidth)
	for from := 0; from < out.Cols; from += panelWidth {
		part := view(product, out.Rows, min(panelWidth, out.Cols-from))
		dense.Mul(part, weights, x.block(buffer, 0, from, x.samples.Rows, part.Cols))
		for i := range out.Rows {
			copy(out.Row(i)[from:], part.Row(i))
		}
	}
	return out
}

// symmetricSum adds up products PP' at about half the cost of full ones. Each
// strip of rows stops at its diagonal block, and is packed at the start of the
// storage that its full rows will take.
type symmetricSum struct {
	full   models.Matrix
	strips []models.Matrix
	// turned is the latest P', which the next one of its size and place renews.
	turned *dense.Packed
	latest models.Matrix
}

const stripRows = 192

func newSymmetricSum(n int) *symmetricSum {
	s := &symmetricSum{full: models.NewMatrix(n, n)}
	for from := 0; from < n; from += stripRows {
		to := min(from+stripRows, n)
		s.strips = append(s.strips, view(s.full.Data[from*n:], to-from, to))
	}
	return s
}

// add hands out the longest strips first, so that the threads end together.
func (s *symmetricSum) add(p models.Matrix) {
	if s.turned == nil || p.Cols != s.latest.Cols || &p.Data[0] != &s.latest.Data[0] {
		s.turned, s.latest = dense.Pack(dense.T, p), p
	} else {
		dense.Each(p.Rows, 4*stripRows, s.turned.Renew)
	}
	dense.Each(len(s.strips), 1, func(i, _ int) {
		strip := s.strips[len(s.strips)-1-i]
		dense.GemmPacked(1, p.Slice(strip.Cols-strip.Rows, strip.Cols), s.turned, 1, strip)
	})
}

// finish unpacks the strips in place and mirrors them.
func (s *symmetricSum) finish() models.Matrix {
	for _, strip := range s.strips {
		top := strip.Cols - strip.Rows
		for i := strip.Rows - 1; i >= 0; i-- {
			copy(s.full.Row(top+i), strip.Row(i))
		}
	}
	const band = 32 // rows mirrored together, so that writes fill whole cache lines
	n, data := s.full.Rows, s.full.Data
	for top := 0; top < n; top += band {
		bottom := min(top+band, n)
		for j := range bottom {
			for i := max(top, j+1); i < bottom; i++ {
				data[j*n+i] = data[i*n+j]
			}
		}
	}
	return s.full
}

func view(buffer []float32, rows, cols int) models.Matrix {
	return models.Matrix{Rows: rows, Cols: cols, Data: buffer[:rows*cols]}
}
