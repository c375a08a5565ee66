package dataset

import (
	"image"
	"math"

	"github.com/highorder/highorder/experiments/internal/input"
)

// canvasSide is the side in pixels on which a scene is drawn.
const canvasSide = 128

func newCanvas(channels int, white uint16) *input.Raster {
	return &input.Raster{
		Width: canvasSide, Height: canvasSide, Channels: channels, White: white,
		Pix: make([]uint16, canvasSide*canvasSide*channels),
	}
}

func level(v int) uint16 { return uint16(min(max(v, 0), math.MaxUint8)) }

// stroke is all that lies within radius of a line segment.
type stroke struct {
	from, to image.Point
	radius   int
}

func (s stroke) covers(p image.Point) bool {
	dot := func(a, b image.Point) int { return a.X*b.X + a.Y*b.Y }
	line, start, end := s.to.Sub(s.from), p.Sub(s.from), p.Sub(s.to)
	switch {
	case dot(start, line) <= 0:
		return dot(start, start) <= s.radius*s.radius
	case dot(end, line) >= 0:
		return dot(end, end) <= s.radius*s.radius
	}
	cross := start.X*line.Y - start.Y*line.X
	return cross*cross <= s.radius*s.radius*dot(line, line)
}

func (s stroke) paint(canvas *input.Raster, c colour) {
	box := image.Rectangle{Min: s.from, Max: s.to}.Canon().Inset(-s.radius - 1).Intersect(canvas.Bounds())
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			if !s.covers(image.Pt(x, y)) {
				continue
			}
			for channel := range canvas.Channels {
				canvas.Pix[(y*canvasSide+x)*canvas.Channels+channel] = level(c[channel])
			}
		}
	}
}
