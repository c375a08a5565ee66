package result

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/highorder/highorder/models"
)

// A picture gives the value at an offset from the centre.
type picture func(x, y float64) float64

func grating(side int, across, down, degrees float64) picture {
	return func(x, y float64) float64 {
		return math.Cos(2*math.Pi*(across*x+down*y)/float64(side) + degrees*math.Pi/180)
	}
}

// spiral is a set of rings if it has no arms.
func spiral(arms, twist, degrees float64) picture {
	return func(x, y float64) float64 {
		return math.Cos(arms*math.Atan2(y, x) + twist*math.Hypot(x, y) + degrees*math.Pi/180)
	}
}

func drawn(side int, pictures ...picture) models.Matrix {
	m, centre := models.NewMatrix(len(pictures), side*side), float64(side-1)/2
	for i := range m.Data {
		m.Data[i] = float32(pictures[i/m.Cols](float64(i%side)-centre, float64(i%m.Cols/side)-centre))
	}
	return m
}

func measure(side int, x, y picture) FilterPair {
	return MeasureFilters(side, drawn(side, x), drawn(side, y))[0]
}

func TestPartnersShareAFrequency(t *testing.T) {
	filters := drawn(13,
		grating(13, 1, 2, 0), grating(13, 1, 2, 100), grating(13, 1, 2, 185), // 100°, 85° and 175° apart
		grating(13, 2, 1, 90), // alone
		spiral(2, 0.8, 10), spiral(2, 0.8, -80), spiral(3, 0.8, 0), spiral(3, 0.8, 45))
	if s := SummariseFilters(MeasureFilters(13, filters, filters)); s.Partners != 5 || s.InQuadrature != 3 || s.Quadrature() != 0 {
		t.Errorf("got %+v, want 3 of 5 partners in quadrature", s)
	}
}

var shifts = map[float64]float64{0: 0, 40: 40, 90: 90, -90: 90, 180: 180, 235: 125}

func TestGratings(t *testing.T) {
	for _, side := range []int{13, 16} {
		for _, k := range [][2]float64{{1, 0}, {0, 3}, {2, -3}, {6, 5}} {
			for shift, want := range shifts {
				p := measure(side, grating(side, k[0], k[1], 17), grating(side, k[0], k[1], 17+shift))
				if math.Abs(p.Cartesian-1) > 1e-6 || p.Angular > 0.9 || !p.Phased || math.Abs(p.Phase-want) > 1e-3 {
					t.Errorf("side %d, frequency %v, shift %v: got %+v", side, k, shift, p)
				}
			}
		}
	}
}

func TestSpirals(t *testing.T) {
	for _, side := range []int{13, 32} {
		for _, arms := range []float64{1, 2, 3, 5} {
			for shift, want := range shifts {
				p := measure(side, spiral(arms, 0.8, 17), spiral(arms, 0.8, 17+shift))
				if p.Angular < 0.85 || p.Cartesian > 0.5 || !p.Phased || math.Abs(p.Phase-want) > 3 {
					t.Errorf("side %d, %v arms, shift %v: got %+v", side, arms, shift, p)
				}
			}
		}
	}
}

func TestConcentrationIsAShareOfEnergy(t *testing.T) {
	strong, weak := grating(13, 2, 1, 0), grating(13, 0, 4, 30)
	// The energies are 9/2, 1/2 and, for the mean, 1.
	mixed := func(x, y float64) float64 { return 3*strong(x, y) + weak(x, y) + 1 }
	if got := measure(13, mixed, mixed).Cartesian; math.Abs(got-0.75) > 1e-6 {
		t.Errorf("got %v, want 0.75", got)
	}
}

func TestPairsWithoutAPhase(t *testing.T) {
	flat, blank := func(_, _ float64) float64 { return 2 }, func(_, _ float64) float64 { return 0 }
	if p := measure(13, flat, blank); p.Cartesian > 1e-9 || p.Angular > 1e-9 || p.Phased || math.IsNaN(p.Cartesian+p.Angular) {
		t.Errorf("flat and blank: got %+v", p)
	}
	if p := measure(13, spiral(0, 1.3, 0), spiral(0, 1.3, 180)); p.Angular < 0.8 || p.Phased {
		t.Errorf("rings: got %+v", p)
	}
	for name, p := range map[string]FilterPair{
		"two frequencies": measure(13, grating(13, 1, 4, 0), grating(13, 5, -2, 0)),
		"opposite twists": measure(13, spiral(2, 0.8, 0), spiral(2, -0.8, 0)),
		"highest stripes": measure(16, grating(16, 8, 0, 90), grating(16, 8, 0, 90)),
	} {
		if p.Phased {
			t.Errorf("%s: got %+v", name, p)
		}
	}
}

func TestNoise(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	x, y := models.NewMatrix(1000, 169), models.NewMatrix(1000, 169)
	for i := range x.Data {
		x.Data[i], y.Data[i] = float32(rng.NormFloat64()), float32(rng.NormFloat64())
	}
	// The largest of n equal exponential shares has the mean H(n)/n. There are
	// 84 modes, and the filter's mean takes 1/169 of the energy.
	want := 0.0
	for k := 1.0; k <= 84; k++ {
		want += 1 / k / 84 * 168 / 169
	}
	s := SummariseFilters(MeasureFilters(13, x, y))
	if math.Abs(s.Cartesian-want) > 0.002 || s.Angular > 0.2 || s.Phased != 0 || s.Histogram != [Bins]float64{} {
		t.Errorf("got %+v, want a Cartesian concentration of %.4f and no phases", s, want)
	}
}

func TestSummary(t *testing.T) {
	pairs := []FilterPair{{Cartesian: 1, Angular: 0.5}}
	for _, phase := range []float64{0, 45, 89, 180} {
		pairs = append(pairs, FilterPair{Phase: phase, Phased: true})
	}
	s := SummariseFilters(pairs)
	want := Spectrum{Cartesian: 0.2, Angular: 0.1, Phased: 0.8, Histogram: [Bins]float64{0: 0.25, 3: 0.25, 5: 0.25, 11: 0.25}}
	if s != want || s.Quadrature() != 0.25 || s.Aligned() != 0.5 {
		t.Errorf("got %+v, quadrature %v, aligned %v", s, s.Quadrature(), s.Aligned())
	}
}
