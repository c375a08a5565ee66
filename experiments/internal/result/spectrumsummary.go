package result

import "gonum.org/v1/gonum/floats"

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
}

// SummariseFilters needs at least one pair.
func SummariseFilters(pairs []FilterPair) Spectrum {
	var s Spectrum
	for _, p := range pairs {
		s.Cartesian += p.Cartesian
		s.Angular += p.Angular
		if p.Phased {
			s.Phased++
			s.Histogram[min(int(p.Phase/BinDegrees), Bins-1)]++
		}
	}
	for bin := range s.Histogram {
		s.Histogram[bin] /= max(s.Phased, 1)
	}
	n := float64(len(pairs))
	s.Cartesian, s.Angular, s.Phased = s.Cartesian/n, s.Angular/n, s.Phased/n
	return s
}

// Quadrature is the share of phases within 30° of 90°: a third, if they are
// uniform. Their mean would tell nothing. A filter's sign is arbitrary, so a
// phase is as likely as 180° less it, and the mean is near 90° for any model.
func (s Spectrum) Quadrature() float64 { return s.between(60, 120) }

// Aligned is the share of phases within 30° of 0° or 180°: also a third, if
// they are uniform.
func (s Spectrum) Aligned() float64 { return s.between(0, 30) + s.between(150, 180) }

func (s Spectrum) between(from, to int) float64 {
	return floats.Sum(s.Histogram[from/BinDegrees : to/BinDegrees])
}
