package features

import (
	"fmt"
	"math"

	"github.com/highorder/highorder/internal/dense"
	"github.com/highorder/highorder/internal/portable"
	"github.com/highorder/highorder/models"
)

// Frame is the size of a grey image whose pixels are stored row by row.
type Frame struct{ Width, Height int }

func (f Frame) check() error {
	if min(f.Width, f.Height) < 3 {
		return fmt.Errorf("the images are %d×%d pixels, and a gradient needs at least 3×3", f.Width, f.Height)
	}
	return nil
}

// cellBlur is the standard deviation of a window of Gradients, in cells.
const cellBlur = 0.45

// Gradients describes a grey image by histograms of its gradient directions on
// a grid. Each pixel's Sobel gradient shares its length between the two
// nearest directions, and each cell sums them under a Gaussian window. The
// output holds the cells row by row, for one direction after another, clockwise
// from the right.
type Gradients struct {
	Frame Frame
	// Cells is the number of cells along each side.
	Cells int
	// Directions divide the full circle.
	Directions int
}

// Check reports why g cannot be applied.
func (g Gradients) Check() error {
	if err := g.Frame.check(); err != nil {
		return err
	}
	if most := min(g.Frame.Width, g.Frame.Height); g.Cells < 1 || g.Cells > most {
		return fmt.Errorf("cells is %d; for images of %d×%d pixels it must be from 1 to %d", g.Cells, g.Frame.Width, g.Frame.Height, most)
	}
	return checkDirections(g.Directions)
}

func checkDirections(directions int) error {
	if directions < 2 {
		return fmt.Errorf("directions is %d; it must be at least 2", directions)
	}
	return nil
}

func (g Gradients) width(inputs int) int {
	mustMatch("Gradients", g.Frame.Width*g.Frame.Height, inputs)
	return g.Directions * g.Cells * g.Cells
}

func (g Gradients) apply(dst, src models.Matrix) {
	cellWidth, cellHeight := float64(g.Frame.Width)/float64(g.Cells), float64(g.Frame.Height)/float64(g.Cells)
	var centres []point
	for row := range g.Cells {
		for col := range g.Cells {
			centres = append(centres, point{(float64(col) + 0.5) * cellWidth, (float64(row) + 0.5) * cellHeight})
		}
	}
	w := newWindows(g.Frame, centres, point{cellBlur * cellWidth, cellBlur * cellHeight})
	for i := range src.Rows {
		w.histograms(view(dst.Row(i), g.Directions, len(centres)), src.Row(i))
	}
}

// point is measured in pixels from the top left corner of an image.
type point struct{ x, y float64 }

// windows are Gaussian weights on an image. Each is the product of a column of
// across, which has a row for each x, and one of down, with a row for each y.
type windows struct {
	across, down models.Matrix
	weights      []float32
}

func newWindows(f Frame, centres []point, deviation point) windows {
	w := windows{models.NewMatrix(f.Width, len(centres)), models.NewMatrix(f.Height, len(centres)), make([]float32, len(centres))}
	fill := func(m models.Matrix, window int, centre, deviation float64) {
		for i := range m.Rows {
			// The far tails stay 0: their products would be denormal, which is slow.
			if z := (float64(i) + 0.5 - centre) / deviation; math.Abs(z) < 7 {
				m.Row(i)[window] = float32(portable.Exp(-z * z / 2))
			}
		}
	}
	for j, c := range centres {
		fill(w.across, j, c.x, deviation.x)
		fill(w.down, j, c.y, deviation.y)
	}
	return w
}

// histograms fills dst, which has a row for each direction and a column for
// each window. The edge pixels of the image continue beyond it.
func (w windows) histograms(dst models.Matrix, image []float32) {
	clear(dst.Data)
	pixels := view(image, w.down.Rows, w.across.Rows)
	for y := range pixels.Rows {
		above, here, below := pixels.Row(max(y-1, 0)), pixels.Row(y), pixels.Row(min(y+1, pixels.Rows-1))
		for x := range here {
			left, right := max(x-1, 0), min(x+1, len(here)-1)
			dx := float64(above[right]-above[left]) + 2*float64(here[right]-here[left]) + float64(below[right]-below[left])
			dy := float64(below[left]-above[left]) + 2*float64(below[x]-above[x]) + float64(below[right]-above[right])
			if dx != 0 || dy != 0 {
				w.add(dst, x, y, dx, dy)
			}
		}
	}
}

func (w windows) add(dst models.Matrix, x, y int, dx, dy float64) {
	length := math.Sqrt(float64(dx*dx) + float64(dy*dy))
	place := (portable.Atan2(dy, dx)/(2*math.Pi) + 1) * float64(dst.Rows)
	if math.IsNaN(place) {
		place = 0 // the length carries the NaN to the output
	}
	direction := int(place)
	share := place - float64(direction)
	dense.Product(w.weights, w.across.Row(x), w.down.Row(y))
	dense.Axpy(dst.Row(direction%dst.Rows), float32(length*(1-share)), w.weights)
	dense.Axpy(dst.Row((direction+1)%dst.Rows), float32(length*share), w.weights)
}
