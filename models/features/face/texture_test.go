package face

import (
	"math"
	"slices"
	"testing"

	"github.com/highorder/highorder/models"
)

// drawn returns a patch as resample turns it.
func drawn(size int, level func(x, y float64) float64) models.Matrix {
	m := models.NewMatrix(size, size)
	for i := range m.Data {
		m.Data[i] = float32(level(float64(i/size), float64(i%size)))
	}
	return m
}

// shares adds up the cells, and returns each bin's share of the votes.
func shares(counts []float32, bins int) []float64 {
	out, total := make([]float64, bins), 0.0
	for i, c := range counts {
		out[i%bins] += float64(c)
		total += float64(c)
	}
	for i := range out {
		out[i] /= total
	}
	return out
}

func TestLBPOfDrawnPatterns(t *testing.T) {
	for _, c := range []struct {
		name  string
		level func(x, y float64) float64
		want  map[uint8]float64 // by pattern
	}{
		{"flat", func(_, _ float64) float64 { return 7 }, map[uint8]float64{0: 1}},
		{"brighter to the right", func(x, _ float64) float64 { return x }, map[uint8]float64{0b00011100: 1}},
		{"brighter downwards", func(_, y float64) float64 { return y * y }, map[uint8]float64{0b01110000: 1}},
		{"brighter to the top left", func(x, y float64) float64 { return -x - y }, map[uint8]float64{0b10000011: 1}},
		{"chequered", func(x, y float64) float64 { return math.Mod(x+y, 2) }, map[uint8]float64{0: 0.5, 0b10101010: 0.5}},
	} {
		got := shares(newPool(2, 4, lbpBins).patterns(drawn(10, c.level), 1), lbpBins)
		for pattern, want := range c.want {
			if math.Abs(got[uniformBin[pattern]]-want) > 1e-6 {
				t.Errorf("%s: pattern %08b has share %g, want %g", c.name, pattern, got[uniformBin[pattern]], want)
			}
		}
	}
}

func TestUniformPatternsHaveBinsOfTheirOwn(t *testing.T) {
	// The uniform patterns are the runs of ones around the circle.
	bins := map[uint8]bool{uniformBin[0]: true, uniformBin[255]: true}
	for length := 1; length < 8; length++ {
		for start := range 8 {
			run := (1<<length - 1) << start
			bins[uniformBin[uint8(run|run>>8)]] = true
		}
	}
	others := len(slices.DeleteFunc(slices.Clone(uniformBin[:]), func(b uint8) bool { return b != lbpBins-1 }))
	if len(bins) != 58 || bins[lbpBins-1] || others != 256-58 {
		t.Errorf("uniform patterns fill %d bins, and %d patterns share the last; want 58 and 198", len(bins), others)
	}
}

func TestSIFTOfRamps(t *testing.T) {
	for half := range 2 * siftBins {
		sin, cos := math.Sincos(float64(half) * math.Pi / siftBins)
		got := shares(newPool(2, 4, siftBins).gradients(drawn(10, func(x, y float64) float64 { return x*cos + y*sin }), 1), siftBins)
		want := make([]float64, siftBins)
		want[half/2] += 0.5
		want[(half+1)/2%siftBins] += 0.5
		if !slices.EqualFunc(got, want, func(a, b float64) bool { return math.Abs(a-b) < 1e-5 }) {
			t.Errorf("a ramp at %g° gives %.3f, want %.3f", float64(half)*22.5, got, want)
		}
	}
}

func TestCurvatureOfTroughsAndCrests(t *testing.T) {
	for half := range 2 * siftBins {
		sin, cos := math.Sincos(float64(half) * math.Pi / (2 * siftBins))
		for first, sign := range map[int]float64{0: 1, siftBins: -1} {
			// The ramp must not count.
			patch := drawn(14, func(x, y float64) float64 {
				across := x*cos + y*sin - 4
				return sign*across*across + 9*x
			})
			got := shares(newPool(2, 4, curvatureBins).curvatures(patch, 3), curvatureBins)
			want := make([]float64, curvatureBins)
			want[first+half/2] += 0.5
			want[first+(half+1)/2%siftBins] += 0.5
			if !slices.EqualFunc(got, want, func(a, b float64) bool { return math.Abs(a-b) < 1e-4 }) {
				t.Errorf("a parabola of sign %g at %g° gives %.3f, want %.3f", sign, float64(half)*11.25, got, want)
			}
		}
	}
}

func TestAVoteIsSharedByDistanceToTheCellCentres(t *testing.T) {
	// The centres of two cells of 4 pixels are at 1.5 and 5.5.
	p := newPool(2, 4, 1)
	before, after, share := p.column(2)
	vote(before, after, share, 5*p.lines.Cols, 64)
	if got, want := p.take(), []float32{7, 1, 49, 7}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestResamplingIsExactOnARampAndBlurKeepsIt(t *testing.T) {
	ramp := func(x, y float64) float64 { return 3*x - 2*y }
	w, got := upright(Point{}, Point{1.6, 1.2}).window(Point{30, 28}, 1, 5), models.NewMatrix(5, 5)
	resample(got, smoothed(drawn(60, func(y, x float64) float64 { return ramp(x, y) }), 2), w)
	for i, v := range got.Data {
		u, d := float64(i/5-2), float64(i%5-2)
		if want := ramp(30+1.6*u-1.2*d, 28+1.2*u+1.6*d); math.Abs(float64(v)-want) > 1e-3 {
			t.Errorf("sample %d is %g, want %g", i, v, want)
		}
	}
}
