package dataset

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/highorder/highorder/experiments/internal/result"
)

// The seed and its streams define the rebuilt data sets. To change one is to
// change every result on them.
const (
	rebuildSeed = 2007
	orderStream = 1
	angleStream = 2
)

// rebuild follows Larochelle et al. (2007): pool the images, shuffle, split,
// and for rot turn each by its own angle.
func rebuild(ctx context.Context, pool digits, v Variant, images Counts) (*Collection, error) {
	if images.total() > len(pool.images) {
		return nil, fault("", "lower the counts under images",
			"the splits ask for %d images, and MNIST has %d", images.total(), len(pool.images))
	}
	c := newCollection(images, digitPixels)
	c.Origin, c.Note = result.Rebuilt, "rebuilt from MNIST by Larochelle's recipe"
	if !pool.official {
		c.Origin, c.Note = result.StandIn, "Larochelle's recipe on files that are not the official MNIST"
	}
	turns := drawTurns(len(pool.images), rand.New(rand.NewPCG(rebuildSeed, angleStream)))
	for row, i := range chooseImages(len(pool.images), images, rand.New(rand.NewPCG(rebuildSeed, orderStream))) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		c.IDs[row], c.Classes[row] = fmt.Sprintf("mnist-%05d", i), int(pool.labels[i])
		if v == Rot {
			turns[i].apply(c.Samples.Row(row), pool.images[i])
		} else {
			scalePixels(c.Samples.Row(row), pool.images[i])
		}
	}
	return c, nil
}

// chooseImages returns the training, validation and test images among n. The
// test images come from the far end, so the other counts do not move them.
func chooseImages(n int, images Counts, rng *rand.Rand) []int {
	order := rng.Perm(n)
	start := validationStart(images, publishedImages(), n-images.Test)
	test := order[n-images.Test:]
	slices.Reverse(test)
	return slices.Concat(order[:images.Train], order[start:start+images.Validation], test)
}

func scalePixels(dst []float32, image []byte) {
	for i, grey := range image {
		dst[i] = float32(grey) / 255
	}
}

// Turns work in fixed point. In floating point, math.Sincos and fused
// multiply-adds would give each CPU family a slightly different data set.
const (
	fractionBits = 20
	fixedOne     = 1 << fractionBits
)

// turn is a rotation, as its cosine and sine times fixedOne.
type turn struct{ cos, sin int64 }

// drawTurns draws angles uniformly from the full circle, as the directions of
// uniform points in a ring. Square root and division round alike on every CPU.
func drawTurns(n int, rng *rand.Rand) []turn {
	const radius = 1 << 25
	turns := make([]turn, 0, n)
	for len(turns) < n {
		x, y := rng.Int64N(2*radius+1)-radius, rng.Int64N(2*radius+1)-radius
		square := x*x + y*y
		if square > radius*radius || square < radius*radius/16 {
			continue
		}
		length := math.Sqrt(float64(square))
		turns = append(turns, turn{
			cos: int64(math.Round(float64(x*fixedOne) / length)),
			sin: int64(math.Round(float64(y*fixedOne) / length)),
		})
	}
	return turns
}

// apply writes the image, turned anticlockwise about its centre and scaled to
// [0, 1], to dst. It interpolates bilinearly, with black beyond the edges.
func (t turn) apply(dst []float32, image []byte) {
	// The margin holds every point that a corner can come from.
	const margin = digitSide / 4
	const side = digitSide + 2*margin
	var padded [side * side]byte
	for row := range digitSide {
		copy(padded[(row+margin)*side+margin:], image[row*digitSide:][:digitSide])
	}
	const centre = (side - 1) * fixedOne / 2
	for row := range digitSide {
		// Twice the offset from the centre is a whole number.
		dx, dy := int64(1-digitSide), int64(2*row+1-digitSide)
		x, y := centre+(t.cos*dx-t.sin*dy)/2, centre+(t.sin*dx+t.cos*dy)/2
		for col := range digitSide {
			near := padded[(y>>fractionBits)*side+x>>fractionBits:][:side+2]
			fx, fy := x&(fixedOne-1), y&(fixedOne-1)
			upper := int64(near[0])*(fixedOne-fx) + int64(near[1])*fx
			lower := int64(near[side])*(fixedOne-fx) + int64(near[side+1])*fx
			dst[row*digitSide+col] = float32(upper*(fixedOne-fy)+lower*fy) / (255 * fixedOne * fixedOne)
			x, y = x+t.cos, y+t.sin
		}
	}
}
