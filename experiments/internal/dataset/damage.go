package dataset

import (
	"fmt"
	"math"
	"math/rand/v2"
)

// Damage spoils every image of a data set, in the same way in each run.
type Damage struct {
	// Hidden is the share of an image that a rectangle covers.
	Hidden float64 `yaml:"hidden,rare" check:"min=0,below=1"`
	// Corrupted is the share of its pixels that take a random colour.
	Corrupted float64 `yaml:"corrupted,rare" check:"min=0,below=1"`
}

// To change the seed is to change every result on damaged images.
const damageSeed = 2013

// apply spoils square images whose values run from 0 to 1. Where one is hidden it gets those of filling.
func (d Damage) apply(images [][]float32, side int, filling []float32) {
	if d == (Damage{}) {
		return
	}
	rng, channels := rand.New(rand.NewPCG(damageSeed, 1)), len(filling)/(side*side)
	for _, image := range images {
		for pixel := range side * side {
			if rng.Float64() < d.Corrupted {
				for c := range channels {
					image[pixel*channels+c] = rng.Float32()
				}
			}
		}
		// The rectangle is up to four times as wide as high, or as high as wide, as far as it fits.
		area := d.Hidden * float64(side*side)
		least := max(int(math.Ceil(area/float64(side))), int(math.Sqrt(area)/2), 1)
		width := least + rng.IntN(min(side, max(int(2*math.Sqrt(area)), least))-least+1)
		height := int(math.Round(area / float64(width)))
		left, top := rng.IntN(side-width+1), rng.IntN(side-height+1)
		for y := top; y < top+height; y++ {
			from := (y*side + left) * channels
			copy(image[from:from+width*channels], filling[from:])
		}
	}
}

// note is a clause to follow others, or nothing.
func (d Damage) note() (note string) {
	if d.Hidden > 0 {
		note = fmt.Sprintf("; %.4g%% of each image is hidden", 100*d.Hidden)
	}
	if d.Corrupted > 0 {
		note += fmt.Sprintf("; %.4g%% of the pixels are noise", 100*d.Corrupted)
	}
	return note
}
