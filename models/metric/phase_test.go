package metric_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/highorder/highorder/models"
	"github.com/highorder/highorder/models/metric"
)

// wrapped has an image of 7×5, that moved by (2, −1) around its edges, and another.
func wrapped() models.Pairs {
	const width, height = 7, 5
	rng, x := rand.New(rand.NewPCG(1, 1)), models.NewMatrix(3, width*height)
	for i := range x.Data {
		x.Data[i] = rng.Float32()
	}
	for i, v := range x.Row(0) {
		x.Row(1)[(i/width+height-1)%height*width+(i%width+2)%width] = v
	}
	return models.Pairs{Samples: x, Index: []models.Pair{{Left: 0, Right: 1}, {Left: 1, Right: 0}, {Left: 0, Right: 2}}}
}

func TestPhaseCorrelationFindsAShiftWithinItsReach(t *testing.T) {
	got := metric.PhaseCorrelation{Width: 7, Reach: 2, Whiten: 1}.Score(wrapped())
	if math.Abs(got[0]-1) > 1e-5 || math.Abs(got[1]-1) > 1e-5 || got[2] > 0.6 {
		t.Errorf("got %v, want 1, 1 and far less", got)
	}
	if got := (metric.PhaseCorrelation{Width: 7, Reach: 1, Whiten: 1}).Score(wrapped()); got[0] > 0.01 {
		t.Errorf("a shift out of reach scores %v", got[0])
	}
}

func TestUnwhitenedPhaseCorrelationIsThatOfThePixels(t *testing.T) {
	p := wrapped()
	faded := func(row int) (v [35]float64) {
		brightness, mean, length := 0.0, 0.0, 0.0
		for _, level := range p.Samples.Row(row) {
			brightness += float64(level) / 35
		}
		for i, level := range p.Samples.Row(row) {
			v[i] = (float64(level) - brightness) * math.Sin(math.Pi*(float64(i%7)+0.5)/7) * math.Sin(math.Pi*(float64(i/7)+0.5)/5)
			mean += v[i] / 35
		}
		for i := range v {
			v[i] -= mean
			length = math.Hypot(length, v[i])
		}
		for i := range v {
			v[i] /= length
		}
		return v
	}
	a, b, best, still := faded(0), faded(2), -1.0, 0.0
	for shift := range 9 {
		sum := 0.0
		for i := range a {
			sum += a[i] * b[(i/7+4+shift/3)%5*7+(i%7+6+shift%3)%7]
		}
		if shift == 4 {
			still = sum
		} else {
			best = max(best, sum)
		}
	}
	if got, want := (metric.PhaseCorrelation{Width: 7, Reach: 1, Taper: 1, Still: 0.5}).Score(p)[2], best-still/2; math.Abs(got-want) > 1e-5 {
		t.Errorf("got %v, want %v", got, want)
	}
}
