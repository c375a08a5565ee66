package unet

import (
	"errors"
	"math"
	"math/rand/v2"

	"github.com/highorder/highorder/internal/portable"
	"github.com/highorder/highorder/models"
)

// Jitter says how far a training copy may differ from its image. Each change is
// drawn afresh and uniformly. The zero value leaves the images as they are.
type Jitter struct {
	// Mirror exchanges left and right in half of the copies.
	Mirror bool
	// Shift is the longest move along each axis, as a share of the image's side.
	// Moves are by whole pixels, so that they blur nothing.
	Shift float64
	// Colour is the largest logarithm of the factors on contrast and saturation.
	// Brightness and tint change in proportion.
	Colour float64
	// Patch is the share of the copies in which a rectangle, with its labels, is
	// taken from a copy of another image.
	Patch float64
}

func (j Jitter) check() error {
	if valid := min(j.Shift, j.Colour, j.Patch) >= 0 && max(j.Shift, j.Colour, j.Patch) <= 1; !valid {
		return errors.New("the jitter's numbers must be from 0 to 1")
	}
	return nil
}

// copier deals out jittered copies of the images, each once before any comes again.
type copier struct {
	data   models.Segmented
	jitter Jitter
	rng    *rand.Rand
	order  []int
	dealt  int
}

func newCopier(data models.Segmented, j Jitter, rng *rand.Rand) *copier {
	return &copier{data: data, jitter: j, rng: rng, order: rng.Perm(len(data.Images))}
}

func (c *copier) next() int {
	if c.dealt == len(c.order) {
		c.rng.Shuffle(len(c.order), func(i, j int) { c.order[i], c.order[j] = c.order[j], c.order[i] })
		c.dealt = 0
	}
	c.dealt++
	return c.order[c.dealt-1]
}

// fill makes a batch, in the form that a learner takes.
func (c *copier) fill(input, truth, known maps) {
	for n := range input.images {
		paint := func(v variant, left, top, right, bottom int) {
			for y := top; y < bottom; y++ {
				rgb, t, k := input.from(n, 0, y), truth.from(n, 0, y), known.from(n, 0, y)
				for x := left; x < right; x++ {
					t[x], k[x] = v.pixel(rgb[colours*x:], x, y)
				}
			}
		}
		paint(c.vary(c.next()), 0, 0, input.width, input.height)
		if c.rng.Float64() < c.jitter.Patch {
			left, right := c.span(input.width)
			top, bottom := c.span(input.height)
			paint(c.vary(c.rng.IntN(len(c.order))), left, top, right, bottom)
		}
	}
}

// span draws a side of a patch: a quarter to three quarters of the length.
func (c *copier) span(length int) (from, to int) {
	size := length/4 + c.rng.IntN(length/2+1)
	from = c.rng.IntN(length - size + 1)
	return from, from + size
}

func (c *copier) upTo(limit float64) float64 {
	return float64(2 * limit * (float64(c.rng.Float64()) - 0.5))
}

// variant is one copy of an image.
type variant struct {
	image       models.Image
	mask        models.Mask
	mirror      bool
	right, down int
	saturation  float32
	gain, lift  [colours]float32
}

func (c *copier) vary(n int) variant {
	j, v := c.jitter, variant{image: c.data.Images[n], mask: c.data.Masks[n]}
	v.mirror = j.Mirror && c.rng.IntN(2) == 0
	move := func(side int) int { return int(math.Round(c.upTo(j.Shift * float64(side)))) }
	v.right, v.down = move(v.image.Width), move(v.image.Height)
	v.saturation = float32(portable.Exp(c.upTo(j.Colour)))
	contrast, brightness := c.upTo(j.Colour), c.upTo(j.Colour/3)
	for k := range colours {
		v.gain[k], v.lift[k] = float32(portable.Exp(contrast+c.upTo(j.Colour/4))), float32(brightness+c.upTo(j.Colour/10))
	}
	return v
}

// pixel sets the first values of rgb to the network's input at a pixel of the
// copy. truth is 1 for the foreground, and known is 1 unless the pixel is void.
func (v *variant) pixel(rgb []float32, x, y int) (truth, known float32) {
	if v.mirror {
		x = v.image.Width - 1 - x
	}
	i := reflected(y-v.down, v.image.Height)*v.image.Width + reflected(x-v.right, v.image.Width)
	if label := v.mask.Labels[i]; label != models.Void {
		truth, known = float32(label), 1
	}
	colour := v.image.RGB[colours*i:][:colours]
	grey := (colour[0] + colour[1] + colour[2]) / colours
	for k, value := range colour {
		rgb[k] = float32(v.gain[k]*(value+float32((v.saturation-1)*(value-grey))-0.5)) + v.lift[k]
	}
	return truth, known
}

// reflected brings back a position that is at most one length outside the image.
func reflected(i, length int) int { return min(max(i, -1-i), 2*length-1-i) }
