package dataset

import (
	"image"
	"math"
	"math/rand/v2"

	"github.com/highorder/highorder/experiments/internal/input"
)

// drawShape returns the nth scene, and the family of its figure. The mask is 1
// on the figure. All is drawn in integers from a constant seed, so every machine
// gets the same bits.
func drawShape(n int) (family string, picture, mask *input.Raster) {
	const seed = 0x736861706573
	d := dice{rand.New(rand.NewPCG(seed, uint64(n)))}
	family, figure := d.figure(n)
	picture, mask = d.paintScene(figure)
	return family, picture, mask
}

// dice draws the parts of one scene.
type dice struct{ rng *rand.Rand }

func (d dice) between(low, high int) int { return low + d.rng.IntN(high-low+1) }

func (d dice) near(x, y, spread int) image.Point {
	return image.Pt(d.between(x-spread, x+spread), d.between(y-spread, y+spread))
}

type colour [3]int

func (d dice) colourNear(c colour, spread int) colour {
	for i := range c {
		c[i] += d.between(-spread, spread)
	}
	return c
}

// paintScene leaves the mask whole where bars hide the figure, and gives some
// clutter the figure's colours. Only the shape can put those pixels right.
func (d dice) paintScene(figure []stroke) (picture, mask *input.Raster) {
	picture, mask = newCanvas(3, math.MaxUint8), newCanvas(1, 1)
	ground, coat := d.colourNear(colour{105, 130, 125}, 35), d.colourNear(colour{160, 110, 85}, 35)
	stroke{radius: 2 * canvasSide}.paint(picture, ground)
	for range 14 {
		d.blob(5, 16).paint(picture, d.colourNear(ground, 35))
	}
	for range 4 {
		d.blob(4, 9).paint(picture, d.colourNear(coat, 25))
	}
	for _, s := range figure {
		s.paint(picture, d.colourNear(coat, 20))
		s.paint(mask, colour{1})
	}
	for range 2 {
		stroke{d.near(64, 64, 60), d.near(64, 64, 45), d.between(4, 8)}.paint(picture, d.colourNear(ground, 35))
	}
	d.addGrain(picture)
	return picture, mask
}

func (d dice) blob(thinnest, thickest int) stroke {
	from := d.near(64, 64, 64)
	return stroke{from, d.near(from.X, from.Y, 18), d.between(thinnest, thickest)}
}

// addGrain adds noise in squares, which shrinking does not average away.
func (d dice) addGrain(picture *input.Raster) {
	const square, across = 4, canvasSide / 4
	var grain [across * across]colour
	for i := range grain {
		grain[i] = d.colourNear(colour{}, 30)
	}
	for i, v := range picture.Pix {
		x, y := i/3%canvasSide, i/3/canvasSide
		picture.Pix[i] = level(int(v) + grain[y/square*across+x/square][i%3])
	}
}
