package metric

import (
	"math"

	"github.com/highorder/highorder/internal/dense"
	"github.com/highorder/highorder/internal/portable"
	"github.com/highorder/highorder/models"
)

// CrossCorrelation is like PhaseCorrelation, but correlates only the pixels in which two
// shifted images overlap. That suits small images, of which a shift replaces much.
type CrossCorrelation struct {
	// Width is that of the images, and must divide their number of pixels.
	Width int
	// Reach is the length of the longest shift, to the nearest pixel, and at least 1.
	Reach int
	// Blur is the deviation of a Gaussian that first smooths the images, in pixels.
	Blur float64
	// Still times the correlation at no shift is taken off the score.
	Still float64
	// Turn, unless 0, makes that the highest correlation over turns about the middle,
	// either way, from a quarter of so many degrees up to them.
	Turn float64
}

// Score returns for each pair the highest correlation over the shifts other than none.
func (c CrossCorrelation) Score(p models.Pairs) []float64 {
	images, scores := c.blurred(p.Samples), make([]float64, len(p.Index))
	across, down := min(c.Reach, c.Width/2), min(c.Reach, images.Cols/c.Width/2)
	turns := c.turns(images.Cols / c.Width)
	for i, pair := range p.Index {
		a, b, peak := images.Row(pair.Left), images.Row(pair.Right), -1.0
		for y := -down; y <= down; y++ {
			for x := -across; x <= across; x++ {
				if square := x*x + y*y; square > 0 && square <= c.Reach*(c.Reach+1) {
					peak = max(peak, c.at(a, b, x, y))
				}
			}
		}
		still := -1.0
		for _, t := range turns {
			still = max(still, t.correlation(a, b))
		}
		scores[i] = peak - float64(c.Still*still)
	}
	return scores
}

// at is the correlation of a with b moved by (dx, dy).
func (c CrossCorrelation) at(a, b []float32, dx, dy int) float64 {
	var m moments
	for y := max(dy, 0); y < len(a)/c.Width+min(dy, 0); y++ {
		for x := max(dx, 0); x < c.Width+min(dx, 0); x++ {
			m.add(float64(a[y*c.Width+x]), float64(b[(y-dy)*c.Width+x-dx]))
		}
	}
	return m.correlation()
}

// A turn has a blend for each pixel that comes from within the image.
type turn []blend

// A blend makes a pixel of the four around the place that it comes from.
type blend struct {
	pixel   int
	from    [4]int
	weights [4]float64
}

func (c CrossCorrelation) turns(height int) (all []turn) {
	if c.Turn == 0 {
		return []turn{turnBy(0, c.Width, height)}
	}
	for eighths := 2.0; eighths <= 8; eighths++ {
		angle := c.Turn * eighths / 8 * math.Pi / 180
		all = append(all, turnBy(angle, c.Width, height), turnBy(-angle, c.Width, height))
	}
	return all
}

func turnBy(angle float64, width, height int) (t turn) {
	sin, cos := portable.Sincos(angle)
	right, bottom := float64(width-1), float64(height-1)
	middleX, middleY := float64(right/2), float64(bottom/2)
	for pixel := range width * height {
		u, v := float64(pixel%width)-middleX, float64(pixel/width)-middleY
		x, y := middleX+float64(u*cos)-float64(v*sin), middleY+float64(u*sin)+float64(v*cos)
		if x < 0 || x > right || y < 0 || y > bottom {
			continue
		}
		x0, y0 := int(x), int(y)
		x1, y1, fx, fy := min(x0+1, width-1), min(y0+1, height-1), x-float64(x0), y-float64(y0)
		t = append(t, blend{
			pixel, [4]int{y0*width + x0, y0*width + x1, y1*width + x0, y1*width + x1},
			[4]float64{(1 - fx) * (1 - fy), fx * (1 - fy), (1 - fx) * fy, fx * fy},
		})
	}
	return t
}

func (t turn) correlation(a, b []float32) float64 {
	var m moments
	for _, blend := range t {
		turned := 0.0
		for k, from := range blend.from {
			turned += float64(blend.weights[k] * float64(b[from]))
		}
		m.add(float64(a[blend.pixel]), turned)
	}
	return m.correlation()
}

type moments struct{ n, a, b, aa, bb, ab float64 }

func (m *moments) add(a, b float64) {
	m.n, m.a, m.b = m.n+1, m.a+a, m.b+b
	m.aa, m.bb, m.ab = m.aa+float64(a*a), m.bb+float64(b*b), m.ab+float64(a*b)
}

// correlation is 0 if either side is flat or empty.
func (m *moments) correlation() float64 {
	const flat = 1e-10 // of the squares, which is more than rounding leaves
	spreadA, spreadB := m.aa-m.a*m.a/m.n, m.bb-m.b*m.b/m.n
	if m.n == 0 || spreadA <= flat*m.aa || spreadB <= flat*m.bb {
		return 0
	}
	return (m.ab - m.a*m.b/m.n) / math.Sqrt(spreadA*spreadB)
}

func (c CrossCorrelation) blurred(images models.Matrix) models.Matrix {
	if c.Blur == 0 {
		return images
	}
	weights, out := models.NewMatrix(images.Cols, images.Cols), models.NewMatrix(images.Rows, images.Cols)
	for i := range weights.Rows {
		row := weights.Row(i)
		for j := range row {
			dx, dy := i%c.Width-j%c.Width, i/c.Width-j/c.Width
			row[j] = float32(portable.Exp(-float64(dx*dx+dy*dy) / 2 / c.Blur / c.Blur))
			if row[j] < 1e-9 {
				row[j] = 0 // since tiny numbers are slow
			}
		}
		dense.Scale(row, 1/dense.Sum(row), row)
	}
	dense.MulT(out, images, weights)
	return out
}
