package features

import (
	"fmt"
	"math"

	"github.com/highorder/highorder/internal/dense"
	"github.com/highorder/highorder/internal/portable"
	"github.com/highorder/highorder/models"
)

const (
	// reach is the radius that the rings divide, as a share of the largest that
	// fits. The windows of the last ring then end near the edge.
	reach = 0.85
	// ringBlur is the standard deviation of a window, in gaps between rings.
	ringBlur = 0.7
)

// Polar is like Gradients, with its windows on rings about the centre of the
// image and its directions counted from the outward one. The output holds the
// sectors clockwise from the right, each with its rings from the inside, each
// with its directions. So turning the image by a sector shifts it cyclically.
type Polar struct {
	Frame Frame
	// Sectors must be a multiple of Directions.
	Sectors, Rings, Directions int
}

// Check reports why p cannot be applied.
func (p Polar) Check() error {
	if err := p.Frame.check(); err != nil {
		return err
	}
	if err := checkDirections(p.Directions); err != nil {
		return err
	}
	if p.Sectors < 1 || p.Sectors%p.Directions != 0 {
		return fmt.Errorf("the number of turns is %d; it must be a multiple of the %d directions", p.Sectors, p.Directions)
	}
	if most := min(p.Frame.Width, p.Frame.Height) / 2; p.Rings < 1 || p.Rings > most {
		return fmt.Errorf("rings is %d; for images of %d×%d pixels it must be from 1 to %d", p.Rings, p.Frame.Width, p.Frame.Height, most)
	}
	return nil
}

func (p Polar) width(inputs int) int {
	mustMatch("Polar", p.Frame.Width*p.Frame.Height, inputs)
	return p.Sectors * p.Rings * p.Directions
}

// apply takes histograms with one direction for each sector, so that every
// sector finds its own directions among them, and then widens those.
func (p Polar) apply(dst, src models.Matrix) {
	w, widen := p.windows(), p.widening()
	fine, wide := models.NewMatrix(p.Sectors, p.Sectors*p.Rings), models.NewMatrix(p.Sectors*p.Rings, p.Sectors)
	stride := p.Sectors / p.Directions
	for i := range src.Rows {
		w.histograms(fine, src.Row(i))
		dense.TMul(wide, fine, widen)
		out := view(dst.Row(i), wide.Rows, p.Directions)
		for window := range wide.Rows {
			// A window of an outer ring stands for more of the image.
			direction, area := window/p.Rings, float32(window%p.Rings)+0.5
			from, to := wide.Row(window), out.Row(window)
			for d := range to {
				to[d] = area * from[direction]
				if direction += stride; direction >= p.Sectors {
					direction -= p.Sectors
				}
			}
		}
	}
}

func (p Polar) windows() windows {
	middle := point{float64(float64(p.Frame.Width) / 2), float64(float64(p.Frame.Height) / 2)}
	gap := reach * min(middle.x, middle.y) / float64(p.Rings)
	var centres []point
	for sector := range p.Sectors {
		sin, cos := portable.Sincos(2 * math.Pi * float64(sector) / float64(p.Sectors))
		for ring := range p.Rings {
			radius := (float64(ring) + 0.5) * gap
			centres = append(centres, point{middle.x + float64(radius*cos), middle.y + float64(radius*sin)})
		}
	}
	return newWindows(p.Frame, centres, point{ringBlur * gap, ringBlur * gap})
}

// widening gives each fine direction a share in those around it, which falls to
// 0 at the distance between two directions of the output.
func (p Polar) widening() models.Matrix {
	m, stride := models.NewMatrix(p.Sectors, p.Sectors), p.Sectors/p.Directions
	for i := range p.Sectors {
		for offset := 1 - stride; offset < stride; offset++ {
			m.Row(i)[(i+offset+p.Sectors)%p.Sectors] = 1 - float32(max(offset, -offset))/float32(stride)
		}
	}
	return m
}
