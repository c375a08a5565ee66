package features

import (
	"math"

	"github.com/highorder/highorder/internal/dense"
	"github.com/highorder/highorder/internal/portable"
	"github.com/highorder/highorder/models"
)

// separable is a filter that acts on the rows of a plane and then on its
// columns. Each pass is a matrix, with the mirroring at the edges folded in.
type separable struct{ across, down band }

// band is a matrix that is 0 beyond reach of its diagonal, so its cost grows only with the pixels.
type band struct {
	models.Matrix
	reach int
}

func (f separable) apply(x models.Matrix) models.Matrix {
	spare, out := models.NewMatrix(x.Rows, x.Cols), models.NewMatrix(x.Rows, x.Cols)
	turned := func(m models.Matrix) models.Matrix { return view(m.Data, m.Cols, m.Rows) }
	dense.Transpose(turned(spare), x)
	dense.MulBanded(turned(out), f.across.Matrix, f.across.reach, turned(spare))
	dense.Transpose(spare, turned(out))
	dense.MulBanded(out, f.down.Matrix, f.down.reach, spare)
	return out
}

func gaussianFilter(width, height int, sigma float64) separable {
	taps := gaussianTaps(sigma)
	return separable{mirrored(width, taps), mirrored(height, taps)}
}

// gaussianTaps returns an odd number of taps that sum to 1.
func gaussianTaps(sigma float64) []float64 {
	radius := int(math.Ceil(3 * sigma))
	taps, sum := make([]float64, 2*radius+1), 0.0
	for k := range taps {
		d := float64(k-radius) / sigma
		taps[k] = portable.Exp(-d * d / 2)
		sum += taps[k]
	}
	for k := range taps {
		taps[k] /= sum
	}
	return taps
}

// mirrored returns the matrix that applies centred taps to a line of n values,
// continued as ... 1 0 | 0 1 ... n-1 | n-1 n-2 ...
func mirrored(n int, taps []float64) band {
	source := make([]int, n+len(taps))
	for k := range source {
		j := ((k-len(taps)/2)%(2*n) + 2*n) % (2 * n)
		source[k] = min(j, 2*n-1-j)
	}
	m := models.NewMatrix(n, n)
	for i := range n {
		row := m.Row(i)
		for k, tap := range taps {
			row[source[i+k]] += float32(tap)
		}
	}
	return band{m, len(taps) / 2}
}

// wave is a Gaussian window times a complex wave, along one axis.
type wave struct {
	cos, sin band
	gain     float32 // the response to a constant
}

func newWave(n int, window []float64, frequency float64) wave {
	cos, sin, gain := make([]float64, len(window)), make([]float64, len(window)), 0.0
	for k, tap := range window {
		s, c := portable.Sincos(frequency * float64(k-len(window)/2))
		cos[k], sin[k] = tap*c, tap*s
		gain += cos[k]
	}
	return wave{mirrored(n, cos), mirrored(n, sin), float32(gain)}
}

// gabor is a complex Gabor filter that ignores constants. Its window is round,
// so it separates.
type gabor struct {
	across, down wave
	window       separable
}

// newGabor returns a filter whose wave runs along the rows at angle 0.
func newGabor(width, height int, wavelength, angle float64) gabor {
	sigma, frequency := 0.4*wavelength, 2*math.Pi/wavelength
	sin, cos := portable.Sincos(angle)
	return gabor{
		across: newWave(width, gaussianTaps(sigma), frequency*cos),
		down:   newWave(height, gaussianTaps(sigma), frequency*sin),
		window: gaussianFilter(width, height, sigma),
	}
}

func (g gabor) amplitude(x models.Matrix) models.Matrix {
	even, odd := separable{g.across.cos, g.down.cos}.apply(x), separable{g.across.sin, g.down.cos}.apply(x)
	dense.Axpy(even.Data, -1, separable{g.across.sin, g.down.sin}.apply(x).Data)
	dense.Axpy(even.Data, -g.across.gain*g.down.gain, g.window.apply(x).Data)
	dense.Axpy(odd.Data, 1, separable{g.across.cos, g.down.sin}.apply(x).Data)

	amplitude := models.NewMatrix(x.Rows, x.Cols)
	length(amplitude.Data, even.Data, odd.Data)
	return amplitude
}
