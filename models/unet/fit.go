package unet

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/highorder/highorder/internal/dense"
	"github.com/highorder/highorder/models"
)

// Training sets up Fit.
type Training struct {
	// Channels are those of the Network.
	Channels []int
	// Steps counts the batches, so the time taken is the same for any number of images.
	Steps, Batch int
	// Rate is Adam's. It rises from 0 over the first twentieth of the steps, and
	// falls linearly to 0. Decay is the decoupled weight decay.
	Rate, Decay float64
	Jitter      Jitter
}

// DefaultTraining is the harness's, for a network of three levels on images of 32×32.
func DefaultTraining() Training {
	jitter := Jitter{Mirror: true, Shift: 0.1, Colour: 0.6, Patch: 0.5}
	return Training{Channels: []int{16, 32, 48}, Steps: 4000, Batch: 8, Rate: 0.01, Decay: 0.3, Jitter: jitter}
}

// Fit trains a network from random weights, on the mean log loss of the pixels
// that are not Void. The images must have one size. The result depends on rng
// alone, and not on the number of cores.
func Fit(ctx context.Context, data models.Segmented, t Training, rng *rand.Rand) (*Network, error) {
	if err := errors.Join(t.check(), checkData(data)); err != nil {
		return nil, err
	}
	l := newLearner(t.Channels, t.Batch, data.Images[0].Width, data.Images[0].Height, rng)
	copies := newCopier(data, t.Jitter, rng)
	for step := range t.Steps {
		copies.fill(l.wiring.input(), l.truth, l.known)
		loss, err := l.gradient(ctx)
		if err != nil {
			return nil, err
		}
		if !dense.Finite(loss) {
			return nil, fmt.Errorf("training diverged in step %d: lower the learning rate", step+1)
		}
		done := (float64(step) + 0.5) / float64(t.Steps)
		rate := t.Rate * min(20*done, 1-done)
		l.descend(dense.AdamStep{Rate: float32(rate), Beta1: 0.9, Beta2: 0.99, Epsilon: 1e-8, Decay: float32(t.Decay), T: step + 1})
	}
	n := l.network()
	n.Mirror = t.Jitter.Mirror
	return n, nil
}

// Bytes estimates the memory that Fit needs for images of so many pixels.
func (t Training) Bytes(pixels int) float64 {
	if len(t.Channels) == 0 {
		return 0
	}
	const bytesPerValue, mapsPerLayer, copiesOfWeights = 4, 3.5, 5
	values := 0.0
	for _, s := range shapesOf(t.Channels) {
		area := max(math.Ldexp(float64(pixels), -2*s.level), 1)
		values += float64(float64(s.out) * (float64(mapsPerLayer*float64(t.Batch)*area) + float64(copiesOfWeights*float64(s.inputs()))))
	}
	return bytesPerValue * values
}

func (t Training) check() error {
	if valid := t.Steps > 0 && t.Batch > 0 && t.Rate > 0 && t.Decay >= 0; !valid {
		return errors.New("the network needs positive Steps, Batch and Rate, and no negative Decay")
	}
	return errors.Join(checkChannels(t.Channels), t.Jitter.check())
}

func checkData(data models.Segmented) error {
	if len(data.Images) == 0 || len(data.Images) != len(data.Masks) {
		return fmt.Errorf("%d images have %d masks: give at least one image, and a mask for each", len(data.Images), len(data.Masks))
	}
	width, height, known := data.Images[0].Width, data.Images[0].Height, false
	for n, image := range data.Images {
		mask := data.Masks[n]
		if image.Width != width || image.Height != height || mask.Width != width || mask.Height != height ||
			min(width, height) < 1 || len(image.RGB) != colours*width*height || len(mask.Labels) != width*height {
			return fmt.Errorf("image %d or its mask is not a whole one of %d×%d: all must have one size", n, width, height)
		}
		for i, label := range mask.Labels {
			if label > models.Foreground && label != models.Void {
				return fmt.Errorf("pixel %d of mask %d is %d: use Background, Foreground or Void", i, n, label)
			}
			known = known || label != models.Void
		}
	}
	if !known {
		return errors.New("every training pixel is void")
	}
	return nil
}
