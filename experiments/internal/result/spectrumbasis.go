package result

import (
	"math"
	"math/cmplx"

	"gonum.org/v1/gonum/floats"
)

// A mode is a family of waves that differ only in amplitude and phase: one
// spatial frequency, or one number of periods around the centre. Its waves lie
// on separate pixels, and each has an amplitude and a phase of its own.
type mode []wave

// A wave holds a cosine and a sine on some pixels. They are orthogonal, by the
// symmetry of the grid, and each has length 1 or is all zeros.
type wave struct {
	pixels   []int
	cos, sin []float64
	// phased is false if the wave can only change its sign, like a ring.
	phased bool
}

func newWave(pixels []int, angle func(pixel int) float64) wave {
	w := wave{pixels: pixels, cos: make([]float64, len(pixels)), sin: make([]float64, len(pixels))}
	for i, pixel := range pixels {
		w.sin[i], w.cos[i] = math.Sincos(angle(pixel))
	}
	hasCos, hasSin := normalise(w.cos), normalise(w.sin)
	w.phased = hasCos && hasSin
	return w
}

// normalise scales v to length 1, or clears it if it is only rounding error.
func normalise(v []float64) bool {
	length := floats.Norm(v, 2)
	if length < 1e-6 {
		clear(v)
		return false
	}
	floats.Scale(1/length, v)
	return true
}

// coefficient is the orthogonal projection of a filter on the cosine and the sine.
func (w wave) coefficient(filter []float64) complex128 {
	var re, im float64
	for i, pixel := range w.pixels {
		re += filter[pixel] * w.cos[i]
		im += filter[pixel] * w.sin[i]
	}
	return complex(re, im)
}

// basis is a set of modes, and the pixels that they cover.
type basis struct {
	pixels []int
	modes  []mode
}

// cartesian has a mode for each frequency of the discrete Fourier transform
// but 0. A frequency and its negative are one mode.
func cartesian(side int) basis {
	var b basis
	for pixel := range side * side {
		b.pixels = append(b.pixels, pixel)
	}
	for k := 1; k < side*side; k++ {
		down, across := k/side, k%side
		if negative := (side-down)%side*side + (side-across)%side; negative < k {
			continue
		}
		b.modes = append(b.modes, mode{newWave(b.pixels, func(pixel int) float64 {
			return 2 * math.Pi * float64(down*(pixel/side)+across*(pixel%side)) / float64(side)
		})})
	}
	return b
}

// angular has a mode for each number of periods around the centre, with a wave
// on each ring one pixel wide. It leaves out the corners, which a turn loses.
func angular(side int) basis {
	offset := func(pixel int) complex128 {
		centre := float64(side-1) / 2
		return complex(float64(pixel%side)-centre, float64(pixel/side)-centre)
	}
	var b basis
	rings := make([][]int, side/2+1)
	for pixel := range side * side {
		if radius := cmplx.Abs(offset(pixel)); radius < float64(side)/2 {
			ring := int(math.Round(radius))
			rings[ring], b.pixels = append(rings[ring], pixel), append(b.pixels, pixel)
		}
	}
	for periods := 0; ; periods++ {
		var m mode
		for _, ring := range rings {
			// A ring resolves a period only if more than two pixels fall on it.
			if 2*periods < len(ring) {
				m = append(m, newWave(ring, func(pixel int) float64 { return float64(periods) * cmplx.Phase(offset(pixel)) }))
			}
		}
		if m == nil {
			return b
		}
		b.modes = append(b.modes, m)
	}
}

// prepare scales the filter to length 1 on the basis's pixels, and then takes
// off its mean there. The mean thus counts as energy that is in no mode.
func (b basis) prepare(filter []float32) []float64 {
	own := make([]float64, len(b.pixels))
	for i, pixel := range b.pixels {
		own[i] = float64(filter[pixel])
	}
	out := make([]float64, len(filter))
	if length := floats.Norm(own, 2); length > 0 {
		mean := floats.Sum(own) / float64(len(own))
		for i, pixel := range b.pixels {
			out[pixel] = (own[i] - mean) / length
		}
	}
	return out
}
