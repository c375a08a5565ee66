package metric_test

import (
	"math"
	"testing"

	"github.com/highorder/highorder/models"
	"github.com/highorder/highorder/models/metric"
)

func TestCrossCorrelationFindsAShiftWhateverComesInAtTheEdge(t *testing.T) {
	p := wrapped()
	for i, v := range p.Samples.Row(1) {
		if p.Samples.Row(1)[i] = 3*v + 1; i%7 < 2 || i/7 == 4 {
			p.Samples.Row(1)[i] = 9
		}
	}
	if got := (metric.CrossCorrelation{Width: 7, Reach: 2}).Score(p); math.Abs(got[0]-1) > 1e-6 || math.Abs(got[1]-1) > 1e-6 || got[2] > 0.7 {
		t.Errorf("got %v, want 1, 1 and far less", got)
	}
	if got := (metric.CrossCorrelation{Width: 7, Reach: 1}).Score(p); got[0] > 0.7 {
		t.Errorf("a shift out of reach scores %v", got[0])
	}
}

func TestCrossCorrelationOfThreePixels(t *testing.T) {
	p := models.Pairs{
		Samples: models.Matrix{Rows: 3, Cols: 3, Data: []float32{1, 0, 0, 0, 0, 1, 0.3, 0.3, 0.3}},
		Index:   []models.Pair{{Left: 0, Right: 1}, {Left: 0, Right: 2}},
	}
	// Unblurred, the overlaps are opposite or flat, and the whole images correlate by −½.
	if got := (metric.CrossCorrelation{Width: 3, Reach: 1, Still: 1}).Score(p); math.Abs(got[0]-0.5) > 1e-9 || got[1] != 0 {
		t.Errorf("got %v, want 0.5 and 0", got)
	}
	near, far := math.Exp(-0.5), math.Exp(-2)
	a, b, c := 1/(1+near+far), near/(1+2*near), far/(1+near+far)
	mean := (a + b + c) / 3
	a, b, c = a-mean, b-mean, c-mean
	want := -1 - (2*a*c+b*b)/(a*a+b*b+c*c)
	if got := (metric.CrossCorrelation{Width: 3, Reach: 1, Blur: 1, Still: 1}).Score(p); math.Abs(got[0]-want) > 1e-6 {
		t.Errorf("blurred: got %v, want %v", got[0], want)
	}
}

// Bilinear blends turn a ramp exactly, and two ramps correlate by the cosine of their angle.
func TestCrossCorrelationFindsATurnWithinItsRange(t *testing.T) {
	p := models.Pairs{Samples: models.NewMatrix(2, 81), Index: []models.Pair{{Left: 0, Right: 1}, {Left: 1, Right: 0}}}
	sin, cos := math.Sincos(math.Pi / 6)
	for i := range 81 {
		p.Samples.Row(0)[i], p.Samples.Row(1)[i] = float32(i%9), float32(cos*float64(i%9)+sin*float64(i/9))
	}
	shifted := metric.CrossCorrelation{Width: 9, Reach: 1}.Score(p)
	for turn, want := range map[float64]float64{0: cos, 60: 1, 20: math.Cos(math.Pi / 18)} {
		for i, score := range (metric.CrossCorrelation{Width: 9, Reach: 1, Still: 1, Turn: turn}).Score(p) {
			if got := shifted[i] - score; math.Abs(got-want) > 1e-6 {
				t.Errorf("turns up to %v° correlate by %v, want %v", turn, got, want)
			}
		}
	}
}
