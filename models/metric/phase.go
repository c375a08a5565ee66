package metric

import (
	"math"

	"github.com/highorder/highorder/internal/dense"
	"github.com/highorder/highorder/internal/portable"
	"github.com/highorder/highorder/models"
)

// PhaseCorrelation tells how well a shift carries one grey image to another (Kuglin
// and Hines 1975). It learns nothing.
type PhaseCorrelation struct {
	// Width is that of the images, and must divide their number of pixels.
	Width int
	// Reach is the longest shift along each axis, in pixels, and at least 1.
	Reach int
	// Whiten divides each frequency by its amplitude to this power: 1 keeps only
	// the phase, and 0 gives plain cross-correlation.
	Whiten float64
	// Taper is the power of a sine window that fades the edges out; 0 is none.
	Taper float64
	// Still times the correlation at no shift is taken off the score.
	Still float64
}

// Score returns for each pair the highest correlation over the shifts other than none.
func (c PhaseCorrelation) Score(p models.Pairs) []float64 {
	height, pixels := p.Samples.Cols/c.Width, p.Samples.Cols
	var all, shifts [][2]int
	for i := range pixels {
		all = append(all, [2]int{i % c.Width, i / c.Width})
	}
	shifts = append(shifts, [2]int{})
	for y := -min(c.Reach, height/2); y <= min(c.Reach, height/2); y++ {
		for x := -min(c.Reach, c.Width/2); x <= min(c.Reach, c.Width/2); x++ {
			if x != 0 || y != 0 {
				shifts = append(shifts, [2]int{x, y})
			}
		}
	}
	spectra, inverse := c.spectra(p.Samples, waves(all, c.Width, height)), waves(shifts, c.Width, height)
	scores, cross := make([]float64, len(p.Index)), make([]float32, 2*pixels)
	for i, pair := range p.Index {
		a, b := spectra.Row(pair.Left), spectra.Row(pair.Right)
		for k := range pixels {
			j := pixels + k
			cross[k], cross[j] = float32(a[k]*b[k])+float32(a[j]*b[j]), float32(a[j]*b[k])-float32(a[k]*b[j])
		}
		peak := float32(-1)
		for s := 1; s < len(shifts); s++ {
			peak = max(peak, dense.Dot(cross, inverse.Row(s)))
		}
		scores[i] = float64(peak) - float64(c.Still*float64(dense.Dot(cross, inverse.Row(0))))
	}
	return scores
}

// waves has a row for each place, with the cosine and then the sine there of every frequency.
func waves(places [][2]int, width, height int) models.Matrix {
	pixels := width * height
	m := models.NewMatrix(len(places), 2*pixels)
	for i, at := range places {
		for k := range pixels {
			turns := (at[0]*(k%width)*height + at[1]*(k/width)*width) % pixels
			sin, cos := portable.Sincos(2 * math.Pi * float64(turns) / float64(pixels))
			m.Row(i)[k], m.Row(i)[pixels+k] = float32(cos), float32(sin)
		}
	}
	return m
}

// spectra returns the whitened transform of each image, of length 1 and without its mean. It overwrites forward.
func (c PhaseCorrelation) spectra(images, forward models.Matrix) models.Matrix {
	pixels := images.Cols
	fade := func(i, n int) float64 {
		sin, _ := portable.Sincos(math.Pi * (float64(i) + 0.5) / float64(n))
		return portable.Pow(sin, c.Taper)
	}
	for i := range pixels {
		dense.Scale(forward.Row(i), float32(fade(i%c.Width, c.Width)*fade(i/c.Width, pixels/c.Width)), forward.Row(i))
	}
	// Taking each wave's mean off is the same as taking off each image's, before it is faded.
	mean := make([]float32, forward.Cols)
	dense.AddColumnSums(mean, -1/float32(pixels), forward)
	dense.AddRow(forward, mean)
	spectra := models.NewMatrix(images.Rows, 2*pixels)
	dense.Mul(spectra, images, forward)
	for i := range spectra.Rows {
		s := spectra.Row(i)
		s[0], s[pixels] = 0, 0
		// The floor keeps a frequency that is only rounding error from counting like the others.
		floor := float64(1e-8*squaredLength(s)) + 1e-30
		for k := range pixels {
			power := float64(s[k]*s[k]) + float64(s[pixels+k]*s[pixels+k])
			gain := float32(portable.Pow(power+floor, -c.Whiten/2))
			s[k], s[pixels+k] = gain*s[k], gain*s[pixels+k]
		}
		dense.Scale(s, float32(1/math.Sqrt(squaredLength(s)+1e-30)), s)
	}
	return spectra
}
