package result

import (
	"fmt"
	"math"

	"github.com/highorder/highorder/internal/portable"
	"github.com/highorder/highorder/models"
)

// The names of a filters job's tiles: Wx and Wy, with one filter in each tile.
const (
	FiltersX = "wx"
	FiltersY = "wy"
)

// The metrics of a filters job, beside its accuracies. docs/results.md defines them.
const (
	Cartesian          = "cartesian"
	CartesianUntrained = "cartesian_untrained"
	Angular            = "angular"
	AngularUntrained   = "angular_untrained"
	PhasePairs         = "phase_pairs"
	PhaseQuadrature    = "phase_quadrature"
	PhaseAligned       = "phase_aligned"
	PartnersQuadrature = "partners_quadrature"
)

// PhaseBin names the metric that holds the share of phases between two angles in degrees.
func PhaseBin(from, to int) string { return fmt.Sprintf("phase_%03d_%03d", from, to) }

// minShared is how much of two filters must lie in one mode for them to have a
// phase difference. Random filters of 13×13 pixels stay well below it.
const minShared = 0.3

// FilterPair describes the two filters of one factor.
type FilterPair struct {
	// Cartesian and Angular are the shares of a filter's energy that lie in its
	// strongest mode of each kind, averaged over the two filters.
	Cartesian, Angular float64
	// Phase is the shift between the filters, from 0 to 180 degrees, in the
	// mode that they share most. It is set only if Phased.
	Phase  float64
	Phased bool

	shared overlap
}

// MeasureFilters describes each pair of rows of x and y, which are images of
// side×side pixels.
func MeasureFilters(side int, x, y models.Matrix) []FilterPair {
	gratings, spirals := cartesian(side), angular(side)
	pairs := make([]FilterPair, x.Rows)
	for i := range pairs {
		p := &pairs[i]
		var best, other overlap
		p.Cartesian, best = gratings.compare(x.Row(i), y.Row(i))
		p.Angular, other = spirals.compare(x.Row(i), y.Row(i))
		if other.size() > best.size() {
			best = other
		}
		if best.phased && best.size() >= minShared {
			p.Phase, p.Phased, p.shared = shift(best.cross), true, best
		}
	}
	return pairs
}

// overlap is the cross-spectrum of two filters in one mode. Waves whose shifts
// disagree cancel in it, so two unlike spirals of one order have little.
type overlap struct {
	cross  complex128
	phased bool
	mode   *mode
	x      []complex128 // the first filter's coefficient in each wave
}

// shift is the size of a phase, in degrees.
func shift(cross complex128) float64 { return math.Abs(phase(cross)) * 180 / math.Pi }

func (o overlap) size() float64 { return modulus(o.cross) }

func modulus(z complex128) float64 { return portable.Hypot(real(z), imag(z)) }
func phase(z complex128) float64   { return portable.Atan2(imag(z), real(z)) }

func timesConjugate(x, y complex128) complex128 {
	return complex(float64(real(x)*real(y))+float64(imag(x)*imag(y)), float64(imag(x)*real(y))-float64(real(x)*imag(y)))
}

// compare returns the mean concentration of two filters, and their largest overlap.
func (b basis) compare(filterX, filterY []float32) (concentration float64, best overlap) {
	x, y := b.prepare(filterX), b.prepare(filterY)
	var peakX, peakY float64
	for i, m := range b.modes {
		var energyX, energyY float64
		o := overlap{mode: &b.modes[i]}
		for _, w := range m {
			cx, cy := w.coefficient(x), w.coefficient(y)
			energyX += real(timesConjugate(cx, cx))
			energyY += real(timesConjugate(cy, cy))
			o.cross, o.phased, o.x = o.cross+timesConjugate(cx, cy), o.phased || w.phased, append(o.x, cx)
		}
		peakX, peakY = max(peakX, energyX), max(peakY, energyY)
		if o.size() > best.size() {
			best = o
		}
	}
	return (peakX + peakY) / 2, best
}

// The histogram of phases has Bins bins of BinDegrees each.
const (
	Bins       = 12
	BinDegrees = 180 / Bins
)

// Spectrum describes all the pairs of a model.
type Spectrum struct {
	// Cartesian and Angular are means over the pairs.
	Cartesian, Angular float64
	// Phased is the share of the pairs that have a phase.
	Phased float64
	// Histogram sums to 1 over those pairs, if there are any.
	Histogram [Bins]float64
	// Partners counts the pairs of factors whose first filters have a phase in one
	// mode, and InQuadrature those in which it is within 30° of 90°.
	Partners, InQuadrature int
}

// SummariseFilters needs at least one pair.
func SummariseFilters(pairs []FilterPair) Spectrum {
	var s Spectrum
	for i, p := range pairs {
		s.Cartesian += p.Cartesian
		s.Angular += p.Angular
		if p.Phased {
			s.Phased++
			s.Histogram[min(int(p.Phase/BinDegrees), Bins-1)]++
			s.countPartners(p, pairs[:i])
		}
	}
	for bin := range s.Histogram {
		s.Histogram[bin] /= max(s.Phased, 1)
	}
	n := float64(len(pairs))
	s.Cartesian, s.Angular, s.Phased = s.Cartesian/n, s.Angular/n, s.Phased/n
	return s
}

func (s *Spectrum) countPartners(p FilterPair, others []FilterPair) {
	for _, other := range others {
		if other.shared.mode != p.shared.mode {
			continue
		}
		var cross complex128
		for i, x := range p.shared.x {
			cross += timesConjugate(x, other.shared.x[i])
		}
		if modulus(cross) >= minShared {
			if s.Partners++; math.Abs(shift(cross)-90) < 30 {
				s.InQuadrature++
			}
		}
	}
}

// Quadrature is the share of phases within 30° of 90°: a third, if they are
// uniform. Their mean would tell nothing. A filter's sign is arbitrary, so a
// phase is as likely as 180° less it, and the mean is near 90° for any model.
func (s Spectrum) Quadrature() float64 { return s.between(60, 120) }

// Aligned is the share of phases within 30° of 0° or 180°: also a third, if
// they are uniform.
func (s Spectrum) Aligned() float64 { return s.between(0, 30) + s.between(150, 180) }

func (s Spectrum) between(from, to int) float64 {
	return portable.Sum(s.Histogram[from/BinDegrees : to/BinDegrees])
}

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
		w.sin[i], w.cos[i] = portable.Sincos(angle(pixel))
	}
	hasCos, hasSin := normalise(w.cos), normalise(w.sin)
	w.phased = hasCos && hasSin
	return w
}

// normalise scales v to length 1, or clears it if it is only rounding error.
func normalise(v []float64) bool {
	length := math.Sqrt(portable.Dot(v, v))
	if length < 1e-6 {
		clear(v)
		return false
	}
	portable.Scale(v, 1/length)
	return true
}

// coefficient is the orthogonal projection of a filter on the cosine and the sine.
func (w wave) coefficient(filter []float64) complex128 {
	var re, im float64
	for i, pixel := range w.pixels {
		re += float64(filter[pixel] * w.cos[i])
		im += float64(filter[pixel] * w.sin[i])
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
		centre := float64(float64(side-1) / 2)
		return complex(float64(pixel%side)-centre, float64(pixel/side)-centre)
	}
	var b basis
	rings := make([][]int, side/2+1)
	for pixel := range side * side {
		if radius := modulus(offset(pixel)); radius < float64(side)/2 {
			ring := int(math.Round(radius))
			rings[ring], b.pixels = append(rings[ring], pixel), append(b.pixels, pixel)
		}
	}
	for periods := 0; ; periods++ {
		var m mode
		for _, ring := range rings {
			// A ring resolves a period only if more than two pixels fall on it.
			if 2*periods < len(ring) {
				m = append(m, newWave(ring, func(pixel int) float64 { return float64(periods) * phase(offset(pixel)) }))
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
	if length := math.Sqrt(portable.Dot(own, own)); length > 0 {
		mean := portable.Sum(own) / float64(len(own))
		for i, pixel := range b.pixels {
			out[pixel] = (own[i] - mean) / length
		}
	}
	return out
}
