package result

import (
	"math"
	"math/cmplx"

	"github.com/highorder/highorder/models"
)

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
			p.Phase, p.Phased = math.Abs(cmplx.Phase(best.cross))*180/math.Pi, true
		}
	}
	return pairs
}

// overlap is the cross-spectrum of two filters in one mode. Waves whose shifts
// disagree cancel in it, so two unlike spirals of one order have little.
type overlap struct {
	cross  complex128
	phased bool
}

func (o overlap) size() float64 { return cmplx.Abs(o.cross) }

// compare returns the mean concentration of two filters, and their largest overlap.
func (b basis) compare(filterX, filterY []float32) (concentration float64, best overlap) {
	x, y := b.prepare(filterX), b.prepare(filterY)
	var peakX, peakY float64
	for _, m := range b.modes {
		var energyX, energyY float64
		var o overlap
		for _, w := range m {
			cx, cy := w.coefficient(x), w.coefficient(y)
			energyX += real(cx * cmplx.Conj(cx))
			energyY += real(cy * cmplx.Conj(cy))
			o = overlap{o.cross + cx*cmplx.Conj(cy), o.phased || w.phased}
		}
		peakX, peakY = max(peakX, energyX), max(peakY, energyY)
		if o.size() > best.size() {
			best = o
		}
	}
	return (peakX + peakY) / 2, best
}
